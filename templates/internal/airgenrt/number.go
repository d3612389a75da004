package airgenrt

import "math"

// The scanners of numbers (RFC 8259, section 6) take the index of a literal's
// first byte. They return the index after its last, or -1 if there is no number.

// scanNumber finds the end of the number at i.
func scanNumber(src string, i int) (end int) {
	if byteAt(src, i) == '-' {
		i++
	}
	end = skipDigits(src, i)
	if !isIntegerPart(src, i, end) {
		return -1
	}
	if byteAt(src, end) == '.' {
		i = end + 1
		if end = skipDigits(src, i); end == i {
			return -1
		}
	}
	if byteAt(src, end)|0x20 == 'e' {
		_, end = scanExponent(src, end+1)
	}
	return end
}

// scanInt reads the integer at i. A fraction, an exponent and a value past
// int64 count as no number.
func scanInt(src string, i int) (n int64, end int) {
	var negative uint64
	if byteAt(src, i) == '-' {
		negative = 1
		i++
	}
	var magnitude uint64
	for end = i; end < len(src) && src[end]-'0' <= 9; end++ {
		magnitude = magnitude*10 + uint64(src[end]-'0')
	}
	next := byteAt(src, end)
	if !isIntegerPart(src, i, end) || next == '.' || next|0x20 == 'e' ||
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
	sign := byteAt(src, i)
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

// isIntegerPart reports whether the digits src[i:end] are some, and have no needless leading zero.
func isIntegerPart(src string, i, end int) bool {
	return end > i && (src[i] != '0' || end == i+1)
}

// skipDigits returns the end of the run of digits at i.
func skipDigits(src string, i int) int {
	for i < len(src) && src[i]-'0' <= 9 {
		i++
	}
	return i
}
