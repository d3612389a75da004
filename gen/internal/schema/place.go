package schema

import "slices"

// A Place is a position in a call, such as steps[].retries, given by the schemas that apply there.
//
// Call Expand before Member, OtherMember, Item or AnyItem, and again on what they return.
type Place struct {
	Sure  Set // apply to every value there
	Maybe Set // apply under some condition, there or above
}

// PlaceOf returns the place where nodes surely apply.
func PlaceOf(nodes ...*Node) Place { return Place{Sure: nodes} }

// Expand follows references, unions and conditions. No schema of the result is in both sets.
func (p Place) Expand() Place {
	sure := Conjuncts(p.Sure...)
	return Place{sure, MayApply(slices.Concat(p.Maybe, p.Sure)...).Without(sure)}
}

// Without returns the schemas of s that are not in others.
func (s Set) Without(others Set) Set {
	isOther := make(map[*Node]bool, len(others))
	for _, n := range others {
		isOther[n] = true
	}
	return slices.DeleteFunc(slices.Clone(s), func(n *Node) bool { return isOther[n] })
}

// All returns the sure schemas, and then the others.
func (p Place) All() Set { return slices.Concat(p.Sure, p.Maybe) }

// Member returns the place of the value of key.
func (p Place) Member(key string) Place {
	unevaluated := p.All().Keyword(func(n *Node) *Node {
		if n.UnevaluatedProperties == nil || n.Property(key) != nil {
			return nil
		}
		return n.UnevaluatedProperties
	})
	return Place{p.Sure.Member(key), append(p.Maybe.Member(key), unevaluated...)}
}

// OtherMember returns the place of the value of a key that no schema lists under properties.
func (p Place) OtherMember() Place {
	sure := p.Sure.Keyword(func(n *Node) *Node {
		if len(n.PatternProperties) > 0 {
			return nil
		}
		return n.AdditionalProperties
	})
	return Place{sure, p.All().Collect((*Node).OtherMemberSchemas)}
}

// Item returns the place of the i'th item.
func (p Place) Item(i int) Place {
	others := p.All().Collect(func(n *Node) []*Node {
		if n.ItemSchema(i) != nil {
			return []*Node{n.Contains}
		}
		return []*Node{n.Contains, n.UnevaluatedItems}
	})
	return Place{p.Sure.Item(i), append(p.Maybe.Item(i), others...)}
}

// AnyItem returns the place of an item at an unknown position.
func (p Place) AnyItem() Place {
	sure := p.Sure.Keyword(func(n *Node) *Node {
		if len(n.PrefixItems) > 0 {
			return nil
		}
		return n.Items
	})
	all := p.All().Collect(func(n *Node) []*Node {
		return slices.Concat(n.PrefixItems, []*Node{n.Items, n.Contains, n.UnevaluatedItems})
	})
	return Place{sure, all.Without(sure)}
}
