package output

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/emit"
)

// "go generate" lists the Go files of all its packages before it runs any directive, and fails when one of them
// is gone by the time it is read. So under "go generate" a Go file that is no longer wanted is first replaced by
// a stub that no build lists, and a later run deletes the stub.

const stubFormat = emit.Header + `

//go:build ignore

// This file is no longer needed. It stayed because the running "go generate" had listed it.
// Delete it, or let the next run do so.
// Retired by the directive at %q, line %d.

package %s
`

var stubMark = regexp.MustCompile(`(?m)^// Retired by the directive at (".*"), line (\d+)\.\r?$`)

// retire returns the change that is due to one of airgen's files that is not wanted.
func retire(name string, text []byte) (change Change, due bool) {
	folder := filepath.Dir(name)
	running, underGoGenerate := runningDirective(folder)
	if isStaging(name) {
		return Change{File: name, State: Leftover, Old: text}, true
	}
	if author, isStub := stubAuthor(text); isStub {
		// A directive runs once in each "go generate", so its own stub is from an earlier run.
		// Another directive's may be from this one.
		due = !underGoGenerate || author == running || !author.exists(folder)
		return Change{File: name, State: Leftover, Old: text}, due
	}
	change = Change{File: name, State: Orphaned, Old: text}
	if underGoGenerate && filepath.Ext(name) == ".go" { // it lists no assembly
		change.New = fmt.Appendf(nil, stubFormat, running.file, running.line, packageName(text))
	}
	return change, true
}

// A directive is the position of a go:generate line.
type directive struct {
	file string // slash-separated, and relative to the stub's folder
	line int
}

// runningDirective returns the line that "go generate" is running, as seen from folder.
func runningDirective(folder string) (d directive, found bool) {
	file := os.Getenv("GOFILE")
	line, err := strconv.Atoi(os.Getenv("GOLINE"))
	if file == "" || err != nil {
		return directive{}, false
	}
	return directive{file: filepath.ToSlash(relativeTo(folder, file)), line: line}, true
}

func stubAuthor(text []byte) (d directive, isStub bool) {
	mark := stubMark.FindSubmatch(text)
	if mark == nil || !bytes.HasPrefix(withoutCR(text), []byte(emit.Header+"\n\n//go:build ignore\n")) {
		return directive{}, false
	}
	// A damaged position names no directive, so the stub is deleted.
	d.file, _ = strconv.Unquote(string(mark[1]))
	d.line, _ = strconv.Atoi(string(mark[2]))
	return d, true
}

func (d directive) exists(folder string) bool {
	text, _ := readRegular(filepath.Join(folder, filepath.FromSlash(d.file)))
	lines := strings.Split(string(text), "\n")
	return d.line >= 1 && d.line <= len(lines) && strings.HasPrefix(lines[d.line-1], "//go:generate")
}

func packageName(source []byte) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly)
	if err != nil {
		return "retired"
	}
	return file.Name.Name
}
