package output

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
)

const module = "-- go.mod --\nmodule example.com/app\n\ngo 1.26.0\n"

// enter unpacks a txtar archive, in which HEADER stands for airgen's, into a new working directory.
func enter(t *testing.T, archive string) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(strings.ReplaceAll(archive, "HEADER", emit.Header))))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "мой project 工具")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	t.Setenv("GOWORK", "")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFILE", "")
}

func TestInspect(t *testing.T) {
	for _, test := range []struct{ why, files, dir, pkg, want string }{
		{"new and nested", module, "internal/agent/My-Tools", "", "mytools example.com/app/internal/agent/My-Tools"},
		{"the module's root", module, ".", "", "app example.com/app"},
		{"named", module, "tools", "calls", "calls example.com/app/tools"},
		{"named by an earlier run", module + "-- t/a.go --\nHEADER\n\npackage calls\ntype A int", "t", "", "calls example.com/app/t"},
		{"renamed", module + "-- t/a.go --\nHEADER\n\npackage old\n", "t", "calls", "calls example.com/app/t"},
		{"hand-written files decide", module + "-- t/a.go --\nHEADER\n\npackage old\n-- t/b.go --\npackage main\n", "t", "", "main example.com/app/t"},
		{"does not compile", module + `-- t/a.go --
package calls
import "example.com/gone"
type A[T any] struct{ Missing }
const B, _ = 1, 2
func (a *A[T]) C() {}
func (Args) D() {}
func init() {}
func E( {
-- t/a_plan9.go --
package calls
var F int
-- t/a_test.go --
package calls
func G() {}
-- t/b_test.go --
package calls_test
func External() {}
-- t/_gen.go --
package calls
var Hidden int
-- t/0.go --
//go:build ignore
package main
func main() {}
-- t/empty.go --
`, "t", "", "calls example.com/app/t A A.C Args.D B E F G"},
		{
			"workspace", "-- go.work --\ngo 1.26.0\nuse ./a\n-- a/go.mod --\nmodule example.com/a/v2\ngo 1.26.0\n",
			"a/tools", "", "tools example.com/a/v2/tools",
		},
		{"nested module", module + "-- sub/go.mod --\nmodule other\ngo 1.26.0\n", "sub/tools", "", "tools other/tools"},
		{
			"vendoring", module + "require example.com/dep v1.0.0\n-- vendor/modules.txt --\n# example.com/dep v1.0.0\n## explicit\n",
			"tools", "", "tools example.com/app/tools",
		},
		{"requirements not downloaded", module + "require example.com/dep v1.0.0\n", "tools", "", "tools example.com/app/tools"},

		{"an old go line", "-- go.mod --\nmodule a\n\ngo 1.23.4\n", "tools", "", "go.mod:3:1: warning: this module declares go 1.23.4, but generated code needs go 1.24"},
		{"no go line", "-- go.mod --\nmodule a\n", "tools", "", "go.mod: warning: without a go line"},
		{"the oldest go line", "-- go.mod --\nmodule a\n\ngo 1.24\n", "tools", "", "tools a/tools"},
		{"no module", "-- a.txt --\n", "tools", "", "tools: the output folder is outside any Go module"},
		{
			"not in the workspace", "-- go.work --\ngo 1.26.0\nuse ./a\n-- a/go.mod --\nmodule a\n-- b/go.mod --\nmodule b\n",
			"b/tools", "", "go.work",
		},
		{"broken go.mod", "-- go.mod --\nmodul a\n", "tools", "", "unknown directive: modul"},
		{"a file", module + "-- tools --\n", "tools/x", "", `"tools" is a file`},
		{"no import path", module, "my tools", "", "Go wants folder names of ASCII letters"},
		{"no import path in another script", module, "工具", "", "Go wants folder names of ASCII letters"},
		{"bad name", module, "tools", "my-tools", `-pkg: "my-tools" is not a Go package name; try "mytools"`},
		{"other name", module + "-- t/a.go --\npackage a\n", "t", "b", "a.go:1:9: the package here is a, not b"},
	} {
		t.Run(test.why, func(t *testing.T) {
			enter(t, test.files)
			var diags diag.List
			target := Inspect(test.dir, test.pkg, &diags)
			if all := diags.Sorted(); len(all) > 0 {
				if !strings.Contains(all[0].Error(), test.want) {
					t.Errorf("got %v, want %s", all, test.want)
				}
				return
			}
			got := slices.Concat([]string{target.Name, target.ImportPath}, slices.Sorted(maps.Keys(target.Declared)))
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestNameFor(t *testing.T) {
	for importPath, want := range map[string]string{
		"a/my_tools": "my_tools", "a/agent.tools": "agenttools", "a/tools/v2": "tools", "a/2024": "tools2024",
		"a/go": "gotools", "a/main": "maintools", "a/_": "tools",
	} {
		if got := nameFor(importPath); got != want {
			t.Errorf("nameFor(%q) = %q, want %q", importPath, got, want)
		}
	}
}

// snapshot maps each file in the working directory to its text, and each folder to "/".
func snapshot(t *testing.T) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			all[name] = "/"
			return err
		}
		text, err := os.ReadFile(name)
		all[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

const wantedText = emit.Header + "\nwanted\n"

func wanted(paths ...string) []emit.File {
	var files []emit.File
	for _, path := range paths {
		files = append(files, emit.File{Path: path, Content: []byte(wantedText)})
	}
	return files
}

const earlierRun = "-- t/crlf.go --\nHEADER\r\nwanted\r\n" + `-- t/same.go --
HEADER
wanted
-- t/stale.go --
HEADER
-- t/orphan_test.go --
HEADER
-- t/stale.go.orig --
HEADER
-- t/mine.go --
package t
// HEADER
-- t/stringer.go --
// Code generated by stringer. DO NOT EDIT.
-- t/internal/airgenrt/old_amd64.s --
HEADER
-- t/internal/airgenrt/text/deep/a.go --
HEADER
-- t/.stale.go.ABCDEFGHIJKLMNOPQRSTUVWXYZ --
HEADER
-- t/openai/.adapter.go.ABCDEFGHIJKLMNOPQRSTUVWX27 --
-- t/.mine.go.ABCDEFGHIJKLMNOPQRSTUVWXYZ --
package t
-- t/imported/airgen_types.go --
HEADER
-- t/starting/.airgen_api.go.ABCDEFGHIJKLMNOPQRSTUVWXYZ --
HEADER
-- t/internal/other/types.go --
HEADER
-- t/mcp/adapter.go --
HEADER
-- t/nested/airgen_types.go --
HEADER
-- t/nested/internal/airgenrt/scan.go --
HEADER
-- t/nested/mcp/adapter.go --
HEADER
`

func TestUpdate(t *testing.T) {
	enter(t, earlierRun)
	want := snapshot(t)
	for _, gone := range []string{
		"t/orphan_test.go", "t/internal/airgenrt/old_amd64.s", "t/mcp/adapter.go", "t/mcp",
		"t/internal/airgenrt/text/deep/a.go", "t/internal/airgenrt/text/deep", "t/internal/airgenrt/text",
		"t/.stale.go.ABCDEFGHIJKLMNOPQRSTUVWXYZ", "t/openai/.adapter.go.ABCDEFGHIJKLMNOPQRSTUVWX27", "t/openai",
	} {
		delete(want, gone)
	}
	maps.Copy(want, map[string]string{"t/stale.go": wantedText, "t/internal/airgenrt/new.go": wantedText, "t/genai": "/", "t/genai/a.go": wantedText})

	var diags diag.List
	files := wanted("crlf.go", "same.go", "stale.go", "internal/airgenrt/new.go", "genai/a.go")
	changes := Plan("t", files, &diags)
	Apply("t", changes, &diags)
	if got := snapshot(t); !maps.Equal(got, want) || len(changes) != 9 || diags.Errors() > 0 {
		t.Errorf("%d changes and %v left\n%q\nwant\n%q", len(changes), diags.Sorted(), got, want)
	}
	if again := Plan("t", files, &diags); len(again) > 0 {
		t.Errorf("still due: %q", again)
	}
}

func TestPlanSparesTheFilesOfOthers(t *testing.T) {
	enter(t, earlierRun)
	var diags diag.List
	Plan("t", wanted("mine.go", "stringer.go", "nested/adapter.go"), &diags)
	if diags.Errors() != 3 {
		t.Errorf("got %v, want an error for each file", diags.Sorted())
	}
}

func TestPlanNamesWhatIsInTheWay(t *testing.T) {
	enter(t, "-- t/Types.go --\npackage t\n-- t/mcp --\n-- t/api.go/a.txt --\n-- t/internal/a.txt --\n-- shared/scan.go --\nHEADER\n")
	if err := os.Symlink(filepath.FromSlash("../../shared"), filepath.FromSlash("t/internal/airgenrt")); err != nil {
		t.Skip(err)
	}
	for file, want := range map[string]string{
		"types.go":                  "Types.go: airgen writes types.go here, and Go refuses two names that differ only in case",
		"mcp/adapter.go":            "mcp: airgen needs a folder of this name",
		"api.go":                    "api.go: airgen writes a file of this name, but cannot read what is here (not a regular file)",
		"internal/airgenrt/scan.go": "airgenrt: airgen needs a folder here, and does not write through a symbolic link",
	} {
		var diags diag.List
		changes := Plan("t", wanted(file), &diags)
		if all := diags.Sorted(); len(all) != 1 || !strings.Contains(all[0].Error(), want) || len(changes) > 0 {
			t.Errorf("%s: got %v and %d changes, want %s", file, all, len(changes), want)
		}
	}
}

func TestRequires(t *testing.T) {
	enter(t, module+`require (
	example.com/plain v1.2.0
	example.com/pinned v1.0.0
	example.com/local v0.0.0
	example.com/other v1.0.0 // indirect
)
replace example.com/pinned => example.com/pinned v1.5.0
replace example.com/local => ./local
replace example.com/other v0.9.0 => ./local
replace example.com/unused => ./local
-- local/go.mod --
module example.com/local
`)
	want := map[string]string{
		"example.com/app": "", "example.com/plain": "v1.2.0", "example.com/pinned": "v1.5.0",
		"example.com/local": "", "example.com/other": "v1.0.0",
	}
	if got := Inspect("tools", "", new(diag.List)); !maps.Equal(got.Requires, want) || got.GoMod != "go.mod" {
		t.Errorf("%s requires %v, want %v", got.GoMod, got.Requires, want)
	}
}

func TestFailureChangesNothing(t *testing.T) {
	for why, last := range map[string]Change{
		"while staging":    {File: filepath.FromSlash("t/mine.go/a.go"), New: []byte("x")},
		"while committing": {File: filepath.FromSlash("t/nested"), New: []byte("x")},
	} {
		t.Run(why, func(t *testing.T) {
			enter(t, earlierRun)
			before := snapshot(t)
			var diags diag.List
			Apply("t", append(Plan("t", wanted("stale.go", "new/deep/a.go"), &diags), last), &diags)
			if after := snapshot(t); !maps.Equal(after, before) || diags.Errors() != 1 {
				t.Errorf("%v left\n%q\nwant\n%q", diags.Sorted(), after, before)
			}
		})
	}
}
