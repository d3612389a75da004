package generated_test

import (
	"errors"
	"strings"
	"testing"

	tools "github.com/airgen/airgen/generated"
)

func onlyIssue(t *testing.T, call string) tools.Issue {
	t.Helper()
	_, err := tools.DecodeSearch(call)
	refusal, ok := errors.AsType[*tools.Error](err)
	if !ok || len(refusal.Issues) != 1 {
		t.Fatalf("%q: got %v, want one issue", call, err)
	}
	return refusal.Issues[0]
}

func TestBrokenJSONNamesItsCause(t *testing.T) {
	for call, cause := range map[string]string{
		"```json\n{\"query\":\"q\"}\n```": "code fence",
		`{"query":"q"}{"query":"q"}`:      "second object",
		`{"query":"q"} Done.`:             "text follows",
		`Calling: {"query":"q"}`:          "text comes before",
		`the call: {"query":"q"}`:         "text comes before",
		`{'query':'q'}`:                   "Python",
		`{"query":None}`:                  "JSON writes null",
		`{"query":"q","x":True}`:          "JSON writes true",
		`{"limit":NaN}`:                   "finite number",
		`{"query":"q",}`:                  "trailing comma",
		`{"query":"q" /* c */}`:           "no comments",
		`{query:"q"}`:                     "a key in double quotes",
		`{"query":"say "hi""}`:            `written \"`,
		"{\"query\":\"a\nb\"}":            "raw newline",
		"{\"query\":\"a\tb\"}":            "raw control",
		`{"query":"C:\Users"}`:            `backslash as \\`,
		`{"query":"\ud83d!"}`:             "surrogate",
		"{\"query\":\"\xe9\"}":            "UTF-8",
		"\uFEFF{}":                        "byte-order mark",
	} {
		if issue := onlyIssue(t, call); issue.Code != "syntax" || issue.Path != "" || !strings.Contains(issue.Hint, cause) {
			t.Errorf("%q: got %+v, want %q", call, issue, cause)
		}
	}
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	const call = `{"query": "é🚀\n\u00e9\ud83d\ude80", "x": [true, false, null, -1.5e+3, {}], "limit": 10}`
	for n := 1; n < len(call); n++ {
		if issue := onlyIssue(t, call[:n]); issue.Code != "truncated" {
			t.Errorf("%q: got %+v", call[:n], issue)
		}
	}
}
