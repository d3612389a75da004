package diff

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/airgen/airgen/gen/internal/diag"
)

var idSyntax = regexp.MustCompile(fmt.Sprintf("^[0-9a-f]{%d}$", idLength))

// ReadAccepted returns the ids in a list of accepted changes: one at the start of a line, with any remark after it.
// A line that is blank or starts with "#" says nothing.
func ReadAccepted(file string, diags *diag.List) map[string]bool {
	data, err := os.ReadFile(file)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		diags.Errorf(diag.Pos{}, "-accept: %v", err)
	}
	ids := map[string]bool{}
	for i, line := range strings.Split(string(data), "\n") {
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
