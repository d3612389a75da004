package pattern

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

const longestTranslation = 4096 // bytes; more would not be pasted

var (
	anyEscape  = regexp.MustCompile(`(?s)\\.`)
	goProperty = regexp.MustCompile(`\\[pP](?:(\w)|\{\^?(\w+)\})`)
	// otherDialect matches what Go reads as text, while its author meant a count or an operation on classes.
	otherDialect = regexp.MustCompile(`\{(?:,\d+|[\d,]* [\d, ]*)\}|(?:&&|--)\[|-\[[^\]:]*\]\]`)
	// oddFolds are the long s and the Kelvin sign, which Go folds to s and k, and which nobody means by (?i).
	oddFolds = chars("\u017f\u212a")
)

// respelledFromGo spells in ECMA-262 a pattern that Go's regexp takes. Python's \Z counts as Go's \z.
func respelledFromGo(source string) (string, bool) {
	if len(source) > longestTranslation || otherDialect.MatchString(source) {
		return "", false
	}
	re, err := syntax.Parse(anyEscape.ReplaceAllStringFunc(source, func(escape string) string {
		return strings.Replace(escape, "Z", "z", 1)
	}), syntax.Perl)
	if err != nil {
		return "", false
	}
	spelled := translator{propertiesIn(source)}.expression(re)
	_, _, err = parse(spelled)
	return spelled, err == nil && len(spelled) <= longestTranslation
}

// FromGo spells a parsed expression of Go's in ECMA-262.
func FromGo(re *syntax.Regexp) string { return translator{}.expression(re) }

// A namedSet is an escape that stands for a set of characters.
type namedSet struct {
	escape string
	set    charSet
}

// propertiesIn returns the Unicode properties that source names, and their complements. Go's parser keeps only
// their ranges, which run to thousands.
func propertiesIn(source string) []namedSet {
	var named []namedSet
	for _, m := range goProperty.FindAllStringSubmatch(source, -1) {
		for _, name := range []string{m[1] + m[2], "Script=" + m[2]} {
			if set, err := propertySet(name); err == nil {
				named = append(named, namedSet{`\p{` + name + `}`, set}, namedSet{`\P{` + name + `}`, set.negate()})
			}
		}
	}
	return named
}

// A translator prints the parsed form of a Go pattern in ECMA-262.
type translator struct{ properties []namedSet }

var fixedSpellings = map[syntax.Op]string{
	syntax.OpNoMatch: `[^\s\S]`, syntax.OpAnyChar: `[\s\S]`, syntax.OpAnyCharNotNL: `[^\n]`,
	syntax.OpBeginText: `^`, syntax.OpEndText: `$`, syntax.OpBeginLine: `(?<![^\n])`, syntax.OpEndLine: `(?![^\n])`,
	syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
}

func (t translator) expression(re *syntax.Regexp) string {
	var parts []string
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			parts = append(parts, t.class(span(r, r), re.Flags))
		}
	case syntax.OpCharClass:
		var set charSet
		for pair := range slices.Chunk(re.Rune, 2) {
			set = set.extend(pair[0], pair[1])
		}
		return t.class(set, re.Flags)
	case syntax.OpCapture:
		return "(" + t.expression(re.Sub[0]) + ")"
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		return t.grouped(re.Sub[0], !isAtom(re.Sub[0])) + quantifierOf(re)
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			parts = append(parts, t.grouped(sub, sub.Op == syntax.OpAlternate))
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			parts = append(parts, t.expression(sub))
		}
		return strings.Join(parts, "|")
	default:
		return fixedSpellings[re.Op]
	}
	return strings.Join(parts, "")
}

func (t translator) grouped(re *syntax.Regexp, needsGroup bool) string {
	if needsGroup {
		return "(?:" + t.expression(re) + ")"
	}
	return t.expression(re)
}

func isAtom(re *syntax.Regexp) bool {
	return re.Op == syntax.OpLiteral && len(re.Rune) == 1 ||
		slices.Contains([]syntax.Op{syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpCapture}, re.Op)
}

func quantifierOf(re *syntax.Regexp) string {
	switch {
	case re.Op != syntax.OpRepeat:
		return map[syntax.Op]string{syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?"}[re.Op]
	case re.Max == re.Min:
		return fmt.Sprintf("{%d}", re.Min)
	case re.Max < 0:
		return fmt.Sprintf("{%d,}", re.Min)
	}
	return fmt.Sprintf("{%d,%d}", re.Min, re.Max)
}

// class writes set as a character, an escape or a class, negated where that is shorter.
func (t translator) class(set charSet, flags syntax.Flags) string {
	if flags&syntax.FoldCase != 0 {
		set = folded(set)
	}
	switch {
	case len(set) == 2 && set[0]+1 == set[1]:
		return spellRune(set[0], outsideClass)
	case len(set) == 0:
		return fixedSpellings[syntax.OpNoMatch]
	}
	for _, named := range t.namedSets() {
		if slices.Equal(named.set, set) {
			return named.escape
		}
	}
	members, others := t.members(set), t.members(set.negate())
	if others != "" && len(others) < len(members) {
		return "[^" + others + "]"
	}
	return "[" + members + "]"
}

// folded adds the other cases of a single character. Go's parser has already done so for a class.
func folded(set charSet) charSet {
	if len(set) == 2 && set[0]+1 == set[1] {
		first := set[0]
		for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
			set = set.union(span(r, r))
		}
	}
	if plain := set.minus(oddFolds); len(plain.minus(ascii)) == 0 {
		return plain
	}
	return set
}

func (t translator) namedSets() []namedSet {
	return append(slices.Clip(t.properties), namedSet{`\w`, wordChars}, namedSet{`\d`, digits})
}

// members writes the inside of a class.
func (t translator) members(set charSet) string {
	var out strings.Builder
	rest := set
	for _, named := range t.namedSets() {
		if len(named.set.minus(set)) == 0 && len(named.set.intersect(rest)) > 0 && named.escape != `\d` {
			out.WriteString(named.escape)
			rest = rest.minus(named.set)
		}
	}
	return out.String() + ranges(rest, func(r rune) string { return spellRune(r, insideClass) })
}
