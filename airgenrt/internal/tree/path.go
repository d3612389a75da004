package tree

import (
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/spell"
)

// A Path leads from the root of a call to a place in it.
type Path []Step

// A Step is an index into an array, or else (when that is -1) a key.
type Step struct {
	Index int
	Key   string
}

// KeyStep returns the step to a member.
func KeyStep(key string) Step { return Step{Index: -1, Key: key} }

func escapeToken(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

func unescapeToken(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// PointerTokens takes a JSON Pointer apart. A text that is none has no tokens.
func PointerTokens(pointer string) []string {
	if !strings.HasPrefix(pointer, "/") {
		return nil
	}
	tokens := strings.Split(pointer[1:], "/")
	for i, token := range tokens {
		tokens[i] = unescapeToken(token)
	}
	return tokens
}

// Pointer spells p as a JSON Pointer.
func (p Path) Pointer() string {
	var out strings.Builder
	for _, s := range p {
		out.WriteByte('/')
		out.WriteString(s.Token())
	}
	return out.String()
}

// Token spells s for a JSON Pointer.
func (s Step) Token() string {
	if s.Index >= 0 {
		return strconv.Itoa(s.Index)
	}
	return escapeToken(s.Key)
}

// Matches reports whether a token of a JSON Pointer, in which "*" is any, names s.
func (s Step) Matches(token string) bool {
	if s.Index < 0 {
		return token == "*" || token == s.Key
	}
	return token == "*" || IndexIn(token) == s.Index
}

// IndexIn returns the index that a token is, or -1.
func IndexIn(token string) int {
	index, err := strconv.ParseUint(token, 10, 31)
	if err != nil {
		return -1
	}
	return int(index)
}

// String spells p for a hint, as in steps[1].retries. A long path loses its middle.
func (p Path) String() string {
	const shownAtEachEnd = 4
	if len(p) > 3*shownAtEachEnd {
		return p[:shownAtEachEnd].String() + "…" + p[len(p)-shownAtEachEnd:].String()
	}
	var out string
	for _, s := range p {
		switch {
		case s.Index >= 0:
			out += "[" + strconv.Itoa(s.Index) + "]"
		case !spell.IsPlainKey(s.Key):
			out += "[" + spell.Excerpt(s.Key) + "]"
		case out == "":
			out = s.Key
		default:
			out += "." + s.Key
		}
	}
	return out
}
