// Package tutorial_test follows docs/tutorial.md in an empty folder.
package tutorial_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	checkout = "../.."
	pagePath = checkout + "/docs/tutorial.md"
)

var update = flag.Bool("update", false, "rewrite the output that the page shows")

var (
	// A fence may follow the name of a file, as in "`main.go`:", and the comment that gives its source.
	fence = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?(?:<!-- from: (\\S+) -->\n)?```(\\w*)\n(.*?)```\n")
	// What the go command says of modules depends on its cache.
	moduleNews = regexp.MustCompile(`(?m)^go: .*\n`)
)

func TestTutorial(t *testing.T) {
	for _, program := range []string{"sh", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	r := newReader(t)
	commands := 0
	page := fence.ReplaceAllStringFunc(r.read(pagePath), func(block string) string {
		parts := fence.FindStringSubmatch(block)
		switch name, source, language, text := parts[1], parts[2], parts[3], parts[4]; {
		case language == "console":
			got := r.follow(text)
			if got != text && !*update {
				t.Fatalf("the page shows\n%s\nbut this happens:\n%s", text, got)
			}
			commands += strings.Count(text, "$ ")
			return strings.Replace(block, text, got, 1)
		case name == "":
			t.Fatalf("this belongs to no file:\n%s", text)
		case language == "diff":
			r.edit(name, text)
		case source != "" && r.read(filepath.Join(checkout, source)) != text:
			t.Fatalf("%s differs from %s", name, source)
		default:
			r.save(name, text)
		}
		return block
	})
	if commands == 0 {
		t.Error("the page has no commands")
	}
	if *update {
		r.must(os.WriteFile(pagePath, []byte(page), 0o666))
	}
}

// A reader does as the page says.
type reader struct {
	*testing.T
	dir string
}

func newReader(t *testing.T) reader {
	r := reader{t, t.TempDir()}
	airgen, err := filepath.Abs(checkout)
	r.must(err)
	for name, value := range map[string]string{
		"AIRGEN": airgen, "GOWORK": "off", "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "Reader", "GIT_AUTHOR_EMAIL": "reader@example.com",
		"GIT_COMMITTER_NAME": "Reader", "GIT_COMMITTER_EMAIL": "reader@example.com",
	} {
		t.Setenv(name, value)
	}
	// Inside a git hook these would point the page's commit at the checkout.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		t.Setenv(name, "")
		r.must(os.Unsetenv(name))
	}
	return r
}

// follow runs the commands of a transcript and returns what came of them. A command fails only if it says so.
func (r reader) follow(transcript string) string {
	var got strings.Builder
	for line := range strings.Lines(transcript) {
		command, ok := strings.CutPrefix(line, "$ ")
		if !ok {
			continue
		}
		shell := exec.CommandContext(r.Context(), "sh", "-c", command)
		shell.Dir = r.dir
		output, err := shell.CombinedOutput()
		want := 0
		if strings.HasSuffix(command, "# exits 1\n") {
			want = 1
		}
		if shell.ProcessState.ExitCode() != want {
			r.Fatalf("%s%s%v", line, output, err)
		}
		got.WriteString(line + moduleNews.ReplaceAllString(string(output), ""))
	}
	return got.String()
}

// edit applies a diff of one removed and one added line.
func (r reader) edit(name, diff string) {
	removed, added, _ := strings.Cut(strings.TrimPrefix(diff, "-"), "\n+")
	text := r.read(filepath.Join(r.dir, name))
	if !strings.Contains(text, removed+"\n") {
		r.Fatalf("%s lacks the line %s", name, removed)
	}
	r.save(name, strings.Replace(text, removed+"\n", added, 1))
}

func (r reader) save(name, text string) {
	path := filepath.Join(r.dir, name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o777))
	r.must(os.WriteFile(path, []byte(text), 0o666))
}

func (r reader) read(path string) string {
	text, err := os.ReadFile(path)
	r.must(err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func (r reader) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}
