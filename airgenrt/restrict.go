package airgenrt

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// A Restriction narrows one tool, for an allowlist that is known only at start-up. In a JSON Pointer, "*" stands for
// any item, or any value of a map.
type Restriction struct {
	Values map[string][]string // by JSON Pointer into the call, the only strings allowed there
	Hide   []string            // JSON Pointers of optional properties that are neither shown nor taken
}

// verify reports a pointer that names nothing of the right kind, which would restrict nothing.
func (r *Restriction) verify(c *Contract) error {
	for pointer := range r.Values {
		tokens := pointerTokens(pointer)
		if at, found := c.root().follow(tokens); !found || tokens == nil || !at.admitsStrings() {
			return restrictError(c.Name, "has no string at "+excerpt(pointer))
		}
	}
	for _, pointer := range r.Hide {
		tokens := pointerTokens(pointer)
		last := len(tokens) - 1
		if object, found := c.root().follow(tokens[:max(last, 0)]); !found || last < 0 || !object.mayLack(tokens[last]) {
			return restrictError(c.Name, "has no optional property at "+excerpt(pointer))
		}
	}
	return nil
}

func restrictError(tool, what string) error {
	return errors.New("Guard.Restrict: the tool " + excerpt(tool) + " " + what)
}

// follow returns the position that a pointer leads to, and whether the schema has one there.
func (p position) follow(tokens []string) (_ position, found bool) {
	found = true
	for _, token := range tokens {
		s := keyStep(token)
		if index, isIndex := indexIn(token); p.members[token] == nil && (p.types&Array != 0 || p.otherItem != nil) {
			if isIndex {
				s = step{index: index}
			} else if token == "*" {
				s = step{index: len(p.prefixItems)}
			}
		}
		isMap := len(p.keys) == 0 && (p.types&Object != 0 || p.otherMember != nil)
		found = found && (s.index >= 0 || p.declares(token) || isMap || token == "*" && p.otherMember != nil)
		p = p.below(s)
	}
	return p, found
}

func (p *place) admitsStrings() bool {
	if p.types == 0 && p.values != nil {
		return slices.ContainsFunc(p.values, func(text string) bool { return text[0] == '"' })
	}
	return p.types == 0 || p.types&String != 0
}

// visit yields the values below n that a pointer names.
func (t *tree) visit(n int32, tokens []string, yield func(int32)) {
	if len(tokens) == 0 {
		yield(n)
		return
	}
	for child := range t.children(n) {
		if t.step(child).matches(tokens[0]) {
			t.visit(child, tokens[1:], yield)
		}
	}
}

// isAt reports whether a pointer names the value n.
func (t *tree) isAt(n int32, tokens []string) bool {
	for _, token := range slices.Backward(tokens) {
		if n == 0 || !t.step(n).matches(token) {
			return false
		}
		n = t.nodes[n].parent
	}
	return n == 0
}

// isKeyAt reports whether a pointer names a key of an object, which need not have it.
func (t *tree) isKeyAt(object int32, key string, tokens []string) bool {
	last := len(tokens) - 1
	return keyStep(key).matches(tokens[last]) && t.isAt(object, tokens[:last])
}

func (s step) matches(token string) bool {
	if s.index < 0 {
		return token == "*" || token == s.key
	}
	index, isIndex := indexIn(token)
	return token == "*" || isIndex && index == s.index
}

func indexIn(token string) (index int, ok bool) {
	if token == "" || strings.Trim(token, "0123456789") != "" {
		return 0, false
	}
	index, err := strconv.Atoi(token)
	return index, err == nil
}

// The methods below take a nil Restriction as one that restricts nothing.

// inspect reports each hidden key, and each value that is neither allowed nor null.
func (r *Restriction) inspect(t *tree, report func(fault)) {
	if r == nil {
		return
	}
	for _, pointer := range r.Hide {
		t.visit(0, pointerTokens(pointer), func(n int32) { report(fault{code: unknownKey, node: n}) })
	}
	for pointer, allowed := range r.Values {
		t.visit(0, pointerTokens(pointer), func(n int32) {
			if !t.is(n, Null) && (!t.is(n, String) || !slices.Contains(allowed, t.text(n))) {
				report(fault{code: "enum", node: n})
			}
		})
	}
}

