package provider

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// members returns the keywords of a closed object.
func (b *strictBuilder) members(s branchPlace, parts schema.Set) keywords {
	keys := parts.Keys()
	b.checkClosed(s, parts, keys)
	var properties keywords
	var required []string
	for _, key := range keys {
		nodes := parts.Member(key)
		isRequired := parts.Requires(key)
		switch {
		case len(nodes) == 0, isRequired && admitNothing(nodes):
			b.giveUp(parts[0].Pos, "the required property %q has no schema that a value can meet", key)
			continue
		case admitNothing(nodes):
			continue
		case strings.ContainsAny(key, b.mode.refusedInText):
			b.giveUp(nodes[0].Pos, "the key %q holds a quote or a line break", key)
		}
		value := b.value(nodes)
		b.size.addProperty(key, isRequired)
		if !isRequired && b.mode.requiresAll {
			value = b.orNull(value, nodes, countsKeys(parts, s.settled))
		}
		properties.add(key, value)
		if isRequired || b.mode.requiresAll {
			required = append(required, key)
		}
	}
	return keywords{
		{Key: "properties", Value: jsonval.NewObject(properties...)},
		{Key: "required", Value: stringArray(required)},
		{Key: "additionalProperties", Value: jsonval.NewBool(false)},
	}
}

// checkClosed gives up on an object that takes more than keys, since the model could no longer send the rest.
func (b *strictBuilder) checkClosed(s branchPlace, parts schema.Set, keys []string) {
	var conditional []*schema.Node
	isClosed := s.isRoot || len(keys) > 0
	for _, n := range parts {
		if n.TakesOtherKeys() {
			b.giveUp(n.Pos, "this object takes keys that it does not name")
		}
		isClosed = isClosed || n.DecidesOtherKeys()
		conditional = append(conditional, besideUnions(n)...)
	}
	for _, u := range parts.Unions(s.settled...) {
		conditional = append(conditional, u.Branches()...)
	}
	conditional = slices.DeleteFunc(conditional, func(n *schema.Node) bool { return slices.Contains(parts, n) })
	if n := addsKeys(conditional, keys); n != nil {
		b.giveUp(n.Pos, "this branch adds properties to its object")
	}
	if !isClosed {
		b.giveUp(parts[0].Pos, "this object is free-form")
	}
}

// addsKeys returns the first schema at or under branches that names a key beyond keys, or any key of a nested object.
func addsKeys(branches []*schema.Node, keys []string) *schema.Node {
	isNew := func(key string) bool { return !slices.Contains(keys, key) }
	for _, n := range branches {
		if n.TakesOtherKeys() || slices.ContainsFunc((schema.Set{n}).Keys(), isNew) {
			return n
		}
		for _, p := range n.Properties {
			for below := range schema.Walk(p.Schema) {
				if len(below.Properties)+len(below.Required) > 0 {
					return below
				}
			}
		}
		if found := addsKeys(n.InPlace(), keys); found != nil {
			return found
		}
	}
	return nil
}

// countsKeys reports whether a verdict can turn on which optional keys an object has.
func countsKeys(parts schema.Set, settled []schema.Choice) bool {
	return len(parts.Unions(settled...)) > 0 || slices.ContainsFunc(parts, func(n *schema.Node) bool {
		return !n.PropertyCount.Open() || len(n.DependentRequired)+len(n.DependentSchemas) > 0 ||
			len(schema.Present(n.Not, n.If, n.PropertyNames)) > 0
	})
}

// orNull lets null stand for the absence of an optional property.
func (b *strictBuilder) orNull(value *jsonval.Value, nodes []*schema.Node, presenceCounts bool) *jsonval.Value {
	null := jsonval.NewNull()
	if oracle.Admits(nodes, null, oracle.Standard) {
		if presenceCounts {
			b.giveUp(nodes[0].Pos, "this property takes null, so null cannot also leave it out, as its object may ask")
		}
		return value
	}
	b.size.absentNulls++
	if types := value.Get("type"); types != nil {
		if values := value.Get("enum"); values != nil {
			b.size.enumValues++
			value = value.With("enum", including(values, null))
		}
		return value.With("type", including(types, jsonval.NewString("null")))
	}
	if value.Get("anyOf") == nil {
		value = single("anyOf", jsonval.NewArray(value))
	}
	return value.With("anyOf", including(value.Get("anyOf"), single("type", jsonval.NewString("null"))))
}

// including returns list, an array or one value, as an array that holds item.
func including(list, item *jsonval.Value) *jsonval.Value {
	if list.Kind != jsonval.Array {
		list = jsonval.NewArray(list)
	}
	if slices.ContainsFunc(list.Items, func(v *jsonval.Value) bool { return jsonval.Equal(v, item) }) {
		return list
	}
	return jsonval.NewArray(append(slices.Clip(list.Items), item)...)
}
