package airgenrt

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzParse compares the syntax of whole texts with encoding/json, which alone takes lone surrogates and more levels.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		` {"a": [1, -0.5e+3, true, false, null], "\u00e9\n": {}} `, `{"a":1,}`, `[1 2]`, `{"a"}`, `{"a":"\ud83d"}`, `{} {}`, "",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		standard := json.Valid([]byte(text)) && utf8.ValidString(text)
		mayDiffer := strings.Contains(strings.ToLower(text), `\ud`) || strings.Count(text, "[")+strings.Count(text, "{") > maxDepth
		_, broken := parse(text)
		if got := broken == nil; got != standard && (got || !mayDiffer) {
			t.Errorf("%q: parsed is %v, but encoding/json says %v", text, got, standard)
		}
		if broken != nil && broken.issue(text).Hint == "" {
			t.Errorf("%q: no hint", text)
		}
	})
}
