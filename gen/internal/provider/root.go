package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// arguments returns the ordinary schema of a tool's arguments, with the root that the target asks for.
func (t *Target) arguments(tool *schema.Tool) *jsonval.Value {
	r := newRenderer(tool, tool.Input, true, t.providerRules)
	doc := r.document()
	if slices.ContainsFunc(doc.Members, func(m jsonval.Member) bool { return refusedAtRoot[t.root][m.Key] }) {
		r = newRenderer(tool, tool.Input, true, t.providerRules)
		r.defs = definitions{} // the root is about to change, so no reference may be "#"
		doc = r.defs.addTo(r.flattened(), r.schema)
	}
	if doc.Get("properties") == nil {
		doc = doc.With("properties", jsonval.NewObject())
	}
	return withObjectProperties(doc)
}

// result returns the schema of a tool's result, or nil unless that is an object.
func (t *Target) result(tool *schema.Tool) *jsonval.Value {
	if tool.Output == nil || tool.Output.Admitted() != schema.Object {
		return nil
	}
	rules := t.providerRules
	rules.ordersProperties = false // no model writes a result
	doc := newRenderer(tool, tool.Output, false, rules).document()
	return withObjectProperties(doc.With("type", typeKeyword(schema.Object)))
}

// withObjectProperties respells false among the root's properties, which clients of MCP read as objects.
func withObjectProperties(doc *jsonval.Value) *jsonval.Value {
	properties := doc.Get("properties")
	if properties == nil {
		return doc
	}
	var objects keywords
	for _, m := range properties.Members {
		if m.Value.Kind == jsonval.Bool {
			m.Value = single("not", jsonval.NewObject())
		}
		objects.add(m.Key, m.Value)
	}
	return doc.With("properties", jsonval.NewObject(objects...))
}

// flattened renders the root as one object with every property that may apply, and moves into its description
// the rest that cannot stand there. It admits all that the root does.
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
	r.addOrdering(&k)
	var notes keywords
	for _, n := range always {
		// The keywords of one schema depend on each other, so they stay or go together.
		rest, own := r.beyondProperties(n)
		if r.provider.root == mergedRoot && n.UnevaluatedProperties == nil &&
			!slices.ContainsFunc(rest, func(m jsonval.Member) bool { return k.get(m.Key) != nil }) {
			k = append(k, rest...)
		} else {
			notes = append(notes, rest...)
		}
		notes = append(notes, own...)
	}
	written := annotationsOf(always, r.rules)
	k.add("title", written.get("title"))
	k.add("description", withNotes(written.get("description"), notes))
	return jsonval.NewObject(k...)
}

// beyondProperties returns the keywords of one schema of the root that flattened does not merge, and its notes.
func (r *renderer) beyondProperties(n *schema.Node) (k, notes keywords) {
	rest := *n
	rest.Types, rest.Source, rest.Properties, rest.Required, rest.Refs, rest.AllOf = schema.AnyType, nil, nil, nil, nil, nil
	rest.Pattern, rest.PrefixItems, rest.Items, rest.Contains = nil, nil, nil, nil // they say nothing of an object
	respelled, notes := r.portable(&rest, n)
	k = slices.Concat(r.assertions(respelled), r.applicators(respelled))
	return slices.DeleteFunc(k, func(m jsonval.Member) bool { return m.Key == "additionalProperties" && m.Value.Kind == jsonval.Bool }), notes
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
