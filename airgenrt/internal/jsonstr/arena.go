package jsonstr

import (
	"slices"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A slab is memory that short calls take turns to append their strings to. For such a call an allocation would be a
// quarter of all the work, and half of it would go unused, since only at the end is it known how much is kept.
// Bytes that were handed out are never written again.
type slab struct {
	bytes []byte
	used  int
	items []string // room for lists of strings, not yet handed out
	pool  *slabPool
}

// A slabPool has the slabs of one size, for texts of well under that.
type slabPool struct {
	sync.Pool
	size int
}

// Slabs are small, because one string that a program keeps holds on to the whole of one. Of the sizes near
// these, Go's allocator gets the most objects of them out of one span, and a new span is most of its cost.
var smallSlabs, largeSlabs = slabPool{size: 3072}, slabPool{size: 9472}

const (
	maxSmallText  = 1 << 10
	maxSlabText   = 4 << 10
	minStringText = 96 // a shorter call often has only enums, numbers and booleans
)

// ExpectStrings takes a slab at once for a text that is long enough to have strings. That costs less than a detour
// at the first, wherever it stands.
func (c *Cursor) ExpectStrings() {
	if n := len(c.Src); n >= minStringText && n <= maxSlabText && c.Borrowed {
		c.reserve(n)
	}
}

// reserve gives the cursor an arena with room for n bytes, and Slack.
func (c *Cursor) reserve(n int) {
	pool := &smallSlabs
	switch {
	case n > maxSlabText:
		c.arena = mem.Uncleared(n + Slack)
		return
	case n > maxSmallText:
		pool = &largeSlabs
	}
	s, _ := pool.Get().(*slab)
	if s == nil {
		s = &slab{pool: pool}
	}
	if len(s.bytes)-s.used <= n+Slack {
		s.bytes, s.used = mem.Uncleared(pool.size), 0
	}
	c.slab, c.arena, c.used, c.Unsettled = s, s.bytes, s.used, true
}

// Release lets another cursor have the rest of the arena. A cursor that is never released only leaves garbage.
func (c *Cursor) Release() {
	if s := c.slab; s != nil {
		s.used = c.used
		c.slab, c.arena, c.used = nil, nil, 0
		s.pool.Put(s)
	}
}

// Keep returns a copy of text, which must be what was just read: the arena has room only for that and the rest.
func (c *Cursor) Keep(text string) []byte {
	if c.arena == nil {
		c.reserve(len(text) + len(c.Src) - c.Pos)
	}
	start := c.used
	c.used += copy(c.arena[start:], text)
	return c.arena[start:c.used:c.used]
}

// A short list of strings gets room for leastItems, out of a block of slabItems if the cursor has a slab.
const leastItems, slabItems = 4, 32

// OpenList returns an empty list to append to. It must go to CloseList before another is opened.
func (c *Cursor) OpenList() []string {
	s := c.slab
	if s == nil {
		return new([leastItems]string)[:0]
	}
	if len(s.items) < leastItems {
		s.items = new([slabItems]string)[:]
	}
	return s.items[:0]
}

// CloseList returns items without their spare room, which goes to the next list.
func (c *Cursor) CloseList(items []string) []string {
	if s := c.slab; s != nil {
		s.items = s.items[min(len(items), len(s.items)):]
	}
	return slices.Clip(items)
}
