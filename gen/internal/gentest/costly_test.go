package gentest

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/cover"

	"github.com/airgen/airgen/gen/internal/schema"

	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

// TestCostlyCalls counts the runtime's statements on calls that would run far more if a step were quadratic.
// Each is decoded plainly, as a stream and by a lenient Guard.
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
	program := compile(t, []*schema.Tool{tool}, coverRuntime, "-covermode=count")
	for i, test := range []struct {
		key, value, code string
		millions         int // of statements at most: about two and a half times what it takes
	}{
		{"any", nest(127, "[", "", "]"), "", 3},
		{"any", nest(128, "[", "", "]"), "maxDepth", 4},
		{"any", `"` + strings.Repeat("a", 1<<20) + `"`, "maxBytes", 15},
		{"any", "{" + many(3000, `"k%d":1`) + `"k0":1}`, "duplicateKey", 20},
		{"map", "{" + many(3000, `"k%d":1`) + `"k0":1}`, "duplicateKey", 25},
		{"set", "[" + many(3000, `{"a":%d}`) + `{"a":0.0}]`, "uniqueItems", 40},
		{"set", "[" + many(40, "%de999999") + "1]", "", 3},
		{"names", "[" + many(3000, "%d") + "0]", "type", 30},
		{"codes", "[" + strings.Repeat("1001,", 3000) + "0]", "enum", 130},
		{"records", "[" + strings.Repeat("{},", 3000) + "{}]", "required", 20},
		{"cents", "1e-999999999", "multipleOf", 3},
		{"overlap", nest(100, `{"n":`, `{"b":1}`, `,"b":1}`), "", 8},
		{"overlap", nest(100, `{"n":`, "1", `,"b":1}`), "type", 15},
		{"overlap", nest(120, `{"n":`, `{"b":[`+many(3000, "%d")+`"0"]}`, `,"b":1}`), "type", 140},
		{"chains", "[" + strings.Repeat(nest(60, `{"n":`, "1", `,"b":1}`)+",", 30) + "1]", "type", 130},
		{"unions", "{}", "required", 70},
		{"listed", "[" + strings.Repeat(`{"a":4999},`, 3000) + "null]", "", 80},
		{"tagged", nest(100, `{"n":`, `{"data":[`+many(3000, "%d")+`0],"op":"end"}`, `,"op":"in"}`), "", 20},
		{"tagged", nest(127, `{"n":`, `{"op":"end"}`, `,"op":"in"}`), "maxDepth", 5},
	} {
		counters := t.TempDir()
		stop := program.start(t, counters)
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
		stop()
		if n := statementsRun(t, counters); n > test.millions*1e6 {
			t.Errorf("%d, %s: ran %d statements, want at most %d million", i, test.key, n, test.millions)
		}
	}
}

// statementsRun adds up the coverage counters in a folder.
func statementsRun(t *testing.T, counters string) (total int) {
	t.Helper()
	profile := filepath.Join(t.TempDir(), "profile")
	if out, err := exec.CommandContext(t.Context(), "go", "tool", "covdata", "textfmt", "-i", counters, "-o", profile).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	files, err := cover.ParseProfiles(profile)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for _, block := range file.Blocks {
			total += block.NumStmt * block.Count
		}
	}
	return total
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
