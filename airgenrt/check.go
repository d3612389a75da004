package airgenrt

import (
	"slices"
)

// A Check is a generated function that states a schema's keywords about a value.
type Check func(Value)

// A Value is a JSON value of a call that is being checked. As in JSON Schema, a keyword ignores values of other types.
//
// It is copied at every step. The compiler keeps a struct in registers only if it, and each within it, has at most
// four fields.
type Value struct {
	c         *checker
	grade     *grade
	evaluated *evaluated // nil unless an unevaluated* keyword will ask
	inspection
}

// An inspection says which value a Check is run on, and why.
type inspection struct {
	node       int32
	mode       mode
	traits     traits
	probeDepth int8 // of a probe: how many more levels of arrays and objects it enters
}

// traits are what a Value has from the keywords above it.
type traits uint8

const (
	takesWholeFloats traits = 1 << iota // another branch admits the value, so an integer may be written as 1.0
	inCondition                         // it is under not or if, where no member is dropped to make it pass
	respells                            // a value that has another spelling is mendable: see respell.go
	isAdditional                        // it is under additionalProperties, unevaluatedProperties or unevaluatedItems
)

func (t traits) has(trait traits) bool { return t&trait != 0 }

// A mode is the reason for running a Check. The tool rules must not change which branch matches, so each branch is
// first tested by plain JSON Schema, and those that match are then run again with the tool rules.
type mode uint8

const (
	matching mode = iota // only the grade matters
	applying             // the schema applies: faults are real, and its keys are known
	keysOnly             // an unmatched if: its keys are known, and nothing else counts
	probing              // a failed branch: its faults tell whether it was the one meant
)

// A grade is the outcome of a Check. A value gets the worst grade of its keywords.
type grade uint8

const (
	passed     grade = iota
	wholeFloat       // valid by the standard, but an integer is not written as one
	mendable         // valid once a Guard has dropped or respelled something
	failed
)

// The marks that schemas leave on a node, from which its unknown keys are found afterwards.
const (
	namesKeys        uint8 = 1 << iota // an object for which a property is named
	decidesOtherKeys                   // an object whose other keys a schema has ruled on
	undecided                          // in a prefix, a value to which more schemas may yet apply
	knownKey                           // a member that a schema names
)

// A checker holds the state of one Check of a typed decoder.
type checker struct {
	tree       *tree
	spec       bool
	log        *faultLog // nil on the first pass
	drops      *drops    // set while it looks for members to drop
	first      int32     // the node at which the Check began, and index 0 of the slices below
	marks      []uint8
	latestMemo []int32 // by node: 1 + the index in memos of its latest memo, or 0
	memos      []memo

	respellings   int // tolerated so far
	lastRespelled typedNode
	hasRespelling bool // of lastRespelled

	partialMatches []partialMatch

	forbidden int32 // the latest node that met the schema false
}

// A memo is the outcome of one $ref on one value. It keeps nested unions from taking exponential time.
type memo struct {
	name      string
	mode      mode
	traits    traits
	grade     grade
	previous  int32
	evaluated *evaluated
}

func (c *checker) passes(n int32, check Check) bool {
	v := Value{c: c, grade: new(grade), inspection: inspection{node: n, mode: applying}}
	if c.spec && c.log == nil {
		v.mode = matching
	}
	check(v)
	if v.mode == applying {
		c.resolvePartialMatches()
		for _, member := range c.unknownMembers() {
			if !c.mayBecomeKnown(member) {
				v.at(member).refuse(fault{code: unknownKey})
			}
		}
	}
	return *v.grade == passed
}

// unknownMembers returns the members of closed objects whose key no schema at their place knows.
//
//go:noinline
func (c *checker) unknownMembers() (members []int32) {
	for i := range c.marks {
		members = c.appendUnknownMembers(members, c.first+int32(i))
	}
	return members
}

func (c *checker) appendUnknownMembers(members []int32, object int32) []int32 {
	if c.marks == nil || c.marks[object-c.first]&(namesKeys|decidesOtherKeys) != namesKeys {
		return members
	}
	for member := c.tree.firstChild(object); member >= 0; member = c.tree.nextSibling(member) {
		if c.marks[member-c.first]&knownKey == 0 {
			members = append(members, member)
		}
	}
	return members
}

