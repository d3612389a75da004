package shape_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// build shapes a tool whose one property v has the given schema.
func build(t *testing.T, property, defs string) (*shape.Package, []diag.Diagnostic) {
	t.Helper()
	var diags diag.List
	tool := loadtest.Tool(t, `{"type":"object","properties":{"v":`+property+`},"$defs":{`+defs+`}}`)
	return shape.Build([]*schema.Tool{tool}, &diags), diags.Sorted()
}

// sketch spells a type, with ! after one that needs a Check.
func sketch(t *shape.Type) string {
	out := t.Name
	if !t.Named() {
		out = []string{"raw", "bool", "int", "float", "string", "[]", "map ", "null or ", "*"}[t.Kind]
	}
	if t.Check != nil {
		out += "!"
	}
	if !t.Named() && t.Elem != nil {
		out += sketch(t.Elem)
	}
	return out
}

func TestTypes(t *testing.T) {
	const defs = `"A":{"type":"object","properties":{"a":{}}},"List":{"type":"array","items":{"$ref":"#/$defs/List"}},
		"Either":{"type":["object","boolean"],"properties":{"a":{}}}`
	for property, want := range map[string]string{
		`{"anyOf":[{"type":"string"},{"type":"null"}]}`:                                                                                        "null or string",
		`{"anyOf":[{"enum":["a"]},{"type":"string"}]}`:                                                                                         "string",
		`{"type":["string","null"],"enum":["a"]}`:                                                                                              "ToolV",
		`{"anyOf":[{"anyOf":[{"not":{}},{"enum":["a"]}]},{"type":"null"}]}`:                                                                    "null or ToolV",
		`{"oneOf":[false,{"$ref":"#/$defs/A"}]}`:                                                                                               "ToolA",
		`{"type":"object","required":["k"],"oneOf":[{"properties":{"k":{"const":1}}},{"properties":{"k":{"const":2}}}]}`:                       "ToolV",
		`{"type":"object","required":["k"],"properties":{"k":{}},"oneOf":[{"properties":{"k":{"const":1}}},{"properties":{"k":{"const":2}}}]}`: "ToolV!",
		`{"anyOf":[{"not":{}},{"type":"integer"}],"minimum":1}`:                                                                                "int",
		`{"oneOf":[{"type":"integer"},{"type":"number"}]}`:                                                                                     "float!",
		`{"type":"object","propertyNames":{"type":"string"}}`:                                                                                  "map raw",
		`{"type":"array","items":{"type":"number"},"uniqueItems":true}`:                                                                        "[]!float",
		`{"anyOf":[{"$ref":"#/$defs/A"},{"type":"object","required":["b"]}]}`:                                                                  "raw!",
		`{"anyOf":[{"$ref":"#/$defs/A"},{"type":"null"}],"description":"d"}`:                                                                   "null or ToolA",
		`{"allOf":[{"$ref":"#/$defs/A"},{"properties":{"b":{}}}]}`:                                                                             "ToolV",
		`{"$ref":"#/$defs/List"}`:                                                                                                              "[]raw!",
		`{"$ref":"#/$defs/Either"}`:                                                                                                            "ToolEither",
		`{"$ref":"#"}`:                                                                                                                         "*ToolArgs",
		`{"type":"integer","minimum":1e30}`:                                                                                                    "int!",
		`{"type":"array","items":{"type":"object","properties":{"a":{}}}}`:                                                                     "[]ToolVItem",
		`{"type":"object","required":["a"],"dependentRequired":{"a":["b"]}}`:                                                                   "ToolV!",
		`{"type":"object","additionalProperties":{"enum":["a"]},"nullable":true}`:                                                              "null or map ToolVValue",
	} {
		pkg, diags := build(t, property, defs)
		if len(diags) > 0 {
			t.Fatal(property, diags)
		}
		if got := sketch(pkg.Tools[0].Args.Fields[0].Type); got != want {
			t.Errorf("%s: got %s, want %s", property, got, want)
		}
	}
}

func TestDefaults(t *testing.T) {
	for property, want := range map[string]string{
		`{"type":"integer","default":1.0}`:          "1",
		`{"type":["integer","null"],"default":1e3}`: "1000",
		`{"default":1.0}`:                           "1.0",
		`{"type":"integer","default":1.5}`:          "",
		`{"type":"integer","default":"1"}`:          "",
		`{"type":"number","default":1e30}`:          "1e30",
	} {
		pkg, _ := build(t, property, "")
		var got string
		if v := pkg.Tools[0].Args.Fields[0].Default; v != nil {
			got = v.String()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", property, got, want)
		}
	}
}

