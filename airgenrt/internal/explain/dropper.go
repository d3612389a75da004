package explain

import (
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/spell"
)

// A dropper says which members of one call a Guard may drop.
type dropper struct {
	reading *Reading
	call    *check.Call

	object int32 // the latest that was asked about, with its keys
	shown  spell.Names
	hidden []string
}

func (r *Reading) newDropper(c *check.Call) *dropper {
	return &dropper{reading: r, call: c, object: -1}
}

// IsAbsent implements [check.Dropper].
func (d *dropper) IsAbsent(n int32) bool {
	c := d.call
	return d.reading.NullIsAbsent && c.Is(n, tree.Null) && c.Is(c.Parent(n), tree.Object) && c.Position(c.Parent(n)).MayLack(c.Key(n))
}

// IsStrippable implements [check.Dropper]: the key is one that no branch declares, and that no hint would correct.
func (d *dropper) IsStrippable(n int32) bool {
	c := d.call
	if !d.reading.StripUnknown || len(c.Duplicates) > 0 || !c.Is(c.Parent(n), tree.Object) {
		return false
	}
	key, object := c.Key(n), c.Position(c.Parent(n))
	if d.object != c.Parent(n) {
		d.object, d.shown, d.hidden = c.Parent(n), object.Names, d.reading.Restriction.Hidden(c, c.Parent(n))
		if d.hidden != nil {
			d.shown = object.Names.Without(d.hidden)
		}
	}
	if object.Declares(key) && !slices.Contains(d.hidden, key) {
		return false
	}
	_, isMeant := d.shown.Meant(key)
	return !isMeant && d.shown.Within(key) == nil && !wraps(c, n, d.shown)
}

// isIgnored reports whether n is a root key that the Guard ignores.
func (d *dropper) isIgnored(n int32) bool {
	c := d.call
	return c.Parent(n) == 0 && c.Is(0, tree.Object) && slices.Contains(d.reading.IgnoreKeys, c.Key(n)) &&
		(!c.Position(0).Declares(c.Key(n)) || d.reading.hides(c, 0, c.Key(n)))
}

// ignored returns isIgnored by node, or nil when it is true of none.
func (d *dropper) ignored() (members []bool) {
	for n := d.call.FirstChild(0); n >= 0 && len(d.reading.IgnoreKeys) > 0; n = d.call.NextSibling(n) {
		if d.isIgnored(n) {
			members = append(members, make([]bool, int(n)+1-len(members))...)
			members[n] = true
		}
	}
	return members
}

// dropsKey reports whether the options drop a member that was refused as unknown.
func (d *dropper) dropsKey(n int32) bool { return d.IsAbsent(n) || d.isIgnored(n) || d.IsStrippable(n) }

// wouldDrop reports whether the options would have dropped the value of f, had the rest of the call fitted a branch.
func (d *dropper) wouldDrop(f check.Fault) bool {
	if f.Code == check.UnknownKey {
		return d.dropsKey(f.Node)
	}
	return f.Code != "duplicateKey" && d.isAbsentNull(f) && d.call.Position(d.call.Parent(f.Node)).IsOptional(d.call.Key(f.Node))
}

func (d *dropper) isAbsentNull(f check.Fault) bool { return !f.Missing && d.IsAbsent(f.Node) }

// unknownAmong returns, in order, the members that are dropped as unknown and lie within no other that is dropped.
func (d *dropper) unknownAmong(dropped []bool) (members []int32) {
	for n := int32(0); int(n) < len(dropped); {
		if !dropped[n] {
			n++
			continue
		}
		if !d.IsAbsent(n) {
			members = append(members, n)
		}
		n = d.call.Nodes[n].Next
	}
	return members
}
