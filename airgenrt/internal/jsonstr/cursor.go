package jsonstr

import (
	"strings"
	"sync"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A Cursor is an offset in a JSON text, with the memory for the strings that are read from it.
//
// The short strings of one text share chunks, and a long one has an allocation of its own. So a string that a program
// keeps holds on to little else, and to nothing of another text.
type Cursor struct {
	Src string
	Pos int

	chunk []byte
	used  int

	Failed     bool
	hasGuessed bool // that a long string fills the rest of the text
}

const (
	maxChunk  = 512 // the most that a short string keeps alive
	maxTiny   = 32
	maxShared = maxChunk * 3 / 4 // a longer string starts no chunk
)

// Fail ends the reading: at the end of the text, every loop stops.
func (c *Cursor) Fail() { c.Failed, c.Pos = true, len(c.Src) }

// Reuse gives c one chunk for the whole text, which is buffer if that has room, and returns it. It is for a reading
// whose strings nobody keeps.
func (c *Cursor) Reuse(buffer []byte) []byte {
	if size := len(c.Src) + Slack; len(buffer) < size {
		buffer = mem.Uncleared(size)
	}
	c.chunk, c.used = buffer, 0
	return buffer
}

// anyText is Text for any value. The kernels jump here, with the cursor unmoved, from whatever they do not handle.
func anyText(c *Cursor, least, most int) (s string) {
	start, rest := c.Pos+1, len(c.Src)-c.Pos
	switch room := len(c.chunk) - c.used; {
	case mem.ByteAt(c.Src, c.Pos) != '"':
		c.Fail()
	case c.chunk == nil && rest <= maxTiny && isPlainToEnd(c.Src, start): // it needs no chunk, and so no Slack
		s, c.Pos = strings.Clone(c.Src[start:len(c.Src)-len(`"}`)]), len(c.Src)-1
	case c.chunk == nil && rest <= maxChunk:
		// Where more members follow, their keys leave enough room for the Slack.
		if rest < 2*Slack || strings.IndexByte(c.Src[start:], '"') == rest-len(`""}`) {
			rest = min(rest+Slack, maxChunk)
		}
		c.chunk = mem.Uncleared(rest)
		return Text(c, least, most)
	case rest+Slack <= room:
		n, end := Unquote(mem.BytesFrom(c.chunk, c.used), c.Src, start)
		s = mem.StringIn(c.chunk, c.used, n)
		c.used += n
		c.moveTo(end)
	case c.used > maxChunk/2: // a new chunk costs less than finding out whether the string would fit this one
		c.chunk, c.used = mem.Uncleared(min(rest+Slack, maxChunk)), 0
		return Text(c, least, most)
	default:
		s = c.textOfUnknownSize(start)
	}
	if !HasLength(s, least, most) {
		c.Fail()
	}
	return s
}

func (c *Cursor) moveTo(end int) {
	if c.Pos = end; end < 0 {
		c.Fail()
	}
}

// scratches are where a string is decoded when only that can tell its length. No part of one is ever handed out.
var scratches = sync.Pool{New: func() any { return new([]byte) }}

// textOfUnknownSize reads a string that may not fit the chunk.
func (c *Cursor) textOfUnknownSize(start int) string {
	head, end, escaped := c.Src[:min(start+maxShared, len(c.Src))], -1, false
	if strings.IndexByte(head[start:], '"') >= 0 {
		end, escaped = Scan(head, start)
	}
	if end >= 0 && !escaped {
		c.Pos = end
		return mem.AsString(c.Keep(c.Src[start : end-1]))
	}
	size := len(c.Src) - start + Slack
	if end < 0 && !c.hasGuessed && size > 4*maxChunk && !strings.Contains(c.Src[start:start+maxTiny], `\u`) {
		// Most long calls are one long string, which so needs no second copy, unless escapes shrink it.
		c.hasGuessed = true
		own := mem.Uncleared(size)
		n, end := Unquote(own, c.Src, start)
		if c.moveTo(end); n > size*5/8 { // with the allocator's rounding, it keeps less than twice its size
			return mem.AsString(own[:n])
		}
		return string(own[:n])
	}
	scratch := scratches.Get().(*[]byte)
	if len(*scratch) < size {
		*scratch = mem.Uncleared(size + size/4)
	}
	n, end := Unquote(*scratch, c.Src, start)
	c.moveTo(end)
	text := mem.AsString((*scratch)[:n])
	if !mem.ViewCopies {
		text = mem.AsString(c.Keep(text))
	}
	scratches.Put(scratch)
	return text
}

// Keep returns a copy of text, which was just read.
func (c *Cursor) Keep(text string) []byte {
	n := len(text)
	if n > len(c.chunk)-c.used {
		rest := len(c.Src) - c.Pos
		if n > maxShared || rest <= len(`}]}`) { // no string can follow
			own := make([]byte, len(text))
			copy(own, text)
			return own
		}
		c.chunk, c.used = mem.Uncleared(min(n+rest+Slack, maxChunk)), 0
	}
	c.used += copy(c.chunk[c.used:], text)
	return c.chunk[c.used-n : c.used : c.used]
}

// Unescaped decodes a valid string literal that lacks its opening quote.
func Unescaped(body string) string {
	buf := mem.Uncleared(len(body) + Slack)
	n, _ := Unquote(buf, body, 0)
	return mem.AsString(buf[:n])
}

// HasLength reports whether s has least to most code points. Each takes one to four bytes, so few need counting.
func HasLength(s string, least, most int) bool {
	return len(s) <= most && (len(s)+3)>>2 >= least || countIsIn(s, least, most)
}

func countIsIn(s string, least, most int) bool {
	n := mem.RuneCount(s)
	return least <= n && n <= most
}

// isPlainToEnd reports whether the string whose content starts at i needs no decoding, and ends one byte before src.
// Knowing the end spares a call with one short argument the bytewise tail of a scan, a twentieth of its time.
func isPlainToEnd(src string, i int) bool {
	last := len(src) - len(`"}`)
	for ; i < last-8; i += 8 {
		if mem.Special(mem.Peek64(src, i)) != 0 {
			return false
		}
	}
	// The shift drops the bytes before i.
	return last >= max(i, 8) && src[last] == '"' && mem.Special(mem.Peek64(src, last-8)>>(8*(8-last+i))|'a'*mem.EachByte<<(8*(last-i))) == 0
}
