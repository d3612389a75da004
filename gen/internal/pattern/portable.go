package pattern

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Portable returns the source with the same meaning in a spelling that JavaScript's u flag takes, and without
// the forms that other engines commonly refuse: \0, \cX, \u{...}, group names, [^], and a bare [ in a class.
// All else stays as its author wrote it.
func (p *Pattern) Portable() string { return p.edited(p.spelling.edits) }

// PortableWithRanges is Portable with each Unicode property written out as ranges, which can take kilobytes.
func (p *Pattern) PortableWithRanges() string {
	edits := slices.Clone(p.spelling.edits)
	for _, use := range p.spelling.properties {
		use.text = ranges(use.set.minus(surrogates), func(r rune) string {
			if r > 0xFFFF {
				return string(r)
			}
			return spellRune(r, insideClass)
		})
		if !use.inClass {
			use.text = "[" + use.text + "]"
		}
		edits = append(edits, use.edit)
	}
	return p.edited(edits)
}

func (p *Pattern) edited(edits []edit) string {
	var out strings.Builder
	done := 0
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return a.start - b.start }) {
		out.WriteString(p.Source[done:e.start] + e.text)
		done = e.end
	}
	return out.String() + p.Source[done:]
}

// NeedsUnicodeEscapes reports whether the portable spelling still has \p{...}, \P{...} or \u{...}.
func (p *Pattern) NeedsUnicodeEscapes() bool {
	return len(p.spelling.properties) > 0 || p.spelling.keepsBraces
}

// A spelling is what the parser notes about how a pattern is written.
type spelling struct {
	edits       []edit // they turn the source into its portable spelling, and never overlap
	properties  []propertyUse
	keepsBraces bool // a \u{...} has no other spelling
}

// A propertyUse is one \p{...} or \P{...}.
type propertyUse struct {
	edit
	set     charSet
	inClass bool
}

// An edit replaces a range of the source's bytes.
type edit struct {
	start, end int
	text       string
}

// The characters that need a backslash.
const (
	outsideClass = `^$\.*+?()[]{}|`
	insideClass  = `^\[]-`
)

// respell replaces what has been read since start.
func (p *parser) respell(start int, text string) {
	p.edits = append(p.edits, edit{start, p.offset(), text})
}

// respellCode replaces an escape that gives a character by its number.
func (p *parser) respellCode(start int, r rune) {
	besideEscape := strings.HasPrefix(p.rest, `\u`) || strings.HasPrefix(p.source[max(start-len(`\ud800`), 0):start], `\u`)
	switch {
	case utf16.IsSurrogate(r) && besideEscape:
		p.keepsBraces = true // without them it could pair up with its neighbour
	case utf16.IsSurrogate(r):
		p.respell(start, fmt.Sprintf(`\u%04x`, r))
	case r > 0xFFFF:
		p.respell(start, string(r))
	default:
		p.respell(start, hexEscape(r))
	}
}

// ranges writes set as the inside of a class.
func ranges(set charSet, spell func(rune) string) string {
	var out strings.Builder
	for pair := range slices.Chunk(set, 2) {
		low, high := pair[0], pair[1]-1
		out.WriteString(spell(low))
		if high > low+1 {
			out.WriteByte('-')
		}
		if high > low {
			out.WriteString(spell(high))
		}
	}
	return out.String()
}

// spellRune writes one character so that it is printable and means itself.
func spellRune(r rune, special string) string {
	switch control := strings.IndexRune("\t\n\v\f\r", r); {
	case control >= 0:
		return `\` + "tnvfr"[control:control+1]
	case strings.ContainsRune(special, r):
		return `\` + string(r)
	case unicode.IsPrint(r) && !unicode.IsMark(r):
		return string(r)
	}
	return hexEscape(r)
}

func hexEscape(r rune) string {
	switch {
	case r <= 0xFF:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xFFFF && !utf16.IsSurrogate(r):
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\u{%x}`, r)
}
