package workload

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

var (
	english = strings.Fields(`a an and as at be but by for from has if in is it of on or so the to was we with
		after again alert backup because before branch browser change cluster column config database default
		disk error example first gateway health instead invoice message metric missing monday otherwise owner
		payment permission problem process replica response restart second should slow start still support
		throughput unless update upgrade version while window`)
	identifiers = strings.Fields(`addr body client count data entry event file frame header key lease list
		name opts page peer query reader route row shard state task value writer`)
	typography = []string{"café", "—", "→", "“quoted”", "größer", "…", "✓"}
)

// A source draws the parts that calls are made of.
type source struct{ *rand.Rand }

func (s source) chance(p float64) bool { return s.Float64() < p }

func (s source) between(low, high int) int { return low + s.IntN(high-low+1) }

func (s source) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s source) identifier() string { return s.pick(identifiers...) }

func (s source) decimal(limit float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round((2*s.Float64()-1)*limit*scale) / scale
}

// some keeps each member with the given probability.
func (s source) some(p float64, members object) (kept object) {
	for _, m := range members {
		if s.chance(p) {
			kept = append(kept, m)
		}
	}
	return kept
}

func (s source) array(low, high int, element func() any) []any {
	elements := make([]any, s.between(low, high))
	for i := range elements {
		elements[i] = element()
	}
	return elements
}

func (s source) join(low, high int, separator string, part func() string) string {
	parts := make([]string, s.between(low, high))
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, separator)
}

// fill adds parts until the text is between low and high bytes, or one part more.
func (s source) fill(low, high int, part func() string) string {
	var text strings.Builder
	for size := s.between(low, high); text.Len() < size; {
		text.WriteString(part())
	}
	return text.String()
}

func (s source) words(low, high int) string {
	return s.join(low, high, " ", func() string { return s.pick(english...) })
}

func capital(ascii string) string { return strings.ToUpper(ascii[:1]) + ascii[1:] }

func (s source) sentence() string {
	text := capital(s.words(6, 22))
	if s.chance(0.08) {
		text += " " + s.pick(typography...) + " " + s.words(1, 4)
	}
	return text + "."
}

func (s source) paragraph() string { return s.join(3, 8, " ", s.sentence) + "\n\n" }

func (s source) path() string {
	return s.join(2, 4, "/", s.identifier) + s.pick("", "", "_test") + s.pick(".go", ".ts", ".yaml", ".md")
}

func (s source) statement() string {
	a, b, c := s.identifier(), s.identifier(), capital(s.identifier())
	switch s.IntN(6) {
	case 0:
		return "\t// " + s.words(4, 12)
	case 1:
		return fmt.Sprintf("\tslog.Info(%q, %q, %s)", s.words(2, 6), a, b)
	case 2:
		return fmt.Sprintf("\t%s, err := %s.Fetch%s(ctx, %d)", a, b, c, s.IntN(1000))
	case 3:
		return fmt.Sprintf("\t%s.%s = slices.Insert(%[1]s.%[2]s, 0, %s)", a, c, b)
	case 4:
		return fmt.Sprintf("\t%s := min(len(%s.%s), max%[3]s)", a, b, c)
	default:
		return fmt.Sprintf("\t%s%s := cache.Lookup[*%[2]s](%s.ID())", a, c, b)
	}
}

func (s source) statements(low, high int) string { return s.join(low, high, "\n", s.statement) }

func (s source) function() string {
	return fmt.Sprintf("\n// %s\nfunc %s%s(ctx context.Context) error {\n%s\n\treturn nil\n}\n",
		s.sentence(), s.identifier(), capital(s.identifier()), s.statements(3, 12))
}

func (s source) markdownBlock() string {
	switch s.IntN(6) {
	case 0:
		return "## " + capital(s.words(1, 5)) + "\n\n"
	case 1:
		return s.join(2, 6, "\n", func() string { return s.pick("- ", "- [ ] ", "- ✅ ") + s.words(3, 10) }) + "\n\n"
	case 2:
		return "```go\n" + s.statements(2, 6) + "\n```\n\n"
	case 3:
		return fmt.Sprintf("See [%s](https://example.com/%s) and `%s`: **%s**, not \"%s\".\n\n",
			s.words(1, 3), s.path(), s.identifier(), s.words(1, 3), s.words(1, 3))
	default:
		return s.join(1, 3, " ", s.sentence) + "\n\n"
	}
}

func (s source) runes(low, high int, first, last rune) string {
	return s.join(low, high, "", func() string { return string(first + s.Int32N(last-first+1)) })
}

func (s source) chineseClause() string {
	clause := s.runes(4, 22, 0x4E00, 0x9FA5)
	if s.chance(0.08) {
		clause += s.pick(" HTTP ", " 404 ", " Go ") + s.runes(2, 8, 0x4E00, 0x9FA5)
	}
	return clause + s.pick("，", "，", "，", "。", "。", "。\n")
}

func (s source) russianWord() string {
	return s.runes(1, 10, 'а', 'я') + s.pick(" ", " ", " ", ", ", ". ")
}

// accentedWord has an accent now and then, and rarely an emoji, which takes a surrogate pair.
func (s source) accentedWord() string {
	switch word := s.pick(english...); {
	case s.chance(0.03):
		return s.runes(1, 1, 0x1F600, 0x1F64F) + " "
	case s.chance(0.3):
		return word + s.runes(1, 1, 'à', 'ï') + " "
	default:
		return word + " "
	}
}
