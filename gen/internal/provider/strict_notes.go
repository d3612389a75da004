package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// constrainedTypes gives the types of value on which each constraint bears. Those not listed bear on all.
var constrainedTypes = map[string]schema.Types{
	"minimum": schema.Numeric, "exclusiveMinimum": schema.Numeric, "maximum": schema.Numeric,
	"exclusiveMaximum": schema.Numeric, "multipleOf": schema.Numeric,
	"minLength": schema.String, "maxLength": schema.String, "pattern": schema.String, "format": schema.String,
	"minItems": schema.Array, "maxItems": schema.Array, "uniqueItems": schema.Array,
	"contains": schema.Array, "minContains": schema.Array, "maxContains": schema.Array,
	"minProperties": schema.Object, "maxProperties": schema.Object, "propertyNames": schema.Object,
	"dependentRequired": schema.Object, "dependentSchemas": schema.Object,
	"type": schema.NoType, "required": schema.NoType, // a strict form has these in its shape
}

// constraints sorts what parts ask beyond a shape into the keywords that the provider takes, and notes for the rest.
func (b *strictBuilder) constraints(s branchPlace, parts schema.Set, types schema.Types) (kept, notes keywords) {
	for _, m := range b.allConstraints(s, parts) {
		earlier := kept.get(m.Key)
		switch bearsOn, listed := constrainedTypes[m.Key]; {
		case listed && bearsOn&types == 0, earlier != nil && jsonval.Equal(earlier, m.Value):
		case earlier == nil && b.mode.takes(m):
			kept = append(kept, m)
		default:
			notes = append(notes, m)
		}
	}
	return kept, notes
}

func (b *strictBuilder) allConstraints(s branchPlace, parts schema.Set) keywords {
	var all keywords
	r := renderer{rules: b.rules}
	for _, n := range parts {
		all = slices.Concat(all, r.assertions(n), r.conditions(n))
		all.add("format", annotations(n, b.rules).get("format"))
	}
	for _, u := range parts.Unions(s.settled...) {
		all.add(string(u.Kind), r.list(u.Branches()))
	}
	if len(r.defs.nodes) > 0 {
		b.giveUp(parts[0].Pos, "a condition of this schema holds a reference, which a description cannot")
	}
	return all
}

// described completes a schema with the description and default of parts.
func (b *strictBuilder) described(k keywords, parts schema.Set, notes keywords) *jsonval.Value {
	written := annotationsOf(parts, b.rules)
	if value := written.get("default"); b.mode.takesDefault {
		k.add("default", value)
	} else if value != nil && value.Kind != jsonval.Null {
		notes.add("default", value)
	}
	if description := withNotes(written.get("description"), notes); description != nil {
		k = slices.Insert(k, 1, jsonval.Member{Key: "description", Value: description})
	}
	return jsonval.NewObject(k...)
}
