package jsonval

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

var (
	codeFence = regexp.MustCompile("(?m)^[ \t]*```")
	bareWord  = regexp.MustCompile(`^[-+.\w]{1,40}`)
	// goodStart matches as much of a string literal as is well formed.
	goodStart = regexp.MustCompile(`^"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[[:xdigit:]]{4})*`)

	pythonWords = map[string]string{"True": "true", "False": "false", "None": "null"}
)

// explain turns hujson's error into one that names what the author most likely did.
func (p *parser) explain(err error) error {
	if len(bytes.TrimSpace(p.data)) == 0 {
		return p.errorf(0, "the file is empty")
	}
	if fence := codeFence.FindIndex(p.data); fence != nil {
		return p.errorf(fence[1]-len("```"), "a Markdown code fence is not JSON; keep only what is between the ``` lines")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(bytes.TrimRight(p.data, " \t\r\n"))
		return p.errorf(end, "the JSON ends too early; a value or a closing bracket or quote is missing")
	}
	// hujson gives its position only in words.
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	offset := p.lines[line-1] + column - 1
	cause := errors.Unwrap(err).Error()
	if !strings.HasPrefix(cause, "invalid literal") {
		return p.errorf(offset, "%s%s", cause, advice(p.data[offset:], cause))
	}
	if p.data[offset] == '"' {
		return p.explainString(offset)
	}
	word := string(bareWord.Find(p.data[offset:]))
	if meant, found := pythonWords[word]; found {
		return p.errorf(offset, "%s is Python; JSON writes %s", word, meant)
	}
	return p.errorf(offset, "%s is not JSON; keys and strings need double quotes, and numbers plain decimal digits", word)
}

func (p *parser) explainString(start int) error {
	offset := start + len(goodStart.Find(p.data[start:]))
	switch c := p.data[offset]; c {
	case '\\':
		return p.errorf(offset, `invalid escape in a string; write a backslash as \\`)
	case '\n', '\r':
		return p.errorf(offset, `line break in a string; close the string, or write \n`)
	default:
		return p.errorf(offset, `control character in a string; write \u%04x`, c)
	}
}

func advice(rest []byte, cause string) string {
	switch {
	case bytes.HasPrefix(rest, []byte("'")), bytes.HasPrefix(rest, []byte("“")):
		return `; JSON quotes keys and strings with "`
	case bytes.HasPrefix(rest, []byte("#")):
		return "; start a comment with //"
	case strings.HasSuffix(cause, "after top-level value"):
		return "; a file holds one value, so put several tools in an array"
	}
	return ""
}
