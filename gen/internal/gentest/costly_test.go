package gentest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

// TestCostlyCalls sends calls that would take hours if any step were quadratic or exponential.
func TestCostlyCalls(t *testing.T) {
	t.Parallel()
	tool := loadtest.Tool(t, `{"type":"object","properties":{
		"any":{}, "bare":{"type":"string"}, "set":{"type":"array","uniqueItems":true}, "names":{"type":"array","items":{"type":"string"}},
		"map":{"type":"object","additionalProperties":{"type":"integer"}}, "cents":{"type":"number","multipleOf":0.01},
		"chains":{"type":"array","items":{"$ref":"#/$defs/Overlap"}}, "unions":`+nest(40, `{"anyOf":[`, `{"required":["a"]}`, `,{"type":"null"},{"required":["b","c"]}]}`)+`,
		"listed":{"type":"array","contains":{},"items":{"enum":[`+many(5000, `{"a":%d}`)+`null]}},
		"codes":{"type":"array","items":{"enum":[`+many(1000, "%d")+`1000]}},
		"records":{"type":"array","items":{"type":"object","required":[`+many(200, `"k%d"`)+`"k"]}},
		"overlap":{"$ref":"#/$defs/Overlap"}, "tagged":{"$ref":"#/$defs/Tagged"}},
	"$defs":{
		"Overlap":{"anyOf":[
			{"type":"object","properties":{"n":{"$ref":"#/$defs/Overlap"},"a":{}},"required":["a"]},
			{"type":"object","properties":{"n":{"$ref":"#/$defs/Overlap"},"b":{"items":{"type":"integer"}}},"required":["b"]}]},
		"Tagged":{"oneOf":[
			{"type":"object","properties":{"n":{"$ref":"#/$defs/Tagged"},"op":{"const":"in"}},"required":["op"]},
			{"type":"object","properties":{"data":{},"op":{"const":"end"}},"required":["op"]}]}}}`)
	program := Build(t, tool)
	for i, test := range []struct{ key, value, code string }{
		{"any", nest(127, "[", "", "]"), ""},
		{"any", nest(128, "[", "", "]"), "maxDepth"},
		{"any", `"` + strings.Repeat("a", 1<<20) + `"`, "maxBytes"},
		{"any", "{" + many(60_000, `"k%d":1`) + `"k0":1}`, "duplicateKey"},
		{"map", "{" + many(60_000, `"k%d":1`) + `"k0":1}`, "duplicateKey"},
		{"set", "[" + many(50_000, `{"a":%d}`) + `{"a":0.0}]`, "uniqueItems"},
		{"set", "[" + many(40, "%de999999") + "1]", ""},
		{"names", "[" + many(100_000, "%d") + "0]", "type"},
		{"codes", "[" + strings.Repeat("1001,", 200_000) + "0]", "enum"},
		{"records", "[" + strings.Repeat("{},", 300_000) + "{}]", "required"},
		{"cents", "1e-999999999", "multipleOf"},
		{"overlap", nest(100, `{"n":`, `{"b":1}`, `,"b":1}`), ""},
		{"overlap", nest(100, `{"n":`, "1", `,"b":1}`), "type"},
		{"overlap", nest(120, `{"n":`, `{"b":[`+many(100_000, "%d")+`"0"]}`, `,"b":1}`), "type"},
		{"chains", "[" + strings.Repeat(nest(60, `{"n":`, "1", `,"b":1}`)+",", 500) + "1]", "type"},
		{"unions", "{}", "required"},
		{"listed", "[" + strings.Repeat(`{"a":4999},`, 30_000) + "null]", ""},
		{"tagged", nest(100, `{"n":`, `{"data":[`+many(100_000, "%d")+`0],"op":"end"}`, `,"op":"in"}`), ""},
		{"tagged", nest(127, `{"n":`, `{"op":"end"}`, `,"op":"in"}`), "maxDepth"},
	} {
		answer := program.Run(t, tool, `{"`+test.key+`":`+test.value+`}`)[0]
		if answer.Fault != "" || answer.Valid != (test.code == "") || !answer.Valid && answer.Issues[0].Code != test.code {
			t.Errorf("%d, %s: got %.300v %s, want %q", i, test.key, answer.Issues, answer.Fault, test.code)
		}
		for _, o := range []Options{{StreamSeed: 1}, {StripUnknown: true, NullIsAbsent: true, Respell: true, IgnoreKeys: []string{IgnoredKey}}} {
			// The quirks make a lenient Guard go the long way round.
			call := `{"` + test.key + `":` + test.value + `}`
			if o.StripUnknown {
				call = `{"qqzzqq":1,"` + IgnoredKey + `":[],"bare":null,` + call[1:]
			}
			if a := program.RunGuarded(t, tool, o, call)[0]; a.Fault != "" || test.code == "" && !a.Valid {
				t.Errorf("%d, %s, %+v: got %.300v %.300s", i, test.key, o, a.Issues, a.Fault)
			}
		}
	}
}

func many(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format+",", i)
	}
	return out.String()
}

func nest(n int, before, inner, after string) string {
	return strings.Repeat(before, n) + inner + strings.Repeat(after, n)
}
