package output

import (
	"go/version"
	"os"

	"golang.org/x/mod/modfile"

	"github.com/airgen/airgen/gen/internal/diag"
)

// oldestGo is the oldest go line under which generated code and its support code build.
const oldestGo = "1.24"

// readModule warns of a go line that is too old, and returns the version of each module that a go.mod requires.
// The version is empty for the module itself, and for one that is replaced by a folder or a fork.
func readModule(goMod string, diags *diag.List) map[string]string {
	text, err := os.ReadFile(goMod)
	if err != nil {
		return nil
	}
	file, err := modfile.Parse(goMod, text, nil)
	if err != nil || file.Module == nil {
		return nil // the go command has read it, so it has a directive that is newer than airgen
	}
	checkGoLine(goMod, file.Go, diags)
	requires := map[string]string{file.Module.Mod.Path: ""}
	for _, require := range file.Require {
		requires[require.Mod.Path] = require.Mod.Version
	}
	for _, replace := range file.Replace {
		switch required, ok := requires[replace.Old.Path]; {
		case !ok, replace.Old.Version != "" && replace.Old.Version != required:
		case replace.New.Path == replace.Old.Path:
			requires[replace.Old.Path] = replace.New.Version
		default:
			requires[replace.Old.Path] = ""
		}
	}
	return requires
}

func checkGoLine(goMod string, line *modfile.Go, diags *diag.List) {
	const advice = `generated code needs go ` + oldestGo + ` or later; run "go mod edit -go=` + oldestGo + `.0"`
	switch {
	case line == nil:
		diags.Warnf(diag.Pos{File: goMod}, "without a go line this module declares go 1.16, but %s", advice)
	case version.Compare("go"+line.Version, "go"+oldestGo) < 0:
		at := diag.Pos{File: goMod, Line: line.Syntax.Start.Line, Column: line.Syntax.Start.LineRune}
		diags.Warnf(at, "this module declares go %s, but %s", line.Version, advice)
	}
}
