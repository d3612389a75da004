// Package regex runs the regular expressions that airgen has compiled, in linear time. It serves the generator and
// generated code, and is no API for other programs.
package regex

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// MaxQuoted is how many bytes of a pattern a hint has room for.
const MaxQuoted = 200

// A Pattern is a regular expression, compiled when the code was generated.
// It has one of four forms, the fastest first: Masks, Rows, Next or NFA.
type Pattern struct {
	Source  string
	Example string // a match, for hints, when Source is longer than MaxQuoted

	// MinLen and MaxLen bound the subject's code points, in place of a count that Source has.
	MinLen, MaxLen int

	// Masks serves a pattern that is Head ASCII classes and then one more, repeated. It has a byte for each
	// ASCII character: bit 0 is set if the repeated class has it, and bit i+1 if the class at index i does.
	Masks string
	Head  int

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

	rowsByByte atomic.Pointer[[256]uint64] // made on first use, to save a lookup for each byte
}

const (
	dfaStateBits = 0b111100

	noByte    = 0xff                   // is never in UTF-8
	sameState = 0xedcba9876543210 << 2 // its row, in which each state is its own successor
)

// Match reports whether p matches anywhere in s, which is valid UTF-8.
// The loops have no exit for a dead state: nearly every subject matches.
func (p *Pattern) Match(s string) bool {
	if p.Masks == "" {
		return p.matchRows(s)
	}
	if !p.hasLength(len(s)) { // MinLen covers Head
		return false
	}
	masks, ok := p.Masks[:utf8.RuneSelf], byte(1)
	for i := range p.Head {
		ok &= masks[s[i]%utf8.RuneSelf] >> ((i + 1) & 7) &^ (s[i] >> 7)
	}
	last := len(s) - 4
	if last < p.Head {
		for _, c := range []byte(s[p.Head:]) {
			ok &= masks[c%utf8.RuneSelf] &^ (c >> 7)
		}
		return ok != 0
	}
	// Four bytes a step. The last step may overlap the one before it.
	four := func(i int) byte {
		if mem.Peek32(s, i)&0x80808080 != 0 {
			return 0
		}
		return mem.Peek8(masks, int(mem.Peek8(s, i))) & mem.Peek8(masks, int(mem.Peek8(s, i+1))) &
			mem.Peek8(masks, int(mem.Peek8(s, i+2))) & mem.Peek8(masks, int(mem.Peek8(s, i+3)))
	}
	ok &= four(last)
	for i := p.Head; i < last; i += 4 {
		ok &= four(i)
	}
	return ok != 0
}

func (p *Pattern) matchRows(s string) bool {
	if p.Rows[0] == 0 {
		return p.matchNext(s)
	}
	rows := p.rowsByByte.Load()
	if rows == nil {
		rows = p.expandRows()
	}
	if len(s) < 4 {
		return p.matchRunes(s)
	}
	var state uint64
	last := len(s) - 4
	all := mem.Peek32(s, last)
	// The last four bytes may overlap those before them. Setting such bytes to noByte spares a second loop.
	tail := all | (1<<(-len(s)&3*8) - 1)
	for i := 0; i < last; i += 4 {
		all |= mem.Peek32(s, i)
		state = rows[mem.Peek8(s, i)] >> (state & dfaStateBits)
		state = rows[mem.Peek8(s, i+1)] >> (state & dfaStateBits)
		state = rows[mem.Peek8(s, i+2)] >> (state & dfaStateBits)
		state = rows[mem.Peek8(s, i+3)] >> (state & dfaStateBits)
	}
	state = rows[byte(tail)] >> (state & dfaStateBits)
	state = rows[byte(tail>>8)] >> (state & dfaStateBits)
	state = rows[byte(tail>>16)] >> (state & dfaStateBits)
	state = rows[tail>>24] >> (state & dfaStateBits)
	if all&0x80808080 != 0 {
		return p.matchRunes(s)
	}
	return p.Rows[0]>>(state&dfaStateBits)&dfaStateBits != 0 && p.hasLength(len(s))
}

func (p *Pattern) expandRows() *[256]uint64 {
	rows := new([256]uint64)
	for c := range utf8.RuneSelf {
		rows[c] = p.Rows[p.Classes[c]-'0']
	}
	rows[noByte] = sameState
	p.rowsByByte.Store(rows)
	return rows
}

func (p *Pattern) matchNext(s string) bool {
	next := p.Next
	if next == nil {
		return p.NFA != nil && p.hasLength(utf8.RuneCountInString(s)) && p.NFA.Match(s)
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
