package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/source"
)

// checkOne wants a single diagnostic that holds want, and a tool only when that is a warning.
func checkOne(t *testing.T, text string, opts schema.Options, want string) {
	t.Helper()
	tool, diags := compile(t, text, opts)
	if !strings.Contains(diags, want) || strings.Count(diags, "\n") != 1 || (tool != nil) != strings.Contains(want, "warning") {
		t.Errorf("%.200s\ngot  %.400swant %s", text, diags, want)
	}
}

func TestKeywordDiagnostics(t *testing.T) {
	for text, want := range map[string]string{
		`{"type": "dict"}`:                        `2:10: type: the string "dict" is no JSON type; use "object"`,
		`{"type": ["strng"]}`:                     `2:11: type: the string "strng" is no JSON type; did you mean "string"?`,
		`{"type": ["string", null]}`:              `write "null" in quotes`,
		`{"type": []}`:                            `use one or more of`,
		`"string"`:                                `2:1: expected a schema, got the string "string"; write {"type": "string"}`,
		`{"properties": {"required": ["a"]}}`:     `move it out of "properties"`,
		`{"required": true}`:                      `2:14: "required": true is draft 3's form; move`,
		`{"writeOnly": "true"}`:                   `writeOnly must be true or false`,
		`{"required": "a"}`:                       `required must be a list`,
		`{"required": [1]}`:                       `a name in required must be a string`,
		`{"enum": "a"}`:                           `enum must be an array`,
		`{"enum": [[1e99999999]]}`:                `too large an exponent`,
		`{"maximum": 1e99999999}`:                 `too large an exponent`,
		`{"maximum": "ten"}`:                      `maximum must be a number`,
		`{"multipleOf": 0}`:                       `greater than 0`,
		`{"minLength": -1}`:                       `minLength must be a whole number`,
		`{"maxItems": 1.5}`:                       `maxItems must be a whole number`,
		`{"exclusiveMinimum": true}`:              `there is no minimum`,
		`{"uniqueItems": "yes"}`:                  `uniqueItems must be true or false`,
		`{"nullable": "true"}`:                    `nullable must be true or false`,
		`{"anyOf": []}`:                           `anyOf is empty`,
		`{"allOf": {}}`:                           `allOf must be an array`,
		`{"items": [{}], "prefixItems": [{}]}`:    `belongs under prefixItems`,
		`{"pattern": "("}`:                        `2:13: pattern "("`,
		`{"patternProperties": {"(": {}}}`:        `2:24: pattern "("`,
		`{"divisibleBy": 2}`:                      `use multipleOf`,
		`{"$defs": {"unused": {"type": "dict"}}}`: `use "object"`,
		`{"$ref": "#/properties/V"}`:              `there is no "V"; did you mean "v"?`,
		`{"$ref": "#nowhere"}`:                    `no schema has the anchor "nowhere"`,
		`{"$ref": "gone.json"}`:                   `2:10: $ref "gone.json": out of reach`,
		`{"$ref": "#/properties/v"}`:              `2:1: $ref leads back`,
		`{"not": {"$ref": "#/properties/v"}}`:     `$ref leads back`,

		`{"$ref": "#a", "$defs": {"x": {"$anchor": "a"}, "y": {"$anchor": "a", "type": "null"}}}`: `two different schemas`,

		`{"maxlength": 1}`:                           `2:2: warning: unknown keyword "maxlength" is ignored; did you mean "maxLength"?`,
		`{"path": {"type": "string"}}`:               `warning: unknown keyword "path" is ignored; if it is a property`,
		`{"format": "regex"}`:                        `warning: format "regex" is not checked`,
		`{"format": "datetime"}`:                     `warning: unknown format "datetime" is not checked; did you mean "date-time"?`,
		`{"type": ["string", "null"], "enum": [""]}`: `warning: type admits null but enum does not`,
		`{"type": "boolean", "enum": ["true"]}`:      `warning: enum lists the string "true"`,
		`{"enum": []}`:                               `warning: enum is empty`,
		`{"then": false}`:                            `warning: then has no effect without if`,
	} {
		checkOne(t, property(text), schema.Options{}, want)
	}
}

func TestEmittersMistakesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"type": null}`:                                      `write "null" in quotes for that type, or remove type if it is unset`,
		`[]`:                                                  `PHP writes {} like this`,
		`[{"name": "a"}]`:                                     `a list of parameters is no JSON Schema`,
		`"{\"type\": 1}"`:                                     `encoded twice`,
		`{"required": {"1": "a"}}`:                            `array_values`,
		`{"$ref": "1/a"}`:                                     `no relative JSON Pointer`,
		`{"$ref": "#/$defs/A"}`:                               `there is no "$defs" in this tool's schema`,
		`{"$ref": "#/components/schemas/A"}`:                  `OpenAPI`,
		`{"items": {"not": {"$ref": "#/items"}}}`:             `write "#/properties/v/items"`,
		`{"$ref": "#/$defs/A", "$defs": {"A": {}}}`:           `did you mean "#/properties/v/$defs/A", on line 2?`,
		`{"$id": "urn:v", "$ref": "#/properties/v"}`:          `"#" here is the schema on line 2, which has an $id`,
		`{"$id": "https://example.com/v", "$ref": "id.json"}`: `the $id on line 2 makes this "https://example.com/id.json"`,
		`{"type": "integer", "ge": 1}`:                        `warning: unknown keyword "ge" is ignored; JSON Schema says that with minimum`,
		`{"type": "array", "enum": [1]}`:                      `warning: enum lists no array, so no array passes; move it under "items"`,
		`{"type": "array", "maxLength": 1}`:                   `warning: maxLength has no effect on an array; move it under "items", or write maxItems`,
	} {
		checkOne(t, property(text), schema.Options{}, want)
	}
}

func TestRootDiagnostics(t *testing.T) {
	for text, want := range map[string]string{
		`{"query": {"type": "string"}, "required": ["query"]}`:  `1:2: "query" stands where keywords belong`,
		`{"description": {"type": "string"}}`:                   `map of properties`,
		`{"image": "...", "force": false}`:                      `map of properties`,
		`{"openapi": "3.1.0", "info": {}}`:                      `this is an OpenAPI document`,
		`{"type": "array"}`:                                     `arguments are an object`,
		`{"$schema": "http://json-schema.org/draft-03/schema"}`: `none of the drafts`,
		`{"$schema": "file:///ping.json"}`:                      `leads back to itself`,
		`{"$schema": "file:///exotic.json"}`:                    `requires the vocabulary "urn:exotic"`,
		`{"$schema": "file:///formats.json", "format": "iri"}`:  `cannot check "iri"`,

		`{` + draft7 + `, "$ref": "#/definitions/a", "required": [], "definitions": {"a": {}}}`: `warning: required is ignored beside $ref`,
	} {
		checkOne(t, text, schema.Options{}, want)
	}
	checkOne(t, `{}`, schema.Options{Draft: "3"}, `unknown draft "3"`)
}

func TestSpecReadsNoOtherSpelling(t *testing.T) {
	for text, want := range map[string]string{
		`{"type": "STRING"}`:                       `did you mean "string"?`,
		`{"required": null}`:                       `required must be a list`,
		`{"properties": []}`:                       `properties must be an object`,
		`{"maxItems": "1"}`:                        `whole number`,
		`{"items": [{}]}`:                          `belongs under prefixItems`,
		`{"minimum": 0, "exclusiveMinimum": true}`: `must be a number`,
		`{"$id": "#a"}`:                            `$anchor`,
		`{` + draft4 + `, "exclusiveMinimum": 1}`:  `true or false`,
		`{` + draft4 + `, "not": true}`:            `no schema in draft 4`,
		`{` + draft4 + `, "const": 1}`:             `warning: const is no keyword of draft 4`,
	} {
		checkOne(t, text, spec, want)
	}
}

func TestSchemaExtensions(t *testing.T) {
	const targets = `"enum": ["a"], "x-airgen-targets": {"a": "1"}`
	for text, want := range map[string]string{
		`{"x-airgen-target": {}}`:                                   `2:2: unknown extension "x-airgen-target"; did you mean "x-airgen-targets"?`,
		`{"X_Airgen_Name": "A"}`:                                    `did you mean "x-airgen-name"?`,
		`{"x-airgn-name": "A"}`:                                     `did you mean "x-airgen-name"?`,
		`{"airgen-allow": {}}`:                                      `did you mean "x-airgen-allow"?`,
		`{"x-airgen-colour": 1}`:                                    `use one of`,
		`{"x-airgen-approval": true}`:                               `put it on the tool`,
		`{"$ref": "gated.json"}`:                                    `gated.json:1:2: x-airgen-approval would be ignored`,
		`{"properties": {"x-airgen-approval": true}}`:               `would be ignored`,
		`{"meta": [{"x-airgen-name": "A"}]}`:                        `would be ignored`,
		`{"x-airgen-name": "lower"}`:                                `exported Go identifier`,
		`{"x-airgen-allow": ["path"]}`:                              `must give a reason`,
		`{"x-airgen-allow": {"path": " "}}`:                         `needs a reason for "path"`,
		`{"enum": [1], "x-airgen-targets": {"1": "a"}}`:             `beside an enum of strings`,
		`{"enum": ["a"], "x-airgen-targets": {}}`:                   `no entry for the enum value "a"`,
		`{"enum": ["a"], "x-airgen-targets": {"a": 1}}`:             `must be a string`,
		`{"enum": ["a"], "x-airgen-targets": {"a": "1", "b": "2"}}`: `names "b"`,
		`{"not": {` + targets + `}}`:                                `would be ignored`,
	} {
		checkOne(t, property(text), schema.Options{}, want)
	}
}

