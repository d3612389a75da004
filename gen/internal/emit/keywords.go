package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// onValue calls a method of the value v.
func onValue(method string, args ...jen.Code) *jen.Statement {
	return jen.Id("v").Dot(method).Call(args...)
}

// statements is the body of a check.
type statements []jen.Code

func (s *statements) add(method string, args ...jen.Code) { *s = append(*s, onValue(method, args...)) }

// addEach is add for a list of subschemas, which get a line each.
func (s *statements) addEach(method string, checks []jen.Code) {
	if len(checks) > 0 {
		*s = append(*s, jen.Id("v").Dot(method).Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: true}, checks...))
	}
}

// keywords returns one statement for each keyword of n.
func (c *checks) keywords(n *schema.Node) []jen.Code {
	var s statements
	if n.UnevaluatedItems != nil {
		s = append(s, jen.Id("v").Op("=").Add(onValue("Track", c.rt("Array"))))
	}
	if n.UnevaluatedProperties != nil {
		s = append(s, jen.Id("v").Op("=").Add(onValue("Track", c.rt("Object"))))
	}
	c.scalarKeywords(n, &s)
	c.arrayKeywords(n, &s)
	c.objectKeywords(n, &s)
	c.branchKeywords(n, &s)
	if n.UnevaluatedItems != nil {
		s.add("UnevaluatedItems", c.of(n.UnevaluatedItems))
	}
	if n.UnevaluatedProperties != nil {
		s.add("UnevaluatedProperties", c.of(n.UnevaluatedProperties))
	}
	return s
}

func (c *checks) all(nodes []*schema.Node) []jen.Code { return mapped(nodes, c.of) }

func (c *checks) scalarKeywords(n *schema.Node, s *statements) {
	if n.Types != schema.AnyType {
		s.add("Type", c.jsonTypes(n.Types))
	}
	if n.Enum != nil {
		c.enumKeyword(n, s)
	}
	for _, bound := range []struct {
		method string
		number *schema.Number
	}{
		{"Minimum", n.Minimum}, {"ExclusiveMinimum", n.ExclusiveMinimum},
		{"Maximum", n.Maximum}, {"ExclusiveMaximum", n.ExclusiveMaximum}, {"MultipleOf", n.MultipleOf},
	} {
		if bound.number != nil {
			s.add(bound.method, jen.Lit(bound.number.Text))
		}
	}
	if !n.Length.Open() {
		s.add("Length", c.span(n.Length)...)
	}
	if n.Format != "" {
		s.add("Format", c.rt(formatNames[n.Format]))
	}
	if n.Pattern != nil {
		s.add("Pattern", c.pattern(n.Pattern, n))
	}
}

// maxInlineValues is how many scalars are compared one by one before a table pays.
const maxInlineValues = 8

func (c *checks) enumKeyword(n *schema.Node, s *statements) {
	method, values := "Enum", mapped(n.Enum, func(v *jsonval.Value) jen.Code { return text(v.String()) })
	if n.IsConst && len(values) == 1 {
		method = "Const"
	}
	if len(values) <= maxInlineValues && !slices.ContainsFunc(n.Enum, func(v *jsonval.Value) bool { return v.Kind >= jsonval.Array }) {
		s.add(method, values...)
		return
	}
	name := c.newName("values", n)
	c.tables = append(c.tables, jen.Var().Id(name).Op("=").Add(c.rt("NewValues")).Call(slices.Insert(values, 0, jen.Code(jen.Lit(strings.ToLower(method))))...))
	s.add("In", jen.Id(name))
}

func (c *checks) arrayKeywords(n *schema.Node, s *statements) {
	if !n.ItemCount.Open() {
		s.add("ItemCount", c.span(n.ItemCount)...)
	}
	if n.UniqueItems {
		s.add("UniqueItems")
	}
	s.addEach("PrefixItems", c.all(n.PrefixItems))
	if n.Items != nil {
		s.add("Items", jen.Lit(len(n.PrefixItems)), c.of(n.Items))
	}
	if n.Contains != nil {
		v := jen.Id("v")
		if n.ContainsIsSilent {
			v = onValue("Unevaluating")
		}
		*s = append(*s, v.Dot("Contains").Call(append(c.span(n.ContainsCount), c.of(n.Contains))...))
	}
}

func (c *checks) objectKeywords(n *schema.Node, s *statements) {
	if !n.PropertyCount.Open() {
		s.add("PropertyCount", c.span(n.PropertyCount)...)
	}
	if !n.PropertyNames.IsTrue() {
		s.add("PropertyNames", c.of(n.PropertyNames))
	}
	var names, patterns []jen.Code
	for _, p := range n.Properties {
		names = append(names, text(p.Name))
		s.add("Property", text(p.Name), c.of(p.Schema))
	}
	for _, p := range n.PatternProperties {
		patterns = append(patterns, c.pattern(p.Pattern, n))
		s.add("PatternProperty", c.pattern(p.Pattern, n), c.of(p.Schema))
	}
	if n.AdditionalProperties != nil {
		s.add("AdditionalProperties", sliceOrNil(jen.String(), names), sliceOrNil(jen.Op("*").Add(c.rt("Pattern")), patterns),
			c.of(n.AdditionalProperties))
	}
	if len(n.Required) > 0 {
		s.add("Required", texts(n.Required)...)
	}
	for _, d := range n.DependentRequired {
		s.add("DependentRequired", texts(slices.Concat([]string{d.Name}, d.Required))...)
	}
	for _, d := range n.DependentSchemas {
		s.add("DependentSchema", text(d.Name), c.of(d.Schema))
	}
}

func sliceOrNil(elem jen.Code, items []jen.Code) jen.Code {
	if items == nil {
		return jen.Nil()
	}
	return jen.Index().Add(elem).Values(items...)
}

func (c *checks) branchKeywords(n *schema.Node, s *statements) {
	*s = append(*s, mapped(n.Refs, c.ref)...)
	s.addEach("AllOf", c.all(n.AllOf))
	s.addEach("AnyOf", c.all(n.AnyOf))
	s.addEach("OneOf", c.all(n.OneOf))
	if n.Not != nil {
		s.add("Not", c.of(n.Not))
	}
	if n.If != nil {
		s.addEach("If", c.all([]*schema.Node{n.If, n.Then, n.Else}))
	}
}
