package shape

import (
	"github.com/airgen/airgen/gen/internal/schema"
)

// wholeCheck returns the Check of a scalar or a raw value.
func wholeCheck(nodes []*schema.Node) *Check {
	nodes = outermost(nodes)
	return &Check{Nodes: nodes, Rest: nodes}
}

// check returns the Check of v's lists, maps or structs.
func (v *view) check() *Check {
	c := &Check{Nodes: outermost(v.constraining()), SkipsToolRules: len(v.Maybe) > 0}
	for _, n := range v.nodes {
		if rest := v.beyondType(n); !rest.IsTrue() {
			c.Rest = append(c.Rest, rest)
		}
	}
	return c
}

// beyondType returns n without the keywords that fields and element types stand for.
func (v *view) beyondType(n *schema.Node) *schema.Node {
	rest := n.WithoutUnions(v.settled)
	rest.Refs, rest.AllOf = nil, nil // v has those too
	rest.Types, rest.Properties, rest.Required = schema.AnyType, nil, nil
	rest.Items, rest.ItemCount = nil, schema.New().ItemCount
	if len(n.PatternProperties) == 0 && (n.AdditionalProperties.IsTrue() || n.AdditionalProperties.Types != schema.NoType) {
		rest.AdditionalProperties = nil
	}
	return rest
}

// outermost drops the nodes that an earlier one includes.
func outermost(nodes []*schema.Node) (kept []*schema.Node) {
	included := map[*schema.Node]bool{}
	for _, n := range nodes {
		if !included[n] {
			kept = append(kept, n)
			for _, part := range schema.Conjuncts(n) {
				included[part] = true
			}
		}
	}
	return kept
}
