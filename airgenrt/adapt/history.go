package adapt

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Identified returns the calls with the standing that the turn gives them, and a new id for each that has none of its
// own.
func (t Turn) Identified() []Call {
	calls := t.judged()
	if t.NeedsNoIDs && !slices.ContainsFunc(calls, func(c Call) bool { return c.ID != "" }) {
		return calls
	}
	taken := map[string]bool{"": true}
	for i := range calls {
		if taken[calls[i].ID] {
			calls[i].ID = NewID()
		}
		taken[calls[i].ID] = true
	}
	return calls
}

// NewID returns nine letters and digits, the only kind of id that Mistral takes.
func NewID() string { return rand.Text()[:9] }

// HarmlessName returns a tool's name as every provider takes it.
func HarmlessName(name string) string {
	const longest = 64
	if name == "" {
		return "unnamed"
	}
	name = strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '_'
	}, name)
	return name[:min(len(name), longest)]
}

// HarmlessArguments returns arguments as a JSON object. Other text stands within one, so that the model sees what it
// wrote.
func HarmlessArguments(text []byte) string {
	text = bytes.Trim(text, whitespace)
	switch {
	case isAbsent(text):
		return "{}"
	case text[0] == '{' && json.Valid(text) && utf8.Valid(text) && !hasLoneSurrogate(text):
		return string(text)
	}
	return `{"INVALID_JSON":` + quote(string(text)) + "}"
}

// escapes matches a surrogate pair, else the start of a lone surrogate, else the start of any other escape.
var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]|\\ud[89a-f]|\\.`)
})

func hasLoneSurrogate(text []byte) bool {
	return slices.ContainsFunc(escapes().FindAll(text, -1), func(escape []byte) bool { return len(escape) == len(`\ud8`) })
}
