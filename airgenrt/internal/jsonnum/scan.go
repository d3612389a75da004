// Package jsonnum reads, compares and prints JSON numbers, exactly in decimal where a float64 would round.
package jsonnum

import (
	"math"
	"math/bits"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// The scanners of numbers (RFC 8259, section 6) take the index of a literal's
// first byte. They return the index after its last, or -1 if there is no number.

// Scan finds the end of the number at i.
func Scan(src string, i int) (end int) {
	if mem.ByteAt(src, i) == '-' {
		i++
	}
	end = SkipDigits(src, i)
	if !IsIntegerPart(src, i, end) {
		return -1
	}
	if mem.ByteAt(src, end) == '.' {
		i = end + 1
		end = SkipDigits(src, i)
		if end == i {
			return -1
		}
	}
	if mem.ByteAt(src, end)|0x20 == 'e' {
		_, end = scanExponent(src, end+1)
	}
	return end
}

// ScanInt reads the integer at i. A fraction, an exponent and a value past
// int64 count as no number.
func ScanInt(src string, i int) (n int64, end int) {
	var negative uint64
	if mem.ByteAt(src, i) == '-' {
		negative = 1
		i++
	}
	var magnitude uint64
	for end = i; end < len(src) && src[end]-'0' <= 9; end++ {
		magnitude = magnitude*10 + uint64(src[end]-'0')
	}
	next := mem.ByteAt(src, end)
	if !IsIntegerPart(src, i, end) || next == '.' || next|0x20 == 'e' ||
		end-i > uint64Digits || magnitude > math.MaxInt64+negative {
		return 0, -1
	}
	return int64(magnitude ^ -negative + negative), end
}

// uint64Digits is how many decimal digits always fit a uint64.
const uint64Digits = 19

// farExponent is where scanExponent stops counting: far past any float64.
const farExponent = 100_000_000

// scanExponent reads the sign and digits that follow an e.
func scanExponent(src string, i int) (exponent, end int) {
	sign := mem.ByteAt(src, i)
	if sign == '-' || sign == '+' {
		i++
	}
	for end = i; end < len(src) && src[end]-'0' <= 9; end++ {
		exponent = min(exponent*10+int(src[end]-'0'), farExponent)
	}
	if end == i {
		return 0, -1
	}
	if sign == '-' {
		return -exponent, end
	}
	return exponent, end
}

// IsIntegerPart reports whether the digits src[i:end] are some, and have no needless leading zero.
func IsIntegerPart(src string, i, end int) bool {
	return end > i && (src[i] != '0' || end == i+1)
}

// SkipDigits returns the end of the run of digits at i.
func SkipDigits(src string, i int) int {
	for i < len(src) && src[i]-'0' <= 9 {
		i++
	}
	return i
}

// IsIntegerLiteral reports whether a literal has neither a fraction nor an exponent.
func IsIntegerLiteral(literal string) bool { return !strings.ContainsAny(literal, ".eE") }

// MayRound reports whether a literal could have more digits, or a smaller size, than a float64 holds.
func MayRound(literal string) bool {
	for _, c := range []byte(literal) {
		if c|0x20 == 'e' {
			return true
		}
	}
	return len(literal) > 15
}

// ZeroDigits turns the digits of a word into their values.
const ZeroDigits = '0' * mem.EachByte

// LeadingDigits returns the number that the bytes of word give up to the first above 9, and how many they are.
// Without any, the number means nothing.
func LeadingDigits(word uint64) (n uint64, count int) {
	size := bits.TrailingZeros64(nonDigits(word)) &^ 7
	return eightDigits(word << (-size & 63)), size >> 3
}

// nonDigits marks the first byte of word that is above 9. Marks on later bytes mean nothing.
func nonDigits(word uint64) uint64 {
	return (word + (0x80-10)*mem.EachByte | word) & mem.HighBits
}

// eightDigits returns the number whose digits are the bytes of word, by joining
// neighbours into pairs, fours and the whole.
func eightDigits(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}

// EndsInteger has the bytes that usually follow the last digit of an integer.
var EndsInteger = [256]bool{',': true, '}': true, ']': true, ' ': true, '\n': true, '\r': true}