func TestADefaultThatItsFieldCannotHoldIsRefused(t *testing.T) {
	for property, number := range map[string]string{
		`{"type":"integer","default":9223372036854775808}`:                                    "9223372036854775808",
		`{"type":"integer","default":1e30}`:                                                   "1e30",
		`{"type":["number","string","null"],"default":1e999}`:                                 "1e999",
		`{"type":"number","exclusiveMaximum":0,"default":-1e-999}`:                            "-1e-999",
		`{"type":"number","not":{"const":1},"default":1.00000000000000000001}`:                "1.00000000000000000001",
		`{"type":"array","items":{"type":"integer"},"default":[1,-1e30]}`:                     "-1e30",
		`{"type":"object","properties":{"n":{"type":"number"}},"default":{"n":2e999}}`:        "2e999",
		`{"type":"object","additionalProperties":{"type":"integer"},"default":{"n":3.0e100}}`: "3.0e100",
	} {
		if _, diags := build(t, property, ""); len(diags) != 1 || diags[0].Warning || !strings.Contains(diags[0].Message, number+" overflows") {
			t.Errorf("%s: got %v, want an error about %s", property, diags, number)
		}
	}
}

func repeat(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func TestExplosiveDefinitionsAreRefused(t *testing.T) {
	product := `{"type":"object","allOf":[` + repeat(30, func(i int) string {
		return fmt.Sprintf(`{"required":["k%d"],"oneOf":[{"properties":{"k%[1]d":{"const":"a"}}},{"properties":{"k%[1]d":{"const":"b"}}}]}`, i)
	}) + `]}`
	doubling := repeat(40, func(i int) string {
		return fmt.Sprintf(`"d%d":{"type":"object","properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}}}`, i, i+1)
	}) + `,"d40":{}`
	for want, test := range map[string][2]string{
		"this schema alone needs": {product, ""},
		"too many branches":       {`{"oneOf":[` + repeat(11_000, func(i int) string { return fmt.Sprintf(`{"const":%d}`, i) }) + `]}`, ""},
		"other defaults": {`{"$ref":"#/$defs/n"}`, `"n":{"type":"object","properties":{` + repeat(30, func(i int) string {
			return fmt.Sprintf(`"p%d":{"$ref":"#/$defs/n","default":{}}`, i)
		}) + `}}`},
		"nest into":  {`{"$ref":"#/$defs/d0"}`, doubling},
		"is taken":   {`{"type":"object","properties":{"a":{"x-airgen-name":"Validate"}}}`, ""},
		"used twice": {`{"$ref":"#/$defs/a"}`, `"a":{"enum":["x"],"x-airgen-name":"Guard"}`},
	} {
		if _, diags := build(t, test[0], test[1]); len(diags) == 0 || diags[0].Pos.Column <= 1 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("got %v, want a located error with %q", diags, want)
		}
	}
}

func TestUnionsThatMissTheirTypeByALine(t *testing.T) {
	const defs = `"Cat":{"type":"object","properties":{"pet":{"type":"string"},"lives":{}},"required":["pet"]},
		"Dog":{"type":"object","properties":{"pet":{"const":"dog"}},"required":["pet"]}`
	const a, b = `"properties":{"k":{"const":"a"}}`, `"properties":{"k":{"const":"b"}}`
	for property, want := range map[string]string{
		`{"type":"object","oneOf":[{` + a + `},{` + b + `}]}`:                                                  `add "required": ["k"] beside it`,
		`{"type":"object","anyOf":[{` + a + `,"required":["k"]},{` + b + `}]}`:                                 `add "k" to its required`,
		`{"oneOf":[{` + a + `,"required":["k"]},{` + b + `,"required":["k"]}]}`:                                `add "type": "object"`,
		`{"type":"object","oneOf":[{` + a + `},{` + a + `,"required":["x"]}]}`:                                 ``,
		`{"type":"object","oneOf":[{` + a + `},{` + b + `}],"required":["k"]}`:                                 ``,
		`{"anyOf":[{` + a + `},{` + b + `,"type":"object"},{"type":"null"}]}`:                                  `add "type": "object" to it`,
		`{"anyOf":[{"type":"string"},{"items":{"type":"string"}}]}`:                                            `add "type": "array" to it`,
		`{"anyOf":[{"type":"null"},{}]}`:                                                                       ``,
		`{"type":"object","anyOf":[{` + a + `},{"properties":{"k":{"const":1}}}]}`:                             `give it one type`,
		`{"type":"object","anyOf":[{"properties":{"k":{"const":true}}},{"properties":{"k":{"const":false}}}]}`: `its tag is optional`,
		`{"anyOf":[{"required":["x"]},{"required":["y"]}]}`:                                                    ``,
		`{"type":"object","anyOf":[{` + a + `},{` + b + `},{"required":["x"]}]}`:                               `only this branch lists no value for "k"`,
		`{"type":"object","anyOf":[{` + a + `},{` + b + `},{` + b + `,"required":["x"]}]}`:                     `also takes "b" for "k"`,
		`{"type":"object","anyOf":[{"oneOf":[{` + a + `},{` + b + `}]},{"properties":{"k":{"const":"c"}}}]}`:   `a union itself`,
		`{"oneOf":[{"$ref":"#/$defs/Cat"},{"$ref":"#/$defs/Dog"}],"discriminator":{"propertyName":"pet"}}`:     `"pet": {"const": "Cat"}`,
		`{"oneOf":[{"$ref":"#/$defs/Cat"},{"$ref":"#/$defs/Dog"}],
			"discriminator":{"propertyName":"pet","mapping":{"cat":"#/$defs/Cat"}}}`: `"pet": {"const": "cat"}`,
	} {
		_, diags := build(t, property, defs)
		if want == "" && len(diags) == 0 {
			continue
		}
		if want == "" || len(diags) != 1 || !diags[0].Warning || !strings.Contains(diags[0].Message, want) {
			t.Errorf("%s: got %v, want a warning with %q", property, diags, want)
		}
	}
}

