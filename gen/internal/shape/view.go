package shape

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A view is a place seen by the values of some types only. That decides each union of which one branch is left.
type view struct {
	schema.Place
	types   schema.Types
	nodes   schema.Set // all that surely apply
	unions  []union    // those still undecided
	settled []schema.Choice
}

// A union is an anyOf or a oneOf, less the branches of other types.
type union struct {
	schema.Choice
	branches []*schema.Node
}

// admitted is [schema.Set.Admitted], with a memo.
func (b *builder) admitted(nodes ...*schema.Node) schema.Types {
	types := schema.AnyType
	for _, n := range nodes {
		if _, known := b.admits[n]; !known {
			b.admits[n] = n.Admitted()
		}
		types &= b.admits[n]
	}
	return types
}

// admitsNothing reports that n plainly takes no value.
func (b *builder) admitsNothing(n *schema.Node) bool { return b.admitted(n) == schema.NoType }

// narrow returns the view of p by the values of these types. The caller has picked a branch of each settled union.
func (b *builder) narrow(p schema.Place, types schema.Types, settled ...schema.Choice) *view {
	v := &view{Place: p, types: types, settled: slices.Clip(settled)}
	for again := true; again && b.work <= maxWork; {
		again, v.nodes, v.unions = false, schema.Conjuncts(v.Sure...), nil
		b.work += len(v.nodes)
		for _, u := range b.unionsOf(v) {
			if branch := onlyBranch(u, types); branch != nil {
				v.Sure, v.settled, again = append(slices.Clip(v.Sure), branch), append(v.settled, u.Choice), true
			} else {
				v.unions = append(v.unions, u)
			}
		}
	}
	return v
}

// choose narrows v to one branch of u.
func (b *builder) choose(v *view, u union, branch *schema.Node) *view {
	p := schema.Place{Sure: append(slices.Clip(v.Sure), branch), Maybe: v.Maybe}
	return b.narrow(p, v.types, append(slices.Clip(v.settled), u.Choice)...)
}

func (b *builder) unionsOf(v *view) (unions []union) {
	for _, choice := range v.nodes.Unions(v.settled...) {
		ofOtherTypes := func(n *schema.Node) bool { return b.admitted(n)&v.types == 0 }
		unions = append(unions, union{choice, slices.DeleteFunc(slices.Clone(choice.Branches()), ofOtherTypes)})
	}
	return unions
}

// onlyBranch returns the branch that alone decides u for these types, or nil.
func onlyBranch(u union, types schema.Types) *schema.Node {
	if len(u.branches) == 1 {
		return u.branches[0]
	}
	if u.Kind == schema.OneOf || types&(schema.Array|schema.Object) != 0 {
		return nil
	}
	// Among scalars, a branch that takes them all makes the others moot. It must take every spelling, too.
	if types&schema.Numeric != 0 {
		types |= schema.Numeric
	}
	for _, branch := range u.branches {
		if !slices.ContainsFunc(schema.Conjuncts(branch), func(n *schema.Node) bool {
			return n.Types&types != types || constrains(n, types) || len(n.AnyOf)+len(n.OneOf) > 0
		}) {
			return branch
		}
	}
	return nil
}

// constrains reports whether n has a keyword about values of these types, besides type, allOf, anyOf and oneOf.
func constrains(n *schema.Node, types schema.Types) bool {
	var about schema.Types
	if n.Enum != nil || n.Not != nil || n.If != nil {
		about = schema.AnyType
	}
	if n.Minimum != nil || n.Maximum != nil || n.ExclusiveMinimum != nil || n.ExclusiveMaximum != nil || n.MultipleOf != nil {
		about |= schema.Numeric
	}
	if !n.Length.Open() || n.Pattern != nil || n.Format != "" {
		about |= schema.String
	}
	if n.Items != nil || n.Contains != nil || n.UnevaluatedItems != nil || len(n.PrefixItems) > 0 || !n.ItemCount.Open() || n.UniqueItems {
		about |= schema.Array
	}
	if rulesOnKeys(n) || hasRareObjectKeyword(n) {
		about |= schema.Object
	}
	return about&types != 0
}

func rulesOnKeys(n *schema.Node) bool {
	return n.NamesKeys() || n.DecidesOtherKeys()
}

