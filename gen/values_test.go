package gen_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/airgen/airgen/gen"
	"github.com/airgen/airgen/gen/internal/gentest"
)

// TestWhatRunsIsWhatWasWrittenCheckedAndSeen generates the package of an archive, and runs the user's tests in it.
func TestWhatRunsIsWhatWasWrittenCheckedAndSeen(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/values.txtar")
	if err != nil {
		t.Fatal(err)
	}
	module := gentest.NewModule(t)
	for _, f := range archive.Files {
		module.Write(f.Name, f.Data)
	}
	opts := gen.GenerateOptions{Out: filepath.Join(module.Dir, "tools"), Runtime: "module", Tests: true}
	if _, diags, err := gen.Generate([]string{filepath.Join(module.Dir, "tools.json")}, opts); err != nil {
		t.Fatal(err, diags)
	}
	if out, err := module.Go("test", "-vet=off", "./tools"); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
