package oracle

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// RefusedDefault returns the default of n if n refuses it, and otherwise nil. One that comes through a reference must
// meet the keywords beside that reference too.
func RefusedDefault(n *schema.Node, rules Rules) *jsonval.Value {
	parts := schema.Conjuncts(n)
	i := slices.IndexFunc(parts, func(part *schema.Node) bool { return part.Default != nil })
	if i < 0 || Admits(schema.Set{n}, parts[i].Default, rules) {
		return nil
	}
	return parts[i].Default
}

// AllowsDefault reports whether none of nodes has anything against a default. Rules about which keys are present judge
// only what the model wrote. So a schema that admits nothing allows every default, and an object is judged member by
// member.
func AllowsDefault(nodes []*schema.Node, v *jsonval.Value) bool {
	return newEvaluator().allAllowDefault(nodes, v)
}

func (e *evaluator) allAllowDefault(nodes []*schema.Node, v *jsonval.Value) bool {
	return lists.All(nodes, func(n *schema.Node) bool { return e.allowsDefault(n, v) })
}

func (e *evaluator) allowsDefault(n *schema.Node, v *jsonval.Value) bool {
	if types := n.Admitted(); types == schema.NoType || v.Kind != jsonval.Object || types&schema.Object == 0 {
		return types == schema.NoType || e.matches(n, v)
	}
	allows := func(branch *schema.Node) bool {
		return branch.Admitted() != schema.NoType && e.allowsDefault(branch, v)
	}
	return lists.All(v.Members, func(m jsonval.Member) bool { return e.allAllowDefault(n.MemberSchemas(m.Key), m.Value) }) &&
		(n.AnyOf == nil || slices.ContainsFunc(n.AnyOf, allows)) && (n.OneOf == nil || slices.ContainsFunc(n.OneOf, allows)) &&
		e.allAllowDefault(slices.Concat(n.Refs, n.AllOf), v)
}
