package jsonval

import (
	"errors"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
)

func TestParseAndPrint(t *testing.T) {
	deepest := strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth)
	brackets := strings.Repeat("[", 2*MaxDepth)
	for text, want := range map[string]string{
		`{"b": 1.50, "a": [true, null,],} // end`:        `{"b":1.50,"a":[true,null]}`,
		`"<\u00e9\ud83d\ude00\/\\ud800\n\u001b\ufeff>"`:  `"<é😀/\\ud800\n\u001b\ufeff>"`,
		`/* ` + brackets + ` */ ["\"` + brackets + `"] `: `["\"` + brackets + `"]`,
		deepest: deepest,
	} {
		if got := MustParse(text).String(); got != want {
			t.Errorf("%.60s prints as %.60s, want %.60s", text, got, want)
		}
	}
	const want = "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}"
	if got := MustParse(want).Indent(); got != want {
		t.Errorf("Indent() = %s, want %s", got, want)
	}
}

func TestPositions(t *testing.T) {
	v := MustParse("{\r\n  \"a\": [1,\n2]}")
	got := [...]diag.Pos{v.Pos, v.Members[0].Pos, v.Get("a").Pos, v.Get("a").Items[1].Pos}
	want := [...]diag.Pos{{Line: 1, Column: 1}, {Line: 2, Column: 3}, {Line: 2, Column: 8}, {Line: 3, Column: 1}}
	if got != want {
		t.Errorf("positions = %v, want %v", got, want)
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                         "f:1:1: the file is empty",
		"Here:\n```json\n{}\n```":     "f:2:1: a Markdown code fence",
		`{"a": True}`:                 "f:1:7: True is Python; JSON writes true",
		`[None]`:                      "f:1:2: None is Python; JSON writes null",
		`{name: 1}`:                   "f:1:2: name is not JSON",
		`{'a': 1}`:                    `f:1:2: invalid character '\'' at start of value; JSON quotes`,
		"{}\n{}":                      "f:2:1: invalid character '{' after top-level value; a file holds one value",
		"{\"a\": [1\n":                "f:1:9: the JSON ends too early",
		`{"a":1,"\u0061":2}`:          `f:1:8: duplicate key "a", first used on line 1`,
		"[\"caf\xe9\"]":               "f:1:6: invalid UTF-8",
		`"a\ud800"`:                   `f:1:3: \ud800 is half of a surrogate pair`,
		`"\udc00\ud800"`:              `f:1:2: \udc00 is half`,
		`"^\d+$"`:                     "f:1:3: invalid escape",
		"\"a\nb\"":                    "f:1:3: line break in a string",
		"\"a\x1bb\"":                  `f:1:3: control character in a string; write \u001b`,
		strings.Repeat("[", 10000000): "f:1:1001: nested more than 1000 levels deep",
	} {
		_, err := Parse("f", []byte(text))
		if d, ok := errors.AsType[diag.Diagnostic](err); !ok || !strings.HasPrefix(d.Error(), want) {
			t.Errorf("Parse(%.40q) = %v, want %s", text, err, want)
		}
	}
}

func TestEqual(t *testing.T) {
	classes := [][]string{
		{"0", "-0", "0.0e99"},
		{"100", "1e2", "100.00", "0.1E+3"},
		{"-100"},
		{"1e99999999999999999999999", "10e99999999999999999999998"},
		{"9007199254740993"},
		{"9007199254740992"},
		{`"100"`},
		{"false"},
		{"true"},
		{"null"},
		{`{"a":1,"b":[2]}`, `{"b":[2.0],"a":1}`},
		{"[1,2]"},
		{"[2,1]"},
	}
	class := map[string]int{}
	for i, texts := range classes {
		for _, text := range texts {
			class[text] = i
		}
	}
	for a := range class {
		for b := range class {
			x, y, want := MustParse(a), MustParse(b), class[a] == class[b]
			if Equal(x, y) != want || (x.Canonical() == y.Canonical()) != want {
				t.Errorf("%s and %s: want equal = %v", a, b, want)
			}
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, test := range []struct {
		text, rat      string
		whole, literal bool
	}{
		{"-12", "-12/1", true, true},
		{"1.0", "1/1", true, false},
		{"1.5e1", "15/1", true, false},
		{"-0.25", "-1/4", false, false},
		{"0e-999999999", "0/1", true, false},
		{"1e1000001", "", true, false},
		{"1e-1000001", "", false, false},
		{`"1"`, "", false, false},
	} {
		v, rat := MustParse(test.text), ""
		if r, ok := v.Rat(); ok {
			rat = r.String()
		}
		if rat != test.rat || v.IsWhole() != test.whole || v.IsIntegerLiteral() != test.literal {
			t.Errorf("got %q, %v, %v; want %+v", rat, v.IsWhole(), v.IsIntegerLiteral(), test)
		}
	}
}

func TestEscapePointer(t *testing.T) {
	if got := EscapePointer("a/~1"); got != "a~1~01" {
		t.Errorf("got %s", got)
	}
}
