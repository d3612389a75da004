package schema

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
)

// Digest identifies what decides the effect of a call to tool: its input schema, defaults and targets, and whether
// the tool rules apply. Stored tickets carry it, so it must never change for a definition that means the same.
//
// It is the first 16 bytes of the SHA-256 of this JSON, in [jsonval.Value.Canonical] form:
//
//	{"rules": "tool" or "spec", "schemas": [the input schema, and then each that it leads to]}
//
// Schemas are numbered breadth first, by keyword in the order of canonicalSchema and then by key, and a subschema is
// written as its number. One that is only a reference stands for its target. A schema has the keywords of draft
// 2020-12, less those that ask nothing, so a keyword that airgen learns later changes no other digest. Lists whose
// order means nothing are sorted.
func Digest(tool *Tool) string {
	return shortHash(canonicalTool(tool.AsWritten()))
}

// DigestOf is like Digest for schemas that apply together. It is stored nowhere.
func DigestOf(nodes ...*Node) string { return shortHash(canonicalSchemas(false, nodes...).Canonical()) }

// GoDigest is like DigestOf, and also covers all that decides the Go code of n: names, types and secrets.
func GoDigest(n *Node) string { return shortHash(canonicalSchemas(true, n).Canonical()) }

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func canonicalSchemas(withGo bool, roots ...*Node) *jsonval.Value {
	c := canonicalizer{withGo: withGo, numbers: map[*Node]int{}}
	c.list(roots)
	var schemas []*jsonval.Value
	for len(schemas) < len(c.queue) {
		schemas = append(schemas, c.canonicalSchema(c.queue[len(schemas)]))
	}
	return jsonval.NewArray(schemas...)
}

func canonicalTool(tool *Tool) string {
	rules := "tool"
	if tool.Spec {
		rules = "spec"
	}
	return objectOf(map[string]*jsonval.Value{"rules": jsonval.NewString(rules), "schemas": canonicalSchemas(false, tool.Input)}).Canonical()
}

type canonicalizer struct {
	withGo  bool
	numbers map[*Node]int
	queue   []*Node
}

// number returns nil for a nil schema.
func (c *canonicalizer) number(n *Node) *jsonval.Value {
	if n == nil {
		return nil
	}
	for n.isOnlyRef() && n.Default == nil && n.Targets == nil && c.goNotes(n) == nil {
		n = n.Refs[0]
	}
	if _, ok := c.numbers[n]; !ok {
		c.numbers[n], c.queue = len(c.queue), append(c.queue, n)
	}
	return jsonval.NewInt(int64(c.numbers[n]))
}

// goNotes returns what n says of its Go code, or nil.
func (c *canonicalizer) goNotes(n *Node) *jsonval.Value {
	name := cmp.Or(n.Shared, n.DefName)
	if !c.withGo || name+n.GoName+n.GoType == "" && !n.Secret {
		return nil
	}
	return jsonval.NewArray(jsonval.NewString(name), jsonval.NewString(n.GoName), jsonval.NewString(n.GoType), jsonval.NewBool(n.Secret))
}

func (c *canonicalizer) list(nodes []*Node) *jsonval.Value {
	if len(nodes) == 0 {
		return nil
	}
	return jsonval.NewArray(lists.Map(nodes, c.number)...)
}

func (c *canonicalizer) byKey(properties []Property) *jsonval.Value {
	numbers := map[string]*jsonval.Value{}
	for _, p := range slices.SortedFunc(slices.Values(properties), func(a, b Property) int { return strings.Compare(a.Name, b.Name) }) {
		numbers[p.Name] = c.number(p.Schema)
	}
	return objectOrNil(numbers)
}

