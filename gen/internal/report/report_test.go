package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
)

func TestAnnotationsNameFilesFromTheTopOfTheRepository(t *testing.T) {
	top := t.TempDir()
	for _, dir := range []string{".git", "agent"} {
		if err := os.Mkdir(filepath.Join(top, dir), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(top, "agent"))
	for file, want := range map[string]string{
		"schemas/a.json":             "agent/schemas/a.json",
		"../shared/a.json":           "shared/a.json",
		filepath.Join(top, "a.json"): "a.json",
		"../../a.json":               "../../a.json",
	} {
		if got := Annotation("error", diag.Pos{File: file}, "t", "m"); got != "::error file="+want+",title=t::m\n" {
			t.Errorf("got %q, want the file %s", got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	t.Chdir(t.TempDir())
	pos := diag.Pos{File: "a,b:c.json", Line: 2, Column: 3}
	for _, test := range []struct{ got, want string }{
		{Line(pos, "é\x1b[2J\n\u202e"), `a,b:c.json:2:3: é\x1b[2J\n\u202e` + "\n"},
		{Annotation("error", pos, "x::y", "50%0A\r\n::stop"), `::error file=a%2Cb%3Ac.json,line=2,col=3,title=x%3A%3Ay::50%250A\r\n::stop` + "\n"},
		{Annotation("notice", diag.Pos{}, "t", "m"), "::notice title=t::m\n"},
		{JSON([]string{"<\n>"}), "[\n  \"<\\n>\"\n]\n"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
