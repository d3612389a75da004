package emit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/pattern/patterntest"
)

const patternDriver = `package patterns

import (
"testing"

"github.com/airgen/airgen/airgenrt"
)

func check(t *testing.T, p *airgenrt.Pattern, verdicts map[string]bool) {
	for s, want := range verdicts {
		if p.Match(s) != want {
			t.Errorf("%s on %q: want %v", p.Source, s, want)
		}
		if p.NFA == nil && testing.AllocsPerRun(1, func() { p.Match(s) }) > 0 {
			t.Errorf("%s on %q allocates", p.Source, s)
		}
	}
}
`

// The verdicts are those of Match, which package pattern compares with other engines on the same cases.
func TestPatternLiteralsMatchInTheRuntime(t *testing.T) {
	file := jen.NewFile("patterns")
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
		checks = append(checks, jen.Id("check").Call(jen.Id("t"), patternLiteral(p, moduleRuntime), jen.Map(jen.String()).Bool().Values(want)))
	}
	file.Func().Id("TestCases").Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(checks...)

	root := must(filepath.Abs("../../.."))
	goMod := fmt.Sprintf("module patterns\ngo 1.26.0\nrequire %[1]s v0.0.0\nreplace %[1]s => %[2]q\n", modulePath, root)
	files := map[string]string{"go.mod": goMod, "check_test.go": patternDriver, "cases_test.go": file.GoString()}
	cmd := exec.Command("go", "test", "-vet=all", "-run", "^TestCases$", ".")
	cmd.Dir = t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
