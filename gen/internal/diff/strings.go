package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// searchCost is what one search of automata counts for among the steps.
const searchCost = 100

type search struct {
	text   string
	answer pattern.Answer
}

func (p *prover) find(q pattern.Query) search {
	// These answers cost no steps.
	if q.MinLen > q.MaxLen || slices.ContainsFunc(sources(q.Avoid), func(source string) bool { return has(sources(q.Match), source) }) {
		return search{answer: pattern.None}
	}
	return memo(p.searches, fmt.Sprintf("%q %q %d %d", sources(q.Match), sources(q.Avoid), q.MinLen, q.MaxLen), func() search {
		p.steps += searchCost
		if !p.withinBudget() {
			return search{answer: pattern.Unknown}
		}
		text, answer := q.Find()
		if answer == pattern.Unknown {
			p.steps += 50 * searchCost
		}
		return search{text, answer}
	})
}

func sources(patterns []*pattern.Pattern) []string {
	return sortedSet(lists.Map(patterns, func(p *pattern.Pattern) string { return p.Source }))
}

// patternOfWords returns the pattern of exactly these strings, or none when they are too many for it.
func (p *prover) patternOfWords(words []string) []*pattern.Pattern {
	source := "^(?:" + strings.Join(lists.Map(words, escapeAll), "|") + ")$"
	compiled := memo(p.literals, source, func() *pattern.Pattern {
		compiled, _ := pattern.Compile(source) // nil when too large
		return compiled
	})
	if compiled == nil || len(words) == 0 {
		return nil
	}
	return []*pattern.Pattern{compiled}
}

func escapeAll(word string) string {
	var b strings.Builder
	for _, r := range word {
		fmt.Fprintf(&b, `\u{%x}`, r)
	}
	return b.String()
}

// formatLengths holds the length of every string in a format, which is all that a proof knows of it but its name.
var formatLengths = map[string]schema.Range{
	"date":      {Min: len("2006-01-02"), Max: len("2006-01-02")},
	"date-time": {Min: len("2006-01-02T15:04:05Z"), Max: schema.Unbounded},
	"duration":  {Min: len("P1D"), Max: schema.Unbounded},
	"email":     {Min: len("a@b"), Max: schema.Unbounded},
	"hostname":  {Min: len("a"), Max: schema.Unbounded},
	"ipv4":      {Min: len("0.0.0.0"), Max: len("255.255.255.255")},
	"ipv6":      {Min: len("::"), Max: len("ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255")},
	"time":      {Min: len("15:04:05Z"), Max: schema.Unbounded},
	"uri":       {Min: len("a:"), Max: schema.Unbounded},
	"uuid":      {Min: 36, Max: 36},
}

// query describes the strings of v, and those too that only a format, an enum or an exclusion keeps out.
func (v *variant) query() pattern.Query {
	b := v.bounds()
	for _, format := range b.Formats {
		if lengths, ok := formatLengths[format]; ok {
			b.Length = b.Length.Intersect(lengths)
		}
	}
	return b.Strings()
}

func (v *variant) formats() []string { return sortedSet(v.bounds().Formats) }

// violations returns the ways in which a string of inner could break the lengths or the patterns of outer.
func violations(outer, inner *variant) []pattern.Query {
	limits, q := outer.query(), inner.query()
	short, long := q, q
	short.MaxLen = min(q.MaxLen, limits.MinLen-1)
	ways := []pattern.Query{short}
	if limits.MaxLen < q.MaxLen {
		long.MinLen = max(q.MinLen, limits.MaxLen+1)
		ways = append(ways, long)
	}
	for _, required := range limits.Match {
		ways = append(ways, q.Avoiding(required))
	}
	return ways
}

func (p *prover) isImpossible(q pattern.Query) bool { return p.find(q).answer == pattern.None }

func (p *prover) includesStrings(outer, inner *variant) bool {
	_, isListed := enumSpellings(outer.nodes())
	return !isListed && hasFormats(inner, outer.formats()) && lists.All(violations(outer, inner), p.isImpossible)
}

func hasFormats(v *variant, wanted []string) bool {
	own := v.formats()
	return lists.All(wanted, func(name string) bool { return has(own, name) || name == "uri-reference" && has(own, "uri") })
}

// stringsCoveredTogether proves that the enums and the patterns of several variants hold inner between them.
func (p *prover) stringsCoveredTogether(outers []*variant, inner *variant) bool {
	q := p.outsideAll(outers, inner)
	return len(q.Avoid) > 0 && p.isImpossible(q)
}

// outsideAll describes the strings of inner that no enum and no lone pattern of outers takes.
func (p *prover) outsideAll(outers []*variant, inner *variant) pattern.Query {
	q := inner.query()
	var words []string
	for _, outer := range outers {
		limits := outer.query()
		if values, ok := outer.values(); ok {
			words = append(words, lists.Map(values, func(v *jsonval.Value) string { return v.Text })...)
		} else if len(limits.Match) == 1 && limits.MinLen <= q.MinLen && q.MaxLen <= limits.MaxLen &&
			len(outer.excluded) == 0 && hasFormats(inner, outer.formats()) {
			q = q.Avoiding(limits.Match...)
		}
	}
	return q.Avoiding(p.patternOfWords(words)...)
}
