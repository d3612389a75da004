package revision

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// An entry is a file of a commit.
type entry struct {
	name   string // from the top of the repository
	id     string
	size   int
	isLink bool
}

// git runs one of git's plumbing commands, which apply no filter and run no hook.
func git(input string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, fmt.Errorf("git %s: %s", args[0], complaint)
	}
	return out, err
}

// listCommit returns the top folder of the working tree, and the files of the commit that ref names.
func listCommit(ref string) (top string, entries []entry, err error) {
	out, err := git("", "rev-parse", "--show-toplevel")
	if err != nil {
		return "", nil, err
	}
	commit, err := git("", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.HasPrefix(ref, "^") {
		return "", nil, fmt.Errorf("%q names no commit here; in a shallow clone, fetch it first", ref)
	}
	listing, err := git("", "ls-tree", "-r", "-z", "--long", "--full-tree", string(bytes.TrimSpace(commit)))
	for line := range strings.SplitSeq(string(listing), "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		if f := strings.Fields(facts); len(f) == 4 && f[1] == "blob" {
			size, _ := strconv.Atoi(f[3]) // a blob that git lacks has none, which copyOut reports
			entries = append(entries, entry{name: name, id: f[2], size: size, isLink: f[0] == "120000"})
		}
	}
	return filepath.FromSlash(strings.TrimSuffix(string(out), "\n")), entries, err
}

// copyOut writes entries below folder, and nowhere else whatever their names and links.
func copyOut(entries []entry, folder string) error {
	var ids strings.Builder
	for _, e := range entries {
		ids.WriteString(e.id + "\n")
	}
	contents, err := git(ids.String(), "cat-file", "--batch=")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, e := range entries {
		// Each file stands between two newlines.
		if len(contents) < e.size+2 || contents[0] != '\n' {
			return fmt.Errorf("git cannot read %q; fetch the commit in full", e.name)
		}
		if err := e.write(root, contents[1:1+e.size]); err != nil {
			return err
		}
		contents = contents[e.size+2:]
	}
	return nil
}

func (e entry) write(root *os.Root, content []byte) error {
	if err := root.MkdirAll(path.Dir(e.name), 0o700); err != nil {
		return err
	}
	if !e.isLink {
		return root.WriteFile(e.name, content, 0o600)
	}
	// What lies outside the repository has no past.
	if target := string(content); !path.IsAbs(target) && filepath.IsLocal(path.Join(path.Dir(e.name), target)) {
		return root.Symlink(target, e.name)
	}
	return nil
}
