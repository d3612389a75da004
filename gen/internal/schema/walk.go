package schema

import (
	"iter"
	"slices"
)

// Children yields the subschemas of n and the targets of its references.
func (n *Node) Children() iter.Seq[*Node] {
	return slices.Values(n.children())
}

func (n *Node) children() []*Node { return append(n.below(), n.sameValue()...) }

// below lists the subschemas that apply to the members, keys and items of n's value.
func (n *Node) below() []*Node {
	nodes := schemasOf(n.Properties)
	for _, p := range n.PatternProperties {
		nodes = append(nodes, p.Schema)
	}
	return slices.Concat(nodes, Present(n.AdditionalProperties, n.UnevaluatedProperties, n.PropertyNames),
		n.PrefixItems, Present(n.Items, n.Contains, n.UnevaluatedItems))
}

// sameValue lists the subschemas that apply to the same value as n.
func (n *Node) sameValue() []*Node {
	return slices.Concat(n.Refs, n.AllOf, n.AnyOf, n.OneOf, Present(n.Not), n.Conditionals())
}

// InPlace lists the subschemas that may apply to the same value as n and make its keys known: all but not.
func (n *Node) InPlace() []*Node {
	return slices.Concat(n.Refs, n.AllOf, n.AnyOf, n.OneOf, n.Conditionals())
}

// Conditionals lists the subschemas of if, then, else and dependentSchemas.
func (n *Node) Conditionals() []*Node {
	return append(Present(n.If, n.Then, n.Else), schemasOf(n.DependentSchemas)...)
}

func schemasOf(properties []Property) []*Node {
	nodes := make([]*Node, len(properties))
	for i, p := range properties {
		nodes[i] = p.Schema
	}
	return nodes
}

// Present returns the nodes that are not nil.
func Present(nodes ...*Node) []*Node {
	return slices.DeleteFunc(nodes, func(n *Node) bool { return n == nil })
}

// Walk yields each node reachable from roots once, parents first. A nil root yields nothing.
func Walk(roots ...*Node) iter.Seq[*Node] {
	return depthFirst(roots, (*Node).children)
}

// WalkWhere is Walk, but goes below only the nodes for which enters holds.
func WalkWhere(enters func(*Node) bool, roots ...*Node) iter.Seq[*Node] {
	return depthFirst(roots, func(n *Node) []*Node {
		if !enters(n) {
			return nil
		}
		return n.children()
	})
}

// breadthFirst returns the nodes and all that they reach through next, once each, nearest first.
func breadthFirst(nodes []*Node, next func(*Node) []*Node) (all []*Node) {
	seen := map[*Node]bool{nil: true}
	for pending := slices.Clone(nodes); len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; !seen[n] {
			seen[n], all = true, append(all, n)
			pending = append(pending, next(n)...)
		}
	}
	return all
}

// depthFirst yields the roots and all that they reach through next, once each, parents first.
func depthFirst(roots []*Node, next func(*Node) []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		seen := map[*Node]bool{nil: true}
		var visit func(nodes []*Node) bool
		visit = func(nodes []*Node) bool {
			for _, n := range nodes {
				if seen[n] {
					continue
				}
				seen[n] = true
				if !yield(n) || !visit(next(n)) {
					return false
				}
			}
			return true
		}
		visit(roots)
	}
}
