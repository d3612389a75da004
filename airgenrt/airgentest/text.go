package airgentest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// An abbreviation is the name of an object and the keys left out of it, or a text and how often it stands in a row.
	abbreviation = regexp.MustCompile(`«([\w.#]+)(?: less ([^«×»]+))?»|«(«|[^«×»]+)×(\d+)»`)
	quoted       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// expand writes out the abbreviations in the text of a call.
func (tool Tool) expand(text string) string {
	return abbreviation.ReplaceAllStringFunc(text, func(match string) string {
		parts := abbreviation.FindStringSubmatch(match)
		if parts[1] != "" {
			return tool.members(parts[1], quoted.FindAllString(parts[2], -1))
		}
		count, _ := strconv.Atoi(parts[4])
		return strings.Repeat(parts[3], count)
	})
}

// members joins those of an object, less the ones with these quoted keys.
func (tool Tool) members(object string, less []string) string {
	var kept []string
	for _, member := range tool.Objects[object] {
		if strings.Contains(member, "«") {
			member = tool.expand(member)
		}
		if !slices.ContainsFunc(less, func(key string) bool { return strings.HasPrefix(member, key) }) {
			kept = append(kept, member)
		}
	}
	return strings.Join(kept, ",")
}