func (r *Restriction) refuses(t *tree) (refused bool) {
	r.inspect(t, func(fault) { refused = true })
	return refused
}

// hides reports whether key is hidden in an object.
func (r *Restriction) hides(t *tree, object int32, key string) bool {
	return r != nil && slices.ContainsFunc(r.Hide, func(pointer string) bool { return t.isKeyAt(object, key, pointerTokens(pointer)) })
}

// shown returns those of an object's keys that a hint may name.
func (r *Restriction) shown(t *tree, object int32, keys []string) []string {
	if r == nil || len(r.Hide) == 0 {
		return keys
	}
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return r.hides(t, object, key) })
}

// shownKeys is shown for the keys of all branches.
func (r *Restriction) shownKeys(t *tree, object int32) []string {
	return r.shown(t, object, t.position(object).keys)
}

// conceal takes out of log what would tell of a hidden property: the faults within one, and a demand for one.
func (r *Restriction) conceal(log *faultLog) {
	t := log.tree
	log.faults = slices.DeleteFunc(log.faults, func(f fault) bool {
		n := f.node
		if !f.missing {
			n = t.nodes[n].parent
		}
		for ; r != nil && n > 0; n = t.nodes[n].parent {
			if parent := t.nodes[n].parent; t.is(parent, Object) && r.hides(t, parent, t.key(n)) {
				return true
			}
		}
		return false
	})
	for i, f := range log.faults {
		if f.missing && r.hides(t, f.node, f.key) {
			log.faults[i] = fault{code: f.code, node: f.node, want: "other keys or values: these need a property that is not on offer"}
		}
	}
}

// narrow makes a fault name only the values that are allowed, and no hidden key.
func (r *Restriction) narrow(t *tree, f *fault) {
	if r == nil || f.code == unknownKey {
		return
	}
	switch f.code {
	case "anyOf", "oneOf", "not": // their words quote the schema
		f.want, f.got = "a value that fits its schema", ""
	}
	at := t.position(f.node)
	if f.missing {
		at = at.below(keyStep(f.key))
	}
	for _, pointer := range slices.Sorted(maps.Keys(r.Values)) {
		tokens := pointerTokens(pointer)
		if f.missing && !t.isKeyAt(f.node, f.key, tokens) || !f.missing && !t.isAt(f.node, tokens) {
			continue
		}
		allowed := slices.DeleteFunc(slices.Clone(r.Values[pointer]), func(value string) bool {
			isUnlisted := at.values != nil && at.otherTypes&String == 0 && !slices.Contains(at.values, jsonstr.Quote(value))
			return isUnlisted || f.isRestricted && !slices.Contains(f.choices, value)
		})
		f.choices, f.values, f.others, f.isRestricted = allowed, nil, 0, true
	}
}

// inspectDefaults returns an issue for each absent property of a call whose default is not allowed. filled is the call
// with its defaults written out.
func (r *reading) inspectDefaults(call, filled string) (issues []Issue) {
	values, sent := &Restriction{Values: r.restriction.Values}, (*tree)(nil)
	t, _ := parseToDepth(filled, Unbounded)
	log := newFaultLog(t)
	values.inspect(t, func(f fault) {
		if r.Outline != "" && t.literal(f.node) == `""` { // the zero value of a default that a condition has left out
			return
		}
		if sent == nil {
			sent, _ = r.parse(call)
			log.tree = sent
		}
		object := int32(0)
		for _, s := range t.path(f.node) {
			child := sent.child(object, s)
			if child < 0 {
				missing := missingFault("required", s.key)
				missing.node = object
				log.add(missing)
				return
			}
			object = child
		}
	})
	if log.sort(); len(log.faults) == 0 {
		return nil
	}
	return r.word(log).Issues
}
