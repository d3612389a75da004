package sample

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// facts are what some schemas ask of one value, merged, once a way through their choices has been picked.
// They guide the building of a value; only the oracle says whether it came out valid.
type facts struct {
	nodes []*schema.Node

	types    schema.Types
	enum     []*jsonval.Value
	length   schema.Range
	patterns []*pattern.Pattern
	format   string
	items    schema.Range
	unique   bool
	members  schema.Range
}

func factsOf(nodes []*schema.Node) facts {
	all := schema.New()
	f := facts{nodes: schema.Conjuncts(nodes...), types: all.Types, length: all.Length, items: all.ItemCount, members: all.PropertyCount}
	for _, n := range f.nodes {
		f.types &= n.Admitted()
		if n.Enum != nil && (f.enum == nil || len(n.Enum) < len(f.enum)) {
			f.enum = n.Enum
		}
		f.length = f.length.Intersect(n.Length)
		if n.Pattern != nil {
			f.patterns = append(f.patterns, n.Pattern)
		}
		if n.Format != "" {
			f.format = n.Format
		}
		f.items = f.items.Intersect(n.ItemCount)
		f.unique = f.unique || n.UniqueItems
		f.members = f.members.Intersect(n.PropertyCount)
	}
	return f
}

// hasAlternatives reports whether another type or another branch could have been picked.
func (f facts) hasAlternatives() bool {
	return len(f.types.Names()) > 1 || slices.ContainsFunc(f.nodes, func(n *schema.Node) bool { return choices(n) != nil })
}

// choose picks a way through every union and condition of nodes. A branch that is among nodes is the one picked.
func (s *Sampler) choose(nodes []*schema.Node, how style) facts {
	nodes = schema.Conjuncts(nodes...)
	types := factsOf(nodes).types
	for i := 0; i < len(nodes); i++ {
		for _, ways := range choices(nodes[i]) {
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

// choices returns the decisions that n leaves to a value: for each, its ways, and for each way, the schemas that
// then apply. A way's first schema is never nil.
func choices(n *schema.Node) [][][]*schema.Node {
	var all [][][]*schema.Node
	for _, union := range [][]*schema.Node{n.AnyOf, n.OneOf} {
		if union != nil {
			all = append(all, slices.Collect(slices.Chunk(union, 1)))
		}
	}
	if n.If != nil {
		otherwise := []*schema.Node{not(n.If)}
		if n.Else != nil {
			otherwise = []*schema.Node{n.Else, not(n.If)}
		}
		all = append(all, [][]*schema.Node{otherwise, {n.If, n.Then}})
	}
	for _, d := range n.DependentSchemas {
		all = append(all, [][]*schema.Node{{schema.New()}, {d.Schema, withKeys(d.Name)}})
	}
	return all
}

// memberSchemas returns the schemas that the value of key should meet.
func memberSchemas(nodes []*schema.Node, key string) []*schema.Node {
	return below(nodes,
		func(n *schema.Node) []*schema.Node { return n.MemberSchemas(key) },
		func(n *schema.Node) *schema.Node { return n.UnevaluatedProperties })
}

// itemSchemas returns the schemas that the i'th item should meet.
func itemSchemas(nodes []*schema.Node, i int) []*schema.Node {
	return below(nodes, func(n *schema.Node) []*schema.Node {
		if i < len(n.PrefixItems) {
			return n.PrefixItems[i : i+1]
		}
		return schema.Conjuncts(n.Items)
	}, func(n *schema.Node) *schema.Node { return n.UnevaluatedItems })
}

// below gathers the declared subschemas of nodes or, when there is none, those for what is unevaluated.
func below(nodes []*schema.Node, declared func(*schema.Node) []*schema.Node, unevaluated func(*schema.Node) *schema.Node) []*schema.Node {
	var found, rest []*schema.Node
	for _, n := range nodes {
		found = append(found, declared(n)...)
		rest = append(rest, unevaluated(n))
	}
	if len(found) == 0 {
		found = rest
	}
	return schema.Conjuncts(found...)
}

// namedKeys returns the keys that nodes declare or require, each once.
func namedKeys(nodes []*schema.Node) []string {
	var keys []string
	seen := map[string]bool{}
	add := func(key string) {
		if !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
	}
	for _, n := range nodes {
		for _, p := range n.Properties {
			add(p.Name)
		}
		for _, key := range n.Required {
			add(key)
		}
	}
	return keys
}

// The schemas below are added to a tool's own, to steer a search.

func not(other *schema.Node) *schema.Node {
	return schema.Having(func(n *schema.Node) { n.Not = other })
}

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
