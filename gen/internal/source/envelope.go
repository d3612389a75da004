package source

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/spell"
)

var (
	// builtinKeys are how Gemini and Bedrock switch on the tools that they run themselves.
	builtinKeys = []string{
		"googleSearch", "googleSearchRetrieval", "googleMaps", "codeExecution", "urlContext", "computerUse",
		"fileSearch", "retrieval", "enterpriseWebSearch", "systemTool",
	}
	// vitalKeys are those whose misspelling would silently change a tool.
	vitalKeys = slices.Concat(inputKeys, innerKeys,
		[]string{"name", "description", "annotations", "outputSchema", "output_schema", "responseJsonSchema"})
	toolExtensions = []string{"x-airgen-name", "x-airgen-max-bytes", "x-airgen-approval", "x-airgen-allow", answerKey}
)

// An envelopeReader gathers the tools of one file.
type envelopeReader struct {
	url   string
	diags *diag.List
	tools []*Definition
	pages []page

	onlyNamed []*Definition // those of tools that have no schema, and nothing else that shows them to be complete
}

// read takes a tool, an array of tools or a wrapper.
func (r *envelopeReader) read(v *jsonval.Value) {
	switch {
	case v.Kind == jsonval.Array:
		for _, item := range v.Items {
			r.read(item)
		}
	case v.Kind != jsonval.Object:
		r.diags.Errorf(v.Pos, `expected a tool, such as {"name": ..., "inputSchema": ...}, but found a JSON %s`, v.Kind)
	case formatIn(v) != nil:
		r.request(v)
	case isWrapper(v):
		r.wrapper(v)
	case has(v, "jsonrpc"):
		r.diags.Errorf(v.Pos, `this JSON-RPC message has no "result" with "tools"`)
	case has(v, "cachePoint"): // Bedrock lists these among its tools
	case !hasSchema(v) && slices.ContainsFunc(v.Members, misplacesTools):
		r.wrapper(v)
	case builtin(v) != "":
		r.diags.Warnf(v.Pos, "skipped %q: a provider's built-in or free-text tool has no schema to enforce", builtin(v))
	default:
		r.tool(v)
	}
}

func (r *envelopeReader) wrapper(v *jsonval.Value) {
	if isA(v.Get("tools"), jsonval.Array) {
		r.pages = append(r.pages, pageOf(r.url, v))
	}
	if has(v, bundleKeys...) {
		defer r.skipBundled(len(r.onlyNamed))
	}
	for _, m := range v.Members {
		switch {
		case slices.Contains(wrapperKeys, m.Key):
			if m.Value.Kind == jsonval.Array || isWrapper(m.Value) || holdsTools(m.Value) {
				r.read(m.Value)
			}
		case isExtension(m.Key):
			r.diags.Errorf(m.Pos, "%q has no effect on a list of tools; move it into each tool that it is meant for", m.Key)
		case misplacesTools(m):
			r.diags.Errorf(m.Pos, `tools under the unknown key %q would not be read; list them in an array under "tools"`, m.Key)
		}
	}
}

func misplacesTools(m jsonval.Member) bool {
	if slices.Contains(toolKeys, m.Key) {
		return false
	}
	if _, near := spell.Nearest(m.Key, innerKeys); near && m.Value.Kind == jsonval.Object {
		return false // one tool with a misspelt key
	}
	_, near := spell.Nearest(m.Key, wrapperKeys)
	return hidesTools(m) || near && (holdsTools(m.Value) || mayBeTools(m.Value))
}

// builtin names the tool of the provider's own that v switches on, or returns "".
func builtin(v *jsonval.Value) string {
	if _, stray := straySchema(v.Members); hasSchema(v) || has(v, inputKeys...) || stray {
		return ""
	}
	kind := text(v, "type")
	if _, near := spell.Nearest(kind, []string{"function", "object"}); kind != "" && !near {
		return kind
	}
	if len(v.Members) > 0 && !has(v, "name") {
		key, _ := spell.Nearest(v.Members[0].Key, builtinKeys)
		return key
	}
	return ""
}

// isExtension also holds for a key whose prefix is misspelt.
func isExtension(key string) bool {
	_, near := spell.Nearest(key, toolExtensions)
	return near || strings.Contains(strings.ToLower(key), "airgen")
}

