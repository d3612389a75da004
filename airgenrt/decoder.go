package airgenrt

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// A Decoder reads one JSON text. Each reading method starts on the first byte of a value and ends just past its
// last. After a fault the methods return values that mean nothing, so generated code needs no error handling.
type Decoder struct {
	jsonstr.Cursor
	depth    uint8
	uncapped bool  // the size cap does not apply
	ruledTo  int32 // rules have judged the text before this offset

	// Two of a Guard's options cost nothing, since the decoder passes over what they drop.
	absentMark byte  // 'n' when null stands for an absent property, and else 0
	ignored    uint8 // bit i%8 is set once the key at index i has come
	ignoreKeys *[]string
	contract   *Contract

	watch            *Watch
	watched, lacking uint64 // the root's fields that it judges, and those that it needs and have not come

	// The tag that was looked up last, which its variant need not compare again.
	tagGap        uint8 // the spaces after its colon, if it leads
	tagObject     int32 // where its object starts, if it leads
	tagAt, tagEnd int32
	leadingTag    *string // its key, or nil unless it is the first member of its object

	skipped int32      // bytes passed over in search of tags
	parsed  *tree.Tree // of the whole text, once that was too many
}

// Open gives d a text to read.
func Open[T ~string | ~[]byte](d *Decoder, raw T) { d.Src = mem.View(raw) }

// ForGuard lets d take null for an absent property, pass over some root keys, and apply a restriction, which may be nil.
func (d *Decoder) ForGuard(nullIsAbsent bool, ignoreKeys *[]string, restriction *Watch) {
	if nullIsAbsent {
		d.absentMark = 'n'
	}
	if len(*ignoreKeys) > 0 {
		d.ignoreKeys = ignoreKeys
	}
	if restriction != nil {
		d.watch, d.watched, d.lacking = restriction, restriction.watched, restriction.needed
	}
}

// For returns d, ready to read a call to the tool of c.
func (d *Decoder) For(c *Contract) *Decoder {
	d.contract = c
	if uint(len(d.Src)-1) >= uint(c.MaxBytes) || mem.Peek8(d.Src, 0) <= ' ' || d.ignoreKeys != nil {
		d.startUnusually()
	}
	return d
}

func (d *Decoder) startUnusually() {
	switch c := d.contract; {
	case len(d.Src) > c.MaxBytes && !d.uncapped:
		d.Fail()
	case c.Table.Spec && d.ignoreKeys != nil: // the root need not be a struct, and only a struct's decoder ignores keys
		d.Fail()
	case tree.SkipSpace(d.Src, 0) == len(d.Src) && !c.Table.Spec:
		d.Src = "{}"
	default:
		d.Pos = tree.SkipSpace(d.Src, 0)
	}
}

// Close reports whether the whole text was read without a fault.
func (d *Decoder) Close() bool { return !d.Failed && (d.Pos == len(d.Src) || d.onlySpaceIsLeft()) }

//go:noinline
func (d *Decoder) onlySpaceIsLeft() bool { return tree.SkipSpace(d.Src, d.Pos) == len(d.Src) }

// Assert fails d unless a rule holds of what was just read.
func (d *Decoder) Assert(holds bool) {
	if !holds {
		d.Fail()
	}
}

// valueEnd returns the end of the next value, or -1 if that is not JSON.
func (d *Decoder) valueEnd() int { return tree.ValueEnd(d.Src, d.Pos, tree.MaxDepth-int(d.depth)) }

// peek returns the next byte, or 0 at the end.
func (d *Decoder) peek() byte { return mem.ByteAt(d.Src, d.Pos) }

// enter starts an array or an object, and reports whether one comes.
func (d *Decoder) enter(bracket byte) bool {
	d.depth++
	if d.peek() != bracket || d.depth > tree.MaxDepth {
		d.Fail()
		return false
	}
	return true
}

// found returns the index of the member that the decoder has moved to, whose value starts with first. If that
// member stands for an absent one, it returns the next.
func (d *Decoder) found(o *Members, index int, first byte) int {
	if first != d.absentMark && d.watched == 0 {
		return index
	}
	return d.foundForGuard(o, index, first)
}

// foundForGuard leaves a null under rules to the slow path, since they have judged the call with it.
func (d *Decoder) foundForGuard(o *Members, index int, first byte) int {
	if first == d.absentMark && o.keys.nonNull[index] && strings.HasPrefix(d.Src[d.Pos:], "null") && d.Pos >= int(d.ruledTo) {
		d.Pos += len("null")
		return d.Next(o)
	}
	if bit := uint64(1) << index; d.watched&bit != 0 && d.depth == 1 {
		d.watch.judge(d, bit, first)
	}
	return index
}

// passIgnored moves past the value of key, which has no field, if that is a root key to ignore.
func (d *Decoder) passIgnored(key string) bool {
	at := slices.Index(*d.ignoreKeys, key)
	if c := d.contract; at < 0 || d.depth != 1 || c.Table.Schema(c.Args).Position().Declares(key) {
		return false
	}
	// Rules have judged the call with the key in it, and a key that comes twice is a fault.
	end, bit := d.valueEnd(), uint8(1)<<(at%8)
	if end < 0 || d.Pos < int(d.ruledTo) || d.ignored&bit != 0 {
		d.Fail()
		return true
	}
	d.Pos, d.ignored = end, d.ignored|bit
	return true
}

// skipIndent passes white space where a line may start, and so spaces come in runs.
func skipIndent(src string, i int) int {
	for uint(i) < uint(len(src)) && tree.IsSpace(src[i]) {
		i++
		if i+8 <= len(src) {
			i += bits.TrailingZeros64(mem.Peek64(src, i)^' '*mem.EachByte) >> 3
		}
	}
	return i
}

// fewItems is how many items or members are gathered on the stack.
const fewItems = 8
