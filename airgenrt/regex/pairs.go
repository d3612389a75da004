package regex

import (
	"slices"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A pairTable is a DFA that takes two ASCII bytes a step. Each step has to wait for the one before it, so that halves
// the time. A row has a cell for each pair of columns, and then one that is 0 unless the state accepts.
type pairTable struct {
	first, second [256]uint32 // what each byte of a pair adds to the index; one that is not ASCII leaves the state alone
	next          []uint16    // or nil, if it would be large
	accepting     uint32      // the index of the last cell in a row
}

const maxPairCells = 1 << 14

func newPairTable(p *Pattern) *pairTable {
	t := new(pairTable)
	if p.Next == nil {
		return t
	}
	columns := int(slices.Max([]byte(p.Classes))-'0') + 1
	states, width := len(p.Next)/columns, columns*columns+1
	if states*width > maxPairCells {
		return t
	}
	for c := range utf8.RuneSelf {
		t.second[c] = uint32(p.Classes[c] - '0')
		t.first[c] = t.second[c] * uint32(columns)
	}
	step := func(state, column int) int {
		if column == 0 {
			return state
		}
		return int(p.Next[state+column])
	}
	t.next, t.accepting = make([]uint16, 0, states*width), uint32(width-1)
	for state := 0; state < len(p.Next); state += columns {
		for pair := range columns * columns {
			t.next = append(t.next, uint16(step(step(state, pair/columns), pair%columns)/columns*width))
		}
		t.next = append(t.next, p.Next[state])
	}
	return t
}

// matchPairs is Match for a pattern without Masks. Its loop has no exit for a dead state: nearly every subject matches.
func (p *Pattern) matchPairs(s string) bool {
	t, last := p.pairs.Load(), len(s)-4
	if t == nil || t.next == nil || last < 0 {
		return p.matchUnpaired(s)
	}
	next, state, all := t.next, uint32(0), mem.Peek32(s, last)
	// The last four bytes may overlap those before them. Making such bytes non-ASCII spares a second loop.
	tail := all | overlaps[len(s)&3]
	for i := 0; i < last; i += 4 {
		all |= mem.Peek32(s, i)
		state = uint32(*mem.ItemAt(next, uint64(t.first[mem.Peek8(s, i)]+t.second[mem.Peek8(s, i+1)]+state)))
		state = uint32(*mem.ItemAt(next, uint64(t.first[mem.Peek8(s, i+2)]+t.second[mem.Peek8(s, i+3)]+state)))
	}
	state = uint32(*mem.ItemAt(next, uint64(t.first[byte(tail)]+t.second[byte(tail>>8)]+state)))
	state = uint32(*mem.ItemAt(next, uint64(t.first[byte(tail>>16)]+t.second[tail>>24]+state)))
	if all&nonASCII != 0 {
		return p.matchRunes(s)
	}
	return *mem.ItemAt(next, uint64(state+t.accepting)) != 0 && p.hasLength(len(s))
}

// overlaps marks the bytes of a subject's last four that an earlier step takes, by its length modulo 4.
var overlaps = [4]uint32{0, 0x808080, 0x8080, 0x80}

// matchUnpaired serves a subject or a pattern that has no use for the table, and the first call, which builds it.
func (p *Pattern) matchUnpaired(s string) bool {
	if p.pairs.Load() == nil {
		p.pairs.Store(newPairTable(p))
		return p.matchPairs(s)
	}
	return p.matchRunes(s)
}
