package spell

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// The room in a hint.
const (
	MaxEcho = 64  // bytes of one value in a hint
	MaxList = 240 // bytes of a list in a hint
)

// Excerpt quotes the start of s, for a hint.
func Excerpt(s string) string { return Printable(jsonstr.Quote(Shorten(s, MaxEcho)), 2*MaxEcho) }

// Shorten cuts s to about limit bytes, between code points.
//
//go:noinline
func Shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit] + "…"
}

// Printable shortens s and escapes what is invisible, so that it can neither break a line nor hide from a reader.
func Printable(s string, limit int) string {
	s = Shorten(s, limit)
	if !strings.ContainsFunc(s, isInvisible) {
		return s
	}
	var out []byte
	for _, r := range s {
		if !isInvisible(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = jsonstr.AppendEscape(out, unit)
		}
	}
	return Shorten(string(out), limit)
}

//go:noinline
func isInvisible(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || !strconv.IsPrint(r))
}

// List joins as many of items as a hint has room for.
func List(items []string, spell func(string) string) string {
	var out strings.Builder
	out.Grow(MaxEcho)
	for i, item := range items {
		if out.Len() > MaxList {
			return out.String() + " and " + strconv.Itoa(len(items)-i) + " more"
		}
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(spell(item))
	}
	return out.String()
}

// Counted spells a count with its unit, as in "2 items".
//
//go:noinline
func Counted(n int, unit string) string {
	if n != 1 {
		unit += "s"
	}
	return strconv.Itoa(n) + " " + unit
}

// Abridge joins texts into one short line.
//
//go:noinline
func Abridge(texts []string) string {
	return List(texts, func(text string) string { return Printable(text, MaxEcho) })
}

// IsPlainKey reports whether a key needs no quotes in a hint.
//
//go:noinline
func IsPlainKey(key string) bool {
	return key != "" && len(key) <= MaxEcho && !strings.ContainsFunc(key, func(r rune) bool {
		return isBreak(r) && r != '$' && r != '@'
	})
}

// Key spells a key or a tool's name for a hint.
func Key(key string) string {
	if IsPlainKey(key) {
		return key
	}
	return Excerpt(key)
}
