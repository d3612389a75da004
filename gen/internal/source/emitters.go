package source

import (
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

// Other programs write files that look like definitions, and would be misread without a word.

// pythonNames are what the MCP Python SDK dumps without by_alias, under each key of a tool, and what hosts read.
var pythonNames = map[string]map[string]string{
	"annotations": {
		"read_only_hint": "readOnlyHint", "destructive_hint": "destructiveHint",
		"idempotent_hint": "idempotentHint", "open_world_hint": "openWorldHint",
	},
	"icons":     {"mime_type": "mimeType"},
	"execution": {"task_support": "taskSupport"},
}

// withWireNames returns a member of a tool's envelope as MCP spells it.
func (r *envelopeReader) withWireNames(envelope *jsonval.Value, m jsonval.Member) jsonval.Member {
	// Anywhere but in that SDK's dump, "meta" may be private.
	if m.Key == "meta" && has(envelope, "input_schema") && !has(envelope, "_meta") &&
		slices.ContainsFunc(envelope.Members, func(m jsonval.Member) bool { return m.Key == "output_schema" || pythonNames[m.Key] != nil }) {
		m.Key = "_meta"
	}
	if names := pythonNames[m.Key]; names != nil {
		m.Value = r.renamed(m.Value, names)
	}
	return m
}

// renamed also drops the nulls that Python writes for what is not set, which a strict host refuses.
func (r *envelopeReader) renamed(v *jsonval.Value, names map[string]string) *jsonval.Value {
	out := *v
	out.Items = nil
	for _, item := range v.Items {
		out.Items = append(out.Items, r.renamed(item, names))
	}
	if !slices.ContainsFunc(v.Members, func(m jsonval.Member) bool { return names[m.Key] != "" }) {
		return &out
	}
	out.Members = nil
	for _, m := range v.Members {
		switch wire := names[m.Key]; {
		case m.Value.Kind == jsonval.Null:
		case wire == "":
			out.Members = append(out.Members, m)
		case !has(v, wire):
			out.Members = append(out.Members, jsonval.Member{Key: wire, Pos: m.Pos, Value: m.Value})
		case !jsonval.Equal(v.Get(wire), m.Value):
			r.diags.Warnf(m.Pos, "%q is ignored, since %q has another value; remove one of them", m.Key, wire)
		}
	}
	return &out
}

// schemaText matches a schema inside a string, as JSON or as Python prints it, and the name of a Python class.
var schemaText = regexp.MustCompile(`(?s)^\s*\{.*["'](type|properties)["']\s*:|^<class '`)

func explainStraySchema(m jsonval.Member, diags *diag.List) {
	switch {
	case listsArguments(m.Value):
		diags.Errorf(m.Pos, `%q lists arguments as a catalogue does, which is no JSON Schema; %s`, m.Key, useToolsList)
	case strings.HasPrefix(m.Value.Text, "<class '"):
		diags.Errorf(m.Pos, `%q only names a Python class; save its model_json_schema() under "inputSchema"`, m.Key)
	case schemaText.MatchString(m.Value.Text):
		diags.Errorf(m.Pos, `%q holds a schema as text; put the JSON object itself under "inputSchema"`, m.Key)
	default:
		diags.Errorf(m.Pos, `unknown key %q; a tool's JSON Schema goes under "inputSchema", "input_schema" or "parameters"`, m.Key)
	}
}

// refuseUnconverted reports the first object in a schema that JSON.stringify made of a JavaScript validator. As a JSON
// Schema it would accept nearly anything.
func refuseUnconverted(v *jsonval.Value, diags *diag.List) (found bool) {
	if v == nil {
		return false
	}
	if library := validatorOf(v); library != "" {
		how := "the library's JSON Schema converter"
		if library == "zod" {
			how = "z.toJSONSchema, or zod-to-json-schema for zod 3"
		}
		diags.Errorf(v.Pos, "this is a %.40q object and no JSON Schema; convert it with %s", library, how)
		return true
	}
	return slices.ContainsFunc(v.Items, func(item *jsonval.Value) bool { return refuseUnconverted(item, diags) }) ||
		slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
			return !slices.Contains(dataKeys, m.Key) && refuseUnconverted(m.Value, diags)
		})
}

// validatorOf names the library whose own object v is, or returns "".
func validatorOf(v *jsonval.Value) string {
	switch kind := text(v, "type"); {
	case has(v, "properties", "$schema"): // converted, though it may keep a mark
		return ""
	case strings.HasPrefix(text(v.Get("_def"), "typeName"), "Zod"), kind != "" && text(v.Get("def"), "type") == kind:
		return "zod"
	case text(v, "kind") == "schema" && has(v, "expects"):
		return "valibot"
	case has(v, "def", "_def") || !has(v, "type"):
		return text(v.Get("~standard"), "vendor")
	}
	return ""
}
