package airgenrt

import (
	"slices"
	"sync/atomic"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// An Enum is a set of strings.
type Enum struct {
	Values []string

	built atomic.Pointer[nameSet]
}

// Constants returns the values of e as its Go type.
//
//go:noinline
func Constants[T ~string](e *Enum) []T {
	constants := make([]T, len(e.Values))
	for i, value := range e.Values {
		constants[i] = T(value)
	}
	return constants
}

// IsAmong reports whether s is a value of e.
//
//go:noinline
func IsAmong(s string, e *Enum) bool { return slices.Contains(e.Values, s) }

// Enum reads one of the strings of e. The result is e's own copy, and so needs no memory.
func (d *Decoder) Enum(e *Enum) string {
	if set, src, i := e.built.Load(), d.Src, d.Pos+1; set != nil && i+8 <= len(src) && mem.Peek8(src, i-1) == '"' {
		text := mem.TextFrom(src, i)
		if want := set.pick(mem.Peek64(text, 0)); i+int(want.size) <= len(src) && want.starts(mem.Peek64(text, 0)) && want.ends(text) {
			d.Pos = i + int(want.size)
			return *mem.ItemAt(e.Values, uint64(want.index))
		}
	}
	return d.unusualEnum(e)
}

func (d *Decoder) unusualEnum(e *Enum) string {
	if e.built.Load() == nil {
		set := newNameSet(e.Values, "", `"`)
		e.built.Store(&set)
	}
	index, end := e.built.Load().lookUp(d.Src, d.Pos)
	if index < 0 {
		d.Fail()
		return ""
	}
	d.Pos = end
	return e.Values[index]
}
