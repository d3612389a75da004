package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
)

// export returns the tools in text as target takes them, and the diagnostics of that step.
func export(t *testing.T, target, text string) (*jsonval.Value, string) {
	t.Helper()
	var loading, diags diag.List
	tools := loadtest.Load(text, schema.Options{}, &loading)
	if loading.Errors() > 0 {
		t.Fatal(loading.Sorted())
	}
	array := provider.Find(target, &diags).Export(tools, &diags)
	var lines []string
	for _, d := range diags.Sorted() {
		lines = append(lines, d.Error())
	}
	return array, strings.Join(lines, "\n")
}

func TestEnvelopes(t *testing.T) {
	const tool = `{"name":"t","title":"T","description":"D","inputSchema":{"type":"object"},"outputSchema":{"type":"object"},
		"strict":true,"annotations":{"readOnlyHint":true},"defer_loading":true,"behavior":"BLOCKING","x-airgen-approval":true}`
	const head, in, out = `"name":"t","description":"D",`, `{"type":"object",SHUT,"properties":{}}`, `{"type":"object"}`
	const strict = `{"type":"object","properties":{},"required":[],SHUT}`
	for target, want := range map[string]string{
		"openai":           `{"type":"function","function":{` + head + `"parameters":` + in + `}}`,
		"openai-strict":    `{"type":"function","function":{` + head + `"parameters":` + strict + `,"strict":true}}`,
		"responses":        `{"type":"function",` + head + `"parameters":` + in + `,"output_schema":` + out + `,"strict":false,"defer_loading":true}`,
		"responses-strict": `{"type":"function",` + head + `"parameters":` + strict + `,"output_schema":` + out + `,"strict":true,"defer_loading":true}`,
		"anthropic":        `{` + head + `"input_schema":` + in + `,"defer_loading":true}`,
		"anthropic-strict": `{` + head + `"input_schema":` + strict + `,"strict":true,"defer_loading":true}`,
		"gemini":           `{` + head + `"parametersJsonSchema":` + in + `,"responseJsonSchema":` + out + `,"behavior":"BLOCKING"}`,
		"bedrock":          `{"toolSpec":{` + head + `"inputSchema":{"json":` + in + `}}}`,
		"bedrock-strict":   `{"toolSpec":{` + head + `"inputSchema":{"json":` + strict + `},"strict":true}}`,
		"mcp":              `{` + head + `"inputSchema":` + in + `,"outputSchema":` + out + `,"annotations":{"readOnlyHint":true},"title":"T"}`,
	} {
		t.Run(target, func(t *testing.T) {
			got, diags := export(t, target, tool)
			same(t, got, "["+want+"]")
			if diags != "" {
				t.Error(diags)
			}
			if again, _ := export(t, target, got.String()); !strings.Contains(again.String(), `"name":"t"`) {
				t.Errorf("read back as %s", again)
			}
		})
	}
}

func TestRoots(t *testing.T) {
	tests := []struct{ target, source, want string }{
		{
			"anthropic", `{"$ref":"#/$defs/A","$defs":{"A":{"type":"object","properties":{"a":{"type":"string"}},"required":["a"]}}}`,
			`{"type":"object","properties":{"a":{"type":"string"}},"required":["a"],SHUT}`,
		},
		{
			"openai", `{"properties":{"a":{},"b":true},"oneOf":[{"required":["a"]},{"required":["b"]}]}`,
			`{"type":"object","properties":{"a":{},"b":{}},SHUT,"description":"(oneOf: [{\"required\":[\"a\"]},{\"required\":[\"b\"]}])"}`,
		},
		{
			"mcp", `{"properties":{"a":false},"allOf":[{"title":"T","properties":{"b":{}},"anyOf":[{"required":["b"]}]},{"anyOf":[{"maxProperties":1}]}]}`,
			`{"type":"object","properties":{"a":{"not":{}},"b":{}},SHUT,"anyOf":[{"required":["b"]}],"title":"T","description":"(anyOf: [{\"maxProperties\":1}])"}`,
		},
		{
			"gemini", `{"allOf":[{"properties":{"b":{}}},{"properties":{"a":{}}}]}`,
			`{"type":"object","properties":{"b":{},"a":{}},SHUT,"propertyOrdering":["b","a"]}`,
		},
		{
			"gemini", `{"properties":{"b":{},"a":{}}}`,
			`{"type":"object","properties":{"b":{},"a":{}},SHUT,"propertyOrdering":["b","a"]}`,
		},
	}
	for _, test := range tests {
		same(t, provider.Find(test.target, nil).Form(loadtest.Tool(t, test.source), new(diag.List)).Schema, test.want)
	}
}

