// Package output learns what the output folder holds, and brings its generated files up to date.
package output

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/packages"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
)

// Inspect describes the package in dir, which need not exist or compile. An empty name stands for the name
// of the package there, or else one made from the folder's. Without a usable name and import path, the
// target is zero.
func Inspect(dir, name string, diags *diag.List) emit.Target {
	found, err := locate(dir)
	if err != nil {
		diags.Errorf(diag.Pos{File: dir}, "%v", err)
		return emit.Target{}
	}
	existing := parseFiles(dir, found)
	target := emit.Target{Name: name, ImportPath: found.PkgPath}
	target.GoMod = relativeTo(".", found.Module.GoMod)
	target.Requires = readModule(target.GoMod, diags)
	switch {
	case name == "" && existing.name != "":
		target.Name = existing.name
	case name == "":
		target.Name = nameFor(found.PkgPath)
	case !token.IsIdentifier(name) || name == "_":
		diags.Errorf(diag.Pos{}, "-pkg: %q is not a Go package name; try %q", name, nameFor(name))
		return emit.Target{}
	case existing.clause != diag.Pos{} && existing.name != name:
		diags.Errorf(existing.clause, "the package here is %s, not %s; drop -pkg or choose another -out", existing.name, name)
	}
	target.Declared = existing.declarations(target.Name)
	return target
}

// placeholder is a file that only the go command sees. It gives a new or empty folder a package to describe.
const placeholder = "airgen_placeholder.go"

func locate(dir string) (*packages.Package, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	start, err := nearestFolder(abs)
	if err != nil {
		return nil, err
	}
	module := moduleOf(start)
	if module == "" {
		return nil, errors.New(`the output folder is outside any Go module; choose one below a go.mod, or run "go mod init" first`)
	}
	relative, err := filepath.Rel(start, abs)
	if err != nil {
		return nil, err
	}
	found, err := packages.Load(&packages.Config{
		Mode:    packages.NeedName | packages.NeedFiles | packages.NeedModule,
		Dir:     start,
		Overlay: map[string][]byte{filepath.Join(abs, placeholder): []byte("package placeholder\n")},
	}, "./"+filepath.ToSlash(relative))
	if err != nil {
		return nil, goCommandError(err.Error())
	}
	if len(found) != 1 {
		return nil, goCommandError("it sees no package there")
	}
	return found[0], checkImportable(found[0], module)
}

// checkImportable looks past the faults of a package's files, which generating may well mend.
func checkImportable(found *packages.Package, module string) error {
	switch {
	case found.Module != nil:
		return nil
	case len(found.Errors) == 0:
		return goCommandError("it is not in module mode")
	case strings.HasPrefix(found.Errors[0].Msg, "malformed import path"):
		return fmt.Errorf("%s; below go.mod, Go wants folder names of ASCII letters, digits and -._~", found.Errors[0].Msg)
	case strings.Contains(found.Errors[0].Msg, "go work use"): // whose own advice is relative to another folder
		return fmt.Errorf(`go.work does not list the output folder's module; run "go work use ." in %s`, module)
	}
	return goCommandError(found.Errors[0].Msg)
}

var goListNoise = regexp.MustCompile(`^err: (exit status \d+: )?(stderr: )?(go: )?|: stderr: *$`)

func goCommandError(output string) error {
	output = goListNoise.ReplaceAllString(strings.Join(strings.Fields(output), " "), "")
	return fmt.Errorf("the go command cannot tell this folder's import path: %s", output)
}

// nearestFolder returns dir, or the closest of its parents that exists.
func nearestFolder(dir string) (string, error) {
	info, err := os.Stat(dir)
	switch {
	case err == nil && info.IsDir():
		return dir, nil
	case err == nil:
		return "", fmt.Errorf("%q is a file; the output must be a folder", filepath.Base(dir))
	case errors.Is(err, fs.ErrPermission) || dir == filepath.Dir(dir):
		return "", fmt.Errorf("cannot reach the output folder: %w", cause(err))
	}
	return nearestFolder(filepath.Dir(dir))
}

// moduleOf returns the nearest folder at or above dir that has a go.mod, or "".
func moduleOf(dir string) string {
	switch {
	case isModule(dir):
		return dir
	case dir == filepath.Dir(dir):
		return ""
	}
	return moduleOf(filepath.Dir(dir))
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// nameFor makes a package name from an import path: unlike a checkout's folder, that is the same everywhere.
func nameFor(importPath string) string {
	name := path.Base(majorVersion.ReplaceAllString(importPath, ""))
	if !token.IsIdentifier(name) || name == "_" {
		name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}), "")
	}
	switch {
	case token.IsKeyword(name), slices.Contains([]string{"main", "init", "documentation"}, name):
		return name + "tools" // the go command treats these three specially
	case !token.IsIdentifier(name):
		return "tools" + name
	}
	return name
}
