package airgenrt

import "github.com/airgen/airgen/airgenrt/spell"

// drops are the members that one pass over a call has found to take out.
type drops struct {
	reading *reading
	tree    *tree
	members []int32
	dropped []bool // by node

	everyBranch   bool // a branch that needs drops applies even beside one that needs none
	skippedBranch bool // there was such a branch

	lastAsked  int32 // the member that isStrippable was last asked about
	lastAnswer bool
}

//go:noinline
func (d *drops) add(member int32) {
	if !d.dropped[member] {
		d.dropped[member], d.members = true, append(d.members, member)
	}
}

// undo takes back all but the first n, and returns how many that was.
func (d *drops) undo(n int) int {
	undone := d.members[n:]
	for _, member := range undone {
		d.dropped[member] = false
	}
	d.members = d.members[:n]
	return len(undone)
}

// unknown returns, in order, the members that are dropped as unknown and lie within no other that is.
func (d *drops) unknown() (members []int32) {
	for n := int32(0); int(n) < len(d.dropped); {
		if !d.dropped[n] {
			n++
			continue
		}
		if !d.isAbsent(n) {
			members = append(members, n)
		}
		n = d.tree.nodes[n].next
	}
	return members
}

// dropsKey reports whether the options drop a member that was refused as unknown.
func (d *drops) dropsKey(n int32) bool { return d.isAbsent(n) || d.isStrippable(n) }

// wouldDrop reports whether the options would have dropped the value of f, had the rest of the call fitted a branch.
func (d *drops) wouldDrop(f fault) bool {
	t := d.tree
	if f.code == unknownKey {
		return d.dropsKey(f.node)
	}
	return !f.missing && d.isAbsent(f.node) && t.position(t.nodes[f.node].parent).isOptional(t.key(f.node))
}

// isAbsent reports whether n is a null that counts as absent, should the schema that applies refuse it.
func (d *drops) isAbsent(n int32) bool {
	t := d.tree
	if parent := t.nodes[n].parent; d.reading.nullIsAbsent && t.is(n, Null) && t.is(parent, Object) {
		return t.position(parent).mayLack(t.key(n)) && !d.reading.restriction.hides(t, parent, t.key(n))
	}
	return false
}

// isStrippable reports whether the key of n is one that no branch declares, and that no hint would correct.
func (d *drops) isStrippable(n int32) bool {
	t, parent := d.tree, d.tree.nodes[n].parent
	if !d.reading.stripUnknown || !t.is(parent, Object) {
		return false
	}
	if d.lastAsked != n { // each branch of a union asks about the same member
		key := t.key(n)
		d.lastAsked = n
		d.lastAnswer = !t.position(parent).declares(key) || d.reading.restriction.hides(t, parent, key)
		if d.lastAnswer {
			keys := d.reading.restriction.shownKeys(t, parent)
			_, isMeant := spell.Meant(key, keys)
			d.lastAnswer = !isMeant && !wraps(t, n, keys)
		}
	}
	return d.lastAnswer
}
