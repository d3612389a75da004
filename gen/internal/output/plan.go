package output

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
)

// A Change brings one file up to date.
type Change struct {
	File     string
	State    State
	Old, New []byte // Old is nil for a file to create, and New for one to delete
}

// A State says why a file has to change.
type State string

// The states of a file.
const (
	Missing  State = "missing"
	Stale    State = "stale"
	Orphaned State = "orphaned"
	Leftover State = "leftover" // a stub or a staging file: no build reads it, so the package is up to date
)

// Plan compares the generated files in dir with the wanted ones, and returns the changes sorted by file.
func Plan(dir string, wanted []emit.File, diags *diag.List) []Change {
	current := ownFiles(dir, diags)
	var changes []Change
	for _, file := range wanted {
		name := filepath.Join(dir, filepath.FromSlash(file.Path))
		old, own := current[name]
		delete(current, name)
		switch {
		case !checkPath(dir, file.Path, diags):
		case !own:
			changes = append(changes, Change{File: name, State: Missing, New: file.Content})
		case !bytes.Equal(withoutCR(old), file.Content):
			changes = append(changes, Change{File: name, State: Stale, Old: old, New: file.Content})
		}
	}
	for name, old := range current {
		if change, due := retire(name, old); due {
			changes = append(changes, change)
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.File, b.File) })
	return changes
}

// withoutCR undoes what git does to a checkout on Windows.
func withoutCR(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// checkPath reports whatever keeps airgen from writing a file, given as a slash-separated path below dir.
func checkPath(dir, file string, diags *diag.List) bool {
	base, rest, isFolder := strings.Cut(file, "/")
	if !isFolder {
		return checkFile(dir, base, diags)
	}
	folder := filepath.Join(dir, base)
	at := diag.Pos{File: folder}
	switch info, err := os.Lstat(folder); {
	case err != nil:
		return true // Apply makes the folder, or says why it cannot
	case info.Mode()&os.ModeSymlink != 0:
		diags.Errorf(at, "airgen needs a folder here, and does not write through a symbolic link; remove the link")
	case !info.IsDir():
		diags.Errorf(at, "airgen needs a folder of this name; rename the file or choose another -out")
	case isModule(folder), base != "internal" && isOutput(folder):
		diags.Errorf(at, "airgen needs this folder, but it holds another generated package or module; move that")
	default:
		return checkPath(folder, rest, diags)
	}
	return false
}

func checkFile(dir, base string, diags *diag.List) bool {
	entries, _ := os.ReadDir(dir) // ownFiles reports an unreadable folder
	before := diags.Errors()
	for _, entry := range entries {
		if !strings.EqualFold(entry.Name(), base) {
			continue
		}
		at := diag.Pos{File: filepath.Join(dir, entry.Name())}
		switch text, err := readRegular(at.File); {
		case entry.Name() != base:
			diags.Errorf(at, "airgen writes %s here, and Go refuses two names that differ only in case; rename this one", base)
		case err != nil:
			diags.Errorf(at, "airgen writes a file of this name, but cannot read what is here (%v); move it or choose another -out", cause(err))
		case !isGenerated(text):
			diags.Errorf(at, "airgen would overwrite this file, which lacks its header; rename it or choose another -out")
		}
	}
	return diags.Errors() == before
}
