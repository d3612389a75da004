package airgenrt

import "github.com/airgen/airgen/airgenrt/internal/mem"

// nextItem moves to the next item or key, which lead precedes, or else past closer.
func (d *Decoder) nextItem(lead, closer byte) bool {
	src, i := d.Src, d.Pos
	if i+len(", 0") <= len(src) && mem.Peek8(src, i) == lead {
		if i++; mem.Peek8(src, i) == ' ' {
			i++
		}
		if mem.Peek8(src, i) > ' ' && mem.Peek8(src, i) != closer {
			d.Pos = i
			return true
		}
	} else if i < len(src) && mem.Peek8(src, i) == closer {
		d.Pos = i + 1
		d.depth--
		return false
	}
	return d.nextSpacedItem(lead, closer)
}

// nextSpacedItem is nextItem for any text.
func (d *Decoder) nextSpacedItem(lead, closer byte) bool {
	src := d.Src
	i := skipIndent(src, d.Pos)
	if mem.ByteAt(src, i) == lead {
		i = skipIndent(src, i+1)
		if lead == ',' || mem.ByteAt(src, i) != closer {
			d.Pos = i
			return true
		}
	}
	if mem.ByteAt(src, i) != closer {
		d.Fail()
		return false
	}
	d.Pos = i + 1
	d.depth--
	return false
}

// roomFor guesses the length of an array that has more items than were read since start, as if it filled the rest of
// the text. The guess stays under twice what was read, so that a list never keeps much more memory than it uses.
//
//go:noinline
func (d *Decoder) roomFor(read, start int) int {
	size := max(uint32(d.Pos-start)/uint32(read), 1)
	return min(read+read/4+int(uint32(len(d.Src)-d.Pos)/size), 2*read-read/4)
}
