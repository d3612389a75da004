package airgenrt

import (
	"slices"
	"strings"
)

// Leniency is what a Guard lets a call get away with. The decoder passes over absent nulls and ignored keys as it
// reads. What has to be reported, or lies under a Check, is left to a repair.
type Leniency struct {
	stripUnknown, nullIsAbsent, respell bool
	ignoreKeys                          *[]string // a pointer, to keep the decoder small; nil when there are none
}

// LeniencyOf takes a Guard's lenient options.
func LeniencyOf(stripUnknown, nullIsAbsent, respell bool, ignoreKeys *[]string) Leniency {
	if len(*ignoreKeys) == 0 {
		ignoreKeys = nil
	}
	return Leniency{stripUnknown, nullIsAbsent, respell, ignoreKeys}
}

func (l Leniency) ignoresKeys() bool { return l.ignoreKeys != nil }

func (l Leniency) repairs() bool { return l != Leniency{} }

// Start is [Open] for a call whose tool is not yet known. It counts as failed until [Decoder.For] names one.
func (d *Decoder) Start(raw Text, l Leniency) {
	d.Src, d.Borrowed, d.Failed, d.Unsettled = raw.text, raw.borrowed, true, true
	d.allow(l)
}

func (d *Decoder) allow(l Leniency) {
	d.ignoreKeys = l.ignoreKeys
	if l.nullIsAbsent {
		d.absentMark = 'n'
	}
}

// found returns the index of the member that the decoder has moved to, whose value starts with first. If that
// member stands for an absent one, it returns the next.
func (d *Decoder) found(o *Members, index int, first byte) int {
	if first != d.absentMark {
		return index
	}
	return d.passAbsent(o, index)
}

func (d *Decoder) passAbsent(o *Members, index int) int {
	if d.absentMark == 0 || !o.keys.nonNull[index] || !strings.HasPrefix(d.Src[d.Pos:], "null") || d.checked.covers(d.Pos) {
		return index
	}
	if d.log != nil && len(d.tree.duplicates) > 0 { // which would make this recursion as deep as the call is long
		return index
	}
	if d.log != nil && d.log.drops != nil {
		d.log.drops.add(d.tree.startingAt(d.Pos))
	}
	d.Pos += len("null")
	return d.Next(o)
}

// passIgnored moves past the value of key, which has no field, if that is a root key to ignore.
func (d *Decoder) passIgnored(key string) bool {
	at := slices.Index(*d.ignoreKeys, key)
	if at < 0 || d.depth != 1 || d.contract.root().declares(key) {
		return false
	}
	end := scalarEnd(d.Src, d.Pos)
	if end < 0 {
		end = d.skipParsed(d.Pos)
	}
	// A Check has judged the call with the key in it, and a key that comes twice is a fault.
	bit := uint8(1) << (at % 8)
	if d.log == nil && (d.checked.covers(d.Pos) || d.ignored&bit != 0) || end < 0 {
		d.Fail()
		return true
	}
	d.Pos, d.ignored = end, d.ignored|bit
	return true
}

// ignoredMembers returns the members of a call that the Guard ignores.
func (r *reading) ignoredMembers(t *tree) (members []int32) {
	if r.ignoresKeys() {
		for _, key := range *r.ignoreKeys {
			if n := t.member(0, key); n >= 0 && (!r.root().declares(key) || r.restriction.hides(t, 0, key)) {
				members = append(members, n)
			}
		}
	}
	return members
}
