package airgentest

import (
	"regexp"
	"strconv"
	"strings"
)

// A run is a piece of text and how often it stands in a row.
var run = regexp.MustCompile(`«(«|[^«×]+)×(\d+)»`)

// expand writes out the runs in the text of a call, so that «ab×3» becomes ababab.
func expand(text string) string {
	return run.ReplaceAllStringFunc(text, func(match string) string {
		parts := run.FindStringSubmatch(match)
		count, _ := strconv.Atoi(parts[2])
		return strings.Repeat(parts[1], count)
	})
}
