package schema

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// asIntegerLiteral respells 10.0 as 10. How integers are written is a rule for calls, not for definitions.
func asIntegerLiteral(v *jsonval.Value) *jsonval.Value {
	if rat, ok := v.Rat(); ok && rat.IsInt() && rat.Num().IsInt64() && rat.RatString() != v.Text {
		return &jsonval.Value{Kind: jsonval.Number, Pos: v.Pos, Text: rat.RatString()}
	}
	return v
}

// withIntegerLiterals applies asIntegerLiteral wherever nodes admit only integers in the default v. It returns v
// itself when nothing changes.
func withIntegerLiterals(v *jsonval.Value, nodes Set) *jsonval.Value {
	if v != nil && v.Kind == jsonval.Number && nodes.Admitted()&Numeric == Integer {
		return asIntegerLiteral(v)
	}
	if v == nil || v.Kind < jsonval.Array {
		return v
	}
	nodes = nodes.Settled(TypesOf(v.Kind))
	out := &jsonval.Value{Kind: v.Kind, Pos: v.Pos}
	for i, item := range v.Items {
		out.Items = append(out.Items, withIntegerLiterals(item, nodes.Item(i)))
	}
	for _, m := range v.Members {
		m.Value = withIntegerLiterals(m.Value, nodes.Member(m.Key))
		out.Members = append(out.Members, m)
	}
	if slices.Equal(out.Items, v.Items) && slices.Equal(out.Members, v.Members) {
		return v
	}
	return out
}
