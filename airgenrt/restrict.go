package airgenrt

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// A Restriction narrows one tool, for an allowlist that is known only at start-up. In a JSON Pointer, "*" stands for
// any item, or any value of a map.
type Restriction struct {
	Values map[string][]string // by JSON Pointer into the call, the only strings allowed there
	Hide   []string            // JSON Pointers of optional properties that are neither shown nor taken
}

// verify fails for a pointer that names no string, or no optional property, since it would silently restrict nothing.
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

//go:noinline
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
	for child := t.firstChild(n); child >= 0; child = t.nextSibling(child) {
		if t.step(child).matches(tokens[0]) {
			t.visit(child, tokens[1:], yield)
		}
	}
}

// isAt reports whether a pointer names the value n.
func (t *tree) isAt(n int32, tokens []string) bool {
	for i := range tokens {
		if n == 0 || !t.step(n).matches(tokens[len(tokens)-1-i]) {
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

// inspect reports each hidden key, and each value that is not allowed. Null is left to the schema,
// unless the list is empty.
func (r *Restriction) inspect(t *tree, report func(fault)) {
	if r == nil {
		return
	}
	for _, pointer := range r.Hide {
		t.visit(0, pointerTokens(pointer), func(n int32) { report(fault{code: unknownKey, node: n}) })
	}
	for pointer, allowed := range r.Values {
		_, restrictsItems := r.Values[pointer+"/*"]
		t.visit(0, pointerTokens(pointer), func(n int32) {
			switch {
			case t.is(n, String) && slices.Contains(allowed, t.text(n)):
			case t.is(n, Null) && len(allowed) > 0, t.is(n, Array) && restrictsItems:
			default:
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
//
//go:noinline
func (r *Restriction) hides(t *tree, object int32, key string) bool {
	return r != nil && slices.ContainsFunc(r.Hide, func(pointer string) bool { return t.isKeyAt(object, key, pointerTokens(pointer)) })
}

// inspectDefaults returns an issue for each absent property of a call whose default is not allowed. filled is the call
// with its defaults written out.
func (r *reading) inspectDefaults(call, filled string) []Issue {
	t, _ := parseToDepth(filled, Unbounded)
	var barred []int
	(&Restriction{Values: r.restriction.Values}).inspect(t, func(f fault) {
		// A default that a condition has left out is written as the zero value.
		if !t.is(f.node, Null) && (!r.leftOutDefaults || t.literal(f.node) != `""`) {
			barred = append(barred, int(f.node))
		}
	})
	if barred == nil {
		return nil
	}
	sortInts(barred)
	sent, _ := r.parse(call)
	log := newFaultLog(sent)
	for _, n := range barred[:min(len(barred), keptFaults)] {
		f := fault{code: "required", missing: true}
		for _, s := range t.path(int32(n)) {
			child := sent.child(f.node, s)
			f.key = s.key
			if child < 0 {
				break
			}
			f.node = child
		}
		log.add(f)
	}
	log.sort()
	return r.refusalOf(log).Issues
}
