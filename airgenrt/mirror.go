package airgenrt

import (
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A short call is mostly short, plain strings, and a call to unquote for each would cost more than the work.
// So one pass marks the bytes at which such a string can stop, and the strings are cut from a mirror of the text:
// the text itself, or one copy of it if it is borrowed. The copy is also the arena, for when a string is not plain.

// enterMirror reports whether the text suits a mirror, and sets it up if so.
func (d *Decoder) enterMirror() bool {
	src := d.src
	if len(src) < jsonstr.MinMarked || len(src) > jsonstr.MaxMarked || !jsonstr.HasVectors {
		return false
	}
	jsonstr.MarkStops(&d.stops, src)
	if !d.borrowed {
		d.mirror = src
		return true
	}
	clone := mem.CloneText(src)
	d.arena, d.mirror = clone, mem.AsString(clone)
	return true
}

// leaveMirror frees a copy from offset i on, where no string has been cut from it, for use as the arena.
func (d *Decoder) leaveMirror(i int) {
	if d.borrowed && d.mirror != "" {
		d.mirror, d.used = "", i
	}
}
