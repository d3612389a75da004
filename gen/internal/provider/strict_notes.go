package provider

import (
	"slices"
	"strings"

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
	var written keywords
	for _, n := range parts {
		written = append(written, annotations(n, b.rules)...)
	}
	if fallback := written.get("default"); b.mode.takesDefault {
		k.add("default", fallback)
	} else if fallback != nil && fallback.Kind != jsonval.Null {
		notes.add("default", fallback)
	}
	if text := withNotes(written.get("description"), notes); text != nil {
		k = slices.Insert(k, 1, jsonval.Member{Key: "description", Value: text})
	}
	return jsonval.NewObject(k...)
}

// withNotes returns a description, which may be nil, followed by keywords that cannot stand in the schema.
func withNotes(description *jsonval.Value, notes keywords) *jsonval.Value {
	if len(notes) == 0 {
		return description
	}
	var texts []string
	for _, m := range notes {
		texts = append(texts, m.Key+": "+m.Value.String())
	}
	text := "(" + strings.Join(texts, ", ") + ")"
	if description != nil && description.Text != "" {
		text = description.Text + " " + text
	}
	return jsonval.NewString(text)
}
