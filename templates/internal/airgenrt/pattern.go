package airgenrt

import "unicode/utf8"

// A Pattern is a regular expression, compiled when the code was generated. One of Rows, Next and NFA matches it.
type Pattern struct {
	Source string

	// MinLen and MaxLen bound the subject's code points, in place of a count that Source has.
	MinLen, MaxLen int

	// Classes has the column of each ASCII character, counted from '0', and then of each stretch of other
	// code points; Cuts has where the second and later stretches start. Column 0 is the end of the subject,
	// and leads to state 0 unless the subject matches.
	Classes string
	Cuts    []rune

	// Rows is a DFA of up to 15 states, one word a column. A state is the shift that brings its successor into
	// dfaStateBits, so no load waits for the state before.
	Rows [16]uint64
	// Next is a larger DFA, one row a state. A state is the index of its row.
	Next []uint16
	// NFA serves where a DFA would be large.
	NFA *NFA
}

const dfaStateBits = 0b111100

// match reports whether p matches anywhere in s, which is valid UTF-8.
// The loops have no exit for a dead state: nearly every subject matches.
func (p *Pattern) match(s string) bool {
	if p.Rows[0] == 0 {
		return p.matchNext(s)
	}
	classes := p.Classes[:utf8.RuneSelf]
	var state uint64
	for i := range len(s) {
		c := s[i]
		if c >= utf8.RuneSelf {
			return p.matchRunes(s)
		}
		state = p.Rows[classes[c]%16] >> state & dfaStateBits
	}
	return p.Rows[0]>>state&dfaStateBits != 0 && p.hasLength(len(s))
}

func (p *Pattern) matchNext(s string) bool {
	next := p.Next
	if next == nil {
		return p.NFA != nil && p.hasLength(utf8.RuneCountInString(s)) && p.NFA.match(s)
	}
	classes := p.Classes[:utf8.RuneSelf]
	var state uint
	for i := range len(s) {
		c := s[i]
		if c >= utf8.RuneSelf {
			return p.matchRunes(s)
		}
		state = uint(next[state+uint(classes[c]-'0')])
	}
	return next[state] != 0 && p.hasLength(len(s))
}

// matchRunes runs either DFA on a subject that is not all ASCII.
func (p *Pattern) matchRunes(s string) bool {
	var state uint
	length := 0
	for _, r := range s {
		index := int(r)
		if r >= utf8.RuneSelf {
			index = utf8.RuneSelf + cutsUpTo(p.Cuts, r)
		}
		state = p.step(state, p.Classes[index]-'0')
		length++
	}
	return p.step(state, 0) != 0 && p.hasLength(length)
}

func (p *Pattern) step(state uint, column byte) uint {
	if p.Next != nil {
		return uint(p.Next[state+uint(column)])
	}
	return uint(p.Rows[column] >> state & dfaStateBits)
}

func (p *Pattern) hasLength(n int) bool { return p.MinLen <= n && n <= p.MaxLen }
