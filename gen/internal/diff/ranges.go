package diff

import (
	"math"
	"math/big"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// The numbers that the Go types can hold.
var (
	int64Range   = between(big.NewRat(math.MinInt64, 1), big.NewRat(math.MaxInt64, 1))
	float64Range = between(new(big.Rat).SetFloat64(-math.MaxFloat64), new(big.Rat).SetFloat64(math.MaxFloat64))
)

func between(least, most *big.Rat) *schema.Node {
	return having(func(n *schema.Node) {
		n.Minimum = &schema.Number{Text: least.RatString(), Rat: least}
		n.Maximum = &schema.Number{Text: most.RatString(), Rat: most}
	})
}

// rangesOf says as a schema what the tool's Go types ask of the numbers in a call, so that the prover needs to know
// nothing of them. A number that moves from an int64 into a json.RawMessage loses its limits.
func rangesOf(tool *schema.Tool) *schema.Node {
	// Names that clash are generate's business.
	shaped := shape.Build([]*schema.Tool{tool}, new(diag.List)).Tools
	if len(shaped) == 0 {
		return nil
	}
	return ranger{}.of(shaped[0].Args)
}

type ranger map[*shape.Type]*schema.Node

// of returns nil for a type that asks nothing.
func (r ranger) of(t *shape.Type) *schema.Node {
	switch {
	case t == nil:
		return nil
	case t.Kind == shape.Int:
		return int64Range
	case t.Kind == shape.Float:
		return float64Range
	case t.Kind == shape.Nullable, t.Kind == shape.Pointer, t.Kind == shape.Wrapper:
		return r.of(t.Elem)
	}
	if n, known := r[t]; known {
		return n
	}
	n := schema.New()
	r[t] = n
	switch t.Kind {
	case shape.List:
		n.Items = r.of(t.Elem)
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

func (r ranger) fillObject(n *schema.Node, t *shape.Type) {
	n.AdditionalProperties = r.of(t.Elem)
	for _, f := range t.Fields {
		limits := r.of(f.Type)
		if limits == nil && n.AdditionalProperties != nil {
			limits = schema.New()
		}
		if limits != nil {
			n.Properties = append(n.Properties, schema.Property{Name: f.Key, Schema: limits})
		}
	}
}

func (r ranger) fillUnion(n *schema.Node, t *shape.Type) {
	limited := filter(each(t.Variants, func(v *shape.Variant) *schema.Node { return r.of(v.Type) }), func(n *schema.Node) bool { return n != nil })
	if !t.Tagged || len(limited) == 0 {
		n.AllOf = limited // each speaks of its own JSON type alone
		return
	}
	n.AnyOf = []*schema.Node{having(func(other *schema.Node) { other.Types &^= schema.Object })}
	for _, v := range t.Variants {
		tags := having(func(tag *schema.Node) { tag.Enum = each(v.Tags, jsonval.NewString) })
		n.AnyOf = append(n.AnyOf, having(func(branch *schema.Node) {
			branch.Types, branch.Required = schema.Object, []string{t.Tag}
			branch.Properties = []schema.Property{{Name: t.Tag, Schema: tags}}
			branch.AllOf = placeOf(silent, r.of(v.Type)).nodes()
		}))
	}
}

// roundsInside proves that no number of inner becomes, as a float64, an exclusive bound of outer.
func roundsInside(outer, inner *variant) bool {
	if !slices.Contains(outer.nodes(), float64Range) {
		return true
	}
	limits, own, reach := exclusiveEnds(outer), exclusiveEnds(inner), inner.interval()
	for i, nearest := range []end{reach.low, reach.high} {
		guarded := slices.Contains(inner.nodes(), float64Range) && own[i].implies(limits[i])
		if limits[i].at != nil && !guarded && (nearest.at == nil || rounded(nearest.at) == rounded(limits[i].at)) {
			return false
		}
	}
	return true
}

func exclusiveEnds(v *variant) (ends [2]end) {
	for _, n := range v.nodes() {
		ends[0].raise(n.ExclusiveMinimum, 1, true)
		ends[1].raise(n.ExclusiveMaximum, -1, true)
	}
	return ends
}

func rounded(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}
