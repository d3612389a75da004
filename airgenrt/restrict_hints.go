package airgenrt

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// shown returns those of an object's keys that a hint may name.
func (r *Restriction) shown(t *tree, object int32, keys []string) []string {
	if r == nil || len(r.Hide) == 0 {
		return keys
	}
	return except(keys, func(key string) bool { return r.hides(t, object, key) })
}

// shownKeys is shown for the keys of all branches.
func (r *Restriction) shownKeys(t *tree, object int32) []string {
	return r.shown(t, object, t.position(object).keys)
}

// conceal takes out of log what would tell of a hidden property: the faults within one, and a demand for one.
func (r *Restriction) conceal(log *faultLog) {
	t := log.tree
	log.faults = except(log.faults, func(f fault) bool {
		if f.code == "dependentRequired" && r.hides(t, f.node, f.got) {
			return true
		}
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

// mayBeQuotedIn reports whether words from the schema could name a hidden key, or a string that is not allowed.
func (r *Restriction) mayBeQuotedIn(words string) bool {
	return len(r.Values) > 0 && strings.Contains(words, `"`) || slices.ContainsFunc(r.Hide, func(pointer string) bool {
		tokens := pointerTokens(pointer)
		return strings.Contains(words, tokens[len(tokens)-1])
	})
}

// narrow makes a fault name only the values that are allowed, and no hidden key.
func (r *Restriction) narrow(t *tree, f *fault) {
	if r == nil || f.code == unknownKey {
		return
	}
	switch f.code {
	case "anyOf", "oneOf", "not":
		if r.mayBeQuotedIn(f.want + f.got) {
			f.want, f.got = "a value that fits its schema", ""
		}
	case "enum", "const":
		f.values = except(f.values, func(value string) bool {
			return typesStarting(value[0])&(Array|Object) != 0 && r.mayBeQuotedIn(value)
		})
	}
	at := t.position(f.node)
	if f.missing {
		at = at.below(keyStep(f.key))
	}
	for _, pointer := range sortedKeys(r.Values) {
		tokens := pointerTokens(pointer)
		if f.missing && !t.isKeyAt(f.node, f.key, tokens) || !f.missing && !t.isAt(f.node, tokens) {
			continue
		}
		allowed := r.Values[pointer]
		if isListed := at.values != nil && at.otherTypes&String == 0; isListed || f.isRestricted {
			allowed = except(allowed, func(value string) bool {
				return isListed && !slices.Contains(at.values, jsonstr.Quote(value)) || f.isRestricted && !slices.Contains(f.choices, value)
			})
		}
		f.choices, f.values, f.others, f.isRestricted = allowed, nil, 0, true
	}
}
