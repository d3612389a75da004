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
		`{"anyOf":[{"type":"string"},{"type":"null"}]}`:                           "null or string",
		`{"anyOf":[{"enum":["a"]},{"type":"string"}]}`:                            "string",
		`{"type":["string","null"],"enum":["a"]}`:                                 "ToolV",
		`{"oneOf":[{"type":"integer"},{"type":"number"}]}`:                        "float!",
		`{"type":"object","propertyNames":{"type":"string"}}`:                     "map raw",
		`{"type":"array","items":{"type":"number"},"uniqueItems":true}`:           "[]!float",
		`{"anyOf":[{"$ref":"#/$defs/A"},{"type":"object","required":["b"]}]}`:     "raw!",
		`{"anyOf":[{"$ref":"#/$defs/A"},{"type":"null"}],"description":"d"}`:      "null or ToolA",
		`{"allOf":[{"$ref":"#/$defs/A"},{"properties":{"b":{}}}]}`:                "ToolV",
		`{"$ref":"#/$defs/List"}`:                                                 "[]raw!",
		`{"$ref":"#/$defs/Either"}`:                                               "ToolEither",
		`{"$ref":"#"}`:                                                            "*ToolArgs",
		`{"type":"integer","minimum":1e30}`:                                       "int!",
		`{"type":"array","items":{"type":"object","properties":{"a":{}}}}`:        "[]ToolVItem",
		`{"type":"object","required":["a"],"dependentRequired":{"a":["b"]}}`:      "ToolV!",
		`{"type":"object","additionalProperties":{"enum":["a"]},"nullable":true}`: "null or map ToolVValue",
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
		`{"type":"integer","default":1e30}`:         "",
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
