package jsonnum

import (
	"slices"
	"strings"
)

// IsMultiple reports whether a valid literal is exactly a whole number of times
// divisor, which is positive and has an exponent that fits an int32.
func IsMultiple(lit, divisor string) bool {
	x, y := parseDecimal(lit), parseDecimal(divisor)
	if x.len() == 0 {
		return true
	}
	// The question is whether y's digits divide x's digits followed by zeros.
	zeros := x.scale() - y.scale()
	if zeros < 0 {
		return false // x's digits do not end in 0
	}
	// Zeros only supply factors 2 and 5, of which y has fewer than 4 to a digit.
	padding := int(min(zeros, 4*int64(y.len())))
	if y.len() >= uint64Digits {
		return dividesLong(y.head+y.tail, x.head+x.tail+strings.Repeat("0", padding))
	}
	var modulus, rest uint64
	for i := range y.len() {
		modulus = modulus*10 + uint64(y.digit(i))
	}
	for i := range x.len() + padding {
		rest = rest*10 + uint64(x.digit(i))
		if rest >= 1e18 {
			rest %= modulus
		}
	}
	return rest%modulus == 0
}

// Long division works on limbs of nine digits, most significant first.
// Package math/big would bring fmt and reflect with it.
const (
	limbDigits = 9
	limbBase   = 1e9
)

// dividesLong reports whether divisor, of three limbs or more, divides dividend.
func dividesLong(divisor, dividend string) bool {
	modulus := append([]int64{0}, toLimbs(divisor)...)
	rest := make([]int64, len(modulus))
	for _, limb := range toLimbs(dividend) {
		copy(rest, rest[1:])
		rest[len(rest)-1] = limb
		for slices.Compare(rest, modulus) >= 0 {
			// The margin keeps rounding from ever making the estimate too large.
			estimate := int64(leadingLimbs(rest)/leadingLimbs(modulus) - 0.001)
			subtractLimbs(rest, modulus, max(estimate, 1))
		}
	}
	return slices.Max(rest) == 0
}

func toLimbs(digits string) []int64 {
	limbs := make([]int64, (len(digits)+limbDigits-1)/limbDigits)
	for i := len(limbs) - 1; i >= 0; i-- {
		cut := max(len(digits)-limbDigits, 0)
		limbs[i], digits = DigitsValue(digits[cut:]), digits[:cut]
	}
	return limbs
}

func leadingLimbs(limbs []int64) (value float64) {
	for _, limb := range limbs[:4] {
		value = value*limbBase + float64(limb)
	}
	return value
}

// subtractLimbs takes times × b from a, which is at least that large.
func subtractLimbs(a, b []int64, times int64) {
	var borrow int64
	for i := len(a) - 1; i >= 0; i-- {
		owed := times*b[i] + borrow - a[i]
		borrow = (owed + limbBase - 1) / limbBase
		a[i] = borrow*limbBase - owed
	}
}
