package revision_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/revision"
)

func TestLinksLeadWhereTheyDidInTheCommit(t *testing.T) {
	outside := t.TempDir()
	t.Chdir(t.TempDir())
	writeTool(t, "v1/tool.json", "first")
	writeTool(t, "v2/tool.json", "second")
	writeTool(t, "o d,d/-é [x].json", "odd")
	writeTool(t, filepath.Join(outside, "tool.json"), "outside")
	for name, target := range map[string]string{"current": "v1", "v2/alias.json": "../current/tool.json", "loop": "loop", "away": outside} {
		link(t, name, target)
	}
	git(t, "init -q")
	git(t, "add .")
	git(t, "-c user.name=test -c user.email=test@example.test -c commit.gpgsign=false commit -q -m first")
	link(t, "current", "v2")

	for path, want := range map[string][]string{
		"current": {"first"}, "current/tool.json": {"first"}, "v2/alias.json": {"first"}, "o d,d": {"odd"}, "loop": nil, "away": nil,
	} {
		var diags diag.List
		tools, _ := revision.Tools("HEAD", []string{path}, load.Options{}, &diags)
		var got []string
		for _, tool := range tools {
			got = append(got, tool.Name)
		}
		if !slices.Equal(got, want) || want != nil && diags.Errors() > 0 {
			t.Errorf("%s: got %q and %v, want %q", path, got, diags.Sorted(), want)
		}
	}
}

func writeTool(t *testing.T, file, name string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(`{"name": "`+name+`"}`), 0o644); err != nil {
		t.Fatal(err)
	}
}

func link(t *testing.T, name, target string) {
	t.Helper()
	if err := os.RemoveAll(name); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func git(t *testing.T, args string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "git", strings.Fields(args)...).CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, out)
	}
}
