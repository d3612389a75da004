package sample

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// requiring returns a tool whose one argument, v, is required and has the given schema.
func requiring(t *testing.T, v string) *schema.Tool {
	return loadtest.Tool(t, `{"type":"object","required":["v"],"properties":{"v":`+v+`}}`)
}

func TestFindsValidCalls(t *testing.T) {
	for _, v := range []string{
		`{"type":"integer","exclusiveMinimum":100,"maximum":130,"allOf":[{"multipleOf":4},{"multipleOf":7}]}`,
		`{"type":"number","exclusiveMinimum":0.1,"exclusiveMaximum":0.1000001}`,
		`{"type":"integer","enum":[0.5,2.0]}`,
		`{"type":"string","pattern":"^(?=.*\\d)[a-z\\d]+$","minLength":9}`,
		`{"type":"string","format":"email","pattern":"@corp\\.example$"}`,
		`{"type":"string","format":"uri","minLength":70}`,
		`{"type":"array","uniqueItems":true,"minItems":3,"items":{"enum":[1,2,3]}}`,
		`{"type":"array","prefixItems":[{"type":"null"}],"contains":{"const":5},"minContains":2}`,
		`{"type":"object","minProperties":2,"propertyNames":{"pattern":"^[A-Z]+$"}}`,
		`{"type":"object","properties":{"a":{},"b":{}},"required":["a"],"dependentRequired":{"a":["b"]}}`,
		`{"type":"object","oneOf":[{"required":["a"]},{"required":["b"]}],"if":{"required":["a"]},"then":false}`,
		`{"anyOf":[{"type":"object","required":["next"],"properties":{"next":{"$ref":"#/properties/v"}}},{"const":"end"}]}`,
	} {
		tool := requiring(t, v)
		for seed := range uint64(5) {
			if call, ok := New(tool, seed).Valid(); !ok || oracle.Judge(tool, []byte(call.String())) != oracle.Valid {
				t.Errorf("%s: seed %d finds no valid call", v, seed)
			}
		}
	}
}

func TestGivesUp(t *testing.T) {
	for _, v := range []string{
		`false`,
		`{"$ref":"#"}`,
		`{"type":"string","minLength":2000000000}`,
		`{"type":"array","minItems":2000000000,"items":{"$ref":"#/properties/v"}}`,
		`{"type":"object","minProperties":2000000000}`,
	} {
		tool := requiring(t, v)
		if call, ok := New(tool, 0).Valid(); ok {
			t.Errorf("%s: found %.100s", v, call)
		}
		if calls := Table(tool); len(calls) == 0 || slices.ContainsFunc(calls, func(c Call) bool { return c.Verdict != oracle.Invalid }) {
			t.Errorf("%s: want only invalid calls, and some", v)
		}
	}
}

func TestTable(t *testing.T) {
	for v, rows := range map[string][]string{
		`{"type":"integer","minimum":2,"exclusiveMaximum":9}`: {
			`valid {"v":2}`, `invalid {"v":1}`, `valid {"v":8}`, `invalid {"v":9}`, `invalid {"v":2.0}`, `invalid {"v":"2"}`,
			`invalid {}`, `invalid {"v":2,"force":true}`, `invalid {"v":2,"v":2}`, `invalid {"v":2`, `valid {"\u0076":2}`,
		},
		`{"type":"number","maximum":0.3}`:      {`valid {"v":0.3}`, `invalid {"v":0.30000000000000004}`},
		`{"type":"string","maxLength":2}`:      {`valid {"v":"😀😀"}`, `invalid {"v":"aaa"}`},
		`{"enum":["on","off"]}`:                {`valid {"v":"off"}`, `invalid {"v":"ON"}`, `invalid {"v":"o"}`, `invalid {"v":"../../etc/passwd"}`},
		`{"type":"string"}`:                    {`invalid {"v":"a\ud83d"}`, "invalid {\"v\":\"a\xc0\xaf\"}"},
		`{"items":{},"uniqueItems":true}`:      {`invalid {"v":["text","text"]}`},
		`{"type":"integer","not":{"const":4}}`: {`invalid {"v":4}`},
		`{"anyOf":[{"type":"null"},{"type":"array","maxItems":1,"items":{"type":"boolean"}}]}`: {
			`valid {"v":null}`, `invalid {"v":[true,true]}`, `invalid {"v":[7]}`,
		},
	} {
		var got []string
		for _, c := range Table(requiring(t, v)) {
			got = append(got, c.Verdict.String()+" "+c.Text)
		}
		for _, row := range rows {
			if !slices.Contains(got, row) {
				t.Errorf("%s: the table lacks %s", v, row)
			}
		}
	}
}

