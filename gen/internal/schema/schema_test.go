package schema_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/source"
)

const (
	draft4    = `"$schema": "http://json-schema.org/draft-04/schema#"`
	draft7    = `"$schema": "http://json-schema.org/draft-07/schema#"`
	draft2019 = `"$schema": "https://json-schema.org/draft/2019-09/schema"`
	vocab     = "https://json-schema.org/draft/2020-12/vocab/"
)

var spec = schema.Options{Spec: true}

var files = map[string]string{
	"id.json":      `{"type": "integer", "$defs": {"small": {"$anchor": "small", "maximum": 9}, "other": {"x-airgen-name": "Other"}}}`,
	"old.json":     `{` + draft4 + `, "minimum": 0, "exclusiveMinimum": true}`,
	"list.json":    `{"type": "array", "items": {"$dynamicRef": "#item"}, "$defs": {"item": {"$dynamicAnchor": "item"}}}`,
	"tree.json":    `{` + draft2019 + `, "$recursiveAnchor": true, "properties": {"next": {"$recursiveRef": "#"}}}`,
	"lax.json":     `{"$vocabulary": {"` + vocab + `applicator": true, "urn:optional": false}}`,
	"formats.json": `{"$vocabulary": {"` + vocab + `format-assertion": true}}`,
	"exotic.json":  `{"$vocabulary": {"urn:exotic": true}}`,
	"ping.json":    `{"$schema": "file:///pong.json"}`,
	"pong.json":    `{"$schema": "file:///ping.json"}`,
	"gated.json":   `{"x-airgen-approval": true}`,
}

func resolve(url string) (*jsonval.Value, error) {
	name := strings.TrimPrefix(url, "file:///")
	if files[name] == "" {
		return nil, errors.New("out of reach")
	}
	return jsonval.Parse(name, []byte(files[name]))
}

