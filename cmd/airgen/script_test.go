package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the scripts' expected output")

// TestScripts replays each archive in testdata in a folder that holds its files. The archive's comment is a
// transcript: "# " starts a remark, "$ " a command (see [execute]), and the other lines are what came of it.
// Lines from stderr start with "! ".
func TestScripts(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			got := replay(t, archive)
			if *update {
				archive.Comment = []byte(got)
			} else if got != string(archive.Comment) {
				t.Errorf("the transcript differs; run go test -update and review the change. It is now:\n%s", got)
			}
		})
		if *update {
			if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func replay(t *testing.T, archive *txtar.Archive) string {
	t.Helper()
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	t.Setenv("GOWORK", "")
	t.Setenv("GOPROXY", "off")

	var transcript strings.Builder
	for line := range strings.Lines(string(archive.Comment)) {
		if strings.HasPrefix(line, "# ") {
			transcript.WriteString(line)
		} else if command, ok := strings.CutPrefix(line, "$ "); ok {
			transcript.WriteString(line + outcome(t, strings.Fields(command)))
		}
	}
	return strings.ReplaceAll(transcript.String(), dir, "$WORK")
}

func outcome(t *testing.T, args []string) string {
	t.Helper()
	var stdout, stderr, b strings.Builder
	code, err := execute(t, args, &stdout, &stderr)
	if err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	for line := range strings.Lines(stdout.String()) {
		if strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "$ ") {
			b.WriteString(" ")
		}
		b.WriteString(line)
	}
	for line := range strings.Lines(stderr.String()) {
		b.WriteString("! " + line)
	}
	if code != 0 {
		fmt.Fprintf(&b, "[exit %d]\n", code)
	}
	return b.String()
}

// execute runs airgen, one of a few file commands, or else a program such as go or git.
func execute(t *testing.T, args []string, stdout, stderr io.Writer) (code int, err error) {
	t.Helper()
	switch args[0] {
	case "airgen":
		return int(run(args[1:], stdout, stderr)), nil
	case "cd":
		t.Chdir(args[1])
		return 0, nil
	case "mv":
		return 0, os.Rename(args[1], args[2])
	case "rm":
		return 0, os.RemoveAll(args[1])
	case "ls":
		return 0, list(stdout, args[1])
	case "grep":
		return 0, grep(stdout, args[1], args[2])
	}
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func list(out io.Writer, dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		fmt.Fprintln(out, entry.Name())
	}
	return err
}

// grep prints the lines of a file that match a regular expression.
func grep(out io.Writer, pattern, name string) error {
	text, err := os.ReadFile(name)
	for line := range strings.Lines(string(text)) {
		if regexp.MustCompile(pattern).MatchString(line) {
			fmt.Fprint(out, line)
		}
	}
	return err
}
