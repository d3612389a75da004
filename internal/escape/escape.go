// Package escape keeps text from a definition, or a file's name, from commanding a terminal or a CI runner.
package escape

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes what would break a line or command a terminal.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// runnerCommand matches the start of the commands that runners obey anywhere in a line of their log:
// GitHub's "##[error]", Azure's "##vso[...]" and TeamCity's "##teamcity[...]".
var runnerCommand = regexp.MustCompile(`##([A-Za-z]*\[)`)

// Commands disarms the runner's commands within text. The escape is JSON's, so JSON keeps its value.
func Commands(text string) string { return runnerCommand.ReplaceAllString(text, `#\u0023$1`) }

// Line makes text one harmless line of a log. GitHub also obeys a line that starts with "::".
func Line(text string) string {
	line := Commands(Printable(text))
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		return strings.Replace(line, ":", `\u003a`, 1)
	}
	return line
}
