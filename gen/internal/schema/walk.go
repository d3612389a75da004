package schema

import (
	"iter"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// Property returns the schema that n's properties keyword gives name, or nil.
func (n *Node) Property(name string) *Node {
	// A copy of a node may have been given other properties.
	if n.index != nil && len(n.Properties) == len(n.index.byName) && &n.Properties[0] == n.index.first {
		return n.index.byName[name]
	}
	if i := slices.IndexFunc(n.Properties, func(p Property) bool { return p.Name == name }); i >= 0 {
		return n.Properties[i].Schema
	}
	return nil
}

// A propertyIndex spares a wide schema a search for each key.
type propertyIndex struct {
	first  *Property
	byName map[string]*Node
}

func (n *Node) indexProperties() {
	const few = 16
	if len(n.Properties) > few {
		n.index = &propertyIndex{&n.Properties[0], map[string]*Node{}}
		for _, p := range n.Properties {
			n.index.byName[p.Name] = p.Schema
		}
	}
}

// MemberSchemas returns the schemas that n itself applies to the value of key: those of properties and of the
// matching patternProperties, or else additionalProperties.
func (n *Node) MemberSchemas(key string) []*Node {
	found := Present(n.Property(key))
	for _, p := range n.PatternProperties {
		if p.Pattern.Match(key) {
			found = append(found, p.Schema)
		}
	}
	if len(found) == 0 {
		return Present(n.AdditionalProperties)
	}
	return found
}

// OtherMemberSchemas returns the schemas that n may apply to the value of a key that is not under properties.
func (n *Node) OtherMemberSchemas() []*Node {
	nodes := Present(n.AdditionalProperties, n.UnevaluatedProperties)
	for _, p := range n.PatternProperties {
		nodes = append(nodes, p.Schema)
	}
	return nodes
}

// ItemSchema returns the schema that prefixItems or items gives the i'th item, or nil.
func (n *Node) ItemSchema(i int) *Node {
	if i < len(n.PrefixItems) {
		return n.PrefixItems[i]
	}
	return n.Items
}

// Declares reports whether properties or patternProperties gives key a schema.
func (n *Node) Declares(key string) bool {
	return n.Property(key) != nil || slices.ContainsFunc(n.PatternProperties, func(p PatternProperty) bool { return p.Pattern.Match(key) })
}

// Knows reports whether n makes key known, so that a closed object takes it.
func (n *Node) Knows(key string) bool { return n.Declares(key) || slices.Contains(n.Required, key) }

// DecidesOtherKeys reports whether n itself says what becomes of unknown keys, so that the tool rules do not.
func (n *Node) DecidesOtherKeys() bool {
	return n.AdditionalProperties != nil || n.UnevaluatedProperties != nil
}

// TakesOtherKeys reports whether n explicitly admits some key that is not under properties.
func (n *Node) TakesOtherKeys() bool {
	return slices.ContainsFunc(n.OtherMemberSchemas(), func(rest *Node) bool { return rest.Admitted() != NoType })
}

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

// NamesKeys reports whether n makes a key known, which under the tool rules closes its object.
func (n *Node) NamesKeys() bool {
	return len(n.Properties)+len(n.PatternProperties)+len(n.Required) > 0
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

// Admitted returns a set that holds the type of every value that n admits, and perhaps more.
func (n *Node) Admitted() Types { return n.admitted(map[*Node]Types{}) }

func (n *Node) admitted(known map[*Node]Types) Types {
	if n == nil {
		return AnyType
	}
	if types, ok := known[n]; ok {
		return types
	}
	types := n.Types
	if n.Enum != nil {
		types &= unionOf(n.Enum, TypeOf)
	}
	for _, part := range slices.Concat(n.Refs, n.AllOf) {
		types &= part.admitted(known)
	}
	for _, branches := range [][]*Node{n.AnyOf, n.OneOf} {
		if len(branches) > 0 {
			types &= unionOf(branches, func(b *Node) Types { return b.admitted(known) })
		}
	}
	known[n] = types
	return types
}

func unionOf[T any](items []T, typesOf func(T) Types) Types {
	types := NoType
	for _, item := range items {
		types |= typesOf(item)
	}
	return types
}

// TypeOf returns the one type of v.
func TypeOf(v *jsonval.Value) Types {
	switch {
	case v.Kind != jsonval.Number:
		return TypesOf(v.Kind)
	case v.IsWhole():
		return Integer
	}
	return Fraction
}

// IsTrue reports whether n is as good as the schema true: it asserts nothing, and neither names nor evaluates
// a key or an item. A nil node is.
func (n *Node) IsTrue() bool {
	return !slices.ContainsFunc(Conjuncts(n), (*Node).hasKeywords)
}

// hasKeywords reports whether n does anything besides its Refs and AllOf.
func (n *Node) hasKeywords() bool {
	return n.Types != AnyType || n.Enum != nil ||
		n.Minimum != nil || n.ExclusiveMinimum != nil || n.Maximum != nil || n.ExclusiveMaximum != nil || n.MultipleOf != nil ||
		!n.Length.Open() || n.Pattern != nil || n.Format != "" ||
		!n.ItemCount.Open() || n.UniqueItems ||
		!n.PropertyCount.Open() || len(n.Required) > 0 || len(n.DependentRequired) > 0 ||
		len(n.below()) > 0 || len(n.sameValue()) > len(n.Refs)+len(n.AllOf)
}
