package diff

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/internal/escape"
)

var idSyntax = regexp.MustCompile(fmt.Sprintf("^[0-9a-f]{%d}$", idLength))

// ReadAccepted returns the ids in a list of accepted changes: one at the start of a line, with any remark after it.
// A line that is blank or starts with "#" says nothing.
func ReadAccepted(file string, diags *diag.List) map[string]bool {
	data, err := os.ReadFile(file)
	var text string
	if err == nil {
		text, err = decode(data)
	}
	if err != nil {
		diags.Errorf(diag.Pos{}, "-accept: %v", err)
	}
	ids := map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case idSyntax.MatchString(words[0]):
			ids[words[0]] = true
		default:
			diags.Warnf(diag.Pos{File: file, Line: i + 1, Column: 1},
				`%.40q is no change id and accepts nothing; start the line with an id from airgen diff, or with "#"`, words[0])
		}
	}
	return ids
}

// Accept appends an entry for each change that blocks to a list of accepted changes, and marks those as accepted.
// It makes the file if need be, and otherwise keeps to its encoding and its line ends.
func Accept(file string, tools []Tool, diags *diag.List) {
	var ids []string
	remarks := map[string][]string{} // several for the id of a rename
	for _, t := range tools {
		for i, c := range t.Changes {
			if c.Blocks() {
				if remarks[c.ID] == nil {
					ids = append(ids, c.ID)
				}
				remarks[c.ID] = append(remarks[c.ID], fmt.Sprintf("%s: %s: %s", leadingName(t.Name), c.status(), c.Message))
				t.Changes[i].Accepted = true
			}
		}
	}
	entries := lists.Map(ids, func(id string) string { return escape.Line(id+"  "+strings.Join(remarks[id], "; ")) + "\n" })
	if err := appendLines(file, strings.Join(entries, "")); err != nil {
		diags.Errorf(diag.Pos{}, "-accept: %v", err)
	}
}

func appendLines(file, lines string) (err error) {
	f, err := os.OpenFile(file, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	data, err := io.ReadAll(f)
	if err != nil || lines == "" {
		return err
	}
	text, err := decode(data)
	if err != nil {
		return err
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		lines = "\n" + lines
	}
	if strings.Contains(text, "\r\n") {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	if lines, err = encodingOf(data).NewEncoder().String(lines); err != nil {
		return err
	}
	if _, err := f.WriteString(lines); err != nil {
		return errors.Join(err, os.Truncate(file, int64(len(data))))
	}
	return nil
}

// decode reads UTF-8, or the UTF-16 with a byte order mark that PowerShell writes.
func decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(text), err
}

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}
