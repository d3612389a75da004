package airgenrt

import (
	"math"
	"math/bits"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

const (
	// Unbounded stands for a missing upper bound on a length or a count.
	Unbounded = math.MaxInt32

	maxDepth = 128
)

// A Decoder reads one JSON text. Each reading method starts on the first byte of a value and ends just past its
// last. After a fault the methods return values that mean nothing, so generated code needs no error handling.
type Decoder struct {
	jsonstr.Cursor
	depth          uint8
	spec           bool
	forbiddenKnown bool   // forbidden is complete
	skipped        uint32 // bytes passed over in search of tags

	contract   *Contract
	ignoreKeys *[]string
	ignored    uint8 // bit i%8 is set once the key at index i has come
	absentMark byte  // 'n' when null stands for an absent property, and else 0

	// The tag that was looked up last, which its variant need not compare again.
	tagGap        uint8 // the spaces after its colon, if it leads
	tagObject     int32 // where its object starts, if it leads
	tagAt, tagEnd int32
	leadingTag    *Tags // nil unless it is the first member of its object

	forbidden map[filledDefault]bool // on the slow path, the defaults to leave out

	checked *checkedValue
	tree    *tree
	log     *faultLog // nil on the first pass
}

// Open starts reading a call to the tool of c.
func Open[T ~string | ~[]byte](d *Decoder, c *Contract, raw T) {
	d.Src, d.Borrowed = mem.View(raw)
	d.For(c)
}

// For returns d, ready to read a call to the tool of c. It fails one that is too large, is blank or starts with a
// space, and leaves that to the slow path, whose decoders have their contract from the start.
func (d *Decoder) For(c *Contract) *Decoder {
	if d.contract != nil {
		return d
	}
	d.contract, d.spec, d.Failed, d.Unsettled = c, c.Spec, false, false
	// Under -spec the root need not be a struct, and only a struct's decoder ignores keys.
	if uint(len(d.Src)-1) >= uint(c.MaxBytes) || mem.Peek8(d.Src, 0) <= ' ' || c.Spec && d.ignoreKeys != nil {
		d.Fail()
	} else {
		d.ExpectStrings()
	}
	return d
}

// Close reports whether the whole text was read without a fault, and gives up the rest of its slab.
func (d *Decoder) Close() bool { return d.Pos == len(d.Src) && !d.Unsettled || d.closeUnsettled() }

func (d *Decoder) closeUnsettled() bool {
	if d.checked != nil {
		d.recheck()
	}
	d.Release()
	return !d.Failed && (d.Pos == len(d.Src) || skipSpace(d.Src, d.Pos) == len(d.Src))
}

// peek returns the next byte, or 0 at the end.
func (d *Decoder) peek() byte { return mem.ByteAt(d.Src, d.Pos) }

// enter counts a level of nesting. On the second pass the tree has already checked the depth.
func (d *Decoder) enter() {
	d.depth++
	if d.depth > maxDepth && d.log == nil {
		d.Fail()
	}
}

// refuse records a fault of the value that was just read.
func (d *Decoder) refuse(f fault) {
	if d.log == nil {
		d.Fail()
		return
	}
	f.node, d.log.refusedAt = d.tree.endingAt(d.Pos), d.Pos
	d.log.add(f)
}

// wantsFault is called before describing a fault of the value that was just read, where that takes work.
// It ends the first pass, and reports whether the second would keep the fault.
func (d *Decoder) wantsFault() bool {
	if d.log == nil {
		d.Fail()
		return false
	}
	n := d.tree.endingAt(d.Pos)
	return d.log.drops == nil && d.log.wants(n) && (d.log.take == nil || d.log.taken != n)
}

// refuseNext records a fault of the value that comes next, and passes over it.
func (d *Decoder) refuseNext(f fault) {
	if d.log != nil {
		d.Pos = int(d.tree.nodes[d.tree.startingAt(d.Pos)].end)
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
	if d.tree == nil && !d.Failed {
		t, broken := parse(d.Src)
		if broken != nil || len(t.duplicates) > 0 {
			d.Fail()
		}
		d.tree = t
	}
	if d.Failed {
		return 0, false
	}
	return d.tree.startingAt(d.Pos), true
}

func isSpace(c byte) bool { return spaces[c] }

var spaces = [256]bool{' ': true, '\t': true, '\n': true, '\r': true}

func skipSpace(src string, i int) int {
	for uint(i) < uint(len(src)) && isSpace(src[i]) {
		i++
	}
	return i
}

// skipGap is skipSpace after a comma or a colon, where one space or none is equally likely: that one costs no branch.
func skipGap(src string, i int) int {
	if uint(i) < uint(len(src)) {
		i += mem.OneIf(src[i] == ' ')
	}
	return skipSpace(src, i)
}

// skipIndent is skipSpace where a line may start, and so spaces come in runs.
func skipIndent(src string, i int) int {
	for uint(i) < uint(len(src)) && isSpace(src[i]) {
		i++
		if i+8 <= len(src) {
			i += bits.TrailingZeros64(mem.Peek64(src, i)^' '*mem.EachByte) >> 3
		}
	}
	return i
}
