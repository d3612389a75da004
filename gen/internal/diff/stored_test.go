package diff_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/airgen/airgen/gen/internal/diff"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
)

// Files of accepted changes hold these ids.
func TestVoidBranchesStayInIDs(t *testing.T) {
	optional := func(most int) string {
		return fmt.Sprintf(`{"properties":{"v":{"anyOf":[{"not":{}},{"type":"integer","maximum":%d}]}}}`, most)
	}
	result := compare(loadtest.Tool(t, optional(1)), loadtest.Tool(t, optional(2)), nil)
	if len(result.Changes) != 1 || result.Changes[0].ID != "bc3853cb9d0977c8b74573a9" {
		t.Errorf("got %+v", result)
	}
	plain := loadtest.Tool(t, `{"properties":{"v":{"type":"integer","maximum":1}}}`)
	if result := compare(plain, loadtest.Tool(t, optional(1)), nil); result.Verdict != diff.Same {
		t.Errorf("a void branch makes a tool %v", result.Verdict)
	}
}

func TestDeprecationsAndAnswers(t *testing.T) {
	const tool = `{"name":"t","inputSchema":{"properties":{"a":{"type":"string"%s}}}%s}`
	plain, answer := fmt.Sprintf(tool, "", ""), fmt.Sprintf(tool, "", `,"x-airgen-answer":true`)
	for _, c := range [][3]string{
		{plain, fmt.Sprintf(tool, `,"deprecated":true`, ""), `same: the property "a" is now deprecated`},
		{fmt.Sprintf(tool, "", `,"deprecated":true`), plain, `same: the tool is no longer deprecated`},
		{answer, plain, `added: the tool is new`},
		{plain, answer, `added: the answer is new`},
		{answer, fmt.Sprintf(tool, `,"maxLength":1`, `,"x-airgen-answer":true`), `narrower: a: maxLength was none, is now 1`},
	} {
		result := compare(loadtest.Tool(t, c[0]), loadtest.Tool(t, c[1]), nil)
		if len(result.Changes) == 0 || fmt.Sprint(result.Verdict, ": ", result.Changes[0].Message) != c[2] {
			t.Errorf("got %+v, want %s", result, c[2])
		}
	}
}

func TestLiteralTagsStayOutOfIDs(t *testing.T) {
	union := func(most int) string {
		return fmt.Sprintf(`{"properties":{"v":{"oneOf":[{"type":"object","properties":{"ok":{"const":false}},"required":["ok"]},
			{"type":"object","properties":{"ok":{"const":true},"n":{"type":"integer","maximum":%d}},"required":["ok"]}]}}}`, most)
	}
	if result := compare(loadtest.Tool(t, union(1)), loadtest.Tool(t, union(2)), nil); len(result.Changes) != 1 || result.Changes[0].ID != "f83af5cf25de5d4ff1dd147f" {
		t.Errorf("got %+v", result)
	}
}

func TestAnIntegerDefaultWithAPointIsCompared(t *testing.T) {
	tries := func(value string, most int) string {
		return fmt.Sprintf(`{"properties":{"n":{"maximum":%d},"tries":{"anyOf":[{"type":"integer"},{"type":"null"}],"default":%s}}}`, most, value)
	}
	for _, was := range []string{"3", "3.0"} {
		result := compare(loadtest.Tool(t, tries(was, 1)), loadtest.Tool(t, tries("4.0", 2)), nil)
		if !slices.ContainsFunc(result.Changes, func(c diff.Change) bool { return c.Message == "tries: the default was 3, is now 4" }) {
			t.Errorf("from %s: %+v", was, result)
		}
	}
}
