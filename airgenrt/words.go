package airgenrt

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

const (
	maxEcho = 64  // bytes of one value in a hint
	maxList = 240 // bytes of a list in a hint
)

// excerpt quotes the start of s, for a hint.
func excerpt(s string) string { return printable(jsonstr.Quote(shorten(s, maxEcho)), 2*maxEcho) }

// shorten cuts s to about limit bytes, between code points.
//
//go:noinline
func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit] + "…"
}

// printable shortens s and escapes what is invisible, so that it can neither break a line nor hide from a reader.
func printable(s string, limit int) string {
	s = shorten(s, limit)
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
	return shorten(string(out), limit)
}

//go:noinline
func isInvisible(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || !strconv.IsPrint(r))
}

// list joins as many of items as a hint has room for.
func list(items []string, spell func(string) string) string {
	var out strings.Builder
	for i, item := range items {
		if out.Len() > maxList {
			return out.String() + " and " + strconv.Itoa(len(items)-i) + " more"
		}
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(spell(item))
	}
	return out.String()
}

//go:noinline
func counted(n int, unit string) string {
	if n != 1 {
		unit += "s"
	}
	return strconv.Itoa(n) + " " + unit
}

// echo shows a value in a hint.
func (t *tree) echo(n int32) string {
	if t.is(n, String|Number|Boolean) && t.hides(n) {
		return redacted
	}
	switch {
	case t.isUnfinished(n) && t.is(n, String):
		return excerpt(t.text(n) + "…")
	case t.isUnfinished(n) && t.is(n, Number):
		return "…"
	}
	switch t.types(n) {
	case String:
		return excerpt(t.text(n))
	case Array:
		return "an array of " + counted(int(t.nodes[n].count), "item")
	case Object:
		return "an object with " + counted(int(t.nodes[n].count), "key")
	}
	return shorten(t.literal(n), maxEcho)
}

// echoTyped is echo with the type spelled out.
func (t *tree) echoTyped(n int32) string {
	if t.is(n, Null|Array|Object) {
		return t.echo(n)
	}
	return t.types(n).String() + " " + t.echo(n)
}

// abridge joins texts into one short line.
//
//go:noinline
func abridge(texts []string) string {
	return list(texts, func(text string) string { return printable(text, maxEcho) })
}

func quoteEach(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = jsonstr.Quote(text)
	}
	return quoted
}
