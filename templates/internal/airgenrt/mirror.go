package airgenrt

// A short call is mostly short, plain strings, and a call to unquote for each would cost more than the work.
// So one pass marks the bytes at which such a string can stop, and the strings are cut from a mirror of the text:
// the text itself, or one copy of it if it is borrowed. The copy is also the arena, for when a string is not plain.

const (
	minMirror = 32
	maxMirror = 512
	// stopReach is how many bits one load gives, wherever it starts.
	stopReach = 56
)

// stopBits has a bit for each quote, backslash, control byte and byte that is not ASCII.
type stopBits [maxMirror/8 + 8]byte

// from returns the bits of the stopReach bytes or more that start at offset i of the text.
func (s *stopBits) from(i int) uint64 { return peek64(asString(s[:]), i>>3) >> (i & 7) }

// enterMirror reports whether the text suits a mirror, and sets it up if so.
func (d *Decoder) enterMirror() bool {
	src := d.src
	if len(src) < minMirror || len(src) > maxMirror || !hasAVX2 {
		return false
	}
	markStops(&d.stops, src)
	if !d.borrowed {
		d.mirror = src
		return true
	}
	clone := cloneText(src)
	d.arena, d.mirror = clone, asString(clone)
	return true
}

// leaveMirror frees a copy from offset i on, where no string has been cut from it, for use as the arena.
func (d *Decoder) leaveMirror(i int) {
	if d.borrowed && d.mirror != "" {
		d.mirror, d.used = "", i
	}
}
