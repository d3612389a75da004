package schema

import (
	"cmp"
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
)

// normalized returns root, or a copy of its graph without two spellings that no later stage should have to know: a
// branch of anyOf or oneOf that admits nothing, as in zod 3's optional T, {"anyOf": [{"not": {}}, T]}; and 10.0 for an
// integer in a default.
func normalized(root *Node) *Node {
	p := pruner{void: map[*Node]bool{}, copies: map[*Node]*Node{}, pruned: map[*Node]bool{}}
	nodes := slices.Collect(Walk(root))
	defaultOf := func(n *Node) *jsonval.Value { return withIntegerLiterals(n.Default, Set{n}) }
	if !slices.ContainsFunc(nodes, func(n *Node) bool { return p.loses(n.AnyOf) || p.loses(n.OneOf) || defaultOf(n) != n.Default }) {
		return root
	}
	for _, n := range nodes {
		p.copies[n] = new(*n)
		p.copies[n].Default = defaultOf(n)
	}
	for _, n := range nodes {
		p.copies[n].replaceChildren(func(child *Node) *Node { return p.copies[child] })
	}
	for _, n := range nodes {
		p.prune(n)
		p.copies[n].buildIndexes()
	}
	return p.copies[root]
}

// A pruner's maps are all keyed by the nodes as written.
type pruner struct {
	void   map[*Node]bool
	copies map[*Node]*Node
	pruned map[*Node]bool
}

// isVoid reports that n plainly admits no value.
func (p pruner) isVoid(n *Node) bool {
	void, known := p.void[n]
	if !known {
		void = n.Types == NoType || n.Enum != nil && len(n.Enum) == 0 || n.Not != nil && n.Not.IsTrue() ||
			slices.ContainsFunc(slices.Concat(n.Refs, n.AllOf), p.isVoid) || p.allVoid(n.AnyOf) || p.allVoid(n.OneOf)
		p.void[n] = void
	}
	return void
}

func (p pruner) allVoid(branches []*Node) bool {
	return len(branches) > 0 && lists.All(branches, p.isVoid)
}

// loses reports whether some branches go, and others stay.
func (p pruner) loses(branches []*Node) bool {
	return slices.ContainsFunc(branches, p.isVoid) && !p.allVoid(branches)
}

// prune takes the void branches out of the copy of n. A branch that is left alone is no choice, and always applies.
func (p pruner) prune(n *Node) {
	if p.pruned[n] {
		return
	}
	p.pruned[n] = true
	out := p.copies[n]
	var alone []*Node
	remaining := func(branches []*Node) []*Node {
		if p.loses(branches) {
			if branches = slices.DeleteFunc(slices.Clone(branches), p.isVoid); len(branches) == 1 {
				p.prune(branches[0])
				alone, branches = append(alone, p.copies[branches[0]]), nil
			}
		}
		if len(branches) == 0 {
			return nil
		}
		return lists.Map(branches, func(b *Node) *Node { return p.copies[b] })
	}
	out.AnyOf, out.OneOf = remaining(n.AnyOf), remaining(n.OneOf)
	if len(alone) == 1 && len(out.Refs)+len(out.AllOf) == 0 && !out.hasKeywords() {
		*out = mergedWith(out, alone[0])
	} else {
		out.AllOf = append(out.AllOf, alone...)
	}
}

// mergedWith returns one schema for outer, which only annotates, and its one branch. Outer's annotations win.
func mergedWith(outer, branch *Node) Node {
	n := *branch
	n.Pos, n.Pointer, n.DefName, n.Shared = outer.Pos, outer.Pointer, outer.DefName, outer.Shared
	n.Description, n.Default = cmp.Or(outer.Description, n.Description), cmp.Or(outer.Default, n.Default)
	n.GoName, n.GoType, n.Secret = cmp.Or(outer.GoName, n.GoName), cmp.Or(outer.GoType, n.GoType), outer.Secret || n.Secret
	if outer.Allow != nil {
		n.Allow = map[string]string{}
		maps.Copy(n.Allow, branch.Allow)
		maps.Copy(n.Allow, outer.Allow)
	}
	n.Source = &jsonval.Value{Kind: jsonval.Object, Pos: outer.Pos, Members: branch.Source.Members}
	for _, m := range outer.Source.Without("anyOf", "oneOf").Members {
		if m.Key != "format" || n.Format == "" { // an asserted format is shown from the source
			n.Source = n.Source.With(m.Key, m.Value)
		}
	}
	return n
}
