package jsonval

import (
	"math/big"
	"regexp"
	"strings"
)

// maxDigits bounds both the significant digits and the decimal exponent of a number that [Value.Rat] converts.
const maxDigits = 10000

// A decimal is digits × 10^exponent, with no zero at either end of digits. Zero has no digits and no sign.
type decimal struct {
	sign     string
	digits   string
	exponent *big.Int
}

func parseDecimal(text string) decimal {
	unsigned := strings.TrimPrefix(text, "-")
	mantissa, power, hasPower := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	padded := strings.TrimLeft(whole+fraction, "0")
	d := decimal{digits: strings.TrimRight(padded, "0"), exponent: new(big.Int)}
	if d.digits == "" {
		return d
	}
	d.sign = strings.TrimSuffix(text, unsigned)
	if hasPower {
		d.exponent.SetString(power, 10)
	}
	d.exponent.Add(d.exponent, big.NewInt(int64(len(padded)-len(d.digits)-len(fraction))))
	return d
}

// String spells d in JSON: as an integer literal when that is short, else with an exponent.
func (d decimal) String() string {
	const maxZeros = 20
	switch {
	case d.digits == "":
		return "0"
	case d.exponent.Sign() >= 0 && d.exponent.Cmp(big.NewInt(maxZeros)) <= 0:
		return d.sign + d.digits + strings.Repeat("0", int(d.exponent.Int64()))
	}
	return d.sign + d.digits + "e" + d.exponent.String()
}

// Rat returns the exact value of v. It reports false when v is no number or is past maxDigits.
func (v *Value) Rat() (*big.Rat, bool) {
	if v.Kind != Number {
		return nil, false
	}
	d := parseDecimal(v.Text)
	if len(d.digits) > maxDigits || d.exponent.CmpAbs(big.NewInt(maxDigits)) > 0 {
		return nil, false
	}
	return new(big.Rat).SetString(d.String())
}

// IsWhole reports whether v is a number without a fractional part, such as 1, 1.0 or 1e2.
func (v *Value) IsWhole() bool {
	return v.Kind == Number && parseDecimal(v.Text).exponent.Sign() >= 0
}

// IsIntegerLiteral reports whether v is a number written without a fraction or an exponent.
func (v *Value) IsIntegerLiteral() bool {
	return v.Kind == Number && !strings.ContainsAny(v.Text, ".eE")
}

var numberSyntax = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)

// IsNumber reports whether text is a number as JSON writes one.
func IsNumber(text string) bool { return numberSyntax.MatchString(text) }
