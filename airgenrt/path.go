package airgenrt

import (
	"strconv"
	"strings"
	"unicode"
)

// A path leads from the root of a call to a place in it.
type path []step

// A step is an index into an array, or else (when that is -1) a key.
type step struct {
	index int
	key   string
}

func keyStep(key string) step { return step{index: -1, key: key} }

func escapeToken(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

func unescapeToken(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// pointerTokens takes a JSON Pointer apart. A text that is none has no tokens.
func pointerTokens(pointer string) []string {
	if !strings.HasPrefix(pointer, "/") {
		return nil
	}
	tokens := strings.Split(pointer[1:], "/")
	for i, token := range tokens {
		tokens[i] = unescapeToken(token)
	}
	return tokens
}

// pointer spells p as a JSON Pointer.
func (p path) pointer() string {
	tokens := make([]string, 1, 1+len(p))
	for _, s := range p {
		if s.index >= 0 {
			tokens = append(tokens, strconv.Itoa(s.index))
		} else {
			tokens = append(tokens, escapeToken(s.key))
		}
	}
	return strings.Join(tokens, "/")
}

// String spells p for a hint, as in steps[1].retries. A long path loses its middle.
func (p path) String() string {
	const shownAtEachEnd = 4
	if len(p) > 3*shownAtEachEnd {
		return p[:shownAtEachEnd].String() + "…" + p[len(p)-shownAtEachEnd:].String()
	}
	var out string
	for _, s := range p {
		switch {
		case s.index >= 0:
			out += "[" + strconv.Itoa(s.index) + "]"
		case !isPlainKey(s.key):
			out += "[" + excerpt(s.key) + "]"
		case out == "":
			out = s.key
		default:
			out += "." + s.key
		}
	}
	return out
}

// place names p at the start of a hint.
//
//go:noinline
func (p path) place() string {
	if len(p) == 0 {
		return "arguments"
	}
	return p.String()
}

//go:noinline
func isPlainKey(key string) bool {
	return key != "" && len(key) <= maxEcho && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-$@", r)
	})
}

func spellKey(key string) string {
	if isPlainKey(key) {
		return key
	}
	return excerpt(key)
}
