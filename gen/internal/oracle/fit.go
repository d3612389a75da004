package oracle

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// numbersFit judges the numbers at and below p by the Go types that hold them. The plain schemas are those that
// reach p through struct fields, map values and slice elements alone.
func (e *evaluator) numbersFit(p place, plain []*schema.Node) Verdict {
	schemas, plain := e.applying(p, Standard), schema.Conjuncts(plain...)
	if p.value.Kind == jsonval.Number {
		return numberFits(p.value, schemas, plain)
	}
	isPlain := plainTypes(plain) == schema.TypesOf(p.value.Kind)
	verdict := Valid
	for i, child := range e.below(schemas, p.value) {
		var next []*schema.Node
		for _, n := range plain {
			if isPlain {
				next = append(next, declaredSchemas(n, p.value, i)...)
			}
		}
		switch e.numbersFit(child, next) {
		case Invalid:
			return Invalid
		case Unsure:
			verdict = Unsure
		}
	}
	return verdict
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

func numberFits(v *jsonval.Value, schemas []applied, plain []*schema.Node) Verdict {
	f, _ := strconv.ParseFloat(v.Text, 64) // an infinity when it overflows
	roundsOntoBound := func(n *schema.Node) bool { return roundsTo(n.ExclusiveMinimum, f) || roundsTo(n.ExclusiveMaximum, f) }
	overflowsInt := v.IsWhole() && !beside(v.Text, big.NewRat(math.MaxInt64, 1)).Num().IsInt64()

	isTyped := func(a applied) bool { return a.node.Types != schema.AnyType }

	types := plainTypes(plain)
	switch {
	case types == schema.Integer && overflowsInt,
		types == schema.Numeric && (math.IsInf(f, 0) || slices.ContainsFunc(plain, roundsOntoBound)):
		return Invalid
	case types == schema.Integer:
		return Valid
	case types != schema.Numeric && slices.ContainsFunc(schemas, isTyped) && (overflowsInt || math.IsInf(f, 0)),
		slices.ContainsFunc(schemas, func(a applied) bool { return roundsOntoBound(a.node) }):
		return Unsure
	}
	return Valid
}

func roundsTo(bound *schema.Number, f float64) bool {
	if bound == nil {
		return false
	}
	rounded, _ := bound.Rat.Float64()
	return rounded == f
}
