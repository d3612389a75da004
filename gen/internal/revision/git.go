package revision

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// A repository is the folder of a checked-out submodule, or else [superproject].
type repository string

// superproject is the repository of the working directory.
const superproject repository = ""

// An entry is a file, a link or a submodule, of a commit or of the index.
type entry struct {
	name string // from the top of the superproject
	id   string
	mode string
	in   repository
}

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// command prepares one of git's plumbing commands, which apply no filter and run no hook.
func (r repository) command(args ...string) *exec.Cmd {
	// A replacement that "git replace" has recorded must not stand in for the base.
	cmd := exec.Command("git", append([]string{"--no-replace-objects", "--literal-pathspecs"}, args...)...)
	cmd.Dir, cmd.Env = string(r), append(os.Environ(), "LC_ALL=C")
	if r != superproject {
		// In a hook, these name the superproject.
		cmd.Env = slices.DeleteFunc(cmd.Env, func(setting string) bool {
			name, _, _ := strings.Cut(setting, "=")
			return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
		})
	}
	return cmd
}

func (r repository) git(input string, args ...string) ([]byte, error) {
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, fmt.Errorf("git %s: %s", args[0], complaint)
	}
	return out, err
}

// listCommit returns the entries of a commit, with a prefix before each name.
func (r repository) listCommit(commit, prefix string) (entries []entry, err error) {
	listing, err := r.git("", "ls-tree", "-r", "-z", "--full-tree", commit)
	for line := range strings.SplitSeq(string(listing), "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		if f := strings.Fields(facts); len(f) == 3 {
			entries = append(entries, entry{name: prefix + name, id: f[2], mode: f[0], in: r})
		}
	}
	return entries, err
}

// contentsOf returns the text of each file, or the target of each link, by its id.
func contentsOf(entries []entry) (map[string][]byte, error) {
	batches := map[repository][]entry{}
	for _, e := range entries {
		batches[e.in] = append(batches[e.in], e)
	}
	contents := map[string][]byte{}
	for r, batch := range batches {
		if err := r.read(batch, contents); err != nil {
			return nil, err
		}
	}
	return contents, nil
}

func (r repository) read(entries []entry, contents map[string][]byte) error {
	var ids strings.Builder
	for _, e := range entries {
		ids.WriteString(e.id + "\n")
	}
	rest, err := r.git(ids.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return err
	}
	for _, e := range entries {
		header, body, _ := bytes.Cut(rest, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(body) {
			return fmt.Errorf("git cannot read %q; fetch the commit in full", e.name)
		}
		contents[e.id], rest = body[:size], body[size+1:]
	}
	return nil
}

// isTracked reports whether git's index has a file in a folder on disk.
func isTracked(folder string) bool {
	listing, err := superproject.git("", "ls-files", "-z", "--", folder)
	return err == nil && len(listing) > 0
}