// compile reads text as a bare schema, and returns its diagnostics one to a line.
func compile(t *testing.T, text string, opts schema.Options) (*schema.Tool, string) {
	t.Helper()
	v, err := jsonval.Parse("t.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return compileDefinition(&source.Definition{Name: "t", URL: "file:///t.json", Input: v, Bare: true}, opts)
}

func compileDefinition(def *source.Definition, opts schema.Options) (*schema.Tool, string) {
	var diags diag.List
	tool := schema.Compile(def, resolve, opts, &diags)
	var lines strings.Builder
	for _, d := range diags.Sorted() {
		fmt.Fprintln(&lines, d)
	}
	return tool, lines.String()
}

// property wraps a schema as the one property v, on line 2.
func property(text string) string {
	return "{\"type\": \"object\", \"properties\": {\"v\":\n" + text + "}}"
}

func checkVerdicts(t *testing.T, n *schema.Node, valid, invalid string) {
	t.Helper()
	for want, values := range map[bool]string{true: valid, false: invalid} {
		for _, v := range jsonval.MustParse("[" + values + "]").Items {
			if oracle.Admits([]*schema.Node{n}, v, oracle.Standard) != want {
				t.Errorf("%s: admits %s is %t", n.Source, v, !want)
			}
		}
	}
}

func TestStandardMeaning(t *testing.T) {
	for _, c := range []struct{ schema, valid, invalid string }{
		{`{"minLength": 2.0, "maxLength": 1e400}`, `"ab"`, `"a"`},
		{`{"enum": [1, 1.0, 2], "const": 2}`, `2`, `1`},
		{`{"enum": [1], "const": 2}`, ``, `1, 2`},
		{`{"type": "string", "nullable": true, "format": "uuid"}`, `"x"`, `null`},
		{`{` + draft4 + `, "maximum": 3, "exclusiveMaximum": true, "const": 1}`, `2`, `3`},
		{`{` + draft7 + `, "items": [{"type": "string"}], "additionalItems": false, "prefixItems": [false]}`, `["a"]`, `[1], ["a", 1]`},
		{`{` + draft7 + `, "dependencies": {"a": ["b"], "c": {"required": ["d"]}}}`, `{"a": 1, "b": 1}`, `{"a": 1}, {"c": 1}`},
		{`{` + draft7 + `, "$ref": "#/definitions/a", "maximum": 1, "definitions": {"a": {"type": "integer"}}}`, `2`, `"a"`},
		{`{` + draft7 + `, "allOf": [{"$ref": "#a"}], "definitions": {"x": {"$id": "#a", "type": "null"}}}`, `null`, `1`},
		{`{` + draft2019 + `, "contains": true, "unevaluatedItems": false}`, ``, `[1]`},
		{`{"contains": true, "unevaluatedItems": false}`, `[1]`, `[]`},
		{`{"$ref": "#/x/a~1b/0/c%20d", "x": {"a/b": [{"c d": {"type": "null"}}]}}`, `null`, `1`},
		{`{"$id": "urn:x:root", "$ref": "#/$defs/a", "$defs": {"a": {"type": "null"}}}`, `null`, `1`},
		{`{"$ref": "sub/a", "$defs": {"a": {"$id": "sub/a", "$ref": "b"}, "b": {"$id": "sub/b", "type": "null"}}}`, `null`, `1`},
		{`{"allOf": [{"$ref": "id.json"}, {"$ref": "id.json#small"}, {"$ref": "old.json"}]}`, `1, 9`, `0, 10, "a"`},
		{`{"$schema": "file:///lax.json", "minimum": 5, "properties": {"a": false}}`, `1`, `{"a": 1}`},
		{`{"$schema": "file:///formats.json", "format": "ipv4"}`, `"1.2.3.4"`, `"x"`},
		{`{` + draft2019 + `, "$recursiveAnchor": true, "$ref": "tree.json", "maxProperties": 1}`, `{"next": {"a": 1}}`, `{"next": {"a": 1, "b": 1}}`},
		{`{"prefixItems": [
			{"$id": "texts", "$ref": "list.json", "$defs": {"i": {"$dynamicAnchor": "item", "type": "string"}}},
			{"$id": "nulls", "$ref": "list.json", "$defs": {"i": {"$dynamicAnchor": "item", "type": "null"}}},
			{"$ref": "list.json"}]}`, `[["a"], [null], [1]]`, `[[null]], [[], ["a"]]`},
		{`{"$ref": "http://json-schema.org/draft-07/schema#/definitions/nonNegativeInteger"}`, `0`, `-1`},
	} {
		if tool, diags := compile(t, c.schema, spec); tool == nil {
			t.Errorf("%s: %s", c.schema, diags)
		} else {
			checkVerdicts(t, tool.Input, c.valid, c.invalid)
		}
	}
}

func TestMetaschemas(t *testing.T) {
	for _, path := range []string{"draft-04/schema#", "draft-06/schema#", "draft-07/schema#", "draft/2019-09/schema", "draft/2020-12/schema"} {
		tool, diags := compile(t, `{"$ref": "http://json-schema.org/`+path+`"}`, spec)
		if diags != "" {
			t.Fatal(diags)
		}
		checkVerdicts(t, tool.Input, `{}, {"properties": {"a": {"type": ["string", "null"], "minLength": 1}}}`,
			`1, {"type": "dict"}, {"multipleOf": 0}, {"anyOf": []}, {"required": ["a", "a"]}, {"properties": {"a": {"not": {"minLength": -1}}}}`)
	}
}

func TestOtherSpellings(t *testing.T) {
	for _, c := range []struct{ schema, valid, invalid string }{
		{`{"required": null, "enum": null, "items": null, "$ref": null, "$id": null, "anyOf": null, "max_items": null}`, `{}, [1]`, ``},
		{`{"const": null, "maxLength": null}`, `null`, `1`},
		{`{"properties": [], "$defs": [], "dependentRequired": [], "additionalProperties": [], "required": {}}`, `{"a": 1}`, ``},
		{`{"type": "string", "required": false}`, `""`, `1`},
		{`{"$ref": "#/properties/v/$defs/P[a/b.C]", "$defs": {"P[a/b.C]": {"type": "null"}}}`, `null`, `1`},
		{`{"$id": "urn:v", "$schema": "https://spec.openapis.org/oas/3.1/dialect/base", "type": "null"}`, `null`, `1`},
		{`{"type": "integer", "format": "int8", "maximum": 9, "minimum": -999}`, `-128, 9`, `-129, 10`},
		{`{"type": ["integer", "null"], "format": "uint32"}`, `0, 4294967295, null`, `-1, 4294967296`},
		{`{"anyOf": [{"type": "integer"}, {"type": "string"}], "format": "uint"}`, `"a", 1e30`, `-1`},
		{`{"type": "number", "format": "int8"}`, `1.5, 999`, ``},
		{`{"type": "STRING", "nullable": true, "maxLength": "1"}`, `"a", null`, `"ab", 1`},
		{`{"type": "INTEGER", "format": "enum", "enum": ["101", "201"], "maximum": "200"}`, `101`, `"101", 102, 201`},
		{`{"type": ["integer", "string"], "enum": ["1"]}`, `"1"`, `1`},
		{`{"enum": ["a"], "nullable": true}`, `"a", null`, `"b"`},
		{`{"const": "a", "nullable": true}`, `"a", null`, `"b"`},
		{`{"$ref": "id.json", "nullable": true}`, `1, null`, `"a"`},
		{`{"anyOf": [{"type": "string"}], "nullable": true}`, `"a", null`, `1`},
		{`{"oneOf": [{"minimum": 1}, {"maximum": 3}], "not": {"const": 0}, "nullable": true}`, `4, null`, `2, 0`},
		{`{"type": "string", "nullable": false}`, `"a"`, `null`},
		{`{"minimum": 0, "exclusiveMinimum": true, "maximum": 1, "exclusiveMaximum": false}`, `1`, `0`},
		{`{"items": [{"type": "string"}], "additionalItems": false}`, `["a"]`, `[1], ["a", 1]`},
		{`{"dependencies": {"a": ["b"]}}`, `{}`, `{"a": 1}`},
		{`{"$id": "a", ` + draft4 + `, "const": 1, "exclusiveMinimum": 0}`, `1`, `2`},
		{`{"$id": "a", ` + draft7 + `, "prefixItems": [{"type": "null"}], "dependentRequired": {"a": ["b"]}}`, `[null]`, `[1], {"a": 1}`},
		{`{"$id": "a", "$schema": "file:///lax.json", "minimum": 5}`, `5`, `1`},
		{`{"format": "ipv4", "description": null, "title": 1, "required": ["a", "a"]}`, `"1.2.3.4"`, `"x"`},
	} {
		if tool, diags := compile(t, property(c.schema), schema.Options{}); diags != "" {
			t.Errorf("%s: %s", c.schema, diags)
		} else {
			checkVerdicts(t, tool.Input.Property("v"), c.valid, c.invalid)
		}
	}
}

func TestModel(t *testing.T) {
	tool, diags := compile(t, `{`+draft7+`, "x-airgen-name": "Get", "x-airgen-max-bytes": 1e3, "x-airgen-allow": {"path": "why"},
		"x-airgen-approval": {"unless": {"b": "x"}},
		"properties": {
			"b": {"$ref": "#/definitions/Site", "description": "Where.", "default": "x", "x-airgen-name": "Place"},
			"a": {"$ref": "#/definitions/Site"}, "id": {"$ref": "id.json"}, "any": {"allOf": [true, {"title": "x"}]}},
		"definitions": {"Site": {"enum": ["x", null], "x-airgen-targets": {"x": "https://example.com"}}}}`, schema.Options{MaxBytes: 5})
	if diags != "" {
		t.Fatal(diags)
	}
	root := tool.Input
	b, site, id := root.Property("b"), root.Property("a").Refs[0], root.Property("id").Refs[0]
	var pointers []string
	for n := range schema.Walk(root) {
		pointers = append(pointers, n.Pointer)
	}
	for _, c := range []struct{ got, want string }{
		{fmt.Sprintln(tool.GoName, tool.MaxBytes, tool.Allow, tool.Approval.Unless[0].Key, root.GoName == ""), "Get 1000 map[path:why] b true"},
		{fmt.Sprintln(b.Description, b.Default, b.GoName, b.Refs[0] == site, b.Pos), `Where. "x" Place true t.json:4:9`},
		{fmt.Sprintln(site.DefName, site.Targets, site.Foreign, id.DefName, id.Foreign), "Site map[x:https://example.com] false id true"},
		{fmt.Sprintln(b.Admitted().Names(), b.IsTrue(), root.Property("any").IsTrue(), len(schema.Conjuncts(b, nil, site))), "[string null] false true 2"},
		{fmt.Sprintln(pointers[:4]), "[ /properties/b /definitions/Site /properties/a]"},
	} {
		if c.got != c.want+"\n" {
			t.Errorf("got %swant %s", c.got, c.want)
		}
	}
}

func TestDynamicScopesShareWhatTheyCan(t *testing.T) {
	tool, diags := compile(t, `{"$defs": {"generic": {"$id": "g", "prefixItems": [{"type": "null"}, {"$dynamicRef": "#x"}], "$defs": {"x": {"$dynamicAnchor": "x"}}}},
		"anyOf": [{"$id": "a", "$ref": "g", "$defs": {"x": {"$dynamicAnchor": "x"}}}, {"$id": "b", "$ref": "g", "$defs": {"x": {"$dynamicAnchor": "x"}}}]}`, spec)
	if diags != "" {
		t.Fatal(diags)
	}
	a, b := tool.Input.AnyOf[0].Refs[0], tool.Input.AnyOf[1].Refs[0]
	if a == b || slices.Equal(a.PrefixItems, b.PrefixItems) || a.PrefixItems[0] != b.PrefixItems[0] {
		t.Error("want a copy for each scope of only the nodes that lead to the dynamic reference")
	}
}
