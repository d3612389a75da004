package airgenrt

import (
	"bytes"
	"slices"

	"github.com/airgen/airgen/airgenrt/spell"
)

// maxDropRounds bounds the work on one call. A round is needed whenever dropping keys changes which branch applies.
const maxDropRounds = 6

// The pointers that a Guard's hooks get may take this many bytes for each byte of the call, and some more. Past that
// the call is refused: many keys below one long key would otherwise take memory by the square of its size.
const (
	reportPerByte = 32
	reportExtra   = 64 << 10
)

// repair drops and respells what the options allow, and reports whether the rest passes. Every result is decoded
// afresh, so no option can weaken a check.
func (r *reading) repair(text string) (repaired string, passes bool) {
	r.reportRoom = reportPerByte*len(text) + reportExtra
	t, broken := r.parse(text)
	switch {
	case broken != nil || len(t.duplicates) > 0:
		return text, false
	case r.nullIsAbsent && !r.Spec && t.is(0, Null):
		return "{}", r.accepts(Text{text: "{}"})
	}
	if ignored := r.ignoredMembers(t); ignored != nil {
		if t, passes = r.without(t, ignored); passes {
			return t.src, true
		}
	}
	dropped, passes := r.dropMembers(t)
	if passes || !r.respell {
		return dropped.src, passes
	}
	// A respelling may choose another branch, in which those members are valid.
	if repaired, passes = r.respellValues(t); repaired == t.src {
		return dropped.src, false
	}
	return repaired, passes
}

// dropMembers takes absent nulls and unknown keys out of a call, until it passes or has no more.
func (r *reading) dropMembers(t *tree) (_ *tree, passes bool) {
	if !r.stripUnknown && !r.nullIsAbsent {
		return t, false
	}
	for round := 0; round < maxDropRounds && !passes; round++ {
		drops := r.findDrops(t)
		if len(drops.members) == 0 || !r.report(&r.stripped, t, drops.unknown()) {
			break
		}
		t, passes = r.without(t, drops.members)
	}
	return t, passes
}

// findDrops looks into every branch only when nothing else helps, since a member may be valid in one that fits.
func (r *reading) findDrops(t *tree) *drops {
	found := r.dropPass(t, false)
	if len(found.members) == 0 && found.skippedBranch {
		found = r.dropPass(t, true)
	}
	return found
}

func (r *reading) dropPass(t *tree, everyBranch bool) *drops {
	found := &drops{reading: r, tree: t, dropped: make([]bool, len(t.nodes)), everyBranch: everyBranch}
	log := newFaultLog(t)
	log.drops, log.take = found, func(f fault) {
		if f.code == unknownKey && found.excusesKey(f.node) {
			found.add(f.node)
		}
	}
	r.inspect(log)
	return found
}

// without returns the call less some members, and whether that passes. If so, only its text is set.
func (r *reading) without(t *tree, members []int32) (_ *tree, passes bool) {
	slices.Sort(members)
	return r.retry(t.without(members))
}

func (r *reading) retry(text string) (_ *tree, passes bool) {
	if r.accepts(Text{text: text}) {
		return &tree{src: text}, true
	}
	t, _ := r.parse(text) // an edit of JSON is JSON; if it went too deep, t is nil
	return t, false
}

// report adds the pointers of nodes to a list, if there is room for them all.
func (r *reading) report(pointers *[]string, t *tree, nodes []int32) bool {
	added := *pointers
	for _, n := range nodes {
		pointer := t.path(n).pointer()
		if r.reportRoom -= len(pointer); r.reportRoom < 0 {
			return false
		}
		added = append(added, pointer)
	}
	*pointers = added
	return true
}

// drops are the members that one pass over a call has found to take out.
type drops struct {
	*reading
	tree    *tree
	members []int32
	dropped []bool // by node

	everyBranch   bool // a branch that needs drops applies even beside one that needs none
	skippedBranch bool // there was such a branch

	lastAsked  int32 // of isStrippable
	lastAnswer bool
}

func (s *drops) add(member int32) {
	if !s.dropped[member] {
		s.dropped[member], s.members = true, append(s.members, member)
	}
}

// undo takes back all but the first n, and returns how many that was.
func (s *drops) undo(n int) int {
	undone := s.members[n:]
	for _, member := range undone {
		s.dropped[member] = false
	}
	s.members = s.members[:n]
	return len(undone)
}

// unknown returns, in order, the members that are dropped as unknown and lie within no other that is.
func (s *drops) unknown() (members []int32) {
	for n := int32(0); int(n) < len(s.dropped); {
		if !s.dropped[n] {
			n++
			continue
		}
		if !s.isAbsent(n) {
			members = append(members, n)
		}
		n = s.tree.nodes[n].next
	}
	return members
}

// excusesKey reports whether a member that was refused as unknown may go.
func (s *drops) excusesKey(n int32) bool { return s.isAbsent(n) || s.isStrippable(n) }

// excuses reports whether the options would have dropped the value of f, had the rest of the call fitted a branch.
func (s *drops) excuses(f fault) bool {
	t := s.tree
	if f.code == unknownKey {
		return s.excusesKey(f.node)
	}
	return !f.missing && s.isAbsent(f.node) && t.position(t.nodes[f.node].parent).isOptional(t.key(f.node))
}

// isAbsent reports whether n is a null that counts as absent, should the schema that applies refuse it.
func (s *drops) isAbsent(n int32) bool {
	t := s.tree
	if parent := t.nodes[n].parent; s.nullIsAbsent && t.is(n, Null) && t.is(parent, Object) {
		return t.position(parent).mayLack(t.key(n)) && !s.restriction.hides(t, parent, t.key(n))
	}
	return false
}

// isStrippable reports whether the key of n is one that no branch declares, and that no hint would correct.
func (s *drops) isStrippable(n int32) bool {
	t, parent := s.tree, s.tree.nodes[n].parent
	if !s.stripUnknown || !t.is(parent, Object) {
		return false
	}
	if s.lastAsked != n { // each branch of a union asks about the same member
		key := t.key(n)
		if s.lastAsked, s.lastAnswer = n, !t.position(parent).declares(key) || s.restriction.hides(t, parent, key); s.lastAnswer {
			keys := s.restriction.shownKeys(t, parent)
			_, isMeant := spell.Meant(key, keys)
			s.lastAnswer = !isMeant && !wraps(t, n, keys)
		}
	}
	return s.lastAnswer
}

// without returns the text less the given members, which are in order.
func (t *tree) without(members []int32) string {
	out := make([]byte, 0, len(t.src))
	done := 0
	for _, n := range members {
		m := t.nodes[n]
		if int(m.keyStart) < done { // within a member that is gone
			continue
		}
		out = append(out, t.src[done:m.keyStart]...)
		// The comma after the member goes with it, or for the last member the comma before.
		if done = skipSpace(t.src, int(m.end)); t.src[done] == ',' {
			done++
		} else {
			out = bytes.TrimRight(out, ", \t\r\n")
		}
	}
	return string(append(out, t.src[done:]...))
}
