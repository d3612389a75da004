package schema

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// A Set is schemas that apply to one value, in the order written. Its methods read the schemas' own keywords, so
// expand references first, with Conjuncts or MayApply.
type Set []*Node

// Conjuncts returns the schemas that surely apply where nodes do: they, and all that they reach through $ref and
// allOf. Each comes once, parents first. Nil nodes are left out.
func Conjuncts(nodes ...*Node) Set {
	return slices.Collect(depthFirst(nodes, func(n *Node) []*Node { return slices.Concat(n.Refs, n.AllOf) }))
}

// MayApply returns the schemas that apply, surely or under some condition, where nodes do. Each comes once, nearest
// first. An if counts, since it makes keys known whether or not it matches. A not never does.
func MayApply(nodes ...*Node) Set { return breadthFirst(nodes, (*Node).InPlace) }

// OnSameValue is MayApply with the schemas under not too.
func OnSameValue(nodes ...*Node) Set { return breadthFirst(nodes, (*Node).sameValue) }

// MayDescribe is MayApply without the schemas under if, which test a value rather than describe it.
func MayDescribe(nodes ...*Node) Set {
	return breadthFirst(Conjuncts(nodes...), func(n *Node) []*Node {
		return Conjuncts(slices.Concat(n.AnyOf, n.OneOf, schemasOf(n.DependentSchemas), []*Node{n.Then, n.Else})...)
	})
}

// Settled returns the schemas that surely apply to a value of these types: the Conjuncts of s, with the branch of each
// union that alone admits such a value.
func (s Set) Settled(types Types) Set {
	all := Conjuncts(s...)
	for i := 0; i < len(all); i++ {
		for _, union := range all[i : i+1].Unions() {
			if left := union.BranchesFor(types); len(left) == 1 {
				all = append(all, Conjuncts(left...).Without(all)...)
			}
		}
	}
	return all
}

// Any reports whether test holds for one of the schemas.
func (s Set) Any(test func(*Node) bool) bool { return slices.ContainsFunc(s, test) }

// IsDeprecated reports whether one of the schemas has "deprecated": true.
func (s Set) IsDeprecated() bool {
	return s.Any(func(n *Node) bool { return isSet(n.Source.Get("deprecated")) })
}

// Collect returns the subschemas that pick finds in each schema, once each and without nil.
func (s Set) Collect(pick func(*Node) []*Node) Set {
	var found Set
	for _, n := range s {
		found = append(found, Present(slices.Clone(pick(n))...)...)
	}
	return distinct(found)
}

// Keyword is Collect for a keyword that holds one schema.
func (s Set) Keyword(pick func(*Node) *Node) Set {
	return s.Collect(func(n *Node) []*Node { return []*Node{pick(n)} })
}

// Keys returns the keys that the schemas name: those under properties, and then those that only required lists.
func (s Set) Keys() []string {
	var keys []string
	for _, n := range s {
		for _, p := range n.Properties {
			keys = append(keys, p.Name)
		}
	}
	return distinct(append(keys, s.Required()...))
}

// MentionedKeys returns Keys, and then the DependencyKeys.
func (s Set) MentionedKeys() []string {
	keys := s.Keys()
	for _, n := range s {
		keys = append(keys, n.DependencyKeys()...)
	}
	return distinct(keys)
}

// Required returns the keys that one of the schemas requires.
func (s Set) Required() []string {
	var keys []string
	for _, n := range s {
		keys = append(keys, n.Required...)
	}
	return distinct(keys)
}

// Requires reports whether one of the schemas requires key.
func (s Set) Requires(key string) bool {
	return s.Any(func(n *Node) bool { return slices.Contains(n.Required, key) })
}

// PatternProperties returns those of all the schemas.
func (s Set) PatternProperties() []PatternProperty {
	var all []PatternProperty
	for _, n := range s {
		all = append(all, n.PatternProperties...)
	}
	return all
}

// PropertyNames returns the schemas that each key must meet.
func (s Set) PropertyNames() Set {
	return s.Keyword(func(n *Node) *Node { return n.PropertyNames })
}

// Member returns the schemas that properties, patternProperties and additionalProperties give the value of key.
func (s Set) Member(key string) Set {
	return s.Collect(func(n *Node) []*Node { return n.MemberSchemas(key) })
}

// MemberOrUnevaluated is Member or, when that finds none, the schemas under unevaluatedProperties.
func (s Set) MemberOrUnevaluated(key string) Set {
	if declared := s.Member(key); len(declared) > 0 {
		return declared
	}
	return s.Keyword(func(n *Node) *Node { return n.UnevaluatedProperties })
}

// Item returns the schemas that prefixItems and items give the i'th item.
func (s Set) Item(i int) Set {
	return s.Keyword(func(n *Node) *Node { return n.ItemSchema(i) })
}

// ItemOrUnevaluated is Item or, when that finds none, the schemas under unevaluatedItems.
func (s Set) ItemOrUnevaluated(i int) Set {
	if declared := s.Item(i); len(declared) > 0 {
		return declared
	}
	return s.Keyword(func(n *Node) *Node { return n.UnevaluatedItems })
}

// TupleLength returns the length of the longest prefixItems. All later items have the same schemas.
func (s Set) TupleLength() int {
	length := 0
	for _, n := range s {
		length = max(length, len(n.PrefixItems))
	}
	return length
}

// Types returns the types that every type keyword admits.
func (s Set) Types() Types {
	types := AnyType
	for _, n := range s {
		types &= n.Types
	}
	return types
}

// Admitted returns the type of every value that all the schemas admit, and perhaps more. It follows references and
// unions by itself.
func (s Set) Admitted() Types {
	types, known := AnyType, map[*Node]Types{}
	for _, n := range s {
		types &= n.admitted(known)
	}
	return types
}

// Enum returns the values that every enum and const lists, in the order of the first, or false when there is none.
func (s Set) Enum() (values []*jsonval.Value, listed bool) {
	listing := slices.DeleteFunc(slices.Clone(s), func(n *Node) bool { return n.Enum == nil })
	if len(listing) == 0 {
		return nil, false
	}
	first, shortest := listing[0], slices.MinFunc(listing, func(a, b *Node) int { return len(a.Enum) - len(b.Enum) })
	if len(listing) == 1 {
		return slices.Clone(first.Enum), true
	}
	var positions []int
	for _, v := range shortest.Enum {
		if !listing.Any(func(n *Node) bool { return !n.Lists(v) }) {
			positions = append(positions, first.enumPosition(v))
		}
	}
	slices.Sort(positions)
	values = make([]*jsonval.Value, len(positions))
	for i, position := range positions {
		values[i] = first.Enum[position]
	}
	return values, true
}

// distinct removes the repeats from list, in place.
func distinct[L ~[]T, T comparable](list L) L {
	if len(list) < 2 {
		return list
	}
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
