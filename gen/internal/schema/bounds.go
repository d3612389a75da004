package schema

import (
	"math/big"
	"slices"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// Bounds are what several schemas ask of one value together: the tightest of each limit, and every pattern, format
// and divisor.
type Bounds struct {
	Minimum, ExclusiveMinimum *Number
	Maximum, ExclusiveMaximum *Number
	MultipleOf                []*Number

	Length   Range
	Patterns []*pattern.Pattern
	Formats  []string

	ItemCount     Range
	UniqueItems   bool
	PropertyCount Range
}

// Bounds merges those of the schemas.
func (s Set) Bounds() Bounds {
	all := Range{Max: Unbounded}
	b := Bounds{Length: all, ItemCount: all, PropertyCount: all}
	for _, n := range s {
		b.Minimum, b.ExclusiveMinimum = greater(b.Minimum, n.Minimum), greater(b.ExclusiveMinimum, n.ExclusiveMinimum)
		b.Maximum, b.ExclusiveMaximum = lesser(b.Maximum, n.Maximum), lesser(b.ExclusiveMaximum, n.ExclusiveMaximum)
		if n.MultipleOf != nil {
			b.MultipleOf = append(b.MultipleOf, n.MultipleOf)
		}
		b.Length = b.Length.Intersect(n.Length)
		if n.Pattern != nil {
			b.Patterns = append(b.Patterns, n.Pattern)
		}
		if n.Format != "" && !slices.Contains(b.Formats, n.Format) {
			b.Formats = append(b.Formats, n.Format)
		}
		b.ItemCount, b.UniqueItems = b.ItemCount.Intersect(n.ItemCount), b.UniqueItems || n.UniqueItems
		b.PropertyCount = b.PropertyCount.Intersect(n.PropertyCount)
	}
	return b
}

func greater(a, b *Number) *Number {
	if a == nil || b != nil && b.Rat.Cmp(a.Rat) > 0 {
		return b
	}
	return a
}

func lesser(a, b *Number) *Number {
	if a == nil || b != nil && b.Rat.Cmp(a.Rat) < 0 {
		return b
	}
	return a
}

// Step returns the gap between the numbers of these types that every multipleOf admits, or nil when there is none.
func (b Bounds) Step(types Types) *big.Rat {
	var step *big.Rat
	if types&Fraction == 0 {
		step = big.NewRat(1, 1)
	}
	for _, divisor := range b.MultipleOf {
		if step == nil {
			step = divisor.Rat
			continue
		}
		// The least common multiple.
		ratio := new(big.Rat).Quo(step, divisor.Rat)
		step = ratio.Mul(step, new(big.Rat).SetInt(ratio.Denom()))
	}
	return step
}

// Strings returns the search for strings of the right length that match every pattern. It leaves formats out.
func (b Bounds) Strings() pattern.Query {
	return pattern.Query{Match: slices.Clip(b.Patterns), MinLen: b.Length.Min, MaxLen: b.Length.Max}
}