func TestRespelling(t *testing.T) {
	tests := []struct{ target, source, want string }{
		{"openai", `{"type":["array","null"]}`, `{"type":["array","null"],"items":{}}`},
		{"openai", `{"type":"array","items":true}`, `{"type":"array","items":{}}`},
		{"openai", `{"prefixItems":[{}],"items":false}`, `{"prefixItems":[{}],"items":{},"maxItems":1}`},
		{"openai", `{"type":"array","unevaluatedItems":{"type":"null"}}`, `{"type":"array","items":{"type":"null"}}`},
		{"mcp", `{"additionalProperties":true,"propertyNames":true}`, `{"additionalProperties":true,"propertyNames":{}}`},
		{"mcp", `{"type":"integer","format":"int32"}`, `{"type":"integer","format":"int32"}`},
		{"mcp", `{"pattern":"\\:\\p{L}"}`, `{"pattern":":\\p{L}"}`},
		{"mcp", `{"patternProperties":{"\\:":{},":":{}}}`, `{"patternProperties":{":":{},":(?:)":{}},SHUT}`},
		{"gemini", `{"description":"D.","pattern":"\\p{L}"}`, `{"description":"D. (pattern: \"\\\\p{L}\")"}`},
		{"openai", `{"not":{"pattern":"\\p{AHex}"}}`, `{"not":{"pattern":"[0-9A-Fa-f]"}}`},
		{
			"openai", `{"oneOf":[{"pattern":"\\p{L}"},{"pattern":"1"}]}`,
			`{"anyOf":[{"description":"(pattern: \"\\\\p{L}\")"},{"pattern":"1"}],"description":"(matches: \"exactly one of anyOf\")"}`,
		},
	}
	for _, test := range tests {
		tool := loadtest.Tool(t, `{"properties":{"p":`+test.source+`}}`)
		same(t, provider.Find(test.target, nil).Form(tool, new(diag.List)).Schema.Get("properties").Get("p"), test.want)
	}
}

