package oracle

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/schema"
)

func validNumber(n *schema.Node, text string) bool {
	step := n.MultipleOf
	return inBounds(n, text) && (step == nil || new(big.Rat).Quo(comparableWith(text, step.Rat), step.Rat).IsInt())
}

func inBounds(n *schema.Node, text string) bool {
	compare := func(bound *schema.Number) int { return comparableWith(text, bound.Rat).Cmp(bound.Rat) }
	return (n.Minimum == nil || compare(n.Minimum) >= 0) &&
		(n.ExclusiveMinimum == nil || compare(n.ExclusiveMinimum) > 0) &&
		(n.Maximum == nil || compare(n.Maximum) <= 0) &&
		(n.ExclusiveMaximum == nil || compare(n.ExclusiveMaximum) < 0)
}

// comparableWith returns the number that text spells, or a stand-in with a small exponent that compares with other, and
// divides by it, in the same way.
func comparableWith(text string, other *big.Rat) *big.Rat {
	mantissa, power, _ := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits, _ := new(big.Int).SetString(whole+fraction, 10)
	written, _ := strconv.ParseInt(power, 10, 48) // saturates, and is 0 for no exponent

	// Ten to this power exceeds both terms of other, and holds every factor 2 and 5 that they have.
	far := int64(other.Num().BitLen() + other.Denom().BitLen())
	exponent := min(max(written-int64(len(fraction)), -far-int64(len(mantissa))), far)

	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(max(exponent, -exponent)), nil)
	if exponent < 0 {
		return new(big.Rat).SetFrac(digits, scale)
	}
	return new(big.Rat).SetInt(digits.Mul(digits, scale))
}