func TestSeeds(t *testing.T) {
	tool := requiring(t, `{"type":"array","items":{"type":["string","number"],"pattern":"^a+"}}`)
	first := New(tool, 1).Calls(100)
	if !slices.Equal(first, New(tool, 1).Calls(100)) || !slices.Equal(Table(tool), Table(tool)) {
		t.Error("one seed gives different calls")
	}
	if slices.Equal(first, New(tool, 2).Calls(100)) {
		t.Error("two seeds give the same calls")
	}
}

func TestValuesAndCarrying(t *testing.T) {
	tool := requiring(t, `{"type":"array","items":{"type":"object","required":["id"],"properties":{"id":{"const":1},"n":{"type":"integer","maximum":50}}}}`)
	s, path := New(tool, 0), []Step{{Key: "v"}, {Index: 1, IsItem: true}, {Key: "n"}}
	values := s.Values(tool.Input.Property("v").Items.Property("n"))
	if text := jsonval.NewArray(values...).String(); !strings.Contains(text, ",50,") || strings.Contains(text, "51") {
		t.Errorf("values of n: %s", text)
	}
	if call, ok := s.Carrying(path, jsonval.NewInt(50)); !ok || call.String() != `{"v":[{"id":1},{"id":1,"n":50}]}` {
		t.Errorf("carrying 50: %v", call)
	}
	if call, ok := s.Carrying(path, jsonval.NewInt(51)); ok {
		t.Errorf("carrying 51: %v", call)
	}
}

func TestFormats(t *testing.T) {
	s := New(requiring(t, `{}`), 0)
	for name, format := range formats {
		texts := slices.Clone(format.examples)
		for range 20 {
			texts = append(texts, s.matched(pattern.Query{Match: []*pattern.Pattern{pattern.MustCompile(format.outline)}, MaxLen: 200}, random).Text)
		}
		for _, text := range slices.Concat(texts, format.misses) {
			if want := slices.Contains(texts, text); oracle.HasFormat(name, text) != want {
				t.Errorf("%q as %s: want %v", text, name, want)
			}
		}
	}
}

func TestOutputIsBounded(t *testing.T) {
	properties := func(schema string) string {
		members := make([]string, 300)
		for i := range members {
			members[i] = fmt.Sprintf(`"p%d":%s`, i, schema)
		}
		return `{"type":"object","properties":{` + strings.Join(members, ",") + `}}`
	}
	const long = `{"type":"string","minLength":500000}`
	for name, v := range map[string]string{
		"an array of itself":      `{"type":"array","items":{"$ref":"#/properties/v"}}`,
		"many long items":         `{"type":"array","maxItems":400000,"items":` + long + `}`,
		"many long required":      `{"type":"array","minItems":1000,"items":` + long + `}`,
		"many large constants":    `{"type":"array","minItems":1000,"items":{"const":["` + strings.Repeat("a", 500_000) + `"]}}`,
		"many high length limits": properties(`{"type":"string","maxLength":900000}`),
	} {
		s := New(requiring(t, v), 0)
		probes, largest := s.probes(s.root(), least), 0
		for _, p := range probes {
			largest = max(largest, printedSize(p.value))
		}
		if len(probes) > 5000 || largest > 2*maxSearchBytes || s.builtBytes > maxBuiltBytes+4*maxSearchBytes {
			t.Errorf("%s: %d probes of up to %d bytes, and %d bytes built", name, len(probes), largest, s.builtBytes)
		}
	}
}

// printedSize is close to len(v.String()), and takes no memory.
func printedSize(v *jsonval.Value) int {
	size := 1 + len(v.Text)
	for _, item := range v.Items {
		size += printedSize(item)
	}
	for _, m := range v.Members {
		size += len(m.Key) + printedSize(m.Value)
	}
	return size
}
