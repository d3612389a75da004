package airgenrt

import (
	"math"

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
	d.Fail()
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
		if n := int64(digits); jsonnum.EndsInteger[mem.Peek8(src, i+count)] && n >= leastOfLength[count&7] && n >= least && n <= most {
			d.Pos = i + count
			return n
		}
	}
	return d.anyInteger(least, most, anySpelling)
}

func (d *Decoder) anyInteger(least, most int64, anySpelling bool) int64 {
	n, end := jsonnum.ScanInt(d.Src, d.Pos)
	if end < 0 {
		n, end = wholeAt(d.Src, d.Pos, anySpelling)
	}
	if end < 0 || n < least || n > most {
		d.Fail()
		return 0
	}
	d.Pos = end
	return n
}

var leastOfLength = [8]int64{math.MaxInt64, 0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6} // less has a leading zero

// wholeAt reads an integer that has many digits, or another spelling. Its end is -1 if there is none that fits.
func wholeAt(src string, i int, anySpelling bool) (n int64, end int) {
	if end = jsonnum.Scan(src, i); end >= 0 && jsonnum.IsWhole(src[i:end]) && (anySpelling || jsonnum.IsIntegerLiteral(src[i:end])) {
		if n, fits := jsonnum.WholeValue(src[i:end]); fits {
			return n, end
		}
	}
	return 0, -1
}

// Float reads a number.
func (d *Decoder) Float() float64 { return d.FloatIn(-math.MaxFloat64, math.MaxFloat64) }

// FloatIn reads a number from least to most.
func (d *Decoder) FloatIn(least, most float64) float64 {
	f, end := jsonnum.ScanFloat(d.Src, d.Pos)
	if end < 0 || (f <= least || f >= most) && !isWithin(d.Src[d.Pos:end], f, least, most) {
		d.Fail()
		return 0
	}
	d.Pos = end
	return f
}

// isWithin decides by the digits, since a number just outside a bound can round onto it.
func isWithin(literal string, f, least, most float64) bool {
	var buf [32]byte
	switch {
	case f < least || f > most:
		return false
	case !jsonnum.MayRound(literal):
		return true
	}
	order := jsonnum.Compare(literal, string(jsonnum.AppendFloat(buf[:0], f)))
	return (f > least || least == -math.MaxFloat64 || order >= 0) && (f < most || most == math.MaxFloat64 || order <= 0)
}
