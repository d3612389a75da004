package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
)

// ownFiles reads the files that earlier runs wrote for this package, staging files included: in its folder,
// in its adapters' subfolders, and at any depth in its support folders.
func ownFiles(dir string, diags *diag.List) map[string][]byte {
	if _, err := os.ReadDir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		diags.Errorf(diag.Pos{File: dir}, "cannot read the output folder: %v", cause(err))
	}
	files := map[string][]byte{}
	for _, folder := range slices.Concat([]string{dir}, subfolders(dir, ""), supportFolders(dir)) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			name := filepath.Join(folder, entry.Name())
			ext := filepath.Ext(name)
			if ext != ".go" && ext != ".s" && !isStaging(name) {
				continue // such as an editor's backup of a generated file
			}
			text, err := readRegular(name)
			cutShort := isStaging(name) && string(text) == emit.Header[:min(len(text), len(emit.Header))]
			if err == nil && (isGenerated(text) || cutShort) {
				files[name] = text
			}
		}
	}
	return files
}

func supportFolders(dir string) []string {
	internal := filepath.Join(dir, "internal")
	if info, err := os.Lstat(internal); err != nil || !info.IsDir() {
		return nil // what lies behind a link may be another package's
	}
	folders := subfolders(internal, "airgen")
	for i := 0; i < len(folders); i++ {
		folders = append(folders, subfolders(folders[i], "")...)
	}
	return folders
}

// subfolders lists the folders in dir whose names have the prefix, except those that belong to somebody else.
func subfolders(dir, prefix string) []string {
	entries, _ := os.ReadDir(dir) // what cannot be read cannot be known as ours
	var folders []string
	for _, entry := range entries {
		base, folder := entry.Name(), filepath.Join(dir, entry.Name())
		unbuilt := base[0] == '.' || base[0] == '_' || base == "testdata"
		if entry.IsDir() && strings.HasPrefix(base, prefix) && !unbuilt && !isModule(folder) && !isOutput(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func isModule(folder string) bool { return exists(filepath.Join(folder, "go.mod")) }

// isOutput reports whether a folder is the -out of some run: it has a file that every generated package has,
// or the staging file for one.
func isOutput(folder string) bool {
	entries, _ := os.ReadDir(folder)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		base := strings.TrimPrefix(entry.Name(), ".")
		return strings.HasPrefix(base, "airgen_types.go") || strings.HasPrefix(base, "airgen_api.go")
	})
}

func isGenerated(text []byte) bool {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	return string(bytes.TrimSuffix(first, []byte("\r"))) == emit.Header
}
