// Package revision loads tools as they were at a git revision.
package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Tools is [load.Tools] on the commit that ref names in the repository of the working directory. It passes over the
// paths that were not there, and returns the others too. Mapped folders that the commit holds are read from it.
func Tools(ref string, paths []string, opts load.Options, diags *diag.List) (tools []*schema.Tool, found []string) {
	s, err := take(ref, paths, slices.Collect(maps.Values(opts.Source.Map)))
	if s != nil {
		defer os.RemoveAll(s.folder)
	}
	if err != nil {
		diags.Errorf(diag.Pos{}, "-base: %v", err)
		return nil, nil
	}
	var copies []string
	for _, name := range paths {
		if copied, ok := s.find(name); ok {
			found, copies = append(found, name), append(copies, copied)
		}
	}
	opts.Source.Map = maps.Clone(opts.Source.Map)
	for prefix, folder := range opts.Source.Map {
		if copied, ok := s.find(folder); ok {
			opts.Source.Map[prefix] = copied
		}
	}

	var own diag.List
	tools = load.Tools(copies, opts, &own)
	rename := strings.NewReplacer(s.folder+string(filepath.Separator), ref+":")
	for _, d := range own.Sorted() {
		// Nobody can act on a warning about the past.
		if !d.Warning {
			d.Pos.File, d.Message = rename.Replace(d.Pos.File), rename.Replace(d.Message)
			diags.Add(d)
		}
	}
	return tools, found
}

// A snapshot is a temporary copy of part of a commit. On disk, it is read by the same rules as the working tree.
type snapshot struct {
	top    string // of the working tree
	folder string
}

// take copies what the paths and the mapped folders can reach.
func take(ref string, paths, mapped []string) (*snapshot, error) {
	top, entries, err := listCommit(ref)
	if err != nil {
		return nil, err
	}
	s := &snapshot{top: top}
	var names []string
	for i, given := range slices.Concat(paths, mapped) {
		name, ok := s.nameOf(given)
		if !ok && i < len(paths) {
			return nil, fmt.Errorf("%q is outside the repository at %q; run airgen inside the one that holds it", given, top)
		} else if ok {
			names = append(names, name)
		}
	}
	if s.folder, err = os.MkdirTemp("", "airgen-base-"); err != nil {
		return nil, err
	}
	return s, copyOut(reachable(entries, names), s.folder)
}

// nameOf returns the name in the repository of a path on disk, which need not exist.
func (s *snapshot) nameOf(given string) (string, bool) {
	abs, err := filepath.Abs(given)
	if err != nil {
		return "", false
	}
	if info, err := os.Stat(abs); err == nil && info.IsDir() {
		abs = withoutLinks(abs)
	} else {
		// A bare schema is named after the link to it, if there is one.
		abs = filepath.Join(withoutLinks(filepath.Dir(abs)), filepath.Base(abs))
	}
	name, err := filepath.Rel(withoutLinks(s.top), abs)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

func withoutLinks(abs string) string {
	resolved, err := filepath.EvalSymlinks(abs)
	if parent := filepath.Dir(abs); errors.Is(err, fs.ErrNotExist) && parent != abs {
		return filepath.Join(withoutLinks(parent), filepath.Base(abs))
	} else if err != nil {
		return abs
	}
	return resolved
}

// find returns the copy of a path on disk, or false when the commit had none.
func (s *snapshot) find(given string) (string, bool) {
	name, ok := s.nameOf(given)
	copied := filepath.Join(s.folder, filepath.FromSlash(name))
	_, err := os.Stat(copied)
	return copied, ok && err == nil
}

// schemaExtensions are those of the files that may be definitions or be referred to.
var schemaExtensions = []string{".json", ".jsonc", ".yaml", ".yml", ".schema", ""}

// reachable keeps the named files, and the possible schemas in the named folders or beside a named file.
func reachable(entries []entry, names []string) []entry {
	var folders []string
	for _, name := range names {
		if slices.ContainsFunc(entries, func(e entry) bool { return e.name == name }) {
			name = path.Dir(name)
		}
		folders = append(folders, name)
	}
	return slices.DeleteFunc(entries, func(e entry) bool {
		inside := slices.ContainsFunc(folders, func(folder string) bool { return folder == "." || strings.HasPrefix(e.name, folder+"/") })
		return !slices.Contains(names, e.name) && (!inside || !slices.Contains(schemaExtensions, strings.ToLower(path.Ext(e.name))))
	})
}
