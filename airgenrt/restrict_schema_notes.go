package airgenrt

import (
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// splitNotes separates a description, given as JSON, from the keywords that a provider does not take and that airgen
// has put at its end, as in "Page size. (maximum: 50, default: 10)".
func splitNotes(description string) (prose string, notes rawObject) {
	if !strings.HasSuffix(description, `)"`) {
		return "", nil
	}
	text := textOf(description)
	for i := range len(text) {
		if text[i] == '(' && (i == 0 || text[i-1] == ' ') {
			if notes = parseNotes(text[i+1 : len(text)-1]); notes != nil {
				return strings.TrimSuffix(text[:i], " "), notes
			}
		}
	}
	return "", nil
}

// parseNotes returns nil unless all of text has the form `key: JSON, key: JSON`.
func parseNotes(text string) (notes rawObject) {
	for {
		key, rest, found := strings.Cut(text, ": ")
		p := newParser(rest, maxSchemaDepth)
		if !found || !isPlainKey(key) || p.value(node{parent: -1}, 0) != nil {
			return nil
		}
		notes = append(notes, rawMember{key, rest[:p.pos]})
		if p.pos == len(rest) {
			return notes
		}
		if text, found = strings.CutPrefix(rest[p.pos:], ", "); !found {
			return nil
		}
	}
}

// joinNotes is the reverse of splitNotes.
func joinNotes(s rawObject, prose string, notes rawObject) rawObject {
	var texts []string
	for _, m := range notes {
		texts = append(texts, m.key+": "+m.value)
	}
	if texts != nil {
		prose = strings.TrimPrefix(prose+" ("+strings.Join(texts, ", ")+")", " ")
	}
	if prose == "" {
		return s.without("description")
	}
	return s.with("description", jsonstr.Quote(prose))
}
