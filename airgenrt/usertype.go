package airgenrt

import (
	"encoding"
	"math"
	"strconv"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
)

// This file serves x-airgen-type. The errors of a user's methods are dropped: they are not written for a model,
// and may quote a secret.

type textUnmarshaler[T any] interface {
	*T
	encoding.TextUnmarshaler
}

type textMarshaler[T any] interface {
	*T
	encoding.TextMarshaler
}

type anyInteger interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Parsed gives the string or the integer that was just read to the UnmarshalText method of T, if the schema has
// passed it. A hint calls T what.
func Parsed[T any, P textUnmarshaler[T], V string | int64](d *Decoder, what string, read V) (v T) {
	if !d.justPassed() {
		return v
	}
	var text []byte
	switch read := any(read).(type) {
	case string:
		text = []byte(read)
	case int64:
		text = strconv.AppendInt(nil, read, 10)
	}
	if P(&v).UnmarshalText(text) != nil {
		d.refuse(fault{code: "format", want: "a valid " + what})
	}
	return v
}

// justPassed reports that the value just read is known to have no fault.
func (d *Decoder) justPassed() bool {
	if d.log == nil {
		return !d.Failed
	}
	return d.wantsFault() && d.Pos > d.log.mutedTo && d.Pos != d.log.refusedAt
}

// ParsedDefault returns the T that text stands for. A default that T refuses is none, and leaves the zero value.
func ParsedDefault[T any, P textUnmarshaler[T]](text string) (v T) {
	if P(&v).UnmarshalText([]byte(text)) != nil {
		return *new(T)
	}
	return v
}

// Sized returns the integer that was just read as a T, which must be able to hold it.
func Sized[T anyInteger](d *Decoder, n int64) T {
	if int64(T(n)) != n || T(n) < 0 != (n < 0) {
		least, most := rangeOf[T]()
		d.refuse(fault{code: "range", want: "an integer from " + numberText(least) + " to " + numberText(most)})
	}
	return T(n)
}

// rangeOf returns the least and the greatest int64 that a T holds.
func rangeOf[T anyInteger]() (least, most int64) {
	for most = math.MaxInt64; int64(T(most)) != most || T(most) < 0; {
		most >>= 1
	}
	if ^T(0) < 0 {
		least = -most - 1
	}
	return least, most
}

// PutSized writes an integer of any size.
func PutSized[T anyInteger](e *Encoder, v T) {
	if v < 0 {
		e.Int(int64(v))
	} else if e != nil {
		e.buf = append(strconv.AppendUint(e.buf, uint64(v), 10), ',')
	}
}

// PutMarshaled writes the text of v as a string.
func PutMarshaled[T any, P textMarshaler[T]](e *Encoder, v T) {
	if e == nil {
		return
	}
	text, err := P(&v).MarshalText()
	if err != nil {
		e.fail("format", "the value has no text")
	}
	e.Text(string(text))
}

// PutMarshaledInt writes the text of v as an integer.
func PutMarshaledInt[T any, P textMarshaler[T]](e *Encoder, v T) {
	if e == nil {
		return
	}
	text, err := P(&v).MarshalText()
	if literal := string(text); err != nil || jsonnum.Scan(literal, 0) != len(literal) || !jsonnum.IsIntegerLiteral(literal) {
		e.fail("type", "the text of the value is no integer")
	}
	e.literal(string(text))
}
