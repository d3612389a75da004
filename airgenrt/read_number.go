package airgenrt

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// Bool reads true or false.
func (d *Decoder) Bool() bool {
	// The value picks the word to compare with, and so costs no branch.
	src, i := d.Src, d.Pos
	if i+4 <= len(src) {
		isFalse := mem.OneIf(mem.Peek8(src, i) == 'f')
		i += isFalse
		if i+4 <= len(src) && mem.Peek32(src, i) == mem.Peek32("truealse", 4*isFalse) {
			d.Pos = i + 4
			return isFalse == 0
		}
	}
	d.wrongType(Boolean)
	return false
}

// Int reads an integer that is written as one.
func (d *Decoder) Int() int64 { return d.IntIn(math.MinInt64, math.MaxInt64) }

// IntIn reads an integer from least to most that is written as one.
func (d *Decoder) IntIn(least, most int64) int64 { return d.integer(least, most, false) }

// Whole reads an integer, which may be written as 1.0 or 1e2.
func (d *Decoder) Whole() int64 { return d.WholeIn(math.MinInt64, math.MaxInt64) }

// WholeIn reads an integer from least to most, which may be written as 1.0 or 1e2.
func (d *Decoder) WholeIn(least, most int64) int64 { return d.integer(least, most, true) }

func (d *Decoder) integer(least, most int64, anySpelling bool) int64 {
	// Up to seven digits are read as one word, with no branch on their number.
	if src, i := d.Src, d.Pos; i+8 <= len(src) {
		digits, count := jsonnum.LeadingDigits(mem.Peek64(src, i) ^ jsonnum.ZeroDigits | 0xff<<56)
		if n := int64(digits); endsInteger[mem.Peek8(src, i+count)] && n >= leastOfLength[count&7] && n >= least && n <= most {
			d.Pos = i + count
			return n
		}
	}
	return d.anyInteger(least, most, anySpelling)
}

func (d *Decoder) anyInteger(least, most int64, anySpelling bool) int64 {
	n, end := jsonnum.ScanInt(d.Src, d.Pos)
	if end < 0 || n < least || n > most {
		return d.unusualInt(least, most, anySpelling)
	}
	d.Pos = end
	return n
}

var (
	endsInteger   = [256]bool{',': true, '}': true, ']': true, ' ': true, '\n': true, '\r': true}
	leastOfLength = [8]int64{math.MaxInt64, 0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6} // less has a leading zero
)

func (d *Decoder) unusualInt(least, most int64, anySpelling bool) int64 {
	end := jsonnum.Scan(d.Src, d.Pos)
	if end < 0 {
		d.wrongType(Integer)
		return 0
	}
	literal := d.Src[d.Pos:end]
	d.Pos = end
	n, fits := jsonnum.WholeValue(literal)
	switch {
	case !jsonnum.IsWhole(literal) || !anySpelling && !jsonnum.IsIntegerLiteral(literal):
		d.refuse(fault{code: "type", types: Integer})
	case least > math.MinInt64 && (fits && n < least || !fits && literal[0] == '-'):
		d.refuse(boundFault("minimum", strconv.FormatInt(least, 10)))
	case most < math.MaxInt64 && (fits && n > most || !fits && literal[0] != '-'):
		d.refuse(boundFault("maximum", strconv.FormatInt(most, 10)))
	case !fits:
		d.refuse(fault{code: "range", want: "an integer from -9223372036854775808 to 9223372036854775807"})
	}
	return n
}

// Float reads a number.
func (d *Decoder) Float() float64 { return d.FloatIn(-math.MaxFloat64, math.MaxFloat64) }

// FloatIn reads a number from least to most.
func (d *Decoder) FloatIn(least, most float64) float64 {
	f, end := jsonnum.ScanFloat(d.Src, d.Pos)
	if end < 0 || f <= least || f >= most || d.checked != nil {
		return d.unusualFloat(f, end, least, most)
	}
	d.Pos = end
	return f
}

func (d *Decoder) unusualFloat(f float64, end int, least, most float64) float64 {
	if end < 0 {
		d.wrongType(Number)
		return 0
	}
	start := d.Pos
	d.Pos = end
	if f <= least || f >= most {
		d.floatAtBound(d.Src[start:end], f, least, most)
	}
	if d.checked.covers(start) {
		d.noteRounding(start, end, f)
	}
	return f
}

// floatAtBound decides by the digits, since a number just outside a bound can round onto it.
func (d *Decoder) floatAtBound(literal string, f, least, most float64) {
	var buf [32]byte
	switch {
	case (f == least || f == most) && !mayRound(literal):
	case f <= least && least > -math.MaxFloat64 && jsonnum.Compare(literal, string(jsonnum.AppendFloat(buf[:0], least))) < 0:
		d.refuse(boundFault("minimum", numberText(least)))
	case f >= most && most < math.MaxFloat64 && jsonnum.Compare(literal, string(jsonnum.AppendFloat(buf[:0], most))) > 0:
		d.refuse(boundFault("maximum", numberText(most)))
	case math.IsInf(f, 0):
		d.refuse(fault{code: "range", want: "a number from -1.79e308 to 1.79e308"})
	}
}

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
	if n <= bound {
		d.refuse(boundFault("exclusiveMinimum", numberText(bound)))
	}
	return n
}

// Below checks that the number just read is less than bound.
func Below[N int64 | float64](d *Decoder, bound, n N) N {
	if n >= bound {
		d.refuse(boundFault("exclusiveMaximum", numberText(bound)))
	}
	return n
}

// MultipleOf checks that the number just read is, in decimal, a multiple of divisor.
func MultipleOf[N int64 | float64](d *Decoder, divisor string, n N) N {
	switch literal := d.lastNumber(); {
	case literal == "":
	case !jsonnum.IsMultiple(literal, divisor):
		d.refuse(boundFault("multipleOf", divisor))
	case mayRound(literal) && !math.IsInf(float64(n), 0) && !jsonnum.IsMultiple(numberText(n), divisor):
		d.refuse(roundingFault)
	}
	return n
}

// Among checks that the number just read is, to the last digit, one of values.
func Among[N int64 | float64](d *Decoder, n N, values ...N) N { return among(d, "enum", n, values) }

// Exactly is Among for the keyword const.
func Exactly[N int64 | float64](d *Decoder, n, want N) N { return among(d, "const", n, []N{want}) }

func among[N int64 | float64](d *Decoder, code string, n N, values []N) N {
	literal := d.lastNumber()
	if literal != "" && slices.Contains(values, n) && (!mayRound(literal) || jsonnum.Compare(literal, numberText(n)) == 0) {
		return n
	}
	if !d.wantsFault() {
		return n
	}
	f := fault{code: code, node: d.tree.endingAt(d.Pos)}
	for _, v := range values {
		f.values = append(f.values, numberText(v))
	}
	// The range of the Go type would name numbers that are not allowed either.
	d.log.faults = except(d.log.faults, func(g fault) bool { return g.node == f.node && g.code == "range" })
	d.log.add(f)
	return n
}

func numberText[N int64 | float64](n N) string {
	if N(1)/2 == 0 { // N is int64
		return strconv.FormatInt(int64(n), 10)
	}
	return string(jsonnum.AppendFloat(nil, float64(n)))
}