func (c *canonicalizer) canonicalSchema(n *Node) *jsonval.Value {
	k := canonicalAssertions(n)
	k["go"] = c.goNotes(n)
	k["properties"] = c.byKey(n.Properties)
	k["patternProperties"] = c.byKey(lists.Map(n.PatternProperties, func(p PatternProperty) Property {
		return Property{Name: p.Pattern.Source, Schema: p.Schema}
	}))
	k["additionalProperties"] = c.number(n.AdditionalProperties)
	k["unevaluatedProperties"] = c.number(n.UnevaluatedProperties)
	k["propertyNames"] = c.number(n.PropertyNames)
	k["dependentSchemas"] = c.byKey(n.DependentSchemas)
	k["prefixItems"] = c.list(n.PrefixItems)
	k["items"] = c.number(n.Items)
	k["contains"] = c.number(n.Contains)
	k["unevaluatedItems"] = c.number(n.UnevaluatedItems)
	k["allOf"] = c.list(slices.Concat(n.Refs, n.AllOf)) // in order, which decides among defaults
	k["anyOf"] = c.list(n.AnyOf)
	k["oneOf"] = c.list(n.OneOf)
	k["not"] = c.number(n.Not)
	k["if"] = c.number(n.If)
	k["then"] = c.number(n.Then)
	k["else"] = c.number(n.Else)
	return objectOf(k)
}

// canonicalAssertions returns the keywords of n that hold no schema. A nil value stands for one that is absent.
func canonicalAssertions(n *Node) map[string]*jsonval.Value {
	k := map[string]*jsonval.Value{"default": n.Default}
	number := func(key string, x *Number) {
		if x != nil {
			k[key] = jsonval.NewNumber(x.Text)
		}
	}
	counts := func(noun string, r Range, usualMin int) {
		if r.Min != usualMin {
			k["min"+noun] = jsonval.NewInt(int64(r.Min))
		}
		if r.Max != Unbounded {
			k["max"+noun] = jsonval.NewInt(int64(r.Max))
		}
	}
	if n.Types != AnyType {
		k["type"] = sortedStrings(n.Types.Names())
	}
	if n.Enum != nil {
		k["enum"] = sortedStrings(lists.Map(n.Enum, (*jsonval.Value).Canonical))
	}
	number("minimum", n.Minimum)
	number("exclusiveMinimum", n.ExclusiveMinimum)
	number("maximum", n.Maximum)
	number("exclusiveMaximum", n.ExclusiveMaximum)
	number("multipleOf", n.MultipleOf)
	counts("Length", n.Length, 0)
	counts("Items", n.ItemCount, 0)
	counts("Contains", n.ContainsCount, 1)
	counts("Properties", n.PropertyCount, 0)
	if n.Pattern != nil {
		k["pattern"] = jsonval.NewString(n.Pattern.Source)
	}
	if n.Format != "" {
		k["format"] = jsonval.NewString(n.Format)
	}
	if n.UniqueItems {
		k["uniqueItems"] = jsonval.NewBool(true)
	}
	if n.Contains != nil && n.ContainsIsSilent {
		k["containsEvaluates"] = jsonval.NewBool(false)
	}
	if len(n.Required) > 0 {
		k["required"] = sortedStrings(n.Required)
	}
	dependent, targets := map[string]*jsonval.Value{}, map[string]*jsonval.Value{}
	for _, d := range n.DependentRequired {
		dependent[d.Name] = sortedStrings(d.Required)
	}
	for value, target := range n.Targets {
		targets[value] = jsonval.NewString(target)
	}
	k["dependentRequired"], k["targets"] = objectOrNil(dependent), objectOrNil(targets)
	return k
}

func sortedStrings(texts []string) *jsonval.Value {
	return jsonval.NewArray(lists.Map(slices.Compact(slices.Sorted(slices.Values(texts))), jsonval.NewString)...)
}

// objectOf leaves out the nil values.
func objectOf(values map[string]*jsonval.Value) *jsonval.Value {
	object := jsonval.NewObject()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if values[key] != nil {
			object.Members = append(object.Members, jsonval.Member{Key: key, Value: values[key]})
		}
	}
	return object
}

func objectOrNil(values map[string]*jsonval.Value) *jsonval.Value {
	if len(values) == 0 {
		return nil
	}
	return objectOf(values)
}
