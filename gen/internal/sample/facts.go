package sample

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// facts are the merged constraints on one value, once a branch has been picked in each union and condition.
// They guide the building of a value; only the oracle says whether it came out valid.
type facts struct {
	schema.Bounds
	nodes  schema.Set
	types  schema.Types
	enum   []*jsonval.Value // nil when no schema lists values
	format string           // one of Formats, if any
}

func factsOf(nodes []*schema.Node) facts {
	all := schema.Conjuncts(nodes...)
	f := facts{Bounds: all.Bounds(), nodes: all, types: all.Admitted()}
	f.enum, _ = all.Enum()
	if len(f.Formats) > 0 {
		f.format = f.Formats[0]
	}
	return f
}

// hasAlternatives reports whether another type or another branch could have been picked.
func (f facts) hasAlternatives() bool {
	return len(f.types.Names()) > 1 || len(f.nodes.Choices()) > 0
}

// choose picks a way through every union and condition of nodes. A branch that is among nodes is the one picked.
func (s *Sampler) choose(nodes []*schema.Node, how style) facts {
	nodes = schema.Conjuncts(nodes...)
	types := schema.Set(nodes).Admitted()
	for i := 0; i < len(nodes); i++ {
		for _, choice := range (schema.Set{nodes[i]}).Choices() {
			ways := waysThrough(choice)
			if slices.ContainsFunc(ways, func(way []*schema.Node) bool { return slices.Contains(nodes, way[0]) }) {
				continue
			}
			ways = slices.DeleteFunc(ways, func(way []*schema.Node) bool { return way[0].Admitted()&types == 0 })
			if len(ways) == 0 {
				continue
			}
			way := ways[0]
			if how.varied {
				way = pick(s, ways)
			}
			types &= way[0].Admitted()
			nodes = schema.Conjuncts(append(nodes, way...)...)
		}
	}
	return factsOf(nodes)
}

// waysThrough returns the ways in which a value can decide c, each as the schemas that it then meets. A way's first
// schema is never nil.
func waysThrough(c schema.Choice) [][]*schema.Node {
	switch n := c.Owner; c.Kind {
	case schema.If:
		return [][]*schema.Node{schema.Present(n.Else, schema.Negation(n.If)), {n.If, n.Then}}
	case schema.DependentSchema:
		return [][]*schema.Node{{schema.New()}, {c.Dependent().Schema, withKeys(c.Dependent().Name)}}
	}
	return slices.Collect(slices.Chunk(c.Branches(), 1))
}

// memberSchemas returns the schemas that the value of key should meet.
func memberSchemas(nodes schema.Set, key string) schema.Set {
	return schema.Conjuncts(nodes.MemberOrUnevaluated(key)...)
}

// itemSchemas returns the schemas that the i'th item should meet.
func itemSchemas(nodes schema.Set, i int) schema.Set {
	return schema.Conjuncts(nodes.ItemOrUnevaluated(i)...)
}

// The schemas below are added to a tool's own, to steer a search.

func ofType(types schema.Types) *schema.Node {
	return schema.Having(func(n *schema.Node) { n.Types = types })
}

func withKeys(keys ...string) *schema.Node {
	return schema.Having(func(n *schema.Node) { n.Types, n.Required = schema.Object, keys })
}

func withItems(count int) *schema.Node {
	return schema.Having(func(n *schema.Node) { n.Types, n.ItemCount.Min = schema.Array, count })
}

func and(nodes []*schema.Node, more ...*schema.Node) []*schema.Node {
	return slices.Concat(nodes, more)
}
