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

func (l Leniency) ignoresKeys() bool { return l.ignoreKeys != nil }

func (l Leniency) repairs() bool { return l != Leniency{} }

// Start is [Open] for a call whose tool is not yet known: [Decoder.For] names it.
func (d *Decoder) Start(raw Text, l Leniency) {
	d.src, d.borrowed = raw.text, raw.borrowed
	d.allow(l)
	if d.src == "" || d.src[0] <= ' ' {
		d.src, d.failed = "", true
	}
}

// For returns d, ready to read a call to the tool of c. Generated code calls it for each tool.
//
//go:noinline
func (d *Decoder) For(c *Contract) *Decoder {
	if d.contract == nil {
		// Under -spec the root need not be a struct, and only a struct's decoder ignores keys.
		if d.contract, d.spec = c, c.Spec; len(d.src) > c.MaxBytes || c.Spec && d.ignoreKeys != nil {
			d.src, d.failed = "", true
		}
	}
	return d
}

func (d *Decoder) allow(l Leniency) {
	if d.ignoreKeys = l.ignoreKeys; l.nullIsAbsent {
		d.absentMark = 'n'
	}
}

// found returns the index of the member that the decoder has moved to, whose value starts with first. If that
// member stands for an absent one, it returns the next.
func (d *Decoder) found(o *Members, index int, first byte) int {
	if first == d.absentMark {
		return d.passAbsent(o, index)
	}
	return index
}

func (d *Decoder) passAbsent(o *Members, index int) int {
	if d.absentMark == 0 || !o.keys.nonNull[index] || !strings.HasPrefix(d.src[d.pos:], "null") || d.checked.covers(d.pos) {
		return index
	}
	if d.log != nil && len(d.tree.duplicates) > 0 { // which would make this recursion as deep as the call is long
		return index
	}
	if d.log != nil && d.log.drops != nil {
		d.log.drops.add(d.tree.startingAt(d.pos))
	}
	d.pos += len("null")
	return d.Next(o)
}

// passIgnored moves past the value of key, which has no field, if that is a root key to ignore.
func (d *Decoder) passIgnored(key string) bool {
	at := slices.Index(*d.ignoreKeys, key)
	if at < 0 || d.depth != 1 || d.contract.root().declares(key) {
		return false
	}
	end := scalarEnd(d.src, d.pos)
	if end < 0 {
		end = d.skipParsed(d.pos)
	}
	// A Check has judged the call with the key in it, and a key that comes twice is a fault.
	bit := uint8(1) << (at % 8)
	if d.log == nil && (d.checked.covers(d.pos) || d.ignored&bit != 0) || end < 0 {
		d.fail()
		return true
	}
	d.pos, d.ignored = end, d.ignored|bit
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
