package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/airgen/airgen/examples/tools"
)

// The commands of docs/migrating.md must give back definitions that airgen exports as the server listed them.
func TestTakingTheListOutOfARunningServer(t *testing.T) {
	for _, program := range []string{"sh", "jq"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	page, err := os.ReadFile("../../docs/migrating.md")
	must(t, err)
	dir := t.TempDir()
	run(t, ".", "go", "build", "-o", filepath.Join(dir, "server"), ".")
	run(t, "../..", "go", "build", "-o", dir, "./cmd/airgen")
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for _, fence := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, 3)[1:] { // the first imports structs
		run(t, dir, "sh", "-ec", string(fence[1]))
	}
	files, err := os.ReadDir(filepath.Join(dir, "schemas"))
	must(t, err)
	if len(files) != len(tools.Tools()) {
		t.Fatalf("got %d files", len(files))
	}
	exported := run(t, dir, "airgen", "export", "-for", "mcp", "schemas")
	must(t, os.WriteFile(filepath.Join(dir, "exported.json"), exported, 0o666))
	run(t, dir, "jq", "-e", "--slurpfile", "exported", "exported.json",
		"[.result.tools, $exported[0]] | map(map({name, inputSchema, outputSchema})) | .[0] == .[1]", "tools.json")
}