func TestSharedSchemas(t *testing.T) {
	tool := func(name, use, repo string) string {
		return `{"name":"` + name + `","inputSchema":{"properties":{"r":` + use + `},
			"$defs":{"R":{"x-airgen-shared":"Repo","type":"object",` + repo + `}}}}`
	}
	const ref, owner = `{"$ref":"#/$defs/R"}`, `"properties":{"owner":{"type":"string"}}`
	for other, want := range map[string]string{
		tool("b", ref, `"description":"Other words.",`+owner):                              "",
		tool("b", ref, `"properties":{"owner":{"type":"string","maxLength":9}}`):           "also names a different schema",
		tool("b", ref, `"properties":{"owner":{"type":"string","writeOnly":true}}`):        "also names a different schema",
		tool("b", ref, `"properties":{"owner":{"type":"string","x-airgen-name":"Login"}}`): "also names a different schema",
		tool("b", `{"$ref":"#/$defs/R","properties":{"owner":{"enum":["me"]}}}`, owner):    "no value in the schema",
		tool("b", `{"type":"string","x-airgen-shared":"Name"}`, owner):                     "would be ignored here",
		tool("b", ref, `"x-airgen-name":"Other",`+owner):                                   "keep one",
		strings.Replace(tool("b", ref, owner), `"Repo"`, `"Guard"`, 1):                     "used twice",
	} {
		var diags diag.List
		shape.Build(loadtest.Load(`[`+tool("a", ref, owner)+`,`+other+`]`, schema.Options{}, &diags), &diags)
		if got := fmt.Sprint(diags.Sorted()); !strings.Contains(got, want) || want == "" && got != "[]" {
			t.Errorf("%s: got %s, want %q", other, got, want)
		}
	}
}

func TestLaterTagsYieldToHandWrittenNames(t *testing.T) {
	tool := loadtest.Tool(t, `{"required":["op"],"oneOf":[{"properties":{"op":{"enum":["get","put"]}}},{"properties":{"op":{"const":"x"}}}]}`)
	host := shape.Host{Declared: map[string]diag.Pos{"ToolKindPut": {}}}
	got := shape.BuildIn(host, []*schema.Tool{tool}, new(diag.List)).Tools[0].Args.Variants[0].Constants
	if got[0] != "ToolKindGet" || !strings.HasPrefix(got[1], "ToolKindPut_") {
		t.Errorf("got %v", got)
	}
}

func TestSharedScalarsInASharedStruct(t *testing.T) {
	for _, inner := range []string{`"type":"integer"`, `"type":"string"`, `"type":"array"`, `"enum":["a"]`} {
		pkg, diags := build(t, `{"$ref":"#/$defs/T"}`, `"T":{"x-airgen-shared":"Ticket","type":"object","properties":{"id":{"$ref":"#/$defs/I"}}},
			"I":{"x-airgen-shared":"TicketID",`+inner+`}`)
		if len(diags) > 0 || pkg.Shared[0].Value.Fields[0].Type != pkg.Shared[1].Value || pkg.Shared[1].Value.Shared != "TicketID" {
			t.Errorf("%s: the field does not have the type TicketID: %v", inner, diags)
		}
	}
}
