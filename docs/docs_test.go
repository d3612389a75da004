// Package docs_test keeps the manual true to the code.
package docs_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/generated"
)

var (
	fence       = regexp.MustCompile("(?s)(?:<!-- from: (\\S+) -->\n)?```(\\w*)\n(.*?)```\n")
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func pages(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("*.md")
	if err != nil || len(paths) == 0 {
		t.Fatal("no pages", err)
	}
	return append(paths, "../README.md")
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// codeLines returns the lines of code that are not blank, whatever their spacing.
func codeLines(code string) (lines []string) {
	for line := range strings.Lines(code) {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Each Go fence follows a comment that names the compiled file in which its lines stand, in that order.
func TestGoCodeComesFromCompiledFiles(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range fence.FindAllStringSubmatch(read(t, page), -1) {
			source, language, code := match[1], match[2], match[3]
			if language != "go" {
				continue
			}
			if source == "" {
				t.Errorf("%s: no source for\n%s", page, code)
				continue
			}
			rest := codeLines(read(t, filepath.Join("..", source)))
			for _, line := range codeLines(code) {
				at := slices.Index(rest, line)
				if at < 0 {
					t.Errorf("%s: %s lacks %s", page, source, line)
					break
				}
				rest = rest[at+1:]
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(read(t, page), ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s: %s has no heading %s", page, target, anchor)
			}
		}
	}
}

func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	for _, page := range pages(t) {
		if filepath.Dir(page) == "." && !strings.Contains(readme, "(docs/"+page+")") {
			t.Errorf("no link to %s", page)
		}
	}
}

func TestTheReadmeShowsTheRealRefusal(t *testing.T) {
	shown := regexp.MustCompile("(?s)The call `(.*?)` is refused:\n\n```text\n(.*?)```").FindStringSubmatch(read(t, "../README.md"))
	if shown == nil {
		t.Fatal("no refused call")
	}
	_, err := generated.DecodeRestartUnit(shown[1])
	refusal, ok := errors.AsType[*generated.Error](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	var hints strings.Builder
	for _, issue := range refusal.Issues {
		hints.WriteString(issue.Hint + "\n")
	}
	if hints.String() != shown[2] {
		t.Errorf("the hints are\n%s", &hints)
	}
}
