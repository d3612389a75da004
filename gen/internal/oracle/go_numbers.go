package oracle

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A conversion converts the numbers of a valid call to int64 or float64, as a decoder would.
type conversion struct {
	*evaluator
	overflows bool // one surely does not fit, or is rounded out of its bounds
	doubtful  bool // one may not fit
}

// judgeNumbers returns the verdict on a call that its schemas admit.
func (e *evaluator) judgeNumbers(root instance, input *schema.Node) Verdict {
	c := conversion{evaluator: e}
	rounded := c.convert(root, []*schema.Node{input})
	switch {
	case c.overflows:
		return Invalid
	case c.doubtful || !e.matches(input, rounded):
		return Unsure
	}
	return Valid
}

// convert returns the value of in with each number rounded that a float64 may hold. The plain schemas are those that
// reach it through struct fields, map values and slice elements alone.
func (c *conversion) convert(in instance, plain []*schema.Node) *jsonval.Value {
	schemas, plain := c.applying(in, Standard), schema.Conjuncts(plain...)
	if in.value.Kind == jsonval.Number {
		return c.number(in.value, schemas, plain)
	}
	if plainTypes(plain) != schema.TypesOf(in.value.Kind) {
		plain = nil
	}
	out := *in.value
	out.Items, out.Members = slices.Clone(out.Items), slices.Clone(out.Members)
	next := make([][]*schema.Node, len(out.Items)+len(out.Members))
	for _, n := range plain {
		for i := range c.reached(n, in.value) {
			next[i] = append(next[i], declaredSchemas(n, in.value, i)...)
		}
	}
	for i, child := range c.below(schemas, in.value) {
		if v := c.convert(child, next[i]); out.Kind == jsonval.Array {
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

func (c *conversion) number(v *jsonval.Value, schemas []applied, plain []*schema.Node) *jsonval.Value {
	types := plainTypes(plain)
	overflowsInt := v.IsWhole() && !comparableWith(v.Text, big.NewRat(math.MaxInt64, 1)).Num().IsInt64()
	if types == schema.Integer {
		c.overflows = c.overflows || overflowsInt
		return v
	}
	f, err := strconv.ParseFloat(v.Text, 64)
	rounded := v
	if err == nil { // a float64 stands for its shortest spelling, which is how it is marshalled
		rounded = jsonval.NewNumber(strconv.FormatFloat(f, 'e', -1, 64))
	}
	if types == schema.Numeric {
		outside := func(n *schema.Node) bool { return !inBounds(n, rounded.Text) }
		c.overflows = c.overflows || err != nil || slices.ContainsFunc(plain, outside)
	} else if slices.ContainsFunc(schemas, func(a applied) bool { return a.node.Types != schema.AnyType }) {
		c.doubtful = c.doubtful || overflowsInt || err != nil
	}
	return rounded
}
