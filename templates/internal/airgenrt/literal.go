package airgenrt

import (
	"math"
	"strconv"
	"strings"
)

// appendQuoted appends s as a JSON string, escaping only what must be, so that it is never longer than it came.
func appendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	done := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, done = append(dst, s[done:i]...), i+1
		if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[short])
		} else {
			dst = appendEscape(dst, uint16(c))
		}
	}
	return append(append(dst, s[done:]...), '"')
}

func appendEscape(dst []byte, unit uint16) []byte {
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', hex[unit>>12], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15])
}

// appendFloat appends the shortest digits that give f back, with an exponent where JavaScript would use one.
func appendFloat(dst []byte, f float64) []byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

// terseFloat returns the shortest text that gives f back, such as 15e19.
func terseFloat(f float64) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	scaled := whole + fraction + "e" + strconv.Itoa(power-len(fraction))
	if plain := strconv.FormatFloat(f, 'f', -1, 64); len(plain) <= len(scaled) {
		return plain
	}
	return scaled
}
