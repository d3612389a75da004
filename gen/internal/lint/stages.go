package lint

import (
	"regexp"
	"slices"

	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/pattern"
)

// An arrival over-approximates the strings that reach a sink by one path through the code.
type arrival struct {
	strings    pattern.Query
	known      flow.Clause // the terms that no pattern can say
	hasNoSlash bool        // the code itself keeps slashes out of them
}

// A patternCache keeps the patterns of checks, which come up again and again.
type patternCache map[string]*pattern.Pattern

// compile returns nil for an expression that is too large. Its check then counts for nothing.
func (c patternCache) compile(source string) *pattern.Pattern {
	p, ok := c[source]
	if !ok {
		p, _ = pattern.Compile(source)
		c[source] = p
	}
	return p
}

// narrow returns the strings of q that meet a clause.
func (c patternCache) narrow(q pattern.Query, clause flow.Clause) pattern.Query {
	if clause.Lacks != (flow.CharSet{}) {
		q = q.Avoiding(c.compile(clause.Lacks.Pattern()))
	}
	for _, term := range clause.Terms {
		switch p := c.compile(term.Pattern); {
		case p != nil && term.Kind == flow.Matches:
			q = q.Matching(p)
		case p != nil && term.Kind == flow.Avoids:
			q = q.Avoiding(p)
		}
	}
	return q
}

var anyString = pattern.Query{MaxLen: pattern.Unbounded}

// mayMatch is false only by proof.
func mayMatch(q pattern.Query, p *pattern.Pattern) bool {
	_, answer := q.Matching(p).Find()
	return answer != pattern.None
}

// arrivals takes the strings that a schema admits through what the code does to them.
func (c patternCache) arrivals(admitted pattern.Query, stages []flow.Stage) []arrival {
	all := []arrival{{strings: admitted}}
	for _, stage := range stages {
		var next []arrival
		for _, before := range all {
			for _, changed := range c.changed(before, stage.Change) {
				for _, clause := range stage.Check {
					after := changed
					after.strings = c.narrow(changed.strings, clause)
					after.known.Terms = slices.Concat(changed.known.Terms, clause.Terms)
					after.hasNoSlash = changed.hasNoSlash || !c.narrow(anyString, clause).Has("a/b") && c.narrow(anyString, clause).Has("a.b")
					if _, answer := after.strings.Find(); answer != pattern.None {
						next = append(next, after)
					}
				}
			}
		}
		all = next
	}
	return all
}

// changed returns the strings that a change leaves alone, and an estimate of what it makes of the others.
func (c patternCache) changed(before arrival, change *flow.Change) (all []arrival) {
	if change == nil {
		return []arrival{before}
	}
	altered := before
	if alters := c.compile(change.Alters); change.Alters != "" && alters != nil {
		kept := before
		kept.strings, altered.strings = before.strings.Avoiding(alters), before.strings.Matching(alters)
		all = append(all, kept)
	}
	if _, answer := fewStrings.findUnconfined(altered.strings); answer == pattern.None { // as good as an enum
		return all
	}
	if change.Decodes {
		return append(all, arrival{strings: anyString})
	}
	altered.strings = c.possibleResults(altered.strings, change)
	return append(all, altered)
}

const syntaxCharacters = "\t\n\r !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// possibleResults over-approximates the results of a change. A result cannot have a character that no input has and that the
// change does not add. The same goes for its first character, and for a few doubled ones such as "..".
func (c patternCache) possibleResults(inputs pattern.Query, change *flow.Change) pattern.Query {
	impossible := `[]`
	exclude := func(inResult, inInput string) {
		if !c.compile(inResult).Match(change.Adds) && c.compile(inInput) != nil && !mayMatch(inputs, c.compile(inInput)) {
			impossible += `|` + inResult
		}
	}
	fragments := []string{`[A-Za-z]`, `\d`, `[\0-\x08\x0b\x0c\x0e-\x1f\x7f]`}
	for _, r := range syntaxCharacters {
		fragments = append(fragments, regexp.QuoteMeta(string(r)))
	}
	for _, fragment := range fragments {
		exclude(fragment, fragment)
	}
	for _, first := range []string{`-`, `/`, `\.`, `~`} {
		if !c.compile(first).Match(change.Adds) {
			exclude(`^`+first, change.Start+first)
			if !change.Deletes {
				exclude(first+first, first+first)
			}
		}
	}
	return anyString.Avoiding(c.compile(impossible))
}
