// Package pattern compiles ECMA-262 regular expressions to automata, and answers questions about their strings.
//
// A pattern is parsed to a tree and assembled into an NFA, which Match runs in linear time. Compiled gives
// generated code a DFA where that is small, and else the same NFA. A Query explores the DFA of several
// patterns at once.
package pattern

import (
	"fmt"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/regex"
)

// A Pattern is a compiled expression. It is safe for concurrent use.
type Pattern struct {
	Source string

	spelling spelling
	tree     *node
	// The pattern matches when core does and the subject has that many code points.
	core   *node
	length bounds
	nfa    *regex.NFA // of core
}

// Compile reads source. Its error is one line that names the construct and the fix. For a pattern in Go's syntax it
// ends with the whole spelling in ECMA-262, as a JSON string.
func Compile(source string) (*Pattern, error) {
	tree, spelling, err := parse(source)
	if err != nil {
		if spelled, ok := respelledFromGo(source); ok {
			return nil, fmt.Errorf("%w; in ECMA-262 the whole pattern is %q", err, spelled)
		}
		return nil, err
	}
	p := &Pattern{Source: source, spelling: spelling, tree: tree}
	p.core, p.length = factorLength(tree)
	if p.nfa, err = assemble(p.core, len(source)); err != nil {
		return nil, err
	}
	return p, nil
}

// MustCompile is Compile for patterns that are part of the program.
func MustCompile(source string) *Pattern {
	p, err := Compile(source)
	if err != nil {
		panic("pattern " + source + ": " + err.Error())
	}
	return p
}

// Match reports whether p matches anywhere in s.
func (p *Pattern) Match(s string) bool {
	return p.length.has(utf8.RuneCountInString(s)) && p.nfa.Match(s)
}

// Anchored reports whether every match runs from ^ to $.
func (p *Pattern) Anchored() bool { return p.tree.touches(begin) && p.tree.touches(end) }

// Bounded reports whether p plainly limits the length of its subjects.
func (p *Pattern) Bounded() bool {
	return p.length.max < Unbounded || p.Anchored() && p.tree.width.max < Unbounded
}
