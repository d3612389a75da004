package airgenrt

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// Text writes a string.
func (e *Encoder) Text(v string) {
	if e == nil {
		return
	}
	if jsonstr.HasVectors {
		if cap(e.buf)-len(e.buf) < jsonstr.QuoteRoom(v) {
			e.buf = slices.Grow(e.buf, jsonstr.QuoteRoom(v))
		}
		if n := jsonstr.QuoteBlocks(&e.buf[:len(e.buf)+1][len(e.buf)], v); n >= 0 {
			e.buf = e.buf[:len(e.buf)+n+1]
			e.buf[len(e.buf)-1] = ','
			return
		}
	}
	text, valid := e.appendText(v)
	if !valid {
		e.fail("syntax", "invalid UTF-8")
	}
	e.buf = append(text, ',') //nolint:gocritic // text extends e.buf
}

// appendText returns the text with s quoted after it. A result is not lost for one character that was cut in half.
func (e *Encoder) appendText(s string) (_ []byte, valid bool) {
	if text, valid := jsonstr.AppendChecked(e.buf, s); valid || e.flags&(forResult|forLog) == 0 {
		return text, valid
	}
	return jsonstr.AppendChecked(e.buf, strings.ToValidUTF8(s, "\uFFFD"))
}

// Int writes an integer.
//
//go:noinline
func (e *Encoder) Int(v int64) {
	if e != nil {
		e.buf = append(jsonnum.AppendInt(e.buf, v), ',')
	}
}

// Float writes a number.
func (e *Encoder) Float(v float64) {
	if e == nil {
		return
	}
	if math.IsNaN(v) || math.IsInf(v, 0) {
		e.fail("range", "expected a finite number")
	}
	if e.flags&terse != 0 {
		e.literal(jsonnum.TerseFloat(v))
	} else {
		e.buf = append(jsonnum.AppendFloat(e.buf, v), ',')
	}
}

// Bool writes a boolean.
//
//go:noinline
func (e *Encoder) Bool(v bool) {
	if e != nil {
		e.buf = append(strconv.AppendBool(e.buf, v), ',')
	}
}

// Raw writes one JSON value as it is, or null for an empty one.
func (e *Encoder) Raw(v json.RawMessage) {
	if e.OrNull(len(v) == 0) == nil {
		return
	}
	text := mem.AsString(v)
	if e.flags&forResult != 0 {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	if tree.ValueEnd(text, 0, tree.MaxDepth) != len(text) {
		if _, broken := tree.Parse(text); broken != nil {
			e.fail("syntax", "the raw value is not JSON")
		}
	}
	e.isNonZero = true
	e.literal(text)
}

// RawObject is Raw for an object, which like a map is empty when it is nil.
func (e *Encoder) RawObject(v json.RawMessage) {
	if len(v) > 0 {
		e.Raw(v)
	} else if e != nil {
		e.literal("{}")
	}
}

func (e *Encoder) literal(text string) { e.buf = append(append(e.buf, text...), ',') }

// PutText is [Encoder.Text] for the items of a list or a map.
func PutText(v *string, e *Encoder) { e.Text(*v) }

// PutPtr writes what v points at, or null.
func PutPtr[T any](e *Encoder, v *T, put func(*T, *Encoder)) {
	if e.OrNull(v == nil) != nil {
		e.isNonZero = true
		put(v, e)
	}
}

// PutList writes an array.
func PutList[T any](e *Encoder, items []T, put func(*T, *Encoder)) {
	if e == nil {
		return
	}
	e.Open('[')
	e.isNonZero = e.isNonZero || len(items) > 0
	for i := 0; i < len(items) && e.problem == nil; i++ {
		put(&items[i], e)
	}
	e.Close(']')
}
