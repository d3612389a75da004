package airgenrt

import (
	"math"
	"math/bits"
)

const (
	// Unbounded stands for a missing upper bound on a length or a count.
	Unbounded = math.MaxInt32

	maxDepth = 128
)

// A Decoder reads one JSON text. Each reading method starts on the first byte of a value and ends just past its
// last. After a fault the methods return zero values, so generated code needs no error handling.
type Decoder struct {
	src      string
	pos      int
	depth    int
	borrowed bool // src views the caller's bytes, so whatever is kept must be copied
	failed   bool
	spec     bool
	arena    []byte // holds the strings that are kept
	used     int    // of the arena; the rest is never shorter than the unread text

	checkedTo int // values that start before this offset have passed a Check
	checked   *checkedValue
	tagAt     int // the tag that was looked up last, which its variant need not compare again
	tagEnd    int
	lookahead int // bytes skipped in search of tags
	tree      *tree
	log       *faultLog // nil on the first pass
}

// Open starts reading a call.
func Open[T ~string | ~[]byte](d *Decoder, c *Contract, raw T) {
	d.src, d.borrowed = view(raw)
	d.spec = c.Spec
	if uint(len(d.src)-1) >= uint(c.MaxBytes) || peek8(d.src, 0) <= ' ' {
		d.openUnusual(c)
	}
}

func (d *Decoder) openUnusual(c *Contract) {
	if len(d.src) > c.MaxBytes {
		d.fail()
		return
	}
	d.src = c.arguments(d.src)
	d.pos = skipSpace(d.src, 0)
}

// Close reports whether the whole text was read without a fault.
func (d *Decoder) Close() bool {
	return d.pos == len(d.src) && d.checked == nil && !d.failed || d.closeUnusual()
}

func (d *Decoder) closeUnusual() bool {
	d.recheck()
	return !d.failed && skipSpace(d.src, d.pos) == len(d.src)
}

// fail ends the pass: at the end of the text, every loop stops.
func (d *Decoder) fail() {
	d.failed, d.pos = true, len(d.src)
}

// peek returns the next byte, or 0 at the end.
func (d *Decoder) peek() byte { return byteAt(d.src, d.pos) }

// enter counts a level of nesting. On the second pass the tree has already checked the depth.
func (d *Decoder) enter() {
	if d.depth++; d.depth > maxDepth && d.log == nil {
		d.fail()
	}
}

// refuse records a fault of the value that was just read.
func (d *Decoder) refuse(f fault) {
	if d.log == nil {
		d.fail()
		return
	}
	f.node = d.tree.endingAt(d.pos)
	d.log.add(f)
}

// refuseNext records a fault of the value that comes next, and passes over it.
func (d *Decoder) refuseNext(f fault) {
	if d.log != nil {
		d.pos = int(d.tree.nodes[d.tree.startingAt(d.pos)].end)
	}
	d.refuse(f)
}

// wrongType is kept out of line, so that its fault takes no room in the frames of the hot path.
//
//go:noinline
func (d *Decoder) wrongType(want Types) {
	d.refuseNext(fault{code: "type", types: want})
}

// nextNode returns the next value's node in the tree of the whole text, which is parsed on first use.
func (d *Decoder) nextNode() (n int32, ok bool) {
	if d.tree == nil && !d.failed {
		t, broken := parse(d.src)
		if broken != nil || len(t.duplicates) > 0 {
			d.fail()
		}
		d.tree = t
	}
	if d.failed {
		return 0, false
	}
	return d.tree.startingAt(d.pos), true
}

// keep returns a copy of text, which was just read, in the arena.
func (d *Decoder) keep(text string) []byte {
	if d.arena == nil {
		d.arena = uncleared(len(text) + len(d.src) - d.pos)
	}
	start := d.used
	d.used += copy(d.arena[start:], text)
	return d.arena[start:d.used:d.used]
}

func byteAt(src string, i int) byte {
	if uint(i) < uint(len(src)) {
		return src[i]
	}
	return 0
}

func skipSpace(src string, i int) int {
	for uint(i) < uint(len(src)) && src[i] <= ' ' && uint64(1)<<src[i]&(1<<' '|1<<'\t'|1<<'\n'|1<<'\r') != 0 {
		i++
	}
	return i
}

// skipGap is skipSpace after a comma or a colon, where one space or none is equally likely: that one costs no branch.
func skipGap(src string, i int) int {
	if uint(i) < uint(len(src)) {
		i += oneIf(src[i] == ' ')
	}
	return skipSpace(src, i)
}

// skipIndent is skipGap for the start of a line, where spaces come in runs.
func skipIndent(src string, i int) int {
	if i+9 <= len(src) && src[i] == '\n' {
		i += 1 + bits.TrailingZeros64(peek64(src, i+1)^' '*eachByte)/8
	}
	return skipGap(src, i)
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
