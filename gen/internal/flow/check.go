package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A Check is what the code has established about a string: it meets one of the clauses.
// With no clause, the model has no say in it: it equals one of the program's own strings.
type Check []Clause

// A Clause holds for the strings that meet all its terms and have none of the characters in Lacks.
type Clause struct {
	Terms []Term // sorted
	Lacks CharSet
}

// A Term is one property of a string.
type Term struct {
	Kind    TermKind
	Pattern string // ECMA-262, for Matches and Avoids
}

// TermKind says what a Term claims.
type TermKind uint8

// The kinds. Those after Avoids say what no pattern can.
const (
	Matches TermKind = iota
	Avoids
	Prefixed          // it starts with text that the program chose
	OpenEnded         // the prefix that it, or the path that it is part of, was found to have may end within a name
	Confined          // the path that it is part of was found to lie in a folder that the program chose
	KnownHost         // the URL that it is part of was found to have a host that the program chose
	BaseName          // it is one element of a path
	EscapedForURL     // as a part of a path or a query
	EscapedForRegexp  // it matches only itself
	QuotedForShell    // it is one word
	QuotedForSQL      // it is one literal or identifier
	ShellQuoteEscaped // it cannot end a shell's '...'
	QuoteDoubled      // it cannot end '...' in SQL or in a shell
	NameQuoteDoubled  // it cannot end "..." or `...` in SQL
)

const maxClauses = 32

var (
	unchecked = Check{{}}
	ownString = Check{}
)

func having(kind TermKind) Check    { return Check{{Terms: []Term{{Kind: kind}}}} }
func matching(pattern string) Check { return Check{{Terms: []Term{{Matches, pattern}}}} }
func avoiding(pattern string) Check { return Check{{Terms: []Term{{Avoids, pattern}}}} }
func lacking(chars CharSet) Check   { return Check{{Lacks: chars}} }

// Has reports whether c has a term of that kind.
func (c Clause) Has(kind TermKind) bool {
	return slices.ContainsFunc(c.Terms, func(t Term) bool { return t.Kind == kind })
}

func (c Check) isUnchecked() bool {
	return len(c) == 1 && len(c[0].Terms) == 0 && c[0].Lacks == CharSet{}
}

func (c Check) id() (sum uint64) {
	for _, clause := range c { // in any order
		sum += mix(digestAll(clause.Terms, digest), digest(clause.Lacks))
	}
	return sum
}

func (c Check) and(d Check) Check {
	switch {
	case c.isUnchecked():
		return d
	case d.isUnchecked():
		return c
	}
	both := ownString
	for _, x := range c {
		for _, y := range d {
			terms := slices.Concat(x.Terms, y.Terms)
			slices.SortFunc(terms, func(a, b Term) int { return cmp.Or(cmp.Compare(a.Pattern, b.Pattern), cmp.Compare(a.Kind, b.Kind)) })
			terms = slices.Compact(terms)
			if !contradictory(terms) {
				both = both.with(Clause{terms, x.Lacks.union(y.Lacks)})
			}
		}
	}
	return both.bounded()
}

func contradictory(terms []Term) bool {
	return slices.ContainsFunc(terms, func(t Term) bool { return t.Kind == Matches && slices.Contains(terms, t.opposite()) })
}

func (t Term) opposite() Term {
	if t.Kind == Matches {
		return Term{Avoids, t.Pattern}
	}
	return Term{Matches, t.Pattern}
}

func (c Check) or(d Check) Check {
	for _, clause := range d {
		c = c.with(clause)
	}
	return c.bounded()
}

// with adds a clause. Both sides of a test cancel out, so the tests that refuse nothing leave no trace.
func (c Check) with(added Clause) Check {
	if slices.ContainsFunc(c, added.implies) {
		return c
	}
	for i, term := range added.Terms {
		flipped := Clause{slices.Clone(added.Terms), added.Lacks}
		flipped.Terms[i] = term.opposite()
		if term.Kind <= Avoids && slices.ContainsFunc(c, flipped.implies) {
			return c.with(Clause{slices.Delete(flipped.Terms, i, i+1), added.Lacks})
		}
	}
	return append(slices.DeleteFunc(slices.Clone(c), func(old Clause) bool { return old.implies(added) }), added)
}

func (c Clause) implies(d Clause) bool {
	return c.Lacks.union(d.Lacks) == c.Lacks && lists.All(d.Terms, func(t Term) bool { return slices.Contains(c.Terms, t) })
}

func (c Check) bounded() Check {
	if len(c) > maxClauses {
		return c.common()
	}
	return c
}

// common weakens c to what all its clauses share.
func (c Check) common() Check {
	if len(c) < 2 {
		return c
	}
	shared := Clause{slices.Clone(c[0].Terms), c[0].Lacks}
	for _, clause := range c[1:] {
		shared.Terms = slices.DeleteFunc(shared.Terms, func(t Term) bool { return !slices.Contains(clause.Terms, t) })
		shared.Lacks = shared.Lacks.filter(clause.Lacks.has)
	}
	return Check{shared}
}

// A CharSet is a set of ASCII characters.
type CharSet [2]uint64

func charsWhere(test func(rune) bool) (set CharSet) {
	for r := range rune(utf8.RuneSelf) {
		if test(r) {
			set[r/64] |= 1 << (r % 64)
		}
	}
	return set
}

func charsOf(s string) CharSet {
	return charsWhere(func(r rune) bool { return strings.ContainsRune(s, r) })
}

func (s CharSet) has(r rune) bool         { return r < utf8.RuneSelf && s[r/64]>>(r%64)&1 != 0 }
func (s CharSet) union(t CharSet) CharSet { return CharSet{s[0] | t[0], s[1] | t[1]} }

func (s CharSet) filter(keep func(rune) bool) CharSet {
	return charsWhere(func(r rune) bool { return s.has(r) && keep(r) })
}

// Pattern matches one character of the set.
func (s CharSet) Pattern() string {
	var class strings.Builder
	for r := range rune(utf8.RuneSelf) {
		if s.has(r) {
			fmt.Fprintf(&class, `\x%02x`, r)
		}
	}
	return "[" + class.String() + "]"
}