func TestStrictProperty(t *testing.T) {
	tests := []struct{ name, source, openAI, anthropic string }{
		{
			"bounds", `{"type":"integer","description":"N.","minimum":1,"default":2}`,
			`{"type":["integer","null"],"description":"N. (default: 2)","minimum":1}`,
			`{"type":"integer","description":"N. (minimum: 1)","default":2}`,
		},
		{
			"strings", `{"type":"string","maxLength":9,"pattern":"^(?!a)","format":"uri"}`,
			`{"type":["string","null"],"description":"(maxLength: 9, pattern: \"^(?!a)\", format: \"uri\")"}`,
			`{"type":"string","description":"(maxLength: 9, pattern: \"^(?!a)\")","format":"uri"}`,
		},
		{
			"an enum behind a reference", `{"$ref":"#/properties/p/$defs/e","$defs":{"e":{"enum":["a","b"]}}}`,
			`{"type":["string","null"],"enum":["a","b",null]}`,
			`{"type":"string","enum":["a","b"]}`,
		},
		{
			"an enum of several types", `{"enum":["a",1,null]}`,
			`{"type":["integer","string","null"],"enum":["a",1,null]}`,
			`{"anyOf":[{"type":"string","enum":["a"]},{"type":"integer","enum":[1]},{"type":"null"}]}`,
		},
		{
			"a line break in an enum", `{"enum":["\n"]}`,
			`{"type":["string","null"],"description":"(enum: [\"\\n\"])"}`,
			`{"type":"string","enum":["\n"]}`,
		},
		{
			"allOf in an array", `{"type":"array","minItems":2,"items":{"type":"object","allOf":[{"properties":{"a":{"type":"boolean"}}},{"required":["a"]}]}}`,
			`{"type":["array","null"],"items":{"type":"object","properties":{"a":{"type":"boolean"}},"required":["a"],SHUT},"minItems":2}`,
			`{"type":"array","description":"(minItems: 2)","items":{"type":"object","properties":{"a":{"type":"boolean"}},"required":["a"],SHUT}}`,
		},
		{
			"oneOf", `{"description":"U.","oneOf":[{"type":"string"},{"type":"boolean"}]}`,
			`{"anyOf":[{"type":"string"},{"type":"boolean"},{"type":"null"}],"description":"U."}`,
			`{"anyOf":[{"type":"string"},{"type":"boolean"}],"description":"U."}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tool := loadtest.Tool(t, `{"type":"object","properties":{"p":`+test.source+`}}`)
			got, _ := provider.OpenAI.Strict(tool)
			same(t, got, `{"type":"object","properties":{"p":`+test.openAI+`},"required":["p"],SHUT}`)
			got, _ = provider.Anthropic.Strict(tool)
			same(t, got, `{"type":"object","properties":{"p":`+test.anthropic+`},"required":[],SHUT}`)
		})
	}
}

func TestStrictRecursion(t *testing.T) {
	got, _ := provider.OpenAI.Strict(loadtest.Tool(t, `{"type":"object","properties":{"next":{"$ref":"#"}}}`))
	const body = `"type":"object","properties":{"next":{"anyOf":[{"$ref":"#/$defs/root"},{"type":"null"}]}},"required":["next"],SHUT`
	same(t, got, `{`+body+`,"$defs":{"root":{`+body+`}}}`)
}

func TestDiagnostics(t *testing.T) {
	named := func(name string) string { return `{"name":"` + name + `","inputSchema":{"type":"object"}}` }
	with := func(property string) string { return `{"type":"object","properties":{"p":` + "\n" + property + `}}` }
	list := func(n int, format string) string {
		var items []string
		for i := range n {
			items = append(items, fmt.Sprintf(format, i))
		}
		return strings.Join(items, ",")
	}
	const loose = `: warning: "tool" goes out without strict mode: `
	tests := []struct{ target, text, want string }{
		{"openai", named("a.b"), `tool.json:1:9: openai refuses the tool name "a.b"`},
		{"bedrock", named(strings.Repeat("a", 65)), "use at most 64"},
		{"gemini", named("1a"), `with a letter or "_" first`},
		{"mcp", named("a b"), "mcp refuses the tool name"},
		{"mcp", with(`{"type":"number","x-mcp-header":"A"}`), `tool.json:2:33: x-mcp-header needs "type"`},
		{"mcp", with(`{"type":"string","x-mcp-header":"a b"}`), "name of an HTTP header"},
		{"mcp", `{"name":"t","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":"yes"}}`, `"readOnlyHint" is left out`},
		{"mcp", `{"name":"t","inputSchema":{"type":"object"},"icons":["a.png"]}`, "this icon is left out"},
		{"mcp", `{"name":"t","inputSchema":{"type":"object"},"outputSchema":{"type":"array"}}`, "1:60: warning: the output schema is left out"},
		{"mcp", with(`{"items":{"type":"string","x-mcp-header":"A"}}`), `2:42: x-mcp-header may stand only`},
		{"mcp", with(`{"$ref":"#/properties/p/$defs/a","$defs":{"a":{"type":"string","x-mcp-header":"A"}}}`), `x-mcp-header may stand only`},
		{"mcp", with(`{"default":{"x-mcp-header":1},"items":{"properties":{"x-mcp-header":{}}}}`), ""},
		{"openai", with(`{"type":"array","contains":{},"unevaluatedItems":false}`), `2:1: warning: an array without "items"`},
		{"openai", "[" + list(129, named("t%d")) + "]", "takes 128 tools in a request and there are 129"},
		{"responses", "[" + list(129, named("t%d")) + "]", ""},
		{"bedrock", `{"allOf":[{"properties":{"a[]":{}}}]}`, `1:26: warning: bedrock refuses a request with the argument "a[]"`},
		{"anthropic", with(`{"properties":{"a[]":{}}}`), ""},
		{"gemini", with(`{"required":["a"],"properties":{"a":{"anyOf":[{"type":"null"},{"$ref":"#/properties/p"}]}}}`), "2:63: warning: gemini refuses"},
		{"gemini", with(`{"minItems":1,"items":{"$ref":"#/properties/p"}}`), "loop of references"},
		{"gemini", with(`{"required":["a"],"properties":{"a":{"items":{"$ref":"#/properties/p"}},"b":{"$ref":"#"}}}`), ""},
		{"openai-strict", `{"properties":{"\"":{"type":"string"}}}`, "holds a quote"},
		{"gemini", "[" + list(513, named("t%d")) + "]", "takes 512 tools in a request and there are 513"},
		{"openai-strict", with(`{"type":"object"}`), "tool.json:2:1" + loose + "this object is free-form"},
		{"openai-strict", with(`{"type":"object","additionalProperties":{"type":"string"}}`), "keys that it does not name"},
		{"openai-strict", with(`{}`), "has no type"},
		{"openai-strict", with(`{"type":"array"}`), "what its items are"},
		{"openai-strict", with(`{"type":"array","prefixItems":[true]}`), "is a tuple"},
		{"openai-strict", with(`{"enum":[` + list(1001, "%d") + `]}`), "enum values, where the provider takes 1000"},
		{"openai-strict", `{"properties":{"a":{"type":["string","null"]}},"maxProperties":0}`, "null cannot also leave it out"},
		{"openai-strict", `{"anyOf":[{"properties":{"a":{"type":"string"}}}]}`, "adds properties"},
		{"openai-strict", with(`{"type":"object","anyOf":[{"properties":{"k":{"const":"x"},"a":{"type":"string"}},"required":["k"]},` +
			`{"properties":{"k":{"type":"string","minLength":2}}}]}`), "no required tag"},
		{"anthropic-strict", with(`{"$ref":"#"}`), "contains itself"},
		{"anthropic-strict", `{"properties":{` + list(25, `"p%d":{"type":"string"}`) + `}}`, "25 optional parameters"},
		{"anthropic-strict", "[" + list(21, named("t%02d")) + "]", `"t20" goes out without strict mode: with it the request would have 21 strict tools`},
	}
	for _, test := range tests {
		if _, got := export(t, test.target, test.text); !strings.Contains(got, test.want) || strings.Contains(got, "\n") || test.want == "" && got != "" {
			t.Errorf("%s: got %q, want one line with %q", test.target, got, test.want)
		}
	}
}

func TestFindSuggests(t *testing.T) {
	var diags diag.List
	if provider.Find("antropic", &diags) != nil || !strings.Contains(diags.Sorted()[0].Message, `did you mean "anthropic"?`) {
		t.Errorf("got %v", diags.Sorted())
	}
}
