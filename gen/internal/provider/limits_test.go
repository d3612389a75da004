package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
)

func TestWhatAnthropicAndBedrockAreNotSent(t *testing.T) {
	many := func(n int, property string) string {
		var members []string
		for i := range n {
			members = append(members, fmt.Sprintf(`"k%d":%s`, i, property))
		}
		return `"input_schema":{"properties":{` + strings.Join(members, ",") + `}}`
	}
	const text = `{"type":"string","pattern":"^a","default":"a"}`
	for _, c := range []struct{ target, tool, has, lacks, warning string }{
		{"anthropic-strict", many(12, text), `"strict":true`, "(pattern", ""},
		{"anthropic-strict", many(13, text), `"k12"`, `"strict"`, "too complex"},
		{"anthropic-strict", many(9, `{"type":["string","null"]}`), `"k8"`, `"strict"`, "too complex"},
		{"anthropic-strict", many(1, text) + `,"allowed_callers":["direct"]`, `"strict":true`, "(pattern", ""},
		{"anthropic-strict", many(1, text) + `,"allowed_callers":["direct","code_execution_20250825"]`, "allowed_callers", `"strict"`, "code may call it"},
		{"bedrock-strict", many(1, text), `(pattern: \"^a\", default: \"a\")`, `"pattern":`, ""},
		{"bedrock-strict", many(1, `{"type":"object"}`), `"k0"`, `"strict"`, "free-form"},
		{"anthropic", many(1, text) + `,"input_examples":[{"k0":"b"},{"k0":"ab"}]`, `"input_examples":[{"k0":"ab"}]`, `"b"`, `refuses it at "k0"`},
		{"anthropic", many(1, text) + `,"input_examples":[{"other":1}]`, `"k0"`, "input_examples", `refuses it at "other"`},
	} {
		var diags diag.List
		got := provider.Find(c.target, &diags).Export([]*schema.Tool{loadtest.Tool(t, `{"name":"t",`+c.tool+`}`)}, &diags).String()
		warnings := fmt.Sprint(diags.Sorted())
		if !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "[]" {
			t.Errorf("%+v: got %s, %s", c, got, warnings)
		}
	}
}

func TestEinoGetsNoReference(t *testing.T) {
	tool := loadtest.Tool(t, `{"properties":{"a":{"$ref":"#/$defs/Node","description":"A."},"b":{"$ref":"#/$defs/ID","maxLength":3}},
		"$defs":{"ID":{"type":"string"},"Node":{"type":"object","properties":{"next":{"$ref":"#/$defs/Node"}}}}}`)
	const want = `{"a":{"type":"object","properties":{"next":{"type":"object","description":"Has the same schema as the one titled \"Node\"."}},` +
		`"additionalProperties":false,"title":"Node","description":"A."},"b":{"maxLength":3,"allOf":[{"type":"string","title":"ID"}]}}`
	if got := provider.Eino.Form(tool, new(diag.List)).Schema; got.Get("properties").String() != want || got.Get("$defs") != nil {
		t.Errorf("got %s", got)
	}
	var doubling []string
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf(`"d%d":{"properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}}}`, i, i+1))
	}
	tool = loadtest.Tool(t, `{"$ref":"#/$defs/d0","$defs":{`+strings.Join(doubling, ",")+`,"d40":{}}}`)
	if got := provider.Eino.Form(tool, new(diag.List)).Schema.String(); len(got) > 100_000 || strings.Contains(got, "$ref") {
		t.Errorf("got %d bytes: %.200s", len(got), got)
	}
}

// Each of these took seconds while it was looked through once for each of its parts.
func TestALongEnumOrRingOfReferencesIsReadOnce(t *testing.T) {
	const n = 3000
	var values, properties, ring []string
	for i := range n {
		values = append(values, fmt.Sprintf(`"a%d","b%[1]d","c%[1]d","d%[1]d","e%[1]d"`, i))
		properties = append(properties, fmt.Sprintf(`"p%d":{"$ref":"#/$defs/d%[1]d"}`, i))
		ring = append(ring, fmt.Sprintf(`"d%d":{"type":"array","items":{"$ref":"#/$defs/d%d"}}`, i, (i+1)%n))
	}
	tool := loadtest.Tool(t, `{"properties":{"a":{"enum":[`+strings.Join(values, ",")+`]}}}`)
	if strict, _ := provider.Anthropic.Strict(tool); len(strict.Get("properties").Get("a").Get("enum").Items) != 5*n {
		t.Errorf("got %.200s", strict)
	}
	tool = loadtest.Tool(t, `{"properties":{`+strings.Join(properties, ",")+`},"$defs":{`+strings.Join(ring, ",")+`}}`)
	if strict, _ := provider.OpenAI.Strict(tool); len(strict.Get("$defs").Members) != n {
		t.Errorf("got %.200s", strict)
	}
}
