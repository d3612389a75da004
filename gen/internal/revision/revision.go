// Package revision loads tools as they were at a git revision.
package revision

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Tools is [load.Tools] on the commit that ref names in the repository of the working directory. It passes over the
// paths that were not there, and returns the others too. Mapped folders that git tracks are read from the commit.
func Tools(ref string, paths []string, opts load.Options, diags *diag.List) (tools []*schema.Tool, found []string) {
	s, err := newSnapshot(ref)
	if err == nil {
		defer os.RemoveAll(s.folder)
		err = s.fill(paths, slices.Collect(maps.Values(opts.Source.Map)))
	}
	if err == nil {
		opts.Source.Map, err = s.remap(opts.Source.Map, diags)
	}
	if err != nil {
		diags.Errorf(diag.Pos{}, "-base: %v", err)
		return nil, nil
	}
	var copies []string
	for _, given := range paths {
		name, _ := s.nameOf(given)
		if copied, ok := s.find(name); ok {
			found, copies = append(found, given), append(copies, copied)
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

// fill copies what the paths and the mapped folders can reach.
func (s *snapshot) fill(paths, mapped []string) error {
	var names []string
	for i, given := range slices.Concat(paths, mapped) {
		switch name, ok := s.nameOf(given); {
		case !ok && i < len(paths):
			return fmt.Errorf("%q is outside the repository at %q; run airgen inside the one that holds it", given, s.top)
		case ok && s.inSubmodule(name):
			return fmt.Errorf("%q is in a submodule; run airgen inside it, or compare two checkouts", given)
		case ok:
			names = append(names, name)
		}
	}
	folders, named := s.reach(names)
	unread := s.enterSubmodules(folders)
	// A file that is only referred to needs no such check: when it is missing, the reference is an error.
	if err := s.checkComplete(s.withTargets(names[:len(paths)]), unread); err != nil {
		return err
	}
	return s.copyOut(folders, named)
}

// withTargets returns names, and where links lead them in the commit and on disk.
func (s *snapshot) withTargets(names []string) []string {
	all := slices.Clone(names)
	for _, name := range names {
		if target, _ := s.follow(name); target != "" {
			all = append(all, target)
		}
		if target, ok := s.nameOf(withoutLinks(filepath.Join(s.top, filepath.FromSlash(name)))); ok {
			all = append(all, target)
		}
	}
	return all
}

// remap returns the folders from which the old definitions take their mapped documents. One that git has only begun
// to track is empty there: were today's files to stand in, a change made while moving them would not show.
func (s *snapshot) remap(folders map[string]string, diags *diag.List) (map[string]string, error) {
	old := map[string]string{}
	for prefix, folder := range folders {
		name, isInside := s.nameOf(folder)
		copied, existed := s.find(name)
		switch {
		case isInside && existed:
			old[prefix] = copied
		case isInside && isTracked(folder):
			if err := os.MkdirAll(copied, 0o700); err != nil {
				return nil, err
			}
			old[prefix] = copied
		default:
			diags.Warnf(diag.Pos{File: folder}, "git does not track this -map folder, so changes to its files do not show")
			old[prefix] = folder
		}
	}
	return old, nil
}
