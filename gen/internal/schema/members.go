package schema

import "slices"

// MemberSchemas returns the schemas that n itself applies to the value of key: those of properties and of the
// matching patternProperties, or else additionalProperties.
func (n *Node) MemberSchemas(key string) []*Node {
	var found []*Node
	if property := n.Property(key); property != nil {
		found = append(found, property)
	}
	for _, p := range n.PatternProperties {
		if p.Pattern.Match(key) {
			found = append(found, p.Schema)
		}
	}
	if len(found) == 0 && n.AdditionalProperties != nil {
		return []*Node{n.AdditionalProperties}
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

// DependencyKeys returns the keys whose presence dependentRequired and dependentSchemas test or ask for.
func (n *Node) DependencyKeys() (keys []string) {
	for _, d := range n.DependentRequired {
		keys = append(append(keys, d.Name), d.Required...)
	}
	for _, d := range n.DependentSchemas {
		keys = append(keys, d.Name)
	}
	return keys
}

// DecidesOtherKeys reports whether n itself says what becomes of unknown keys, so that the tool rules do not.
func (n *Node) DecidesOtherKeys() bool {
	return n.AdditionalProperties != nil || n.UnevaluatedProperties != nil
}

// TakesOtherKeys reports whether n explicitly admits some key that is not under properties.
func (n *Node) TakesOtherKeys() bool {
	return slices.ContainsFunc(n.OtherMemberSchemas(), func(rest *Node) bool { return rest.Admitted() != NoType })
}

// ListsKeys reports whether n has a key under properties or required.
func (n *Node) ListsKeys() bool { return len(n.Properties)+len(n.Required) > 0 }

// NamesKeys reports whether n makes a key known, which under the tool rules closes its object.
func (n *Node) NamesKeys() bool { return n.ListsKeys() || len(n.PatternProperties) > 0 }
