package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
)

// A Change brings one file up to date.
type Change struct {
	File     string
	Old, New []byte // Old is nil for a missing file, and New for an orphan
}

// Plan compares the generated files in dir with the wanted ones, and returns the changes sorted by file.
func Plan(dir string, wanted []emit.File, diags *diag.List) []Change {
	current := ownFiles(dir, diags)
	var changes []Change
	for _, file := range wanted {
		name := filepath.Join(dir, filepath.FromSlash(file.Path))
		old, own := current[name]
		delete(current, name)
		switch folder := path.Dir(file.Path); {
		case folder != "." && isForeign(filepath.Join(dir, folder)):
			diags.Errorf(diag.Pos{File: filepath.Dir(name)}, "airgen needs this folder, but it holds another generated package or module; move that")
		case !own && exists(name):
			diags.Errorf(diag.Pos{File: name}, "airgen would overwrite this file, which lacks its header; rename it or choose another -out")
		case !own || !bytes.Equal(withoutCR(old), file.Content):
			changes = append(changes, Change{File: name, Old: old, New: file.Content})
		}
	}
	for name, old := range current {
		changes = append(changes, Change{File: name, Old: old})
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.File, b.File) })
	return changes
}

// withoutCR undoes what git does to a checkout on Windows.
func withoutCR(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// ownFiles reads the files that earlier runs wrote for this package: in its folder, in its support
// packages and in its adapters, which are the subfolders that lack support code of their own.
func ownFiles(dir string, diags *diag.List) map[string][]byte {
	folders := slices.Concat([]string{dir}, subfolders(dir, ""), subfolders(filepath.Join(dir, "internal"), "airgen"))
	files := map[string][]byte{}
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if folder == dir && err != nil && !errors.Is(err, fs.ErrNotExist) {
			diags.Errorf(diag.Pos{File: dir}, "cannot read the output folder: %v", cause(err))
		}
		for _, entry := range entries {
			name := filepath.Join(folder, entry.Name())
			if ext := filepath.Ext(name); ext != ".go" && ext != ".s" {
				continue // such as an editor's backup of a generated file
			}
			if text, err := readRegular(name); err == nil && isGenerated(text) {
				files[name] = text
			}
		}
	}
	return files
}

func subfolders(dir, prefix string) []string {
	entries, _ := os.ReadDir(dir) // what cannot be read cannot be known as ours
	var folders []string
	for _, entry := range entries {
		base, folder := entry.Name(), filepath.Join(dir, entry.Name())
		unbuilt := base[0] == '.' || base[0] == '_' || base == "testdata"
		if entry.IsDir() && strings.HasPrefix(base, prefix) && !unbuilt && !isForeign(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// isForeign reports whether a subfolder is the output of another run, or another module.
func isForeign(folder string) bool {
	return exists(filepath.Join(folder, "internal", "airgenrt")) || exists(filepath.Join(folder, "go.mod"))
}

func isGenerated(text []byte) bool {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	return string(bytes.TrimSuffix(first, []byte("\r"))) == emit.Header
}

func readRegular(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	return os.ReadFile(name)
}

// cause drops the operation and path that the os package puts before an error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
