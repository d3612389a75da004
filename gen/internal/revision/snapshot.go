package revision

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A snapshot is a temporary copy of part of a commit. On disk, it is read by the same rules as the working tree.
type snapshot struct {
	top     string // of the working tree
	entries []entry
	links   map[string]string // the target of each, as written
	folder  string
}

// newSnapshot returns an empty snapshot, whose folder the caller must remove.
func newSnapshot(ref string) (*snapshot, error) {
	top, err := superproject.git("", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	commit, err := resolve(ref)
	if err != nil {
		return nil, err
	}
	entries, err := superproject.listCommit(commit, "")
	if err != nil {
		return nil, err
	}
	s := &snapshot{top: withoutLinks(filepath.FromSlash(strings.TrimSuffix(string(top), "\n"))), links: map[string]string{}}
	if err := s.add(entries); err != nil {
		return nil, err
	}
	s.folder, err = os.MkdirTemp("", "airgen-base-")
	return s, err
}

func (s *snapshot) add(entries []entry) error {
	links := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.mode != linkMode })
	targets, err := contentsOf(links)
	if err != nil {
		return err
	}
	for _, link := range links {
		s.links[link.name] = string(targets[link.id])
	}
	s.entries = append(s.entries, entries...)
	return nil
}

func withoutLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// nameOf returns the name in the repository of a path on disk, which need not exist, or false when it lies outside.
// It follows no link inside the repository, because the commit's link may lead elsewhere.
func (s *snapshot) nameOf(given string) (string, bool) {
	if !filepath.IsAbs(given) {
		here, _ := os.Getwd() // git has just run there
		given = filepath.Join(withoutLinks(here), given)
	}
	given = filepath.Clean(given)
	name, ok := "", false
	for outer := given; ; outer = filepath.Dir(outer) {
		rest, _ := filepath.Rel(outer, given)
		if inner, err := filepath.Rel(s.top, withoutLinks(outer)); err == nil && filepath.IsLocal(inner) {
			name, ok = filepath.ToSlash(filepath.Join(inner, rest)), true
		}
		if outer == filepath.Dir(outer) {
			return name, ok
		}
	}
}

// maxLinks ends a loop of links.
const maxLinks = 40

// follow returns the name that the commit's links lead to, which is "" outside the repository, and those links.
func (s *snapshot) follow(name string) (reached string, links []string) {
	for parts := strings.Split(name, "/"); len(parts) > 0; {
		next := path.Join(reached, parts[0])
		target, isLink := s.links[next]
		parts = parts[1:]
		switch {
		case next == ".." || path.IsAbs(target) || len(links) > maxLinks:
			return "", nil
		case isLink:
			parts, links = append(strings.Split(target, "/"), parts...), append(links, next)
		default:
			reached = next
		}
	}
	return reached, links
}

// mayBeSchema reports whether a file may be a definition or be referred to.
func mayBeSchema(name string) bool {
	return slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml", ".schema", ""}, strings.ToLower(path.Ext(name)))
}

// reach returns the folders in which references from names may land: a named folder, or the folder of a named file.
// Named holds the names themselves, and the links on the way.
func (s *snapshot) reach(names []string) (folders []string, named map[string]bool) {
	named = map[string]bool{}
	for _, name := range names {
		target, links := s.follow(name)
		for _, step := range append(links, target) {
			named[step] = true
		}
		if slices.ContainsFunc(s.entries, func(e entry) bool { return e.name == target }) {
			target, _ = s.follow(path.Dir(name))
		}
		folders = append(folders, target)
	}
	return folders, named
}

// copyOut writes the named entries, and the possible schemas in folders.
func (s *snapshot) copyOut(folders []string, named map[string]bool) error {
	wanted := slices.DeleteFunc(slices.Clone(s.entries), func(e entry) bool {
		return e.mode == submoduleMode || !named[e.name] && (!isWithinAny(e.name, folders) || !mayBeSchema(e.name))
	})
	contents, err := contentsOf(wanted)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(s.folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, e := range wanted {
		if err := s.write(root, e, contents[e.id]); err != nil {
			return err
		}
	}
	return nil
}

func isWithin(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}

func isWithinAny(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return isWithin(name, folder) })
}

// write puts e below root, and nowhere else whatever its name.
func (s *snapshot) write(root *os.Root, e entry, content []byte) error {
	if err := root.MkdirAll(path.Dir(e.name), 0o700); err != nil {
		return err
	}
	if e.mode != linkMode {
		return root.WriteFile(e.name, content, 0o600)
	}
	if target, _ := s.follow(e.name); target == "" {
		return nil // what lies outside the repository has no past
	}
	return root.Symlink(string(content), e.name)
}

// find returns the copy of a name, or false when the commit had none.
func (s *snapshot) find(name string) (string, bool) {
	copied := filepath.Join(s.folder, filepath.FromSlash(name))
	_, err := os.Stat(copied)
	return copied, err == nil
}
