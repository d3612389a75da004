package airgenrt

import "strconv"

// AllOf is the keyword allOf.
func (v Value) AllOf(checks ...Check) {
	for _, check := range checks {
		check(v)
	}
}

const ruledOut = `a value other than those that the schema's "not" rules out`

// Not is the keyword not.
func (v Value) Not(check Check) {
	v.traits |= inCondition
	if !v.canSkip() && !v.c.tree.mayChange(v.node) && v.Unevaluating().test(check) != failed {
		v.refuse(fault{code: "not", want: ruledOut})
	}
}

// If is the keywords if, then and else.
func (v Value) If(condition, then, otherwise Check) {
	if v.canSkip() || v.postpone() {
		return
	}
	tested := v
	tested.traits |= inCondition
	if tested.test(condition) == failed {
		v.markKeysOf(condition)
		otherwise(v)
		return
	}
	tested.traits |= takesWholeFloats
	tested.applyMatched(condition)
	then(v)
}

// AnyOf is the keyword anyOf.
func (v Value) AnyOf(branches ...Check) { v.union("anyOf", len(branches), branches) }

// OneOf is the keyword oneOf.
func (v Value) OneOf(branches ...Check) { v.union("oneOf", 1, branches) }

func (v Value) union(code string, most int, branches []Check) {
	if v.canSkip() {
		return
	}
	if v.mayDrop() {
		v.unionWithDrops(branches)
		return
	}
	if v.c.tree.mayChange(v.node) {
		v.unionOfPrefix(code, branches)
		return
	}
	best, matched := failed, make([]Check, 0, 8)
	for _, branch := range branches {
		g := v.test(branch)
		if g != failed {
			best, matched = min(best, g), append(matched, branch)
		}
		if g == passed && most > 1 && v.mode == matching && v.evaluated == nil {
			return
		}
	}
	switch {
	case len(matched) == 0 && v.fails():
		v.refuseUnion(code, branches)
	case len(matched) > most && v.fails():
		v.refuse(fault{code: code, want: "exactly one of its alternatives", got: "a value that fits " + strconv.Itoa(len(matched))})
	}
	v.worsen(best)
	if best == passed {
		v.traits |= takesWholeFloats
	}
	for _, branch := range matched {
		v.applyMatched(branch)
	}
	if v.c.log != nil && len(matched) > 0 && len(matched) < len(branches) {
		v.notePartialMatch(branches)
	}
}

// applyMatched applies a schema that v has passed a test of, so that the tool rules see it.
//
//go:noinline
func (v Value) applyMatched(check Check) {
	if v.mode != matching && (!v.c.spec || v.c.drops != nil) {
		check(v.Unevaluating())
	}
}

// markKeysOf makes the keys of a schema known without applying it.
func (v Value) markKeysOf(check Check) {
	if (v.mode == applying || v.mode == keysOnly) && !v.c.spec {
		v.Unevaluating().run(keysOnly, check)
	}
}
