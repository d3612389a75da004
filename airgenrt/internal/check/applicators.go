package check

import (
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// Applicators are the one value of Rules.
var Applicators = Rules{value.applicators, (*checker).refuseUnknownKeys}

func (v value) applicators(s *Schema) {
	var unevaluated *Schema
	switch v.c.call.Types(v.node) {
	case tree.Array:
		unevaluated = s.unevaluatedItems
	case tree.Object:
		unevaluated = s.unevaluatedProperties
	}
	if unevaluated != nil {
		v.evaluated = &evaluated{children: make([]bool, v.count()), outer: v.evaluated}
	}
	switch {
	case v.is(tree.Array):
		v.array(s)
	case v.is(tree.Object):
		v.object(s)
	}
	v.branches(s)
	if unevaluated != nil {
		v.unevaluated(unevaluated)
	}
}

// refuseUnknownKeys refuses the unknown keys, once all schemas have been applied.
func (c *checker) refuseUnknownKeys() {
	c.resolvePartialMatches()
	for _, member := range c.unknownMembers() {
		if !c.mayBecomeKnown(member) {
			c.valueAt(member).refuse(Fault{Code: UnknownKey})
		}
	}
}

func (v value) mark(marks uint8) {
	c := v.c
	if v.mode == probing && marks == knownKey && len(c.log.knownKeys) < KeptFaults && !slices.Contains(c.log.knownKeys, v.node) {
		c.log.knownKeys = append(c.log.knownKeys, v.node)
	}
	if c.spec || v.mode == matching || v.mode == probing {
		return
	}
	if v.mode == keysOnly {
		marks &^= decidesOtherKeys
	}
	if len(c.marks) == 0 {
		c.marks = append(c.marks, make([]uint8, c.size())...)
	}
	c.marks[v.node-c.first] |= marks
}

// unevaluating returns a v on which no keyword counts for an unevaluated* keyword.
func (v value) unevaluating() value { return v.at(v.node) }

// test returns the grade of s on v. What it evaluates counts only if it matches.
func (v value) test(s *Schema) grade {
	result, _ := v.testDrops(s)
	return result
}

// testDrops is test, and also counts the members that s would drop.
func (v value) testDrops(s *Schema) (result grade, drops int) {
	outer, before := v.evaluated, 0
	if v.c.drops != nil {
		before = len(v.c.drops.members)
	}
	v.evaluated, v.traits = outer.fresh(), v.traits&^isExcused
	result = v.run(matching, s)
	if result != failed {
		outer.merge(v.evaluated)
	}
	if v.c.drops != nil {
		drops = v.c.drops.undo(before)
	}
	return result, drops
}

// undo takes back all but the first n, and returns how many that was.
func (d *Drops) undo(n int) int {
	undone := d.members[n:]
	for _, member := range undone {
		d.Dropped[member] = false
	}
	d.members = d.members[:n]
	return len(undone)
}
