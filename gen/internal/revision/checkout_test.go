package revision_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/revision"
)

// newRepository enters an empty repository, with git's settings of the test's own.
func newRepository(t *testing.T) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "config")
	const settings = "[user]\nname=test\nemail=test@example.test\n[protocol \"file\"]\nallow=always\n[core]\nwarnAmbiguousRefs=false\n"
	if err := os.WriteFile(config, []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", config)
	t.Chdir(t.TempDir())
	git(t, "init -q -b main")
}

func commitTool(t *testing.T, file, name string) {
	t.Helper()
	writeTool(t, file, name)
	git(t, "add .")
	git(t, "commit -qm "+name)
}

// wantAt wants the names of the tools at a revision, or words of the error.
func wantAt(t *testing.T, ref, path, want string) {
	t.Helper()
	var diags diag.List
	tools, _ := revision.Tools(ref, []string{path}, load.Options{}, &diags)
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	said := diags.Sorted()
	ok := len(said) == 0 && strings.Join(names, ",") == want
	if isError := strings.Contains(want, " "); isError {
		ok = len(said) > 0 && strings.Contains(said[0].Message, want)
	}
	if !ok {
		t.Errorf("%s at %s: got %q and %v, want %s", path, ref, names, said, want)
	}
}

func TestAmbiguousBase(t *testing.T) {
	newRepository(t)
	commitTool(t, "a.json", "first")
	for _, command := range []string{"branch base", "branch both", "tag -a -m x both", "update-ref refs/remotes/origin/main HEAD"} {
		git(t, command)
	}
	commitTool(t, "a.json", "second")
	git(t, "tag base")
	git(t, "branch origin/main")
	for ref, want := range map[string]string{
		"base":            `"base" is ambiguous; write refs/tags/base or refs/heads/base`,
		"base~0":          `"base" is ambiguous`,
		"origin/main":     "write refs/heads/origin/main or refs/remotes/origin/main",
		"refs/heads/base": "first",
		"both":            "first",
	} {
		wantAt(t, ref, "a.json", want)
	}
	git(t, "replace both^{commit} HEAD")
	wantAt(t, "both", "a.json", "first")
	git(t, "update-ref refs/tags/HEAD HEAD")
	wantAt(t, "HEAD", "a.json", `"HEAD" is ambiguous`)
}

func TestSparseCheckout(t *testing.T) {
	newRepository(t)
	commitTool(t, "schemas/in/a.json", "a")
	commitTool(t, "schemas/in/.hidden/c.json", "c")
	commitTool(t, "schemas/out/b.json", "b")
	git(t, "sparse-checkout set --no-cone /schemas/in/a.json")
	wantAt(t, "HEAD", "schemas/in", "a")
	for _, path := range []string{".", "schemas", "schemas/out", "schemas/out/b.json"} {
		wantAt(t, "HEAD", path, `the sparse checkout leaves out "schemas/out/b.json"`)
	}
	git(t, "sparse-checkout set --cone --sparse-index schemas/in")
	t.Chdir("schemas/in")
	wantAt(t, "HEAD", "..", `the sparse checkout leaves out "schemas/out/b.json"`)
}

func TestSubmodules(t *testing.T) {
	newRepository(t)
	commitTool(t, "b.json", "old")
	origin, _ := os.Getwd()
	newRepository(t)
	commitTool(t, "schemas/a.json", "a")
	git(t, "submodule -q add "+origin+" schemas/lib")
	git(t, "commit -qm add")
	writeTool(t, "schemas/lib/b.json", "new")
	git(t, "-C schemas/lib commit -qam new")
	git(t, "commit -qam move")

	wantAt(t, "HEAD~2", "schemas", "a")
	wantAt(t, "HEAD~1", "schemas", "a,old")
	wantAt(t, "HEAD", "schemas", "a,new")
	wantAt(t, "HEAD", "schemas/lib", "is in a submodule")
	git(t, "submodule -q deinit schemas/lib")
	wantAt(t, "HEAD", "schemas", "a")
	wantAt(t, "HEAD~1", "schemas/a.json", "a")
	wantAt(t, "HEAD~1", "schemas", `the submodule "schemas/lib" has changed, and is not checked out`)
	git(t, "rm -q schemas/lib")
	wantAt(t, "HEAD", "schemas", `cannot read the submodule "schemas/lib"`)
}
