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
			log := whole.inspect(newFaultLog(t))
			if len(log.faults) == 0 {
				return nil, false
			}
			return whole.word(log), slices.ContainsFunc(log.faults, func(f fault) bool { return t.isUnfinished(f.node) })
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
func (t *tree) isUnfinished(n int32) bool {
	return t.ending != nil && int(t.nodes[n].end) > len(t.src)-len(t.ending.tail)
}

// isUnseen reports whether nothing has come of the value n.
func (t *tree) isUnseen(n int32) bool {
	return t.ending != nil && t.ending.isUnseen && int(n) == len(t.nodes)-1
}

// mayChange reports whether n is in a prefix, and is not yet the value that will be judged.
func (t *tree) mayChange(n int32) bool {
	return t.isUnfinished(n) || t.ending != nil && t.isLenient && t.is(n, Array|Object)
}

// mayBecome reports whether the unfinished value n could end as one of values, which are JSON texts.
func (t *tree) mayBecome(n int32, values []string) bool {
	return t.isUnseen(n) || slices.ContainsFunc(values, func(value string) bool {
		return typesStarting(value[0]) == t.types(n) && (!t.is(n, String) || strings.HasPrefix(textOf(value), t.text(n)))
	})
}

// A prefixFilter picks the faults of a prefix that some ending, or the Guard's options, may yet take away.
type prefixFilter struct {
	drops
	excused []bool // by node: the options may drop or respell it, with all that is within
}

func (r *reading) newPrefixFilter(t *tree) *prefixFilter {
	p := &prefixFilter{drops: drops{reading: r, tree: t}}
	if r.repairs() {
		p.excused = make([]bool, len(t.nodes))
		for _, n := range r.ignoredMembers(t) {
			p.excused[n] = true
		}
	}
	return p
}

func (p *prefixFilter) mayGo(f fault) bool {
	if f.code == "duplicateKey" {
		return false
	}
	if p.excused != nil && p.isExcused(f) {
		return true
	}
	return p.tree.isUnfinished(f.node) && !p.holdsForEveryEnding(f)
}

func (p *prefixFilter) isExcused(f fault) bool {
	t := p.tree
	for n := f.node; n >= 0; n = t.nodes[n].parent {
		if p.excused[n] || p.respell && f.isFromCheck && p.suitsOtherBranch(n) {
			return true
		}
	}
	switch {
	case f.missing:
		return false
	case f.code == unknownKey, f.code == "propertyNames":
		p.excused[f.node] = p.excusesKey(f.node)
	case t.is(f.node, Null):
		p.excused[f.node] = p.isAbsent(f.node) || p.nullIsAbsent && f.node == 0
	case p.respell:
		p.complete(t, &f)
		p.excused[f.node] = respelling(t, &f) != "" || t.isUnfinished(f.node) && !t.is(f.node, Array|Object) && isRespellable(t, &f)
	}
	return p.excused[f.node] || f.code == "maxProperties" && f.isFromCheck
}

// suitsOtherBranch reports whether a branch that is not yet decided could have n respelled.
func (p *prefixFilter) suitsOtherBranch(n int32) bool {
	at := p.tree.position(n)
	if p.tree.is(n, Array|Object) {
		return p.tree.is(n, Object) && at.types&Array != 0
	}
	return at.isOpaque || at.types&^Null&^p.tree.types(n) != 0 || at.values != nil
}

// holdsForEveryEnding judges a fault of an unfinished value.
func (p *prefixFilter) holdsForEveryEnding(f fault) bool {
	t := p.tree
	switch {
	case f.missing:
		return false
	case f.code == unknownKey, f.code == "propertyNames":
		return true
	case t.isUnseen(f.node):
		return false
	case f.isFromCheck: // a Check has left out what an ending could mend
		return true
	}
	switch f.code {
	case "type", "maxLength", "maxItems", "maxProperties":
		return true
	case "enum", "const":
		p.restriction.narrow(t, &f)
		return !t.mayBecome(f.node, f.values) && !t.mayBecome(f.node, quoteEach(f.choices))
	}
	return false
}

// The methods below keep a Check from failing a value for what may still change.

func (v Value) isUnfinished() bool { return v.c.tree.isUnfinished(v.node) }

// isWhole is Value.is for a keyword that needs all of its value.
func (v Value) isWhole(types Types) bool { return v.is(types) && !v.c.tree.mayChange(v.node) }

// unionOfPrefix applies the one branch that is left, or refuses a value that has none.
func (v Value) unionOfPrefix(code string, branches []Check) {
	if v.c.tree.isLenient {
		return
	}
	left := slices.DeleteFunc(slices.Clone(branches), func(branch Check) bool { return v.test(branch) == failed })
	if len(left) == 0 && v.fails() {
		v.blame(code, branches)
	} else if len(left) == 1 {
		v.applyMatched(left[0])
	}
}

// mayBecomeKnown reports whether a schema that is not yet known to apply could admit the member n.
func (c *checker) mayBecomeKnown(n int32) bool {
	if !c.tree.mayChange(c.first) {
		return false
	}
	object := c.tree.position(c.tree.nodes[n].parent)
	return object.otherMember != nil || len(object.keys)+len(object.keyPatterns) == 0 && c.tree.nodes[n].parent > 0 || object.declares(c.tree.key(n))
}
