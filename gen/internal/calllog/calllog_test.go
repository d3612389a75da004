package calllog

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/gen/internal/diag"
)

func TestEnvelopes(t *testing.T) {
	for line, want := range map[string]string{
		`{"name": "t", "arguments": {"a": 1.0, "a": 2}}`:                                 `{"a": 1.0, "a": 2}`,
		"\uFEFF" + `{"name": "t", "arguments": "{'a'"}` + "\r\n":                         `{'a'`,
		`{"type": "function", "function": {"name": "t", "arguments": "{\"a\":1}"}}`:      `{"a":1}`,
		`{"type": "tool_use", "name": "t", "input": {"a":1}}`:                            `{"a":1}`,
		`{"functionCall": {"name": "t", "args": {"a":1}}}`:                               `{"a":1}`,
		`{"function_call": {"name": "t", "args": {"a":1}}}`:                              `{"a":1}`,
		`{"toolUse": {"name": "t", "input": {"a":1}}}`:                                   `{"a":1}`,
		`{"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "t"}}`:            `{}`,
		`{"method": "tools/call", "params": {"name": "t", "arguments": "{}"}}`:           `"{}"`,
		`{"level": "INFO", "function": "main.run", "tool": "t", "arguments": {"a":"b"}}`: `{"a":"b"}`,
	} {
		if c, problem := parse([]byte(line)); c == nil || c.tool != "t" || c.arguments != want {
			t.Errorf("%s gives %+v, %q", line, c, problem)
		}
	}
}

func TestBrokenLinesAreNumberedAndPassed(t *testing.T) {
	text := strings.Join([]string{
		`{"name": "t", "arguments": {"password": "hunter2`, ``, `{"name": "t"}`, `[1]`, `hunter2`,
		`{"jsonrpc": "2.0", "method": "prompts/get", "params": {"name": "t"}}`,
		`{"name": "t", "arguments": "` + strings.Repeat("x", 1<<17) + `"}`,
	}, "\n")
	var diags diag.List
	var read, warned []int
	broken := Log{"log", strings.NewReader(text)}.each(func(c call) { read = append(read, c.line) }, &diags)
	for _, d := range diags.Sorted() {
		if warned = append(warned, d.Pos.Line); !d.Warning || strings.Contains(d.Message, "hunter2") {
			t.Error(d)
		}
	}
	if broken != 3 || !slices.Equal(read, []int{3, 7}) || !slices.Equal(warned, []int{1, 4, 5}) {
		t.Errorf("%d broken, at %v; read %v", broken, warned, read)
	}
}

func TestWhatIsNoLogIsAnError(t *testing.T) {
	for text, want := range map[string]string{"\xff\xfe{\x00": "UTF-16", "\x1f\x8b": "compressed", "[\n1\n]": "no line is a call"} {
		var diags diag.List
		Check(Log{"log", strings.NewReader(text)}, nil, nil, "", io.Discard, &diags)
		if got := fmt.Sprint(diags.Sorted()); diags.Errors() != 1 || !strings.Contains(got, want) {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestKindsAreBounded(t *testing.T) {
	var log, out strings.Builder
	for i := range 2 * maxGroups {
		fmt.Fprintf(&log, `{"name": "t%d"}`+"\n", i%2*i)
	}
	judge := func(string, string, airgenrt.Leniency) []Issue {
		return []Issue{{Path: "/a/0", Code: "type"}, {Path: "/a/1", Code: "type"}}
	}
	Check(Log{"log", strings.NewReader(log.String())}, judge, nil, "json", &out, new(diag.List))
	var got struct {
		Refused []struct{ Line int }
		Groups  []group
	}
	if err := json.Unmarshal([]byte(out.String()), &got); err != nil || len(got.Refused) != 2*maxGroups || len(got.Groups) != maxGroups {
		t.Fatalf("%d refused in %d groups: %v", len(got.Refused), len(got.Groups), err)
	}
	if first := got.Groups[0]; first.issueKind != (issueKind{"t0", "/a/*", "type"}) || first.Calls != maxGroups || len(first.Lines) != maxLines {
		t.Errorf("the most frequent is %+v", first)
	}
}
