package diff

import (
	"math/big"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxListed is how many numbers of an interval are tried one by one.
const maxListed = 128

var one = big.NewRat(1, 1)

// An interval is the numbers of a type that lie between two ends and are multiples of a step.
type interval struct {
	valueType valueType
	low, high end      // high is negated, so that both are lower bounds
	step      *big.Rat // nil for any number
}

// An end is a lower bound, or none when at is nil.
type end struct {
	at   *big.Rat
	open bool
}

// implies reports whether every number above e is above f.
func (e end) implies(f end) bool {
	if e.at == nil || f.at == nil {
		return f.at == nil
	}
	order := e.at.Cmp(f.at)
	return order > 0 || order == 0 && (e.open || !f.open)
}

func (e *end) raise(bound *schema.Number, sign int64, open bool) {
	if bound == nil {
		return
	}
	if f := (end{new(big.Rat).Mul(bound.Rat, big.NewRat(sign, 1)), open}); f.implies(*e) {
		*e = f
	}
}

// snap moves e up to the first multiple of step that it admits.
func (e end) snap(step *big.Rat) end {
	if e.at == nil || step == nil {
		return e
	}
	steps := new(big.Rat).Quo(e.at, step)
	first := new(big.Rat).SetInt(new(big.Int).Div(steps.Num(), steps.Denom()))
	if e.open || !steps.IsInt() {
		first.Add(first, one)
	}
	return end{at: first.Mul(first, step)}
}

func (v *variant) interval() interval { return intervalOf(v.valueType, v.nodes()) }

func intervalOf(typ valueType, nodes schema.Set) interval {
	b := nodes.Bounds()
	in := interval{valueType: typ, step: b.Step(typ.types())}
	in.low.raise(b.Minimum, 1, false)
	in.low.raise(b.ExclusiveMinimum, 1, true)
	in.high.raise(b.Maximum, -1, false)
	in.high.raise(b.ExclusiveMaximum, -1, true)
	in.low, in.high = in.low.snap(in.step), in.high.snap(in.step)
	if typ == fractions {
		// No fraction lies on a whole bound, so it makes no difference whether that is included.
		for _, e := range []*end{&in.low, &in.high} {
			e.open = e.open || e.at != nil && e.at.IsInt()
		}
	}
	return in
}

// width returns the distance between the ends, or nil when one is missing.
func (in interval) width() *big.Rat {
	if in.low.at == nil || in.high.at == nil {
		return nil
	}
	width := new(big.Rat).Add(in.low.at, in.high.at)
	return width.Neg(width)
}

func (in interval) isEmpty() bool {
	if in.valueType == fractions && in.step != nil && in.step.IsInt() {
		return true
	}
	width := in.width()
	return width != nil && (width.Sign() < 0 || width.Sign() == 0 && (in.low.open || in.high.open))
}

func (in interval) includes(inner interval) bool {
	return inner.low.implies(in.low) && inner.high.implies(in.high) &&
		(in.step == nil || inner.step != nil && new(big.Rat).Quo(inner.step, in.step).IsInt())
}

// values lists the numbers of a short interval.
func (in interval) values() ([]*jsonval.Value, bool) {
	if in.isEmpty() {
		return nil, true
	}
	width := in.width()
	if width == nil || in.step == nil || width.Quo(width, in.step).Cmp(big.NewRat(maxListed, 1)) > 0 {
		return nil, false
	}
	var values []*jsonval.Value
	for i := range width.Num().Int64() + 1 {
		at := new(big.Rat).Mul(in.step, big.NewRat(i, 1))
		at.Add(at, in.low.at)
		if at.IsInt() != (in.valueType == fractions) {
			values = append(values, in.valueType.spell(at))
		}
	}
	return values, true
}

// justOutside returns numbers of the type of in that lie just beyond other, and then some near zero and in's own ends.
func (in interval) justOutside(other interval) []*jsonval.Value {
	strides := []*big.Rat{in.step}
	if in.step == nil {
		strides = []*big.Rat{big.NewRat(1, 2), big.NewRat(1, 1000)}
	}
	var values []*jsonval.Value
	for _, stride := range strides {
		for i, e := range []end{other.high, other.low, {at: new(big.Rat)}, in.high, in.low} {
			if e.at == nil {
				continue
			}
			for _, steps := range []int64{-1, -2, 0, 1} {
				at := new(big.Rat).Mul(stride, big.NewRat(steps, 1))
				at.Add(at, e.snap(stride).at)
				if i%3 == 0 {
					at.Neg(at)
				}
				values = append(values, in.valueType.spell(at))
			}
		}
	}
	return values
}

// spell writes a number whose decimal expansion ends.
func (typ valueType) spell(r *big.Rat) *jsonval.Value {
	digits, _ := r.FloatPrec()
	text := r.FloatString(digits)
	if typ == wholeFloats && !strings.Contains(text, ".") {
		text += ".0"
	}
	return jsonval.NewNumber(text)
}
