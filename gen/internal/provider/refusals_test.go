package provider_test

import (
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// This file plays the providers. It reads the exported JSON, and shares nothing with the rules that made it.

// subschemas returns doc and every schema in it.
func subschemas(doc *jsonval.Value) []*jsonval.Value {
	all := []*jsonval.Value{doc}
	for _, m := range doc.Members {
		var below []*jsonval.Value
		switch m.Key {
		case "properties", "patternProperties", "dependentSchemas", "$defs":
			for _, entry := range m.Value.Members {
				below = append(below, entry.Value)
			}
		case "allOf", "anyOf", "oneOf", "prefixItems":
			below = m.Value.Items
		case "items", "contains", "unevaluatedItems", "propertyNames", "not", "if", "then", "else":
			below = []*jsonval.Value{m.Value}
		case "additionalProperties", "unevaluatedProperties":
			if m.Value.Kind == jsonval.Object {
				below = []*jsonval.Value{m.Value}
			}
		}
		for _, sub := range below {
			all = append(all, subschemas(sub)...)
		}
	}
	return all
}

func has(v *jsonval.Value, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return v.Get(key) != nil })
}

func membersAt(v *jsonval.Value, key string) []jsonval.Member {
	if !has(v, key) {
		return nil
	}
	return v.Get(key).Members
}

func hasType(v *jsonval.Value, name string) bool {
	return has(v, "type") && strings.Contains(v.Get("type").String(), name)
}

func patternMatches(expression string) func(*jsonval.Value) bool {
	re := regexp.MustCompile(`^(?:[^\\]|\\.)*?(?:` + expression + `)`) // never in the middle of an escape
	return func(v *jsonval.Value) bool {
		return has(v, "pattern") && re.MatchString(v.Get("pattern").Text) ||
			slices.ContainsFunc(membersAt(v, "patternProperties"), func(m jsonval.Member) bool { return re.MatchString(m.Key) })
	}
}

var anthropicKey = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)

// A refusal is one reason for which the targets that match it fail a request.
type refusal struct {
	what     string
	targets  string // a regular expression
	rootOnly bool
	applies  func(*jsonval.Value) bool
	warning  string // airgen may send it all the same, if it gives this warning
}

var refusals = []refusal{
	{what: "a root that is no object", rootOnly: true, applies: func(v *jsonval.Value) bool { return v.Get("type").Text != "object" }},
	{what: "allOf or $ref at the root", rootOnly: true, applies: func(v *jsonval.Value) bool { return has(v, "allOf", "$ref") }},
	{what: "composition at the root", targets: "openai|responses|anthropic|bedrock", rootOnly: true, applies: func(v *jsonval.Value) bool {
		return has(v, "anyOf", "oneOf", "not", "enum")
	}},
	{what: "a boolean among the root's properties", rootOnly: true, applies: func(v *jsonval.Value) bool {
		return slices.ContainsFunc(membersAt(v, "properties"), func(m jsonval.Member) bool { return m.Value.Kind != jsonval.Object })
	}},
	{what: "a root key", targets: "anthropic|bedrock", rootOnly: true, warning: "with the argument", applies: func(v *jsonval.Value) bool {
		return slices.ContainsFunc(membersAt(v, "properties"), func(m jsonval.Member) bool { return !anthropicKey.MatchString(m.Key) })
	}},
	{what: "the schema true", applies: func(v *jsonval.Value) bool { return v.Bool }},
	{what: "an array without items", targets: "openai|responses|mcp", warning: `without "items"`, applies: func(v *jsonval.Value) bool {
		return (hasType(v, "array") || has(v, "prefixItems")) && (!has(v, "items") || v.Get("items").Kind != jsonval.Object)
	}},
	{what: `\p or \u{`, targets: "openai|responses|gemini", applies: patternMatches(`\\[pP]|\\u\{`)},
	{what: `\0, or a bare [ in a class`, applies: patternMatches(`\\0|\[(?:[^\\\]]|\\.)*\[`)},
	{what: "an open object", targets: "strict", applies: func(v *jsonval.Value) bool {
		return hasType(v, "object") && !jsonval.Equal(v.Get("additionalProperties"), jsonval.NewBool(false))
	}},
	{what: "a keyword outside strict mode", targets: "strict", applies: func(v *jsonval.Value) bool {
		return has(v, "allOf", "oneOf", "not", "if", "dependentRequired", "dependentSchemas", "minLength", "maxLength", "prefixItems", "patternProperties")
	}},
	{what: "an optional property", targets: "(openai|responses)-strict", applies: func(v *jsonval.Value) bool {
		return has(v, "properties") && len(v.Get("required").Items) != len(v.Get("properties").Members)
	}},
	{what: "a quote or a newline in an enum", targets: "(openai|responses)-strict", applies: func(v *jsonval.Value) bool {
		return has(v, "enum") && slices.ContainsFunc(v.Get("enum").Items, func(e *jsonval.Value) bool { return strings.ContainsAny(e.Text, "\"\n") })
	}},
	{what: "a bound or a reference", targets: "(anthropic|bedrock)-strict", applies: func(v *jsonval.Value) bool {
		return has(v, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxItems", "$ref")
	}},
	{what: "an enum beside a list of types, or anyOf beside a type", targets: "(anthropic|bedrock)-strict", applies: func(v *jsonval.Value) bool {
		return has(v, "type") && (has(v, "enum") && v.Get("type").Kind == jsonval.Array || has(v, "anyOf"))
	}},
}

func refusalsOf(target string) []refusal {
	return slices.DeleteFunc(slices.Clone(refusals), func(r refusal) bool { return !regexp.MustCompile(r.targets).MatchString(target) })
}

func (r refusal) hits(doc *jsonval.Value) bool {
	return r.applies(doc) || !r.rootOnly && slices.ContainsFunc(subschemas(doc), r.applies)
}
