package provider

import (
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// assertions returns the keywords of n that hold no subschema.
func (r *renderer) assertions(n *schema.Node) keywords {
	var k keywords
	if n.Types != schema.AnyType {
		k.add("type", typeKeyword(n.Types))
	}
	switch {
	case n.IsConst && len(n.Enum) == 1:
		k.add("const", n.Enum[0])
	case n.Enum != nil:
		k.add("enum", jsonval.NewArray(n.Enum...))
	}
	k.add("minimum", number(n.Minimum))
	k.add("exclusiveMinimum", number(n.ExclusiveMinimum))
	k.add("maximum", number(n.Maximum))
	k.add("exclusiveMaximum", number(n.ExclusiveMaximum))
	k.add("multipleOf", number(n.MultipleOf))
	k.addRange("Length", n.Length, 0)
	if n.Pattern != nil {
		k.add("pattern", jsonval.NewString(r.spell(n.Pattern)))
	}
	k.addRange("Items", n.ItemCount, 0)
	if n.UniqueItems {
		k.add("uniqueItems", jsonval.NewBool(true))
	}
	if n.Contains != nil {
		k.addRange("Contains", n.ContainsCount, 1)
	}
	k.addRange("Properties", n.PropertyCount, 0)
	if len(n.Required) > 0 {
		k.add("required", stringArray(n.Required))
	}
	var dependent keywords
	for _, d := range n.DependentRequired {
		dependent.add(d.Name, stringArray(d.Required))
	}
	k.add("dependentRequired", dependent.object())
	return k
}

func (k *keywords) addRange(noun string, r schema.Range, impliedMin int) {
	if r.Min != impliedMin {
		k.add("min"+noun, jsonval.NewInt(int64(r.Min)))
	}
	if r.Max != schema.Unbounded {
		k.add("max"+noun, jsonval.NewInt(int64(r.Max)))
	}
}

func typeKeyword(types schema.Types) *jsonval.Value {
	names := stringArray(types.Names())
	if len(names.Items) == 1 {
		return names.Items[0]
	}
	return names
}

func number(n *schema.Number) *jsonval.Value {
	if n == nil || n.FromFormat { // the format is shown, and says it in fewer tokens
		return nil
	}
	return jsonval.NewNumber(n.Text)
}

// applicators returns the keywords of n that hold subschemas or refer to them.
func (r *renderer) applicators(n *schema.Node) keywords {
	var k keywords
	k.add("properties", r.named(n.Properties))
	if written := n.Source.Get("properties"); written != nil && k == nil {
		k.add("properties", jsonval.NewObject())
	}
	var patterns keywords
	for _, p := range n.PatternProperties {
		key := r.spell(p.Pattern)
		for patterns.get(key) != nil { // two spellings of one pattern
			key += "(?:)"
		}
		patterns.add(key, r.schema(p.Schema))
	}
	k.add("patternProperties", patterns.object())
	k.add("additionalProperties", r.rest(n.AdditionalProperties))
	k.add("unevaluatedProperties", r.rest(n.UnevaluatedProperties))
	k.add("prefixItems", r.list(n.PrefixItems))
	k.add("items", r.optional(n.Items))
	k.add("unevaluatedItems", r.optional(n.UnevaluatedItems))
	k.add("anyOf", r.list(n.AnyOf))
	k.add("oneOf", r.list(n.OneOf))
	return r.withConjuncts(append(k, r.conditions(n)...), n)
}

// conditions returns the applicators of n that test a value without giving it a shape.
func (r *renderer) conditions(n *schema.Node) keywords {
	var k keywords
	k.add("propertyNames", r.optional(n.PropertyNames))
	k.add("contains", r.optional(n.Contains))
	k.add("dependentSchemas", r.named(n.DependentSchemas))
	k.add("not", r.optional(n.Not))
	k.add("if", r.optional(n.If))
	k.add("then", r.optional(n.Then))
	k.add("else", r.optional(n.Else))
	return k
}

// withConjuncts adds $ref and allOf, which also takes the references after the first.
func (r *renderer) withConjuncts(k keywords, n *schema.Node) keywords {
	var all []*jsonval.Value
	for _, part := range n.AllOf {
		all = append(all, r.schema(part))
	}
	for i, target := range n.Refs {
		switch {
		case r.inlining != nil:
			all = append(all, r.inlined(target))
		case i == 0:
			k.add("$ref", r.defs.reference(target))
		default:
			all = append(all, single("$ref", r.defs.reference(target)))
		}
	}
	if all != nil {
		k.add("allOf", jsonval.NewArray(all...))
	}
	return k
}

func (r *renderer) optional(n *schema.Node) *jsonval.Value {
	if n == nil {
		return nil
	}
	return r.schema(n)
}

// rest renders the schema of an object's other keys, where true is usual and every provider takes it.
func (r *renderer) rest(n *schema.Node) *jsonval.Value {
	if n != nil && n.Source != nil && n.Source.Kind == jsonval.Bool {
		return n.Source
	}
	return r.optional(n)
}

func (r *renderer) list(nodes []*schema.Node) *jsonval.Value {
	if len(nodes) == 0 {
		return nil
	}
	array := jsonval.NewArray()
	for _, n := range nodes {
		array.Items = append(array.Items, r.schema(n))
	}
	return array
}

func (r *renderer) named(properties []schema.Property) *jsonval.Value {
	var k keywords
	for _, p := range properties {
		k.add(p.Name, r.schema(p.Schema))
	}
	return k.object()
}
