package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// arguments returns the ordinary schema of a tool's arguments, with the root that the target asks for.
func (t *Target) arguments(tool *schema.Tool) *jsonval.Value {
	r := newRenderer(tool, tool.Input, true)
	r.ordersProperties = t.ordersProperties
	doc := r.document()
	if t.plainRoot && slices.ContainsFunc(doc.Members, isRefusedAtRoot) {
		r = newRenderer(tool, tool.Input, true)
		r.defs.root = nil // the root is about to change
		doc = r.defs.addTo(r.flattened(), r.schema)
	}
	properties := doc.Get("properties")
	if properties == nil {
		properties = jsonval.NewObject()
	}
	// Clients of MCP read these as objects.
	var objects keywords
	for _, m := range properties.Members {
		objects.add(m.Key, asObject(m.Value))
	}
	return doc.With("properties", jsonval.NewObject(objects...))
}

var refusedAtRoot = setOf("$ref allOf anyOf oneOf not enum const if then else")

func isRefusedAtRoot(m jsonval.Member) bool { return refusedAtRoot[m.Key] }

func asObject(v *jsonval.Value) *jsonval.Value {
	switch {
	case v.Kind != jsonval.Bool:
		return v
	case v.Bool:
		return jsonval.NewObject()
	}
	return single("not", jsonval.NewObject())
}

// flattened renders the root as one object with every property that may apply, and moves the rest into its
// description. It admits all that the root does.
func (r *renderer) flattened() *jsonval.Value {
	always := schema.Conjuncts(r.root)
	possible := schema.MayApply(r.root)
	var properties keywords
	var required []string
	for _, key := range possible.Keys() {
		properties.add(key, r.flatMember(key, always, possible))
		if always.Requires(key) {
			required = append(required, key)
		}
	}
	k := keywords{{Key: "type", Value: typeKeyword(schema.Object)}, {Key: "properties", Value: jsonval.NewObject(properties...)}}
	if required != nil {
		k.add("required", stringArray(required))
	}
	if r.rules == oracle.ToolRules && !possible.Any((*schema.Node).TakesOtherKeys) {
		k.add("additionalProperties", jsonval.NewBool(false))
	}
	var written, notes keywords
	for _, n := range always {
		written = append(written, annotations(n, r.rules)...)
		rest := *n
		rest.Types, rest.Source, rest.Properties, rest.Required, rest.Refs, rest.AllOf = schema.AnyType, nil, nil, nil, nil, nil
		notes = slices.Concat(notes, assertions(&rest), r.applicators(&rest))
	}
	isShape := func(m jsonval.Member) bool { return m.Key == "additionalProperties" && m.Value.Kind == jsonval.Bool }
	k.add("description", withNotes(written.get("description"), slices.DeleteFunc(notes, isShape)))
	return jsonval.NewObject(k...)
}

// flatMember renders the schemas that always apply to key or, when there are none, a choice of those that may.
func (r *renderer) flatMember(key string, always, possible schema.Set) *jsonval.Value {
	keyword, nodes := "allOf", always.Member(key)
	if len(nodes) == 0 {
		keyword, nodes = "anyOf", declarations(key, possible)
	}
	var distinct []*jsonval.Value
	seen := map[string]bool{}
	for _, n := range nodes {
		v := r.schema(n)
		if text := v.Canonical(); !seen[text] {
			seen[text] = true
			distinct = append(distinct, v)
		}
	}
	switch len(distinct) {
	case 0:
		return jsonval.NewObject()
	case 1:
		return distinct[0]
	}
	return single(keyword, jsonval.NewArray(distinct...))
}

// declarations returns schemas of which any accepted value of key meets one, or none when that is not sure.
func declarations(key string, possible []*schema.Node) []*schema.Node {
	var nodes []*schema.Node
	for _, n := range possible {
		declared := n.MemberSchemas(key)
		onlyTests := n.If != nil && slices.Contains(schema.MayApply(n.If).Keys(), key)
		if onlyTests || n.TakesOtherKeys() && n.Property(key) == nil || len(declared) == 0 && slices.Contains(n.Required, key) {
			return nil
		}
		nodes = append(nodes, declared...)
	}
	return slices.DeleteFunc(nodes, func(n *schema.Node) bool { return n.Types == schema.NoType })
}
