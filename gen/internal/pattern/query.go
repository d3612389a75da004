package pattern

import (
	"math"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/lists"
)

// Unbounded is the MaxLen of a Query without one. It equals schema.Unbounded.
const Unbounded = math.MaxInt32

// A Query describes the strings of MinLen to MaxLen code points that match all of Match and none of Avoid.
// So p is included in q when Query{Match: p, Avoid: q} has none.
type Query struct {
	Match, Avoid   []*Pattern
	MinLen, MaxLen int
}

// Matching returns the strings of q that match these patterns too.
func (q Query) Matching(patterns ...*Pattern) Query {
	q.Match = slices.Concat(q.Match, patterns)
	return q
}

// Avoiding returns the strings of q that match none of these patterns either.
func (q Query) Avoiding(patterns ...*Pattern) Query {
	q.Avoid = slices.Concat(q.Avoid, patterns)
	return q
}

// An Answer says whether a Query has a string.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota // the budget ran out
	Found
	None // proved
)

const (
	queryBudget = 300_000
	randomExtra = 12 // characters that Random may add to the least length
)

// Find returns a short string of q, in printable ASCII if there is one.
func (q Query) Find() (string, Answer) { return q.find(nil) }

// Random returns a string of q that depends on rng alone.
func (q Query) Random(rng *rand.Rand) (string, bool) {
	longer := q
	longer.MinLen = min(capped(int64(q.length().min)+rng.Int64N(randomExtra)), q.length().max)
	s, answer := longer.find(rng)
	if answer != Found {
		s, answer = q.find(rng)
	}
	return s, answer == Found
}

// NearMiss returns a string of q that p does not match, if possible one edit away from a string that p does.
func (q Query) NearMiss(p *Pattern) (string, bool) {
	miss := q.Avoiding(p)
	if s, answer := q.Matching(p).Find(); answer == Found {
		for _, edited := range edits([]rune(s)) {
			if miss.Has(edited) {
				return edited, true
			}
		}
	}
	s, answer := miss.Find()
	return s, answer == Found
}

// edits lists small changes at either end of s.
func edits(s []rune) []string {
	whole, head, tail := string(s), string(s[:max(len(s)-1, 0)]), string(s[min(len(s), 1):])
	var list []string
	for _, c := range []string{"!", " ", "a", "A", "0", "", "\n"} {
		list = append(list, head+c, whole+c, c+tail, c+whole)
	}
	return list
}

// Has reports whether s is a string of q.
func (q Query) Has(s string) bool {
	matches := func(p *Pattern) bool { return p.Match(s) }
	return q.length().has(utf8.RuneCountInString(s)) && lists.All(q.Match, matches) && !slices.ContainsFunc(q.Avoid, matches)
}

// length returns the lengths that q and its patterns leave possible.
func (q Query) length() bounds {
	length := bounds{q.MinLen, q.MaxLen}
	for _, p := range q.Match {
		length = length.intersect(p.length).intersect(bounds{p.tree.width.min, Unbounded})
		if p.Anchored() {
			length = length.intersect(p.tree.width)
		}
	}
	return length
}

func (q Query) find(rng *rand.Rand) (string, Answer) {
	var exact, loose []*node
	for _, p := range q.Match {
		if slices.ContainsFunc(q.Avoid, func(other *Pattern) bool { return other.Source == p.Source }) {
			return "", None
		}
		exact, loose = append(exact, p.core), append(loose, loosen(p.core))
	}
	if rng == nil && q.MinLen > longestExample { // a search would meet each state again at every depth
		if s, ok := q.guess(); ok {
			return s, Found
		}
	}
	s, answer := q.explore(exact, rng)
	if answer != Unknown {
		return s, answer
	}
	// Large counts are the usual cause. Without them the patterns match more, so "none" is still a proof.
	s, answer = q.explore(loose, rng)
	if answer == None || answer == Found && q.Has(s) {
		return s, answer
	}
	if s, ok := q.guess(); ok {
		return s, Found
	}
	return "", Unknown
}

// guess tries the plainest string of each pattern at the least length.
func (q Query) guess() (string, bool) {
	for _, p := range q.Match {
		if s, ok := guess(p.tree, q.length().min); ok && q.Has(s) {
			return s, true
		}
	}
	return "", false
}
