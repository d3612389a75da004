package jsonstr

import "github.com/airgen/airgen/airgenrt/internal/mem"

// The sizes of text that [MarkStops] takes.
const (
	MinMarked = 32
	MaxMarked = 768
)

// StopReach is how many bits one load gives, wherever it starts.
const StopReach = 56

// Stops has a bit for each quote, backslash, control byte and byte that is not ASCII.
type Stops [MaxMarked/8 + 8]byte

// From returns the bits of the StopReach bytes or more that start at offset i of the text.
func (s *Stops) From(i int) uint64 { return mem.Peek64(mem.AsString(s[:]), i>>3) >> (i & 7) }
