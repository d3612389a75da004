package diff

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// The numbers that the Go types can hold.
var (
	int64Range   = between(big.NewRat(math.MinInt64, 1), big.NewRat(math.MaxInt64, 1))
	float64Range = between(new(big.Rat).SetFloat64(-math.MaxFloat64), new(big.Rat).SetFloat64(math.MaxFloat64))
)

// recheckedFloat stands for a float64 whose rounded value must meet more than bounds, such as uniqueItems above it.
var recheckedFloat = schema.Having(func(n *schema.Node) { n.AllOf = []*schema.Node{float64Range} })

// exactIntegers are those that a float64 leaves as they are.
var exactIntegers = intervalOf(integers, []*schema.Node{between(big.NewRat(-1<<53, 1), big.NewRat(1<<53, 1))})

func between(least, most *big.Rat) *schema.Node {
	return schema.Having(func(n *schema.Node) {
		n.Minimum = &schema.Number{Text: least.RatString(), Rat: least}
		n.Maximum = &schema.Number{Text: most.RatString(), Rat: most}
	})
}

// rangesOf says as a schema what a Go type asks of the numbers in a call, so that the prover needs to know
// nothing of types. A number that moves from an int64 into a json.RawMessage loses its limits.
func rangesOf(args *shape.Type) *schema.Node { return rangeBuilder{}.of(args, false) }

type rangeBuilder map[enclosedType]*schema.Node

// An enclosedType is a Go type together with what encloses it.
type enclosedType struct {
	*shape.Type
	isChecked bool // the value, or one that holds it, has a Check
}

// of returns nil for a type that asks nothing.
func (r rangeBuilder) of(typ *shape.Type, isChecked bool) *schema.Node {
	if typ == nil {
		return nil
	}
	t := enclosedType{typ, isChecked || typ.Check != nil}
	switch {
	case unwrapped(typ) != typ:
		return r.of(t.Elem, t.isChecked)
	case t.Kind == shape.Int:
		return int64Range
	case t.Kind == shape.Float && (t.isChecked || len(t.MultipleOf) > 0):
		return recheckedFloat
	case t.Kind == shape.Float:
		return float64Range
	}
	if n, known := r[t]; known {
		return n
	}
	n := schema.New()
	r[t] = n
	switch t.Kind {
	case shape.List:
		n.Items = r.of(t.Elem, t.isChecked)
	case shape.Map, shape.Struct:
		r.fillObject(n, t)
	case shape.Union:
		r.fillUnion(n, t)
	}
	if len(slices.Collect(n.Children())) == 0 {
		r[t] = nil
	}
	return r[t]
}

func (r rangeBuilder) fillObject(n *schema.Node, t enclosedType) {
	n.AdditionalProperties = r.of(t.Elem, t.isChecked)
	for _, f := range t.Fields {
		limits := r.of(f.Type, t.isChecked)
		if limits == nil && n.AdditionalProperties != nil {
			limits = schema.New()
		}
		if limits != nil {
			n.Properties = append(n.Properties, schema.Property{Name: f.Key, Schema: limits})
		}
	}
}

func (r rangeBuilder) fillUnion(n *schema.Node, t enclosedType) {
	limited := lists.Filter(lists.Map(t.Variants, func(v *shape.Variant) *schema.Node { return r.of(v.Type, t.isChecked) }), func(n *schema.Node) bool { return n != nil })
	if !t.Tagged || len(limited) == 0 {
		n.AllOf = limited // the limits of one JSON type leave the others free
		return
	}
	n.AnyOf = []*schema.Node{schema.Having(func(other *schema.Node) { other.Types &^= schema.Object })}
	for _, v := range t.Variants {
		tags := schema.Having(func(tag *schema.Node) { tag.Enum = v.TagValues })
		n.AnyOf = append(n.AnyOf, schema.Having(func(branch *schema.Node) {
			branch.Types, branch.Required = schema.Object, []string{t.Tag}
			branch.Properties = []schema.Property{{Name: t.Tag, Schema: tags}}
			branch.AllOf = valuesOf(standardOnly, r.of(v.Type, t.isChecked)).nodes()
		}))
	}
}

// holdsFloat reports whether a number at vs is judged again as a float64.
func (vs valueSet) holdsFloat() bool { return vs.asks(float64Range) }

func (vs valueSet) asks(n *schema.Node) bool {
	return slices.Contains(schema.Conjuncts(vs.nodes()...), n)
}

// survivesRounding proves that a value of inner, which outer takes as written, is also taken as outer delivers it.
func survivesRounding(v *jsonval.Value, outer, inner valueSet) bool {
	if v.Kind != jsonval.Number || !outer.holdsFloat() || inner.holdsFloat() {
		return true
	}
	exact, ok := v.Rat()
	if ok && outer.asks(recheckedFloat) {
		return rounded(exact).Cmp(exact) == 0
	}
	return ok && outer.admits(fractions.spell(rounded(exact)))
}

// roundsInside proves that no number of inner is rounded onto or across a bound of outer, or out of its other rules.
func roundsInside(outer, inner *variant) bool {
	if !outer.holdsFloat() {
		return true
	}
	if outer.asks(recheckedFloat) && !inner.holdsFloat() && !exactIntegers.includes(inner.interval()) {
		return false
	}
	limits, own, reach := boundsAtRiskOfRounding(outer), boundsAtRiskOfRounding(inner), inner.interval()
	for i, nearest := range []end{reach.low, reach.high} {
		guarded := inner.holdsFloat() && own[i].implies(limits[i])
		if limits[i].at != nil && !guarded && (nearest.at == nil || !(end{at: rounded(nearest.at)}).implies(limits[i])) {
			return false
		}
	}
	return true
}

// boundsAtRiskOfRounding returns the bounds that a number can meet as written and miss as a float64.
func boundsAtRiskOfRounding(v *variant) (ends [2]end) {
	inexact := func(bound *schema.Number) *schema.Number {
		if bound == nil || rounded(bound.Rat).Cmp(bound.Rat) == 0 {
			return nil
		}
		return bound
	}
	for _, n := range v.nodes() {
		if n != float64Range {
			ends[0].raise(n.ExclusiveMinimum, 1, true)
			ends[0].raise(inexact(n.Minimum), 1, false)
			ends[1].raise(n.ExclusiveMaximum, -1, true)
			ends[1].raise(inexact(n.Maximum), -1, false)
		}
	}
	return ends
}

// rounded returns the shortest decimal of the nearest float64, which is what bounds are held against. A number
// that overflows stays as it is.
func rounded(r *big.Rat) *big.Rat {
	f, _ := r.Float64()
	if short, ok := new(big.Rat).SetString(strconv.FormatFloat(f, 'e', -1, 64)); ok {
		return short
	}
	return r
}
