package sample

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// Strings that stand for text which no tree can hold, until a probe is printed.
const (
	loneSurrogate = "\U000F0001lone surrogate"
	invalidUTF8   = "\U000F0001invalid UTF-8"
)

var flawReplacer = strings.NewReplacer(inner(loneSurrogate), `a\ud83d`, inner(invalidUTF8), "a\xc0\xaf")

// inner returns what stands between the quotes of text in JSON.
func inner(text string) string {
	quoted := jsonval.NewString(text).String()
	return quoted[1 : len(quoted)-1]
}

// A spelling is one way to write a value.
type spelling struct {
	space  func() string               // between tokens
	escape func(i int) bool            // whether the i'th character of a string is written with \u
	order  func(keys []jsonval.Member) // rearranges a copy of an object's members
}

func compact() spelling {
	return spelling{func() string { return "" }, func(int) bool { return false }, func([]jsonval.Member) {}}
}

func (how spelling) of(v *jsonval.Value) string {
	var parts []string
	switch v.Kind {
	case jsonval.String:
		return how.space() + how.quote(v.Text) + how.space()
	case jsonval.Array:
		for _, item := range v.Items {
			parts = append(parts, how.of(item))
		}
		return how.space() + "[" + strings.Join(parts, ",") + how.space() + "]" + how.space()
	case jsonval.Object:
		members := slices.Clone(v.Members)
		how.order(members)
		for _, m := range members {
			parts = append(parts, how.of(jsonval.NewString(m.Key))+":"+how.of(m.Value))
		}
		return how.space() + "{" + strings.Join(parts, ",") + how.space() + "}" + how.space()
	}
	return how.space() + v.String() + how.space()
}

func (how spelling) quote(text string) string {
	var out strings.Builder
	for i, r := range []rune(text) {
		if !how.escape(i) {
			out.WriteString(inner(string(r)))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return `"` + out.String() + `"`
}

// respellings returns other texts of the same value.
func respellings(v *jsonval.Value) []Call {
	spaced, escaped, reversed := compact(), compact(), compact()
	spaced.space = func() string { return " " }
	escaped.escape = func(i int) bool { return i == 0 }
	reversed.order = slices.Reverse
	return []Call{
		{Name: "spaces between tokens", Text: spaced.of(v)},
		{Name: "escapes in keys and strings", Text: escaped.of(v)},
		{Name: "keys in reverse order", Text: reversed.of(v)},
	}
}

// respell writes v in a random way, as often as not the compact one.
func (s *Sampler) respell(v *jsonval.Value) string {
	how := compact()
	if s.oneIn(4) {
		how.space = func() string { return pick(s, []string{"", "", " ", "\n  ", "\t", "\r\n"}) }
	}
	if s.oneIn(4) {
		how.escape = func(int) bool { return s.oneIn(4) }
	}
	if s.oneIn(3) {
		how.order = func(m []jsonval.Member) { s.rng.Shuffle(len(m), func(i, j int) { m[i], m[j] = m[j], m[i] }) }
	}
	return how.of(v)
}

// brokenTexts returns the ways in which models spoil the text of a call.
func brokenTexts(v *jsonval.Value) []Call {
	text := v.String()
	open, last := text[:len(text)-1], text[len(text)-1:]
	calls := []Call{
		{Name: "no text", Text: ""},
		{Name: "cut off at the end", Text: open},
		{Name: "cut off halfway", Text: strings.ToValidUTF8(text[:len(text)/2], "")},
		{Name: "a trailing comma", Text: open + "," + last},
		{Name: "single quotes", Text: strings.ReplaceAll(text, `"`, "'")},
		{Name: "in a code fence", Text: "```json\n" + text + "\n```"},
		{Name: "sent twice", Text: text + text},
	}
	if len(v.Members) > 0 {
		escaped := compact()
		escaped.escape = func(i int) bool { return i == 0 }
		again := escaped.quote(v.Members[0].Key) + ":" + v.Members[0].Value.String()
		calls = append(calls, Call{Name: "a key twice, once with an escape", Text: open + "," + again + last})
	}
	return calls
}

// aroundCap pads a call to the size cap and past it, unless that would take too much memory.
func aroundCap(v *jsonval.Value, maxBytes int) []Call {
	const largest = 16 << 20
	text := v.String()
	if len(text) > maxBytes || maxBytes > largest {
		return nil
	}
	text += strings.Repeat(" ", maxBytes-len(text))
	return []Call{{Name: "at the size cap", Text: text}, {Name: "one byte over the size cap", Text: text + " "}}
}
