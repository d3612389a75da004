package provider

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// modelled holds the keywords whose meaning is in the model, and which are never copied from the source.
var modelled = setOf(`type nullable enum const minimum exclusiveMinimum maximum exclusiveMaximum multipleOf
	minLength maxLength pattern prefixItems items additionalItems unevaluatedItems minItems maxItems uniqueItems
	contains minContains maxContains properties patternProperties additionalProperties unevaluatedProperties
	propertyNames minProperties maxProperties required dependencies dependentRequired dependentSchemas
	allOf anyOf oneOf not if then else $ref $dynamicRef $recursiveRef`)

// addressing holds the keywords that say where schemas are, which a rendered schema says anew.
var addressing = setOf(`$schema $vocabulary $id id $anchor $dynamicAnchor $recursiveAnchor $defs definitions`)

// annotationKinds gives the type that the metaschema asks of each annotation.
var annotationKinds = map[string]jsonval.Kind{
	"title": jsonval.String, "description": jsonval.String, "$comment": jsonval.String, "format": jsonval.String,
	"contentEncoding": jsonval.String, "contentMediaType": jsonval.String, "contentSchema": jsonval.Object,
	"deprecated": jsonval.Bool, "readOnly": jsonval.Bool, "writeOnly": jsonval.Bool, "examples": jsonval.Array,
}

// annotations returns the annotations and unknown keywords of n that a model may see.
func annotations(n *schema.Node, rules oracle.Rules) keywords {
	if n.Source == nil {
		return nil
	}
	var k keywords
	for _, m := range n.Source.Members {
		kind, isAnnotation := annotationKinds[m.Key]
		switch {
		case modelled[m.Key], addressing[m.Key], isExtension(m.Key), isAnnotation && m.Value.Kind != kind:
		case m.Key == "default":
			if n.Default != nil && oracle.Admits([]*schema.Node{n}, n.Default, rules) {
				k.add(m.Key, n.Default)
			}
		case m.Key == "examples":
			k.add(m.Key, m.Value)
		case !holdsAddress(m.Value):
			k.add(m.Key, withoutExtensions(m.Value))
		}
	}
	return k
}

func isExtension(key string) bool { return strings.HasPrefix(strings.ToLower(key), "x-airgen-") }

// holdsAddress reports whether v has a reference or an identifier, which would mislead once the schemas have moved.
func holdsAddress(v *jsonval.Value) bool {
	return slices.ContainsFunc(v.Items, holdsAddress) || slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
		return strings.HasPrefix(m.Key, "$") && (modelled[m.Key] || addressing[m.Key]) || holdsAddress(m.Value)
	})
}

func withoutExtensions(v *jsonval.Value) *jsonval.Value {
	out := *v
	out.Items, out.Members = nil, nil
	for _, item := range v.Items {
		out.Items = append(out.Items, withoutExtensions(item))
	}
	for _, m := range v.Members {
		if !isExtension(m.Key) {
			m.Value = withoutExtensions(m.Value)
			out.Members = append(out.Members, m)
		}
	}
	return &out
}

// annotationsOf returns those of all the schemas. Where several have a keyword, get finds the first.
func annotationsOf(nodes schema.Set, rules oracle.Rules) (all keywords) {
	for _, n := range nodes {
		all = append(all, annotations(n, rules)...)
	}
	return all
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
