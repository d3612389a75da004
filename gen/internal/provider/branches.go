package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A branchSummary has what tells the objects and arrays of one branch of a union from those of another.
type branchSummary struct {
	types    schema.Types // only Object and Array
	parts    schema.Set
	required []string
}

func summaryOf(parent, branch *schema.Node) branchSummary {
	return branchSummary{
		types:    parent.Types & branch.Admitted() & (schema.Object | schema.Array),
		parts:    schema.Conjuncts(branch),
		required: schema.Conjuncts(parent, branch).Required(),
	}
}

// overlaps reports whether both branches may match an object, or an array whose items one of them describes.
func (s branchSummary) overlaps(other branchSummary, apart tagTest) bool {
	types := s.types & other.types
	mayDescribeItems := func(n *schema.Node) bool {
		return len(itemSchemas(n, 0)) > 0 || len(n.InPlace()) > len(n.Refs)+len(n.AllOf)
	}
	if types&schema.Array != 0 && slices.ContainsFunc(slices.Concat(s.parts, other.parts), mayDescribeItems) {
		return true
	}
	isTag := func(key string) bool { return apart(s.parts.Member(key), other.parts.Member(key)) }
	return types&schema.Object != 0 && !slices.ContainsFunc(s.required, isTag) && !slices.ContainsFunc(other.required, isTag)
}

// A tagTest reports whether the schemas that two branches give to one key tell the branches apart.
type tagTest func(a, b schema.Set) bool

func exclusive(a, b schema.Set) bool { return admitNothing(slices.Concat(a, b)) }

// plainlyExclusive is exclusive in a way that a Guard can tell before it drops a call's nulls: by JSON type or by
// constant, and with no null allowed.
func plainlyExclusive(a, b schema.Set) bool {
	typesA, typesB := a.Admitted(), b.Admitted()
	_, isEnumA := enumOf(a)
	_, isEnumB := enumOf(b)
	sharesType := typesA&typesB != 0 || typesA&schema.Numeric != 0 && typesB&schema.Numeric != 0
	return exclusive(a, b) && (typesA|typesB)&schema.Null == 0 && (isEnumA && isEnumB || !sharesType)
}

// admitNothing reports whether it is plain, from types and enums, that no value meets all of nodes.
func admitNothing(nodes schema.Set) bool {
	values, isEnum := enumOf(nodes)
	return nodes.Admitted() == schema.NoType || isEnum && len(values) == 0
}

// enumOf returns the values that meet all of nodes, when one of them lists its values.
func enumOf(nodes []*schema.Node) (values []*jsonval.Value, isEnum bool) {
	values, isEnum = schema.Conjuncts(nodes...).Enum()
	admits := oracle.Admitter(nodes, oracle.Standard)
	return slices.DeleteFunc(values, func(v *jsonval.Value) bool { return !admits(v) }), isEnum
}
