package jsonnum

import (
	"math"
	"strconv"
	"strings"
)

// AppendFloat appends the shortest digits that give f back, with an exponent where JavaScript would use one.
func AppendFloat(dst []byte, f float64) []byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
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
