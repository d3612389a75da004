//go:build install && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	modulePath = "github.com/airgen/airgen"
	tag        = "v0.0.1"
)

// TestInstall installs the working tree in each way that the manual gives, and uses it in a new module.
func TestInstall(t *testing.T) {
	repository := publish(t)

	t.Run("go get -tool", func(t *testing.T) {
		app := newApp(t)
		sh(t, app, "go get -tool "+modulePath+"/cmd/airgen@"+tag)
		use(t, app, "go tool airgen")
		// Unlike "go tool", which the tutorial uses with vendoring, "go run" takes -trimpath, and so shares what "go install" compiles.
		sh(t, app, "go mod tidy && go mod vendor && rm -r tools && go run "+modulePath+"/cmd/airgen generate -out tools schemas && go run .")
	})
	t.Run("a separate -modfile, and the runtime from the module", func(t *testing.T) {
		app := newApp(t)
		const airgen = "go tool -modfile=tools.mod airgen"
		sh(t, app, "go mod init -modfile=tools.mod example.com/app && go get -tool -modfile=tools.mod "+modulePath+"/cmd/airgen@"+tag)
		use(t, app, airgen)
		if requirements := sh(t, app, "go list -m all"); requirements != "example.com/app" {
			t.Errorf("with a copied runtime, go.mod brings in\n%s", requirements)
		}

		// Each switch retires files that the running "go generate" has listed.
		sh(t, app, "go get "+modulePath+"/airgenrt@"+tag)
		for _, flags := range []string{"-tests", "-runtime module", "-tests", "-runtime module"} {
			generate := airgen + " generate " + flags
			sh(t, app, `printf 'package main\n\n//go:generate `+generate+` -out tools schemas\n' > generate.go`)
			sh(t, app, "go generate ./... && go vet ./... && "+generate+" -check -out tools schemas")
		}
		sh(t, app, "go generate ./... && test ! -e tools/internal && go mod tidy && go run .")
		if goMod := sh(t, app, "cat go.mod"); strings.Contains(goMod, "indirect") {
			t.Errorf("the generator's dependencies are in go.mod:\n%s", goMod)
		}
	})
	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		t.Setenv("GOBIN", bin)
		sh(t, bin, "go install "+modulePath+"/cmd/airgen@"+tag)
		useFrom(t, bin)
	})
	t.Run("archive", func(t *testing.T) {
		t.Setenv("UNPACKED", t.TempDir())
		sh(t, repository, "make dist PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
		sh(t, repository, `tar -xzf dist/*.tar.gz -C "$UNPACKED"`)
		useFrom(t, filepath.Join(os.Getenv("UNPACKED"), "airgen_"+tag+"_"+runtime.GOOS+"_"+runtime.GOARCH))
	})
}

// publish commits the working tree to a new git repository, and has the go command fetch airgen from there.
// Its dependencies come from this machine's module cache, so that no host is asked for anything.
func publish(t *testing.T) string {
	t.Helper()
	const root = "../../.."
	sh(t, root, "go mod download && go mod graph")
	repository := t.TempDir()
	for name, value := range map[string]string{
		"REPOSITORY":          repository,
		"GIT_CONFIG_GLOBAL":   filepath.Join(t.TempDir(), "config"),
		"GIT_CONFIG_NOSYSTEM": "1",
		"GIT_ALLOW_PROTOCOL":  "file",
		"GOPRIVATE":           modulePath,
		"GONOPROXY":           modulePath,
		"GOPROXY":             "file://" + sh(t, root, "go env GOMODCACHE") + "/cache/download",
		"GOSUMDB":             "off",
		"GOMODCACHE":          t.TempDir(),
		"GOFLAGS":             os.Getenv("GOFLAGS") + " -modcacherw -trimpath",
		"GOWORK":              "off",
		"CGO_ENABLED":         "0", // as in the archives, so that all three builds share a cache
	} {
		t.Setenv(name, value)
	}
	sh(t, root, `git init -q "$REPOSITORY"
		git --git-dir="$REPOSITORY/.git" --work-tree=. add -A`)
	sh(t, repository, `git -c user.name=test -c user.email=test@example.com commit -qm test
		git checkout -q .
		git tag `+tag+`
		git config --global "url.file://$REPOSITORY.insteadOf" https://`+modulePath)
	return repository
}

func newApp(t *testing.T) string {
	t.Helper()
	app := filepath.Join(t.TempDir(), "my app")
	if err := os.CopyFS(app, os.DirFS("testdata/app")); err != nil {
		t.Fatal(err)
	}
	sh(t, app, "go mod init example.com/app")
	return app
}

func useFrom(t *testing.T, bin string) {
	t.Helper()
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	use(t, newApp(t), "airgen")
}

// use generates for the first time, then after a tool is renamed, and then after one is removed.
func use(t *testing.T, app, airgen string) {
	t.Helper()
	if version := sh(t, app, airgen+" version"); !strings.HasPrefix(version, "airgen "+tag+" ") {
		t.Errorf("got %s, want %s", version, tag)
	}
	const verdicts = "good call: true\nbad call: false\n"
	for _, step := range []struct{ edit, tools string }{
		{`printf 'package main\n\n//go:generate ` + airgen + ` generate -out tools schemas\n' > generate.go`, "get_order\nping"},
		{"mv schemas/ping.json schemas/probe.json", "get_order\nprobe"},
		{"rm schemas/probe.json", "get_order"},
	} {
		sh(t, app, step.edit)
		if got := sh(t, app, "go generate ./... && go run ."); got != verdicts+step.tools {
			t.Errorf("after %s: got\n%s\nwant\n%s", step.edit, got, verdicts+step.tools)
		}
		sh(t, app, airgen+" generate -check -out tools schemas")
	}
}

func sh(t *testing.T, dir, script string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", script, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}
