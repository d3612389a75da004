package airgenrt

import "github.com/airgen/airgen/airgenrt/internal/mem"

// An Enum is a set of strings.
type Enum struct {
	nameSet
	types Types
}

// NewEnum returns the set of values. A value outside types is a fault of the keyword type rather than enum.
func NewEnum(types Types, values ...string) *Enum { return &Enum{newNameSet(values, `"`), types} }

// Enum reads one of the strings of e. The result is e's own copy, and so needs no memory.
func (d *Decoder) Enum(e *Enum) string {
	if src, i := d.src, d.pos+1; i+8 <= len(src) && mem.Peek8(src, i-1) == '"' {
		head := mem.Peek64(src, i)
		if slot := e.slot(head); i+int(slot.size) <= len(src) && slot.starts(head) && slot.ends(src, i) {
			d.pos = i + int(slot.size)
			return *mem.ItemAt(e.names, uint64(slot.index))
		}
	}
	return d.unusualEnum(e)
}

func (d *Decoder) unusualEnum(e *Enum) string {
	index, end := e.at(d.src, d.pos)
	if index < 0 {
		_, index, end = e.find(d.src, d.pos)
	}
	if index < 0 {
		d.refuseEnum(e)
		return ""
	}
	d.pos = end
	return e.names[index]
}

func (d *Decoder) refuseEnum(e *Enum) {
	f := fault{code: "enum", choices: e.names}
	if e.types&typesStarting(d.peek()) == 0 {
		f.code, f.types = "type", e.types
	}
	d.refuseNext(f)
}