func (r *envelopeReader) tool(v *jsonval.Value) {
	before := r.diags.Errors()
	envelope := jsonval.NewObject(r.flatten(v)...)
	def := &Definition{Pos: v.Pos, URL: r.url}
	for _, m := range envelope.Members {
		r.checkSpelling(envelope, m)
		r.member(def, r.withWireNames(envelope, m))
	}
	if r.diags.Errors() > before {
		return
	}
	stray, found := straySchema(envelope.Members)
	switch {
	case def.Name == "":
		r.diags.Errorf(def.Pos, `the tool needs a "name"`)
	case def.Input == nil && found:
		explainStraySchema(stray, r.diags)
	default:
		if def.Input == nil {
			def.Input = noArguments(def.Pos)
			if len(def.Extensions) == 0 && !has(v, innerKeys...) && text(v, "type") != "function" {
				r.onlyNamed = append(r.onlyNamed, def)
			}
		}
		r.tools = append(r.tools, def)
	}
}

// flatten lifts the members of OpenAI's "function" and Bedrock's "toolSpec" up beside the outer ones.
func (r *envelopeReader) flatten(v *jsonval.Value) []jsonval.Member {
	var members []jsonval.Member
	seen := map[string]*jsonval.Value{}
	for _, outer := range v.Members {
		lifted := []jsonval.Member{outer}
		if slices.Contains(innerKeys, outer.Key) && outer.Value.Kind == jsonval.Object {
			lifted = outer.Value.Members
		}
		for _, m := range lifted {
			if first := seen[m.Key]; first == nil {
				seen[m.Key] = m.Value
				members = append(members, m)
			} else if !jsonval.Equal(first, m.Value) {
				r.diags.Errorf(m.Pos, "%q already has another value on line %d; remove one of them", m.Key, first.Pos.Line)
			}
		}
	}
	return members
}

func (r *envelopeReader) checkSpelling(envelope *jsonval.Value, m jsonval.Member) {
	if slices.Contains(toolKeys, m.Key) || strings.HasPrefix(m.Key, extensionPrefix) {
		return
	}
	if meant, near := spell.Nearest(m.Key, slices.Concat(vitalKeys, toolExtensions)); near && !has(envelope, meant) {
		r.diags.Errorf(m.Pos, "unknown key %q; did you mean %q?", m.Key, meant)
	} else if isExtension(m.Key) {
		r.diags.Errorf(m.Pos, "unknown key %q; a tool takes %s", m.Key, strings.Join(toolExtensions, ", "))
	}
}

func (r *envelopeReader) member(def *Definition, m jsonval.Member) {
	switch {
	case strings.HasPrefix(m.Key, extensionPrefix):
		def.Extensions = append(def.Extensions, m)
	case m.Value.Kind == jsonval.Null, m.Key == "type", m.Key == "$schema":
	case (m.Key == "annotations" || m.Key == "_meta") && isA(m.Value, jsonval.Array) && len(m.Value.Items) == 0: // PHP's {}
	case m.Key == "name":
		def.Name, def.Pos = r.stringOf(m), m.Value.Pos
	case m.Key == "title":
		def.Title = r.stringOf(m)
	case m.Key == "description":
		def.Description = r.stringOf(m)
	case slices.Contains(inputKeys, m.Key):
		def.Input = r.schema(def.Input, m)
	case slices.Contains(outputKeys, m.Key):
		def.Output = r.schema(def.Output, m)
	case slices.Contains(innerKeys, m.Key):
		r.diags.Errorf(m.Value.Pos, "%q must be an object that holds the tool's name and schema", m.Key)
	default:
		def.Others = append(def.Others, m)
	}
}

func (r *envelopeReader) stringOf(m jsonval.Member) string {
	if m.Value.Kind != jsonval.String {
		r.diags.Errorf(m.Value.Pos, "%q must be a string, not a JSON %s", m.Key, m.Value.Kind)
	}
	return m.Value.Text
}

func (r *envelopeReader) schema(earlier *jsonval.Value, m jsonval.Member) *jsonval.Value {
	schema := m.Value
	if inner := schema.Get("json"); inner != nil && len(schema.Members) == 1 && strings.HasSuffix(m.Key, "putSchema") {
		schema = inner // Bedrock
	}
	if earlier != nil && !jsonval.Equal(earlier, schema) {
		r.diags.Errorf(m.Pos, "%q differs from the schema on line %d; keep one of them", m.Key, earlier.Pos.Line)
	}
	return schema
}

func noArguments(pos diag.Pos) *jsonval.Value {
	return &jsonval.Value{Kind: jsonval.Object, Pos: pos, Members: []jsonval.Member{
		{Key: "type", Pos: pos, Value: &jsonval.Value{Kind: jsonval.String, Pos: pos, Text: "object"}},
		{Key: "properties", Pos: pos, Value: &jsonval.Value{Kind: jsonval.Object, Pos: pos}},
	}}
}