func TestToolExtensions(t *testing.T) {
	for text, want := range map[string]string{
		`{"x-airgen-max-bytes": 0}`:                      `from 1 to 2147483647`,
		`{"x-airgen-max-bytes": 2147483648}`:             `from 1 to 2147483647`,
		`{"x-airgen-max-bytes": "10"}`:                   `from 1 to 2147483647`,
		`{"x-airgen-approval": "yes"}`:                   `must be true, or`,
		`{"x-airgen-approval": {"unles": {"a": 1}}}`:     `must be true, or`,
		`{"x-airgen-approval": {"unless": {}}}`:          `would exempt every call`,
		`{"x-airgen-approval": {"unless": {"a": null}}}`: `null never exempts`,
		`{"x-airgen-approvl": true}`:                     `did you mean "x-airgen-approval"?`,
		`{"x-airgen-targets": {}}`:                       `would be ignored`,
	} {
		checkOne(t, text, schema.Options{}, want)
		def := &source.Definition{Input: jsonval.NewObject(), Extensions: jsonval.MustParse(text).Members}
		if tool, diags := compileDefinition(def, schema.Options{}); tool != nil || !strings.Contains(diags, want) {
			t.Errorf("%s in an envelope: got %q, want %q", text, diags, want)
		}
	}
	gate := jsonval.MustParse(`{"x-airgen-approval": true}`)
	for where, def := range map[string]*source.Definition{
		"on the schema of an envelope": {Input: gate},
		"on the output schema":         {Input: jsonval.NewObject(), Output: gate},
		"in _meta":                     {Input: jsonval.NewObject(), Others: []jsonval.Member{{Key: "_meta", Value: gate}}},
		"twice":                        {Input: jsonval.NewObject(), Extensions: append(gate.Members, gate.Members...)},
	} {
		if tool, _ := compileDefinition(def, schema.Options{}); tool != nil {
			t.Errorf("approval %s is not refused", where)
		}
	}
}

func TestAllErrorsInOneRun(t *testing.T) {
	_, diags := compile(t, property(`{"type": "dict", "minimum": [], "items": {"$ref": "#/gone"}, "x-airgen-name": 1, "allOf": [{"$ref": "#/properties/v"}]}`), schema.Options{})
	if n := strings.Count(diags, "\n"); n != 5 {
		t.Errorf("got %d errors, want 5:\n%s", n, diags)
	}
}

// chain returns n definitions, each of which is link with % for its number and @ for a reference to the next.
func chain(n int, link string) string {
	var defs strings.Builder
	for i := range n {
		next := fmt.Sprintf(`{"$ref": "t.json#/$defs/%d"}`, i+1)
		fmt.Fprintf(&defs, `"%d": %s,`, i, strings.NewReplacer("@", next, "%", fmt.Sprint(i)).Replace(link))
	}
	return fmt.Sprintf(`{"$ref": "#/$defs/0", "$defs": {%s "%d": {}}}`, &defs, n)
}

func TestLimits(t *testing.T) {
	scoped := func(id string) string {
		return `{"$id": "` + id + `%", "$dynamicAnchor": "n%", "items": @, "contains": {"$dynamicRef": "#n%"}}`
	}
	var properties strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&properties, `"p%d": {},`, i)
	}
	for _, c := range []struct{ schema, want string }{
		{`{"properties": {` + properties.String() + `"last": {}}}`, "more than 10000 properties"},
		{strings.Repeat(`{"not":`, 130) + `{}` + strings.Repeat(`}`, 130), "nested more than 128"},
		{chain(200, `@`), "more than 128 levels of $ref"},
		{chain(40, `{"allOf": [@, @]}`), "more than 20000 subschemas to one value"},
		{`{"prefixItems": [` + strings.Repeat(`{},`, 50_000) + `{}]}`, "more than 50000 subschemas"},
		{`{"properties": {"` + strings.Repeat("k", 5000) + `": {}}}`, "longer than 4096 bytes"},
		{chain(20, `{"prefixItems": [`+scoped("a")+`,`+scoped("b")+`]}`), "more than 5000 copies"},
	} {
		checkOne(t, c.schema, spec, c.want)
	}
	if _, diags := compile(t, chain(200, `{"prefixItems": [@, @]}`), spec); diags != "" {
		t.Errorf("shared definitions below a value cost no more than their number, yet: %s", diags)
	}
}
