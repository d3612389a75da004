package provider_test

import (
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/provider"
)

// expand lets a test write SHUT for the keyword that closes an object.
var expand = strings.NewReplacer("SHUT", `"additionalProperties":false`).Replace

func same(t *testing.T, got *jsonval.Value, want string) {
	t.Helper()
	want = jsonval.MustParse(expand(want)).String()
	if got.String() != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestInputSchema(t *testing.T) {
	tests := []struct{ name, source, want string }{
		{
			"order, annotations and unknown keywords",
			`{"required":["b"],"properties":{"b":{"x-mcp-header":"B","title":"B","type":"string","format":"color"},"a":{"maximum":1.50}}}`,
			`{"type":"object","required":["b"],"properties":{"b":{"x-mcp-header":"B","title":"B","type":"string","format":"color"},"a":{"maximum":1.50}},SHUT}`,
		},
		{
			"extensions go and data stays",
			`{"type":"object","x-airgen-name":"A","properties":{"a":{"type":"string","enum":["x-airgen-a"],"x-airgen-targets":{"x-airgen-a":"secret"}}}}`,
			`{"type":"object","properties":{"a":{"type":"string","enum":["x-airgen-a"]}},SHUT}`,
		},
		{
			"other spellings",
			`{"type":"OBJECT","properties":{"a":{"type":"ARRAY","items":[{"type":"STRING","nullable":true}],"maxItems":"2"},"b":{"minimum":0,"exclusiveMinimum":true}}}`,
			`{"type":"object","properties":{"a":{"type":"array","prefixItems":[{"type":["string","null"]}],"items":{},"maxItems":2},"b":{"exclusiveMinimum":0}},SHUT}`,
		},
		{
			"a refused default",
			`{"type":"object","properties":{"a":{"type":"string","default":null},"b":{"type":"string","default":"x"}}}`,
			`{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string","default":"x"}},SHUT}`,
		},
		{
			"a draft that reads it alike",
			`{"$schema":"http://json-schema.org/draft-07/schema#","$id":"https://example.com/a","type":"object"}`,
			`{"$schema":"http://json-schema.org/draft-07/schema#","type":"object",SHUT}`,
		},
		{
			"a draft that does not",
			`{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"a":{"items":[true]}}}`,
			`{"type":"object","properties":{"a":{"prefixItems":[{}],"items":{}}},SHUT}`,
		},
		{
			"a contains that evaluates nothing",
			`{"$schema":"https://json-schema.org/draft/2019-09/schema","properties":{"a":{"contains":{"const":1},"unevaluatedItems":false}}}`,
			`{"type":"object","properties":{"a":{"unevaluatedItems":false,"allOf":[{"not":{"not":{"contains":{"const":1}}}}]}},SHUT}`,
		},
		{
			"references",
			`{"type":"object","definitions":{"a/b":{"$anchor":"x","type":"string"},"unused":{}},"properties":{"a":{"$ref":"#x"},"b":{"$ref":"#/properties/a"},"c":{"$ref":"#"}}}`,
			`{"type":"object","$defs":{"a_b":{"type":"string"},"a":{"$ref":"#/$defs/a_b"}},"properties":{"a":{"$ref":"#/$defs/a_b"},"b":{"$ref":"#/$defs/a"},"c":{"$ref":"#"}},SHUT}`,
		},
		{
			"a root without a type that refers to itself",
			`{"properties":{"a":{"$ref":"#"}}}`,
			`{"type":"object","properties":{"a":{"$ref":"#/$defs/root"}},SHUT,"$defs":{"root":{"properties":{"a":{"$ref":"#/$defs/root"}},SHUT}}}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			same(t, provider.InputSchema(loadtest.Tool(t, `{"name":"t","inputSchema":`+test.source+`}`)), test.want)
		})
	}
}

// Each schema is written as it is shown: its source is the same without SHUT.
func TestClosing(t *testing.T) {
	tests := map[string]string{
		"free-form":     `{"type":"object","properties":{"a":{"type":"object"}},SHUT}`,
		"opened":        `{"type":"object","properties":{"a":{}},"additionalProperties":true}`,
		"nested allOf":  `{"type":"object","properties":{"a":{"properties":{"x":{}}}},"allOf":[{"properties":{"a":{"properties":{"y":{}}}},SHUT}],SHUT}`,
		"condition":     `{"type":"object","properties":{"a":{},"b":{}},"if":{"properties":{"a":{"const":1}}},"then":{"required":["b"]},SHUT}`,
		"key from then": `{"type":"object","properties":{"a":{}},"if":{"required":["a"]},"then":{"properties":{"b":{}}}}`,
		"not":           `{"type":"object","properties":{"a":{}},"not":{"properties":{"b":{"const":1}},"required":["b"]},SHUT}`,
		"open anyOf":    `{"type":"object","anyOf":[{"properties":{"a":{}}},{"properties":{"b":{}}}]}`,
		"open oneOf":    `{"type":"object","oneOf":[{"properties":{"a":{}},"required":["a"]},{"properties":{"b":{}},"required":["b"]}]}`,
		"nullable":      `{"type":"object","properties":{"a":{"anyOf":[{"type":"object","properties":{"x":{}},SHUT},{"type":"null"}]}},SHUT}`,
		"tagged": `{"type":"object","oneOf":[{"properties":{"k":{"const":1},"a":{}},"required":["k"],SHUT},
			{"properties":{"k":{"const":2},"b":{}},"required":["k"],SHUT}]}`,
	}
	for name, shown := range tests {
		t.Run(name, func(t *testing.T) {
			source := strings.ReplaceAll(shown, ",SHUT", "")
			same(t, provider.InputSchema(loadtest.Tool(t, source)), shown)
			same(t, provider.InputSchema(loadtest.Spec(t, source)), source)
		})
	}
}

func TestClosingListsTheKeysThatAreKnownElsewhere(t *testing.T) {
	const defs = `"$defs":{"A":{"properties":{"x":{}}},"C":{"properties":{"x":{}}`
	for source, shown := range map[string]string{
		`{"type":"object","properties":{"a":{}},"required":["b"]}`: `{"type":"object","properties":{"a":{},"b":{}},"required":["b"],SHUT}`,
		`{"type":"object","allOf":[{"properties":{"a":{}}},{"required":["b"]}]}`: `{"type":"object","allOf":[{"properties":{"a":{}}},{"required":["b"]}],
			"properties":{"a":{},"b":{}},SHUT}`,
		`{"type":"object","properties":{"a":{"$ref":"#/$defs/A"},"b":{"$ref":"#/$defs/A","properties":{"y":{}}},"c":{"$ref":"#/$defs/C"}},` + defs + `}}}`: `{"type":"object",
			"properties":{"a":{"$ref":"#/$defs/A","properties":{"x":{}},SHUT},"b":{"$ref":"#/$defs/A","properties":{"y":{},"x":{}},SHUT},"c":{"$ref":"#/$defs/C"}},` +
			defs + `,SHUT}},SHUT}`,
	} {
		same(t, provider.InputSchema(loadtest.Tool(t, source)), shown)
	}
}

func TestOutputSchema(t *testing.T) {
	if got := provider.OutputSchema(loadtest.Tool(t, `{"name":"t","inputSchema":{"type":"object"}}`)); got != nil {
		t.Errorf("got %s", got)
	}
	tool := loadtest.Tool(t, `{"name":"t","inputSchema":{"type":"object"},"outputSchema":{"items":{"properties":{"a":{}}}}}`)
	same(t, provider.OutputSchema(tool), `{"items":{"properties":{"a":{}},SHUT}}`)
}
