package airgenrt

import "math/bits"

// An Enum is a set of strings.
type Enum struct {
	types  Types
	values []string
	slots  []int32 // a hash table of indexes into values, plus one
}

// NewEnum returns the set of values. A value outside types is a fault of the keyword type rather than enum.
func NewEnum(types Types, values ...string) *Enum {
	e := &Enum{types: types, values: values, slots: make([]int32, 4<<bits.Len(uint(len(values))))}
	for i, v := range values {
		slot := e.firstSlot(v)
		for e.slots[slot] != 0 {
			slot = (slot + 1) & (len(e.slots) - 1)
		}
		e.slots[slot] = int32(i + 1)
	}
	return e
}

func (e *Enum) firstSlot(s string) int {
	h := uint32(len(s))
	if len(s) > 0 {
		h |= uint32(s[0])<<8 | uint32(s[len(s)/2])<<16 | uint32(s[len(s)-1])<<24
	}
	return int(h*0x9E3779B1>>16) & (len(e.slots) - 1)
}

// find returns the set's own copy of s, so that a result needs no memory.
func (e *Enum) find(s string) (string, bool) {
	for slot := e.firstSlot(s); e.slots[slot] != 0; slot = (slot + 1) & (len(e.slots) - 1) {
		if v := e.values[e.slots[slot]-1]; v == s {
			return v, true
		}
	}
	return "", false
}

// Enum reads one of the strings of e.
func (d *Decoder) Enum(e *Enum) string {
	if word, end := wordAt(d.src, d.pos); end >= 0 {
		if v, ok := e.find(word); ok {
			d.pos = end
			return v
		}
	}
	d.notIn(e)
	return ""
}

func (d *Decoder) notIn(e *Enum) {
	f := fault{code: "enum", choices: e.values}
	if e.types&typesStarting(d.peek()) == 0 {
		f.code, f.types = "type", e.types
	}
	d.refuseNext(f)
}
