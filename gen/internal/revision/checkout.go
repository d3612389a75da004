package revision

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// checkout returns the repository of a submodule, or false when it is not checked out.
func (s *snapshot) checkout(submodule string) (repository, bool) {
	folder := filepath.Join(s.top, filepath.FromSlash(submodule))
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return repository(folder), err == nil
}

// enterSubmodules adds the entries of the submodules in folders, each at the commit that the base records, since
// the working tree is read through them too. It returns those that it cannot read.
func (s *snapshot) enterSubmodules(folders []string) (unread []entry) {
	for pending := slices.Clone(s.entries); len(pending) > 0; pending = pending[1:] {
		e := pending[0]
		if e.mode != submoduleMode || !isWithinAny(e.name, folders) {
			continue
		}
		r, ok := s.checkout(e.name)
		if ok {
			entries, err := r.listCommit(e.id, e.name+"/")
			ok = err == nil && s.add(entries) == nil
			if ok {
				pending = append(pending, entries...)
			}
		}
		if !ok {
			unread = append(unread, e)
		}
	}
	return unread
}

// checkComplete fails when the base or the working tree lacks files that git has at or below the named paths.
// Their tools would pass for added or removed, and a change to them would not show.
func (s *snapshot) checkComplete(names []string, unread []entry) error {
	absent, err := s.absentEntries(superproject, "", names)
	if err != nil {
		return err
	}
	for _, e := range absent {
		switch {
		case e.mode != submoduleMode:
			return fmt.Errorf(`the sparse checkout leaves out %q; run "git sparse-checkout add" for its folder`, e.name)
		case !slices.Contains(unread, e): // else it is unchanged, and missing on both sides alike
			return fmt.Errorf(`the submodule %q has changed, and is not checked out; run "git submodule update --init"`, e.name)
		}
	}
	for _, e := range unread {
		if isReadThrough(e.name, names) && !slices.Contains(absent, e) {
			return fmt.Errorf("cannot read the submodule %q at %s; check it out and fetch that commit, or compare two checkouts", e.name, e.id)
		}
	}
	return nil
}

// absentEntries returns the definitions and submodules that the index of r has for names, and the disk has not.
func (s *snapshot) absentEntries(r repository, prefix string, names []string) (absent []entry, err error) {
	top := filepath.Join(s.top, filepath.FromSlash(prefix))
	listing, err := r.git("", "ls-files", "-z", "-t", "--stage", "--full-name", "--", top)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(string(listing), "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		f := strings.Fields(facts) // status, mode, id and stage
		if len(f) != 4 {
			continue
		}
		e := entry{name: prefix + name, id: f[2], mode: f[1], in: r}
		if e.mode != submoduleMode {
			if f[0] == "S" && s.isAbsentDefinition(e.name, names) {
				absent = append(absent, e)
			}
			continue
		}
		holdsPath := slices.ContainsFunc(names, func(name string) bool { return isWithin(name, e.name) })
		if !holdsPath && !isReadThrough(e.name, names) {
			continue
		}
		inner := []entry{e}
		if submodule, ok := s.checkout(e.name); ok {
			if inner, err = s.absentEntries(submodule, e.name+"/", names); err != nil {
				return nil, err
			}
		}
		absent = append(absent, inner...)
	}
	return absent, nil
}

func (s *snapshot) isAbsentDefinition(name string, names []string) bool {
	if !slices.Contains(names, name) && (!isReadThrough(name, names) || path.Ext(name) == "" || !mayBeSchema(name)) {
		return false
	}
	_, err := os.Lstat(filepath.Join(s.top, filepath.FromSlash(name)))
	return err != nil
}

// isReadThrough reports whether reading one of folders reaches name, which it does not through a hidden folder.
func isReadThrough(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		below := "/" + name
		if folder != "." {
			below = strings.TrimPrefix(name, folder)
		}
		return isWithin(name, folder) && !strings.Contains(below, "/.")
	})
}

// inSubmodule reports whether another repository held name.
func (s *snapshot) inSubmodule(name string) bool {
	target, _ := s.follow(name)
	return slices.ContainsFunc(s.entries, func(e entry) bool { return e.mode == submoduleMode && isWithin(target, e.name) })
}
