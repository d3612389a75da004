// Package report prints the results of lint, diff and check, so that text from a definition stays text.
package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/internal/escape"
)

// Line returns "file:line:col: message" and a newline.
func Line(pos diag.Pos, message string) string {
	return escape.Line(diag.Diagnostic{Pos: pos, Message: message}.Error()) + "\n"
}

var escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

// Annotation returns the line that makes GitHub Actions show a message at pos.
// The level is "error", "warning" or "notice".
func Annotation(level string, pos diag.Pos, title, message string) string {
	var place string
	if pos.File != "" {
		place = "file=" + escapeProperty.Replace(escape.Printable(filepath.ToSlash(InRepository(pos.File)))) + ","
	}
	if pos.Line > 0 {
		place += fmt.Sprintf("line=%d,col=%d,", pos.Line, pos.Column)
	}
	title, message = escapeProperty.Replace(escape.Printable(title)), strings.ReplaceAll(escape.Printable(message), "%", "%25")
	return escape.Commands(fmt.Sprintf("::%s %stitle=%s::%s\n", level, place, title, message))
}

// InRepository names a file from the top of the git checkout that holds the working directory, as GitHub does.
// A file elsewhere keeps its name.
func InRepository(file string) string {
	top, err := os.Getwd()
	abs, absErr := filepath.Abs(file)
	if err != nil || absErr != nil {
		return file
	}
	for ; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err != nil {
			continue
		}
		if name, err := filepath.Rel(top, abs); err == nil && filepath.IsLocal(name) {
			return name
		}
		break
	}
	return file
}

// JSON returns v, which holds only strings, numbers, slices and structs, as indented text and a newline.
func JSON(v any) string { return encode(v, "  ") }

// CompactJSON is [JSON] in one line, without the newline.
func CompactJSON(v any) string { return strings.TrimSuffix(encode(v, ""), "\n") }

func encode(v any, indent string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return escape.Commands(b.String())
}

// CodeSpan sets text as Markdown code, in which no link, mention, image or tag is live.
func CodeSpan(text string) string {
	text, fence := escape.Commands(escape.Printable(text)), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
