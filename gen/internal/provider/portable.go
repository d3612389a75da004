package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// portable returns a copy of n with keywords that the provider takes, and notes for those that had to go.
// original is the node of which n may be a changed copy.
func (r *renderer) portable(n, original *schema.Node) (*schema.Node, keywords) {
	out := *n
	r.giveItems(&out)
	if n.Contains != nil && n.ContainsIsSilent && r.tracksItems {
		hideContains(&out)
	}
	var notes keywords
	if r.patterns.described[original] && n.Pattern != nil {
		notes.add("pattern", jsonval.NewString(n.Pattern.Portable()))
		out.Pattern = nil
	}
	if r.patterns.loosened[original] {
		notes.add("matches", jsonval.NewString("exactly one of anyOf"))
		out.AnyOf, out.OneOf = n.OneOf, nil
	}
	return &out, notes
}

// giveItems gives an array an object under items, which OpenAI and VS Code insist on, where that changes nothing.
func (r *renderer) giveItems(n *schema.Node) {
	if n.Items == nil && endsInUnevaluated(n) {
		n.Items, n.UnevaluatedItems = n.UnevaluatedItems, nil
	}
	switch {
	case n.Items != nil && n.Items.Types == schema.NoType:
		n.Items, n.ItemCount.Max = schema.New(), min(n.ItemCount.Max, len(n.PrefixItems))
	case lacksItems(n) && !r.tracksItems:
		n.Items = schema.New()
	}
}

// hideContains moves the contains of an older draft under two nots. There it evaluates no item, as it would in 2020-12.
func hideContains(n *schema.Node) {
	test := schema.Having(func(m *schema.Node) { m.Contains, m.ContainsCount = n.Contains, n.ContainsCount })
	n.Contains, n.AllOf = nil, append(slices.Clip(n.AllOf), schema.Negation(schema.Negation(test)))
}

func lacksItems(n *schema.Node) bool {
	isArray := n.Types != schema.AnyType && n.Types&schema.Array != 0 || len(n.PrefixItems) > 0
	return isArray && n.Items == nil && !endsInUnevaluated(n)
}

// endsInUnevaluated reports whether n has unevaluatedItems that means just what items would.
func endsInUnevaluated(n *schema.Node) bool {
	return n.UnevaluatedItems != nil && n.Contains == nil && len(n.InPlace()) == 0
}

func tracksItems(root *schema.Node) bool {
	return reachable(root).Any(func(n *schema.Node) bool {
		return n.UnevaluatedItems != nil && !endsInUnevaluated(n)
	})
}

// spell returns a pattern as the provider takes it.
func (r *renderer) spell(p *pattern.Pattern) string {
	if r.provider.refusesUnicodeEscapes {
		return p.PortableWithRanges()
	}
	return p.Portable()
}

// A patternPlan says which patterns with \p{...} move into a description. That makes their schemas admit more,
// which must never make the whole admit less; where it could, the pattern stays and is written out as ranges.
type patternPlan struct {
	described map[*schema.Node]bool
	loosened  map[*schema.Node]bool // its oneOf becomes anyOf, since more than one branch may now match
}

func planPatterns(root *schema.Node) patternPlan {
	nodes := reachable(root)
	needsEscapes := func(n *schema.Node) bool { return n.Pattern != nil && n.Pattern.NeedsUnicodeEscapes() }
	if !nodes.Any(needsEscapes) {
		return patternPlan{}
	}
	// Under these keywords, a value may be valid because it does not match.
	tests := nodes.Collect(func(n *schema.Node) []*schema.Node {
		if len(n.AnyOf) > 0 { // its oneOf cannot become another anyOf
			return append([]*schema.Node{n.Not, n.If, n.Contains}, n.OneOf...)
		}
		return []*schema.Node{n.Not, n.If, n.Contains}
	})
	plan := patternPlan{map[*schema.Node]bool{}, map[*schema.Node]bool{}}
	for _, n := range nodes.Without(reachable(tests...)) {
		plan.described[n] = needsEscapes(n)
	}
	for _, n := range nodes {
		plan.loosened[n] = reachable(n.OneOf...).Any(func(below *schema.Node) bool { return plan.described[below] })
	}
	return plan
}

// reachable returns nodes and all that lies below them.
func reachable(nodes ...*schema.Node) schema.Set {
	return slices.Collect(schema.Walk(nodes...))
}
