package escape

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"é 工\x1b[2J\n\u202e'":     `é 工\x1b[2J\n\u202e'`,
		"a ##[error]b ###[x]":     `a #\u0023[error]b ##\u0023[x]`,
		"##vso[task.setvariable]": `#\u0023vso[task.setvariable]`,
		" ::error::a.json":        ` \u003a:error::a.json`,
		"## [a] ::1 #[b]":         "## [a] ::1 #[b]",
	} {
		if got := Line(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCommandsKeepsTheValueOfJSON(t *testing.T) {
	text := Commands(`"\\##[error]##[x"`)
	var got string
	if err := json.Unmarshal([]byte(text), &got); err != nil || got != `\##[error]##[x` || strings.Contains(text, "##[") {
		t.Errorf("%s is %q: %v", text, got, err)
	}
}
