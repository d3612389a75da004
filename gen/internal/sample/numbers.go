package sample

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

type bound struct {
	keyword string
	*schema.Number
}

func (f facts) bounds() []bound {
	return slices.DeleteFunc([]bound{
		{"minimum", f.Minimum}, {"exclusiveMinimum", f.ExclusiveMinimum},
		{"maximum", f.Maximum}, {"exclusiveMaximum", f.ExclusiveMaximum},
	}, func(b bound) bool { return b.Number == nil })
}

// number returns a number that meets f, or nil.
func (s *Sampler) number(f facts, how style) *jsonval.Value {
	step := f.Step(f.types)
	targets := []*big.Rat{big.NewRat(1, 1)}
	if step == nil {
		targets[0] = big.NewRat(3, 2)
	}
	bounds := f.bounds()
	for i, b := range bounds {
		targets = append(targets, b.Rat)
		for _, other := range bounds[:i] {
			sum := new(big.Rat).Add(b.Rat, other.Rat)
			targets = append(targets, sum.Quo(sum, big.NewRat(2, 1)))
		}
	}
	if how.varied {
		targets = append(targets, s.near(pick(s, targets)), s.near(pick(s, targets)), s.near(new(big.Rat)))
		s.rng.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	}
	for _, target := range targets {
		for _, candidate := range append(onGrid(target, step), around(target, step)...) {
			if v := decimal(candidate); oracle.Admits(f.nodes, v, oracle.Standard) {
				return v
			}
		}
	}
	return nil
}

// near returns a random decimal near center, mostly a short one.
func (s *Sampler) near(center *big.Rat) *big.Rat {
	spread := pick(s, []int64{5, 5, 100, 100, 10_000, 1e9, 1e14})
	offset := big.NewRat(s.rng.Int64N(2*spread)-spread, pick(s, []int64{1, 1, 2, 10, 1000}))
	return offset.Add(offset, center)
}

// onGrid returns r alone if it is a multiple of step, and else nothing.
func onGrid(r, step *big.Rat) []*big.Rat {
	if step == nil || new(big.Rat).Quo(r, step).IsInt() {
		return []*big.Rat{r}
	}
	return nil
}

// around returns the multiples of step next above and below r or, without a step, the float64 values there.
func around(r, step *big.Rat) []*big.Rat {
	if step == nil {
		return slices.DeleteFunc([]*big.Rat{nextFloat(r, 1), nextFloat(r, -1)}, func(r *big.Rat) bool { return r == nil })
	}
	quotient := new(big.Rat).Quo(r, step)
	floor := new(big.Rat).SetInt(new(big.Int).Div(quotient.Num(), quotient.Denom()))
	lower := floor.Mul(floor, step)
	upper := new(big.Rat).Add(lower, step)
	if quotient.IsInt() {
		lower.Sub(lower, step)
	}
	return []*big.Rat{upper, lower}
}

// nextFloat returns nil past the last float64.
func nextFloat(r *big.Rat, sign int) *big.Rat {
	f, _ := r.Float64()
	next, _ := new(big.Rat).SetString(strconv.FormatFloat(math.Nextafter(f, math.Inf(sign)), 'e', -1, 64))
	return next
}

// decimal spells r, whose decimal expansion ends.
func decimal(r *big.Rat) *jsonval.Value {
	const longest = 40
	places, _ := r.FloatPrec()
	v := jsonval.NewNumber(r.FloatString(places))
	if len(v.Text) > longest {
		return jsonval.NewNumber(v.Canonical())
	}
	return v
}

func numberProbes(f facts, valid *jsonval.Value) []probe {
	var probes []probe
	add := func(what string, r *big.Rat) { probes = append(probes, probe{what: what, value: decimal(r)}) }
	step := f.Step(f.types)
	for _, b := range f.bounds() {
		add("at the "+b.keyword, b.Rat)
		for _, r := range around(b.Rat, step) {
			if r.Cmp(b.Rat) > 0 {
				add("just above the "+b.keyword, r)
			} else {
				add("just below the "+b.keyword, r)
			}
		}
	}
	if r, ok := valid.Rat(); ok && step != nil {
		for _, offset := range offsets(f, step) {
			add("between two steps, above", new(big.Rat).Add(r, offset))
			add("between two steps, below", new(big.Rat).Sub(r, offset))
		}
	}
	if valid.IsIntegerLiteral() {
		probes = append(probes, probe{what: "a whole number with a point", value: jsonval.NewNumber(valid.Text + ".0")})
	}
	if f.types&schema.Fraction != 0 {
		return append(probes, probe{what: "too large for a float64", value: jsonval.NewNumber("1e400")})
	}
	return append(probes,
		probe{what: "the largest int64", value: jsonval.NewInt(math.MaxInt64)},
		probe{what: "too large for an int64", value: jsonval.NewNumber("9223372036854775808")})
}

// offsets returns distances that take a valid number off one multipleOf, or off the integers, and likely no more.
func offsets(f facts, step *big.Rat) []*big.Rat {
	all := []*big.Rat{new(big.Rat).Quo(step, big.NewRat(2, 1))}
	for _, divisor := range f.MultipleOf {
		all = append(all, big.NewRat(1, 1), divisor.Rat)
	}
	return all
}
