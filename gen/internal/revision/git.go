package revision

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// An entry is a file, a link or a submodule of a commit.
type entry struct {
	name string // from the top of the repository
	id   string
	mode string
}

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// git runs one of git's plumbing commands, which apply no filter and run no hook.
func git(input string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = append(os.Environ(), "GIT_LITERAL_PATHSPECS=1")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, fmt.Errorf("git %s: %s", args[0], complaint)
	}
	return out, err
}

// listCommit returns the top folder of the working tree, and the entries of the commit that ref names.
func listCommit(ref string) (top string, entries []entry, err error) {
	out, err := git("", "rev-parse", "--show-toplevel")
	if err != nil {
		return "", nil, err
	}
	commit, err := git("", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.HasPrefix(ref, "^") {
		return "", nil, fmt.Errorf("%q names no commit here; in a shallow clone, fetch it first", ref)
	}
	listing, err := git("", "ls-tree", "-r", "-z", "--full-tree", string(bytes.TrimSpace(commit)))
	for line := range strings.SplitSeq(string(listing), "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		if f := strings.Fields(facts); len(f) == 3 {
			entries = append(entries, entry{name: name, id: f[2], mode: f[0]})
		}
	}
	return filepath.FromSlash(strings.TrimSuffix(string(out), "\n")), entries, err
}

// contentsOf returns the text of each file, or the target of each link.
func contentsOf(entries []entry) ([][]byte, error) {
	var ids strings.Builder
	for _, e := range entries {
		ids.WriteString(e.id + "\n")
	}
	rest, err := git(ids.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	var contents [][]byte
	for _, e := range entries {
		header, body, _ := bytes.Cut(rest, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(body) {
			return nil, fmt.Errorf("git cannot read %q; fetch the commit in full", e.name)
		}
		contents, rest = append(contents, body[:size]), body[size+1:]
	}
	return contents, nil
}

// isTracked reports whether git's index has a file in a folder on disk.
func isTracked(folder string) bool {
	listing, err := git("", "ls-files", "-z", "--", folder)
	return err == nil && len(listing) > 0
}