func (v Value) mark(marks uint8) {
	c := v.c
	if v.mode == probing && marks == knownKey && len(c.log.knownKeys) < keptFaults && !slices.Contains(c.log.knownKeys, v.node) {
		c.log.knownKeys = append(c.log.knownKeys, v.node)
	}
	if c.spec || v.mode == matching || v.mode == probing {
		return
	}
	if v.mode == keysOnly {
		marks &^= decidesOtherKeys
	}
	if c.marks == nil {
		c.marks = make([]uint8, c.size())
	}
	c.marks[v.node-c.first] |= marks
}

func (c *checker) size() int32 { return c.tree.nodes[c.first].next - c.first }

func (v Value) is(types Types) bool { return v.c.tree.is(v.node, types) && !v.canSkip() }

// canSkip reports whether further keywords can be skipped: v has failed, or the log takes no more faults.
//
//go:noinline
func (v Value) canSkip() bool {
	switch {
	case v.mode == keysOnly, v.mode == applying && v.c.drops != nil:
		return false
	case v.mode == matching, v.mode == applying && v.c.log == nil:
		return *v.grade == failed
	}
	return !v.c.log.wants(v.node)
}

// at moves to a value within v.
func (v Value) at(n int32) Value {
	v.node, v.evaluated, v.traits = n, nil, v.traits&^isAdditional
	return v
}

// atAdditional moves to an item or a member that no other keyword covers.
func (v Value) atAdditional(n int32) Value {
	v = v.at(n)
	v.traits |= isAdditional
	return v
}

// fails marks v as invalid, and reports whether a fault should say why.
//
//go:noinline
func (v Value) fails() bool {
	*v.grade = failed
	return (v.mode == applying || v.mode == probing) && v.c.log.wants(v.node)
}

func (v Value) refuse(f fault) {
	if v.fails() {
		f.node, f.isFromCheck = v.node, true
		v.c.log.add(f)
	}
}

// run returns the grade of check on v in the given mode, leaving v's own grade alone.
//
//go:noinline
func (v Value) run(m mode, check Check) grade {
	own := *v.grade
	*v.grade, v.mode = passed, m
	check(v)
	result := *v.grade
	*v.grade = own
	return result
}

// test returns the grade of check on v. What it evaluates counts only if it matches.
//
//go:noinline
func (v Value) test(check Check) grade {
	result, _ := v.testDrops(check)
	return result
}

// testDrops is test, and also counts the members that check would drop.
func (v Value) testDrops(check Check) (result grade, drops int) {
	outer, before := v.evaluated, 0
	if v.c.drops != nil {
		before = len(v.c.drops.members)
	}
	v.evaluated, v.traits = outer.fresh(), v.traits&^takesWholeFloats
	result = v.run(matching, check)
	if result != failed {
		outer.merge(v.evaluated)
	}
	if v.c.drops != nil {
		drops = v.c.drops.undo(before)
	}
	return result, drops
}

func (v Value) worsen(g grade) {
	if g == wholeFloat && v.traits.has(takesWholeFloats) {
		return
	}
	*v.grade = max(*v.grade, g)
}

// Ref applies a schema that several places share, at most once to each value. name tells it from the others.
func (v Value) Ref(name string, check Check) {
	c := v.c
	if v.canSkip() {
		return
	}
	if v.mode == probing { // a memo would hide the faults
		check(v)
		return
	}
	if c.latestMemo == nil {
		c.latestMemo = make([]int32, c.size())
	}
	head, outer := &c.latestMemo[v.node-c.first], v.evaluated
	for i := *head; i > 0; i = c.memos[i-1].previous {
		if m := &c.memos[i-1]; m.name == name && m.mode == v.mode && m.traits == v.traits&^isAdditional && (m.evaluated != nil || outer == nil) {
			v.worsen(m.grade)
			outer.merge(m.evaluated)
			return
		}
	}
	v.evaluated = outer.fresh()
	result := v.run(v.mode, check)
	c.memos = append(c.memos, memo{name, v.mode, v.traits &^ isAdditional, result, *head, v.evaluated})
	*head = int32(len(c.memos))
	v.worsen(result)
	outer.merge(v.evaluated)
}
