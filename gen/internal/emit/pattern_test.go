package emit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/pattern/patterntest"
)

const patternDriver = `package airgenrt

import "testing"

func check(t *testing.T, p *Pattern, verdicts map[string]bool) {
	for s, want := range verdicts {
		if p.match(s) != want {
			t.Errorf("%s on %q: want %v", p.Source, s, want)
		}
		if p.NFA == nil && testing.AllocsPerRun(1, func() { p.match(s) }) > 0 {
			t.Errorf("%s on %q allocates", p.Source, s)
		}
	}
}
`

// The verdicts are those of Match, which package pattern compares with other engines on the same cases.
func TestPatternLiteralsMatchInTheRuntime(t *testing.T) {
	const runtimePath = "example.com/airgenrt"
	file := jen.NewFilePath(runtimePath)
	var checks []jen.Code
	for _, c := range patterntest.Cases(200) {
		p, verdicts := pattern.MustCompile(c.Source), map[string]bool{}
		for _, s := range c.Subjects {
			verdicts[s] = p.Match(s)
		}
		want := jen.Dict{}
		for s, matches := range verdicts {
			want[jen.Lit(s)] = jen.Lit(matches)
		}
		checks = append(checks, jen.Id("check").Call(jen.Id("t"), patternLiteral(p, runtimePath), jen.Map(jen.String()).Bool().Values(want)))
	}
	file.Func().Id("TestCases").Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(checks...)

	files := map[string]string{"go.mod": "module " + runtimePath + "\ngo 1.26\n", "check_test.go": patternDriver, "cases_test.go": file.GoString()}
	cmd := exec.Command("go", "test", "-run", "^TestCases$", ".")
	cmd.Dir = t.TempDir()
	if err := os.CopyFS(cmd.Dir, os.DirFS("../../../templates/internal/airgenrt")); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
