package airgenrt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
)

// lastNumber returns the value that was just read if it is a number, and otherwise "".
func (d *Decoder) lastNumber() string {
	read := d.Src[:d.Pos]
	literal := read[len(strings.TrimRight(read, "+-.0123456789Ee")):]
	if d.Failed || jsonnum.Scan(literal, 0) != len(literal) {
		return ""
	}
	return literal
}

// Above checks that the number just read is greater than bound.
func Above[N int64 | float64](d *Decoder, bound, n N) N {
	d.Assert(n > bound)
	return n
}

// Below checks that the number just read is less than bound.
func Below[N int64 | float64](d *Decoder, bound, n N) N {
	d.Assert(n < bound)
	return n
}

// MultipleOf checks that the number just read is, in decimal, a multiple of divisor, also once it is rounded.
func MultipleOf[N int64 | float64](d *Decoder, divisor string, n N) N {
	literal := d.lastNumber()
	d.Assert(literal != "" && jsonnum.IsMultiple(literal, divisor) && (!jsonnum.MayRound(literal) || jsonnum.IsMultiple(numberText(n), divisor)))
	return n
}

// IsMultiple is the test of multipleOf, for a [Table].
func IsMultiple(literal, divisor string) bool { return jsonnum.IsMultiple(literal, divisor) }

// Among checks that the number just read is, to the last digit, one of values.
func Among[N int64 | float64](d *Decoder, n N, values ...N) N {
	literal := d.lastNumber()
	d.Assert(literal != "" && slices.Contains(values, n) && (!jsonnum.MayRound(literal) || jsonnum.Compare(literal, numberText(n)) == 0))
	return n
}

func numberText[N int64 | float64](n N) string {
	if N(1)/2 == 0 { // N is int64
		return strconv.FormatInt(int64(n), 10)
	}
	return string(jsonnum.AppendFloat(nil, float64(n)))
}
