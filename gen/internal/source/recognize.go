package source

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/spell"
)

// The keys of the envelopes. Snake case is how the providers' Python SDKs dump them.
var (
	wrapperKeys = []string{"tools", "functions", "functionDeclarations", "function_declarations", "toolConfig", "result"}
	innerKeys   = []string{"function", "toolSpec"}
	inputKeys   = []string{"inputSchema", "input_schema", "parameters", "parametersJsonSchema", "parameters_json_schema"}
	outputKeys  = []string{"outputSchema", "output_schema", "responseJsonSchema", "response_json_schema", "response"}
	otherKeys   = []string{
		"name", "title", "description", "type", "$schema", "$comment", "annotations", "_meta", "icons", "execution", "strict",
		"behavior", "defer_loading", "allowed_callers", "async", "input_examples", "cache_control", "eager_input_streaming",
		"deprecated",
	}
	toolKeys = slices.Concat(innerKeys, inputKeys, outputKeys, otherKeys)
)

var (
	// argumentKeys are what people and other frameworks call a tool's schema.
	argumentKeys = []string{"args", "args_schema", "argsSchema", "arguments", "input", "inputs", "params", "properties", "schema"}
	// manifestKeys mark the many files that give a name and a description to something other than a tool.
	manifestKeys = []string{"version", "author", "license", "dependencies", "require", "scripts", "on", "runs", "apiVersion"}
	// dataKeys are the keywords that hold data, whatever it looks like.
	dataKeys  = []string{"const", "enum", "default", "example", "examples"}
	typeNames = []string{"object", "array", "string", "integer", "number", "boolean", "null"}
)

const extensionPrefix = "x-airgen-"

// has reports whether the object gives one of keys a value other than null.
func has(object *jsonval.Value, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		v := object.Get(key)
		return v != nil && v.Kind != jsonval.Null
	})
}

// text returns the string at key, or "" when there is none.
func text(object *jsonval.Value, key string) string {
	if v := object.Get(key); v != nil && v.Kind == jsonval.String {
		return v.Text
	}
	return ""
}

func isA(v *jsonval.Value, kind jsonval.Kind) bool { return v != nil && v.Kind == kind }

// describesArguments reports whether v is recognisably a JSON Schema, and more than a collection of $defs.
func describesArguments(v *jsonval.Value) bool {
	if hasType(v) || isA(v.Get("properties"), jsonval.Object) || isA(v.Get("required"), jsonval.Array) {
		return true
	}
	return has(v, "$ref", "allOf", "anyOf", "oneOf", "patternProperties", "additionalProperties") ||
		strings.Contains(text(v, "$schema"), "//json-schema.org/") && !has(v, "$defs", "definitions")
}

// holdsSchema reports whether v is a schema, or text that stands for one.
func holdsSchema(v *jsonval.Value) bool {
	return describesArguments(v) || schemaText.MatchString(v.Text)
}

// mapsProperties reports whether v is a schema's "properties" alone: a mistake that must not pass as unrelated.
func mapsProperties(v *jsonval.Value) bool {
	return len(v.Members) > 0 && lists.All(v.Members, func(m jsonval.Member) bool { return hasType(m.Value) })
}

func hasType(v *jsonval.Value) bool {
	return slices.Contains(typeNames, strings.ToLower(text(v, "type")))
}

// isBare reports whether the root of a file is a JSON Schema rather than an envelope, sound or not.
func isBare(root *jsonval.Value) bool {
	switch {
	case root.Kind != jsonval.Object:
		return root.Kind == jsonval.Bool
	case formatIn(root) != nil:
		return false
	case describesArguments(root):
		return !has(root, inputKeys...)
	}
	return !holdsTools(root) && !isWrapper(root) && !isA(root.Get("name"), jsonval.String) && !has(root, "jsonrpc")
}

func isWrapper(v *jsonval.Value) bool {
	return !has(v, inputKeys...) && slices.ContainsFunc(wrapperKeys, func(key string) bool {
		inner := v.Get(key)
		return isA(inner, jsonval.Array) || inner != nil && (isWrapper(inner) || isTool(inner))
	})
}

// holdsTools reports whether v is recognisably a tool, or has one where a right or misspelt wrapper would.
func holdsTools(v *jsonval.Value) bool {
	return isTool(v) || formatIn(v) != nil || slices.ContainsFunc(v.Items, holdsTools) || slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
		if _, near := spell.Nearest(m.Key, wrapperKeys); near {
			return holdsTools(m.Value) || mayBeTools(m.Value)
		}
		return hidesTools(m)
	})
}

// hidesTools reports whether m, which is no wrapper, holds what can only be tools.
func hidesTools(m jsonval.Member) bool {
	if m.Key == "$defs" || m.Key == "definitions" {
		return false // a definition may have any name, even "parameters"
	}
	return hasSchema(m.Value) || slices.ContainsFunc(m.Value.Items, hasSchema)
}

// hasSchema reports whether v is an envelope around a schema, even under a misspelt key.
func hasSchema(v *jsonval.Value) bool {
	return slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
		if slices.Contains(innerKeys, m.Key) {
			return has(m.Value, "name")
		}
		key, near := spell.Nearest(m.Key, inputKeys)
		return near && (key != "parameters" || describesArguments(m.Value))
	})
}

func isTool(v *jsonval.Value) bool {
	switch {
	case hasSchema(v), text(v, "type") == "function":
		return true
	case !isA(v.Get("name"), jsonval.String):
		return false
	case has(v, "description") && isA(v.Get("parameters"), jsonval.Object),
		slices.ContainsFunc(v.Members, func(m jsonval.Member) bool { return strings.HasPrefix(m.Key, extensionPrefix) }):
		return true
	case has(v, manifestKeys...):
		return false
	}
	if stray, found := straySchema(v.Members); found {
		return has(v, "description") || holdsSchema(stray.Value)
	}
	return !slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
		_, near := spell.Nearest(m.Key, toolKeys)
		return !near
	})
}

// mayBeTools reports whether v, in which no tool was recognised, could still be meant as tools without arguments.
func mayBeTools(v *jsonval.Value) bool {
	return text(v, "name") != "" && has(v, "description") && !has(v, manifestKeys...) || slices.ContainsFunc(v.Items, mayBeTools)
}

// straySchema finds the member that the author of a tool without a schema probably meant as its schema.
func straySchema(members []jsonval.Member) (jsonval.Member, bool) {
	for _, m := range members {
		empty := len(m.Value.Members) == 0 && len(m.Value.Items) == 0 && m.Value.Text == ""
		if !empty && !slices.Contains(toolKeys, m.Key) && (slices.Contains(argumentKeys, m.Key) || holdsSchema(m.Value)) {
			return m, true
		}
	}
	return jsonval.Member{}, false
}
