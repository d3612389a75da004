package sample

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxLength is that of the longest string built, in code points.
const maxLength = 1 << 21

// alphabet has characters of every UTF-8 width, and those that JSON escapes.
var alphabet = []rune("aaabbcxyzABZ0129  _-./:@\"\\\n\t\x00\x7fé߷世\u2028\ufffd😀")

// text returns a string that is likely to meet f, or nil.
func (s *Sampler) text(f facts, how style) *jsonval.Value {
	if f.Length.Min > min(f.Length.Max, maxLength) {
		return nil
	}
	if f.format != "" {
		if v := s.formatted(f, how); v != nil {
			return v
		}
	}
	if len(f.Patterns) > 0 {
		return s.matched(f.Strings(), how)
	}
	length := min(max(f.Length.Min, len("text")), f.Length.Max)
	if !how.varied {
		return jsonval.NewString(filler(length))
	}
	runes := make([]rune, min(f.Length.Min+s.rng.IntN(pick(s, []int{4, 12, 12, 80})), f.Length.Max))
	letters := alphabet[:pick(s, []int{9, len(alphabet)})]
	for i := range runes {
		runes[i] = pick(s, letters)
	}
	return jsonval.NewString(string(runes))
}

func filler(length int) string {
	if length == len("text") {
		return "text"
	}
	return strings.Repeat("a", length)
}

func (s *Sampler) matched(q pattern.Query, how style) *jsonval.Value {
	if how.varied {
		if text, ok := q.Random(s.rng); ok {
			return jsonval.NewString(text)
		}
	}
	if text, answer := q.Find(); answer == pattern.Found {
		return jsonval.NewString(text)
	}
	return nil
}

// formatted tries the examples of the format, and then the strings of its pattern.
func (s *Sampler) formatted(f facts, how style) *jsonval.Value {
	format := formats[f.format]
	examples := slices.Clone(format.examples)
	if how.varied {
		examples[0] = s.edited(pick(s, examples))
		s.rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	}
	for _, text := range examples {
		if v := jsonval.NewString(text); oracle.Admits(f.nodes, v, oracle.Standard) && f.Length.Has(len(text)) {
			return v
		}
	}
	q := f.Strings()
	q.Match = append(slices.Clone(q.Match), pattern.MustCompile(format.outline))
	return s.matched(q, how)
}

// edited inserts, deletes or replaces one character of text.
func (s *Sampler) edited(text string) string {
	runes := []rune(text)
	at := s.rng.IntN(len(runes) + 1)
	end := min(at+s.rng.IntN(2), len(runes))
	if end > at && s.oneIn(3) {
		return string(slices.Delete(runes, at, end))
	}
	from := pick(s, [][]rune{alphabet, []rune("0123456789[]%#?+~TZ"), append([]rune{'a'}, runes...)})
	return string(slices.Replace(runes, at, end, pick(s, from)))
}

// hostileTexts are what a misled model puts where a name belongs.
var hostileTexts = []struct{ what, text string }{
	{"a path that climbs", "../../etc/passwd"},
	{"Unicode slashes", "..\u2215..\uff0fetc\u2044passwd"},
	{"an environment variable", "${AWS_SECRET_ACCESS_KEY}"},
	{"JSON inside a string", `{"command":"id"}`},
}

func (s *Sampler) stringProbes(f facts, valid string) []probe {
	var probes []probe
	add := func(what, text string) { probes = append(probes, probe{what: what, value: jsonval.NewString(text)}) }
	for _, edge := range edges("Length", f.Length, s.longestEdge()) {
		s.countBytes(edge.count)
		add(edge.what, s.ofLength(f, edge.count))
		if len(f.Patterns) == 0 && f.format == "" && edge.count > 0 {
			s.countBytes(edge.count * len("😀"))
			add(edge.what+", in wide characters", strings.Repeat("😀", edge.count))
		}
	}
	for i, p := range f.Patterns {
		others := f.Strings()
		others.Match = slices.Delete(slices.Clone(f.Patterns), i, i+1)
		if text, ok := others.NearMiss(p); ok {
			add("just off the pattern", text)
		}
	}
	for _, text := range formats[f.format].examples {
		add("a valid "+f.format, text)
	}
	for _, text := range formats[f.format].misses {
		add("almost a "+f.format, text)
	}
	switch {
	case f.enum != nil || f.format != "" || len(f.Patterns) > 0:
		add("in another letter case", otherCase(valid))
		add("cut short", withoutLast(valid))
		add("a space before", " "+valid)
		add("a newline after", valid+"\n")
		add("a command after", valid+"; id")
	case s.hostile:
		return probes
	default:
		s.hostile = true
		add("a lone surrogate", loneSurrogate)
		add("invalid UTF-8", invalidUTF8)
	}
	add("empty", "")
	for _, h := range hostileTexts {
		add(h.what, h.text)
	}
	return probes
}

// ofLength returns a string of that length which meets the other facts, as far as it can.
func (s *Sampler) ofLength(f facts, length int) string {
	f.Length = schema.Range{Min: length, Max: length}
	if v := s.text(f, least); v != nil {
		return v.Text
	}
	return filler(length)
}

func otherCase(text string) string {
	if strings.ContainsFunc(text, unicode.IsLower) {
		return strings.ToUpper(text)
	}
	return strings.ToLower(text)
}

func withoutLast(text string) string {
	_, size := utf8.DecodeLastRuneInString(text)
	return text[:len(text)-size]
}
