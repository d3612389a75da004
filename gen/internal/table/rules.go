package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

func (t *Table) rules(check *shape.Check) *jsonval.Value {
	t.HasRules = true
	if len(check.Nodes) == 1 && !check.Root {
		return t.subschema(check.Nodes[0])
	}
	var o object
	o.list("allOf", lists.Map(check.Nodes, t.subschema)...)
	o.flag("closed", check.Root)
	return o.value()
}

// subschema returns n or its name, and nil for nil. The interpreter applies a schema that has a name only once to each
// value, which keeps nested unions from taking exponential time.
func (t *Table) subschema(n *schema.Node) *jsonval.Value {
	switch {
	case n == nil:
		return nil
	case n.Types == schema.NoType:
		return jsonval.NewBool(false)
	case t.uses[n] <= 1 || n.DefName == "" && len(slices.Collect(n.Children())) == 0 && len(n.Enum) <= maxInlineValues:
		return t.keywords(n).subschema()
	}
	if t.nodeNames[n] == "" {
		name := t.newName("#" + cmp.Or(n.DefName, strings.ReplaceAll(n.Pointer, "/properties/", "/")))
		t.nodeNames[n] = name
		t.pending = append(t.pending, func() jsonval.Member { return jsonval.Member{Key: name, Value: t.keywords(n).value()} })
	}
	return jsonval.NewString(t.nodeNames[n])
}

func (t *Table) keywords(n *schema.Node) (o object) {
	t.scalarKeywords(&o, n)
	o.span("itemCount", n.ItemCount)
	o.flag("uniqueItems", n.UniqueItems)
	o.list("prefixItems", lists.Map(n.PrefixItems, t.subschema)...)
	o.add("items", t.subschema(n.Items))
	if n.Contains != nil {
		o.add("contains", t.subschema(n.Contains))
		o.span("containsCount", n.ContainsCount)
		o.flag("silent", n.ContainsIsSilent)
	}
	o.add("unevaluatedItems", t.subschema(n.UnevaluatedItems))
	t.objectKeywords(&o, n)
	o.list("allOf", lists.Map(slices.Concat(n.Refs, n.AllOf), t.subschema)...)
	o.list("anyOf", lists.Map(n.AnyOf, t.subschema)...)
	o.list("oneOf", lists.Map(n.OneOf, t.subschema)...)
	if n.Not != nil {
		o.add("not", t.subschema(n.Not))
		o.add("notText", provider.Subschema(t.tool.Def, n.Not))
	}
	o.add("if", t.subschema(n.If))
	o.add("then", t.subschema(n.Then))
	o.add("else", t.subschema(n.Else))
	o.flag("writeOnly", n.Secret)
	return o
}

func (t *Table) scalarKeywords(o *object, n *schema.Node) {
	o.types(n.Types)
	if n.Enum != nil {
		o.listed(n.IsConst, n.Enum)
	}
	bound := func(keyword string, number *schema.Number) {
		if number != nil {
			o.numbers(keyword, number.Text)
		}
	}
	bound("minimum", n.Minimum)
	bound("exclusiveMinimum", n.ExclusiveMinimum)
	bound("maximum", n.Maximum)
	bound("exclusiveMaximum", n.ExclusiveMaximum)
	bound("multipleOf", n.MultipleOf)
	t.HasMultiples = t.HasMultiples || n.MultipleOf != nil
	rules := shape.Rules{Count: n.Length}
	if n.Format != "" {
		rules.Formats = []string{n.Format}
	}
	if n.Pattern != nil {
		rules.Patterns = []*schema.Node{n}
	}
	t.stringRules(o, rules)
}

func (t *Table) objectKeywords(o *object, n *schema.Node) {
	var properties, patterns, dependentRequired, dependentSchemas object
	for _, p := range n.Properties {
		properties.add(p.Name, t.subschema(p.Schema))
	}
	for _, p := range n.PatternProperties {
		patterns.add(t.pattern(&schema.Node{Pattern: p.Pattern, Pointer: n.Pointer, DefName: n.DefName}), t.subschema(p.Schema))
	}
	for _, d := range n.DependentRequired {
		dependentRequired.texts(d.Name, d.Required...)
	}
	for _, d := range n.DependentSchemas {
		dependentSchemas.add(d.Name, t.subschema(d.Schema))
	}
	o.span("propertyCount", n.PropertyCount)
	if !n.PropertyNames.IsTrue() {
		o.add("propertyNames", t.subschema(n.PropertyNames))
	}
	o.object("properties", properties)
	o.object("patternProperties", patterns)
	o.add("additionalProperties", t.subschema(n.AdditionalProperties))
	o.texts("required", n.Required...)
	o.object("dependentRequired", dependentRequired)
	o.object("dependentSchemas", dependentSchemas)
	o.add("unevaluatedProperties", t.subschema(n.UnevaluatedProperties))
}
