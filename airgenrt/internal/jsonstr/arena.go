package jsonstr

import (
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A slab is memory that short calls take turns to append their strings to. For such a call an allocation would be a
// quarter of all the work, and most of it would go unused, since only at the end is it known how much is kept.
// Bytes that were handed out are never written again.
type slab struct {
	bytes []byte
	used  int
}

// slabSize is small, because one string that a program keeps holds on to the whole slab.
const slabSize = 2048

var slabs = sync.Pool{New: func() any { return new(slab) }}

// reserve gives the cursor an arena with room for n bytes, and Slack.
func (c *Cursor) reserve(n int) {
	n += Slack
	if n > slabSize/2 {
		c.arena = mem.Uncleared(n)
		return
	}
	s, _ := slabs.Get().(*slab)
	if len(s.bytes)-s.used < n {
		s.bytes, s.used = mem.Uncleared(slabSize), 0
	}
	c.slab, c.arena, c.used = s, s.bytes, s.used
}

// Release lets another cursor have the rest of the arena. A cursor that is never released only leaves garbage.
func (c *Cursor) Release() {
	if c.slab != nil {
		c.returnSlab()
	}
}

func (c *Cursor) returnSlab() {
	s := c.slab
	s.used = c.used
	c.slab, c.arena, c.used = nil, nil, 0
	slabs.Put(s)
}

// Keep returns a copy of text, which was just read.
func (c *Cursor) Keep(text string) []byte {
	if c.arena == nil {
		c.reserve(len(text) + len(c.Src) - c.Pos)
	}
	start := c.used
	c.used += copy(c.arena[start:], text)
	return c.arena[start:c.used:c.used]
}
