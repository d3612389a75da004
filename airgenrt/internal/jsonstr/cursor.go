package jsonstr

import "github.com/airgen/airgen/airgenrt/internal/mem"

// A Cursor is an offset in a JSON text, with the memory for the strings that are read from it.
type Cursor struct {
	Src string
	Pos int

	arena []byte // holds all that is kept, from the first need on
	used  int    // of the arena; the rest always has Slack bytes more than the unread text
	slab  *slab  // that the arena belongs to, or nil

	Faults FaultLog // if set, a fault goes there and the cursor does not fail

	Borrowed  bool // Src views the caller's bytes, so whatever is kept must be copied
	Failed    bool
	Unsettled bool // the reader must still release a slab, repeat a check or report a failure
}

// A FaultLog is told of each value that breaks the rules of Text.
type FaultLog interface {
	// NoString is told of a value that is still unread.
	NoString()
	// WrongLength is told of the string that was just read.
	WrongLength(length, least, most int)
}

// Fail ends the reading: at the end of the text, every loop stops.
func (c *Cursor) Fail() { c.Failed, c.Unsettled, c.Pos = true, true, len(c.Src) }

// anyText is Text for any value. The kernels jump here, with the cursor unmoved, from whatever they do not handle.
func anyText(c *Cursor, least, most int) (s string) {
	if mem.ByteAt(c.Src, c.Pos) != '"' {
		if c.Faults == nil {
			c.Fail()
		} else {
			c.Faults.NoString()
		}
		return ""
	}
	start := c.Pos + 1
	if c.arena == nil {
		if c.Borrowed {
			return firstText(c, least, most)
		}
		end, escaped := Scan(c.Src, start)
		if end < 0 || escaped {
			return firstText(c, least, most)
		}
		c.Pos = end
		return c.counted(c.Src[start:end-1], least, most)
	}
	n, end := Unquote(mem.BytesFrom(c.arena, c.used), c.Src, start)
	if end < 0 {
		c.Fail()
		return ""
	}
	s = mem.StringIn(c.arena, c.used, n)
	c.used, c.Pos = c.used+n, end
	return c.counted(s, least, most)
}

// firstText is Text for a string that has to be copied, while there is no arena.
func firstText(c *Cursor, least, most int) string {
	c.reserve(len(c.Src) - c.Pos)
	return Text(c, least, most)
}

// counted returns s, which it refuses unless it has least to most code points.
func (c *Cursor) counted(s string, least, most int) string {
	switch {
	case HasLength(s, least, most):
	case c.Faults == nil:
		c.Fail()
	default:
		c.Faults.WrongLength(mem.RuneCount(s), least, most)
	}
	return s
}

// HasLength reports whether s has least to most code points. Each takes one to four bytes, so few need counting.
func HasLength(s string, least, most int) bool {
	return len(s) <= most && (len(s)+3)>>2 >= least || countIsIn(s, least, most)
}

func countIsIn(s string, least, most int) bool {
	n := mem.RuneCount(s)
	return least <= n && n <= most
}
