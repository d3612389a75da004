package jsonnum

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// shortScale makes an integer of a decimal with up to eight places, which is what most are that people and models write.
const shortScale = 1e8

// AppendFloat appends the shortest digits that give f back, with an exponent where JavaScript would use one.
func AppendFloat(dst []byte, f float64) []byte {
	// Two numbers of up to 15 digits never round to one float64, so if such a number gives f back, no other does.
	if scaled := math.Round(math.Abs(f) * shortScale); scaled >= shortScale/1e6 && scaled < 1e15 && scaled/shortScale == math.Abs(f) {
		if f < 0 {
			dst = append(dst, '-')
		}
		return appendShort(dst, uint64(scaled))
	}
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

// appendShort appends n / shortScale.
func appendShort(dst []byte, n uint64) []byte {
	if whole := n / shortScale; whole < 10 {
		dst = append(dst, '0'+byte(whole))
	} else {
		dst = AppendInt(dst, int64(whole))
	}
	if n%shortScale == 0 {
		return dst
	}
	fraction := digitsOf(n % shortScale)
	dst = binary.LittleEndian.AppendUint64(append(dst, '.'), fraction|ZeroDigits)
	return dst[:len(dst)-bits.LeadingZeros64(fraction)/8]
}

// AppendInt appends n. Up to eight digits take one store, and no branch on their number.
func AppendInt(dst []byte, n int64) []byte {
	if uint64(n) >= 1e8 {
		return strconv.AppendInt(dst, n, 10)
	}
	digits := digitsOf(uint64(n))
	zeros := bits.TrailingZeros64(digits|1<<56) / 8
	dst = binary.LittleEndian.AppendUint64(dst, (digits|ZeroDigits)>>(8*zeros))
	return dst[:len(dst)-zeros]
}

// digitsOf returns the eight digits of n in a byte each, the first in the lowest. Each step halves every group of them.
func digitsOf(n uint64) uint64 {
	word := n/1e4 | n%1e4<<32
	high := word * 10486 >> 20 & 0x0000007f0000007f
	word = high | (word-100*high)<<16
	high = word * 103 >> 10 & 0x000f000f000f000f
	return high | (word-10*high)<<8
}

// TerseFloat returns the shortest text that gives f back, such as 15e19.
func TerseFloat(f float64) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	scaled := whole + fraction + "e" + strconv.Itoa(power-len(fraction))
	if plain := strconv.FormatFloat(f, 'f', -1, 64); len(plain) <= len(scaled) {
		return plain
	}
	return scaled
}
