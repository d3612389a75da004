package oracle

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A delivery follows the numbers of a valid call into the Go types that hold them.
type delivery struct {
	*evaluator
	overflows bool // one surely does not fit, or is rounded out of its bounds
	doubtful  bool // one may not fit
}

// judgeNumbers returns the verdict on a call that its schemas admit.
func (e *evaluator) judgeNumbers(root place, input *schema.Node) Verdict {
	d := delivery{evaluator: e}
	rounded := d.deliver(root, []*schema.Node{input})
	switch {
	case d.overflows:
		return Invalid
	case d.doubtful || !e.matches(input, rounded):
		return Unsure
	}
	return Valid
}

// deliver returns the value at p with each number rounded that a float64 may hold. The plain schemas are those that
// reach p through struct fields, map values and slice elements alone.
func (d *delivery) deliver(p place, plain []*schema.Node) *jsonval.Value {
	schemas, plain := d.applying(p, Standard), schema.Conjuncts(plain...)
	if p.value.Kind == jsonval.Number {
		return d.number(p.value, schemas, plain)
	}
	if plainTypes(plain) != schema.TypesOf(p.value.Kind) {
		plain = nil
	}
	out := *p.value
	out.Items, out.Members = slices.Clone(out.Items), slices.Clone(out.Members)
	for i, child := range d.below(schemas, p.value) {
		var next []*schema.Node
		for _, n := range plain {
			next = append(next, declaredSchemas(n, p.value, i)...)
		}
		if v := d.deliver(child, next); out.Kind == jsonval.Array {
			out.Items[i] = v
		} else {
			out.Members[i].Value = v
		}
	}
	return &out
}

// plainTypes returns the types, null aside, that nodes give a place, or none when more than type may decide its Go type.
func plainTypes(nodes []*schema.Node) schema.Types {
	types := schema.AnyType &^ schema.Null
	for _, n := range nodes {
		if n.Enum != nil || n.AnyOf != nil || n.OneOf != nil || len(n.PrefixItems)+len(n.PatternProperties) > 0 {
			return schema.NoType
		}
		types &= n.Types
	}
	return types
}

func (d *delivery) number(v *jsonval.Value, schemas []applied, plain []*schema.Node) *jsonval.Value {
	types := plainTypes(plain)
	overflowsInt := v.IsWhole() && !beside(v.Text, big.NewRat(math.MaxInt64, 1)).Num().IsInt64()
	if types == schema.Integer {
		d.overflows = d.overflows || overflowsInt
		return v
	}
	f, err := strconv.ParseFloat(v.Text, 64)
	rounded := v
	if err == nil { // a float64 stands for its shortest spelling, which is how it is marshalled
		rounded = jsonval.NewNumber(strconv.FormatFloat(f, 'e', -1, 64))
	}
	if types == schema.Numeric {
		outside := func(n *schema.Node) bool { return !inBounds(n, rounded.Text) }
		d.overflows = d.overflows || err != nil || slices.ContainsFunc(plain, outside)
	} else if slices.ContainsFunc(schemas, func(a applied) bool { return a.node.Types != schema.AnyType }) {
		d.doubtful = d.doubtful || overflowsInt || err != nil
	}
	return rounded
}