// hasRareObjectKeyword reports a keyword that a struct's or a map's own decoder does not enforce.
func hasRareObjectKeyword(n *schema.Node) bool {
	limitsNames := slices.ContainsFunc(schema.Conjuncts(n.PropertyNames), func(name *schema.Node) bool {
		return name.Types&schema.String == 0 || constrains(name, schema.String) || len(name.AnyOf)+len(name.OneOf) > 0
	})
	return limitsNames || !n.PropertyCount.Open() || tiesKeysToSchemas(n)
}

func tiesKeysToSchemas(n *schema.Node) bool {
	return n.UnevaluatedProperties != nil || len(n.PatternProperties)+len(n.DependentRequired)+len(n.DependentSchemas) > 0
}

// decided reports that no keyword of v chooses between schemas or lists whole values.
func (v *view) decided() bool {
	return len(v.unions) == 0 && !v.nodes.Any(func(n *schema.Node) bool {
		return n.Enum != nil || n.Not != nil || n.If != nil
	})
}

// constraining returns the nodes that say something of v's values. References to one schema have the same ones.
func (v *view) constraining() []*schema.Node {
	several := len(v.types.Names()) > 1
	return slices.DeleteFunc(slices.Clone(v.nodes), func(n *schema.Node) bool {
		return !constrains(n, v.types) && n.GoType == "" && (!several || n.Types == schema.AnyType) &&
			!slices.ContainsFunc(v.unions, func(u union) bool { return u.Owner == n })
	})
}

func (v *view) pos() diag.Pos { return append(v.constraining(), v.Sure...)[0].Pos }

// key is the same for views that can share a Go type.
func (b *builder) key(v *view) string {
	return fmt.Sprint(v.types, b.setKey(v.constraining()), b.setKey(v.Maybe), len(v.unions), v.strictInteger())
}

func (b *builder) setKey(nodes []*schema.Node) string {
	ids := make([]int, len(nodes))
	for i, n := range nodes {
		if b.ids[n] == 0 {
			b.ids[n] = len(b.ids) + 1
		}
		ids[i] = b.ids[n]
	}
	slices.Sort(ids)
	return fmt.Sprint(slices.Compact(ids))
}

// strictInteger reports that a type keyword admits v's numbers only as integers.
func (v *view) strictInteger() bool {
	return v.types&schema.Numeric != 0 &&
		v.nodes.Any(func(n *schema.Node) bool { return n.Types&schema.Numeric == schema.Integer })
}

// definition returns the innermost named schema that is all there is to v, or nil.
func (b *builder) definition(v *view) *schema.Node {
	for _, n := range slices.Backward(v.nodes) {
		whole := len((b.admitted(n) &^ schema.Null).Names()) <= len(v.types.Names()) // or it names the union around v
		if (n.DefName != "" || n.GoName != "") && whole && b.isAllOf(v, n) {
			return n
		}
	}
	return nil
}

// isAllOf reports whether v asks nothing that n does not.
func (b *builder) isAllOf(v *view, n *schema.Node) bool {
	return b.key(b.narrow(schema.PlaceOf(n), v.types)) == b.key(v)
}

// conditional returns the schemas that apply at v only under some condition.
func (v *view) conditional() schema.Set {
	pending := slices.Clone(v.Maybe)
	for _, u := range v.unions {
		pending = append(pending, u.branches...)
	}
	for _, n := range v.nodes {
		pending = append(pending, n.Conditionals()...)
	}
	return schema.MayApply(pending...).Without(v.nodes)
}

// expanded returns the place of v with the branches that were ruled out left out.
func (v *view) expanded() schema.Place {
	return schema.Place{Sure: v.nodes, Maybe: v.conditional()}
}

// relevant returns those of p.Maybe that could make a key known, there or below.
func (b *builder) relevant(p schema.Place) []*schema.Node {
	if b.spec { // nothing is closed, so every struct already has room for other keys
		return nil
	}
	sure := schema.Conjuncts(p.Sure...)
	return slices.DeleteFunc(slices.Clone(p.Maybe), func(n *schema.Node) bool {
		names, ok := b.naming[n]
		if !ok {
			names = slices.ContainsFunc(slices.Collect(schema.Walk(n)), rulesOnKeys)
			b.naming[n] = names
		}
		return !names || slices.Contains(sure, n)
	})
}
