package airgenrt

import (
	"slices"
	"strings"
)

// A prefix is judged by closing it and running the second pass on that. The values that the ending has closed are
// unfinished, and of their faults only those count that no other ending would mend.

// judgePrefix returns the refusal of a hopeless prefix, and whether that quotes something unfinished.
func (r *reading) judgePrefix(text string, c *cursor) (refusal *Error, isUnfinished bool) {
	whole := *r
	end, ok := c.ending(text)
	if ok && end.tail == "" {
		_, refusal = whole.settle(Text{text: text})
		return refusal, false
	}
	if ok {
		whole.ending = &end
		if t, broken := whole.parse(text[:end.cut] + end.tail); broken == nil {
			log := whole.inspectPrefix(t)
			if len(log.faults) == 0 {
				return nil, false
			}
			// What is still being written cannot be quoted as it will be, so it is told of only when nothing else is.
			isUnfinished := func(f fault) bool { return t.isUnfinished(f.node) }
			if finished := except(log.faults, isUnfinished); len(finished) > 0 {
				log.faults = finished
			}
			return whole.refusalOf(log), isUnfinished(log.faults[0])
		}
	}
	if _, broken := parse(text); broken != nil {
		if issue := broken.issue(text, r.HasSecrets); issue.Code != "truncated" {
			return r.refusal(issue), true
		}
	}
	return nil, false
}

// isUnfinished reports whether the value n was closed by an ending.
//
//go:noinline
func (t *tree) isUnfinished(n int32) bool {
	return t.ending != nil && int(t.nodes[n].end) > len(t.src)-len(t.ending.tail)
}

// isUnseen reports whether nothing has come of the value n.
func (t *tree) isUnseen(n int32) bool {
	return t.ending != nil && t.ending.isUnseen && int(n) == len(t.nodes)-1
}

// mayChange reports whether n is in a prefix, and is not yet the value that will be judged.
func (t *tree) mayChange(n int32) bool {
	return t.isUnfinished(n) || t.mayBeMended(n) && t.is(n, Array|Object)
}

//go:noinline
func (t *tree) mayBeMended(n int32) bool { return t.mayMend != nil && t.mayMend(n) }

// mayBecome reports whether the unfinished value n could end as one of values, which are JSON texts.
func (t *tree) mayBecome(n int32, values []string) bool {
	return t.isUnseen(n) || slices.ContainsFunc(values, func(value string) bool {
		return typesStarting(value[0]) == t.types(n) && (!t.is(n, String) || strings.HasPrefix(textOf(value), t.text(n)))
	})
}

// The methods below keep a Check from failing a value for what may still change.

//go:noinline
func (v Value) isUnfinished() bool { return v.c.tree.isUnfinished(v.node) }

// isWhole is Value.is for a keyword that needs all of its value.
func (v Value) isWhole(types Types) bool { return v.is(types) && !v.c.tree.mayChange(v.node) }

// postpone reports whether a keyword must be skipped because v may still change. If so, it marks v as undecided.
func (v Value) postpone() bool {
	if !v.c.tree.mayChange(v.node) {
		return false
	}
	v.mark(undecided)
	return true
}

// unionOfPrefix applies the one branch that is left, or refuses a value that has none.
func (v Value) unionOfPrefix(code string, branches []Check) {
	left := branches
	if !v.c.tree.mayBeMended(v.node) {
		left = except(branches, func(branch Check) bool { return v.test(branch) == failed })
	}
	switch {
	case len(left) == 1 && !v.c.tree.mayBeMended(v.node):
		v.applyMatched(left[0])
	case len(left) > 0:
		v.mark(undecided)
	case v.fails():
		v.refuseUnion(code, branches)
	}
}

// mayBecomeKnown reports whether a schema that is not yet known to apply could admit the member n.
func (c *checker) mayBecomeKnown(n int32) bool {
	for above := c.tree.nodes[n].parent; c.tree.ending != nil && above >= c.first; above = c.tree.nodes[above].parent {
		if c.marks[above-c.first]&undecided != 0 {
			return c.tree.mayAdmit(n)
		}
	}
	return false
}

// mayAdmit reports whether any branch could admit the key of the member n.
func (t *tree) mayAdmit(n int32) bool {
	parent := t.nodes[n].parent
	object := t.position(parent)
	isFreeForm := parent > 0 && len(object.keys)+len(object.keyPatterns) == 0
	return isFreeForm || object.otherMember != nil || object.declares(t.key(n))
}

// refuseUndeclared refuses the keys that no variant admits, in the next object, if that is unfinished.
func (d *Decoder) refuseUndeclared() {
	if object := d.tree.startingAt(d.Pos); d.tree.isUnfinished(object) && !d.spec {
		for member := d.tree.firstChild(object); member >= 0; member = d.tree.nextSibling(member) {
			if !d.tree.mayAdmit(member) {
				d.log.add(fault{code: unknownKey, node: member})
			}
		}
	}
}
