package provider_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

var schemaCount = flag.Int("schemas", 60, "how many random schemas each property is tried on")

// A composer writes schemas over a few keys, so that composed objects often disagree about them.
type composer struct {
	*rand.Rand
	tame bool // mostly what a strict mode can express
}

func (c composer) pick(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c composer) key() string { return c.pick(`"a"`, `"b"`, `"c"`) }

func (c composer) value(depth int) string {
	if depth <= 0 {
		return c.pick(`{"type":"string"}`, `{"type":"integer","minimum":0}`, `{"enum":["x","y"]}`, `{"const":1}`, `{"type":"boolean"}`,
			`{"type":["string","null"]}`, `{"type":["string","null"],"enum":["x"]}`, `{"$ref":"#/$defs/word"}`, `{"type":"string","minLength":2}`)
	}
	switch c.IntN(9) {
	case 0, 1:
		return c.object(depth-1, "")
	case 2:
		return `{"type":"array","items":` + c.value(depth-1) + `}`
	case 3:
		return `{` + c.pick(`"anyOf"`, `"oneOf"`) + `:[` + c.value(depth-1) + `,` + c.value(depth-1) + `]}`
	case 4:
		return `{` + c.pick(`"anyOf"`, `"oneOf"`) + `:[` + c.object(depth-1, "p") + `,` + c.object(depth-1, "q") + `]}`
	case 5:
		return `{"$ref":"#/$defs/shared"}`
	}
	return c.value(0)
}

func (c composer) object(depth int, tag string) string {
	var properties, required []string
	if tag != "" {
		properties, required = []string{`"k":{"const":"` + tag + `"}`}, []string{`"k"`}
	}
	for _, key := range []string{`"a"`, `"b"`, `"c"`} {
		if c.IntN(3) > 0 {
			properties = append(properties, key+":"+c.value(depth))
			if c.IntN(3) == 0 {
				required = append(required, key)
			}
		}
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s]%s}`,
		strings.Join(properties, ","), strings.Join(required, ","), c.composition(depth))
}

func (c composer) composition(depth int) string {
	needs := func() string { return `{"required":[` + c.key() + `]}` }
	switch c.IntN(12) {
	case 0:
		return `,` + c.pick(`"anyOf"`, `"oneOf"`) + `:[` + needs() + `,` + needs() + `]`
	case 1:
		return c.pick(`,"minProperties":1`, `,"maxProperties":1`, `,"dependentRequired":{"a":["b"]}`, `,"not":`+needs(), `,"additionalProperties":false`)
	case 2:
		return `,"if":` + needs() + `,"then":` + needs()
	}
	if depth <= 0 || c.tame && c.IntN(4) > 0 {
		return ""
	}
	part := func() string { return c.object(depth-1, "") }
	switch c.IntN(10) {
	case 0, 1, 2:
		return `,` + c.pick(`"allOf"`, `"anyOf"`, `"oneOf"`) + `:[` + part() + `,` + part() + `]`
	case 3:
		return `,"if":` + part() + `,"then":` + part() + `,"else":` + part()
	case 4:
		return `,"dependentSchemas":{` + c.key() + `:` + part() + `}`
	case 5:
		return `,` + c.pick(`"not"`, `"additionalProperties"`, `"unevaluatedProperties"`) + `:` + part()
	case 6:
		return `,"patternProperties":{"^[ab]":` + part() + `}`
	case 7:
		return `,"allOf":[{"$ref":"#/$defs/base"}]`
	}
	return ""
}

// randomTool returns the text of a definition named after its seed.
func randomTool(seed int, tame bool) string {
	c := composer{rand.New(rand.NewPCG(uint64(seed), 0)), tame}
	root := strings.TrimSuffix(c.object(2, ""), "}")
	shared := c.pick(`{"$ref":"#/$defs/base"}`, `{"type":"object","properties":{"a":{"$ref":"#/$defs/shared"},"b":{"type":"string"}}}`)
	return fmt.Sprintf(`{"name":"t%d","inputSchema":%s,"$defs":{"word":{"enum":["v","w"]},"base":%s,"shared":%s}}}`,
		seed, root, c.object(0, ""), shared)
}

// asStandard reads a rendered schema as a validator would that asserts formats. One that does not would refuse
// every string under a not that has a format.
func asStandard(t *testing.T, doc *jsonval.Value) *schema.Tool {
	t.Helper()
	return loadtest.SpecWithFormats(t, `{"name":"t","inputSchema":`+doc.String()+`}`)
}

func admits(tool *schema.Tool, v *jsonval.Value) bool {
	return oracle.Admits([]*schema.Node{tool.Input}, v, oracle.Standard)
}

func TestWhatIsShownAgreesWithTheDecoder(t *testing.T) {
	accepted, closedOut := 0, 0
	for seed := range *schemaCount {
		tool := loadtest.Tool(t, randomTool(seed, false))
		shown, flat := asStandard(t, provider.InputSchema(tool)), asStandard(t, provider.OpenAI.Form(tool, new(diag.List)).Schema)
		for _, call := range append(sample.New(tool, 1).Calls(30), sample.New(shown, 1).Calls(10)...) {
			v, ok := oracle.Parse([]byte(call.Text))
			if !ok {
				continue
			}
			switch isValid := oracle.Judge(tool, []byte(call.Text)) == oracle.Valid; {
			case isValid && !admits(shown, v):
				t.Fatalf("%s\nrefuses the valid call %s", provider.InputSchema(tool), v)
			case isValid && !admits(flat, v):
				t.Fatalf("%s\nflattened refuses the valid call %s", provider.InputSchema(tool), v)
			case admits(shown, v) && !admits(tool, v):
				t.Fatalf("%s\nadmits %s, which its source does not", provider.InputSchema(tool), v)
			case isValid:
				accepted++
			case admits(tool, v) && !admits(shown, v):
				closedOut++
			}
		}
	}
	if accepted < *schemaCount || closedOut < *schemaCount/2 {
		t.Errorf("too little was tried: %d valid calls, and %d that only closing refuses", accepted, closedOut)
	}
}
