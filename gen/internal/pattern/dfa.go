package pattern

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/regex"
)

const (
	tableBudget  = 400_000
	smallTable   = 4096 // cells that any pattern may have
	cellsPerStep = 32   // a long pattern may have more
	maxCells     = 1 << 16
	firstClass   = '0' // the character that stands for class 0
	maxColumns   = 256 - firstClass
	maxHead      = 5 // bits of a mask that keep it printable, less the repeated class's
)

// Compiled returns p as generated code has it, in the fastest form that stays small.
func (p *Pattern) Compiled() *regex.Pattern {
	c := &regex.Pattern{Source: p.Source, MinLen: p.length.min, MaxLen: p.length.max}
	if len(p.Source) > regex.MaxQuoted {
		c.Example, _ = p.Example(0, Unbounded)
	}
	if c.Masks, c.Head = masks(p.core); c.Masks != "" {
		return c
	}
	limit := min(max(smallTable, cellsPerStep*len(p.nfa.Steps)), maxCells)
	d := determinize(p.core, 8*limit)
	if d == nil || d.columns() > maxColumns || len(d.next)*d.columns() > limit {
		c.NFA = p.nfa
		return c
	}
	c.Classes, c.Cuts = d.classMap()
	c.Next = d.cells()
	return c
}

// masks recognises ^, a few ASCII classes, one more under *, and $: the commonest shape, which needs no state.
func masks(n *node) (table string, head int) {
	items := n.items()
	head = len(items) - 3
	if head < 0 || head > maxHead || items[0] != begin || items[head+2] != end {
		return "", 0
	}
	tail := items[head+1]
	if tail.kind != kindRepeat || tail.count != anyCount {
		return "", 0
	}
	bits := bytes.Repeat([]byte{'@'}, utf8.RuneSelf)
	for bit, class := range append([]*node{tail.body()}, items[1:head+1]...) {
		if class.kind != kindChar || len(class.set.minus(ascii)) > 0 {
			return "", 0
		}
		for r := range bits {
			if class.set.has(rune(r)) {
				bits[r] |= 1 << bit
			}
		}
	}
	return string(bits), head
}

// A dfa is a whole automaton. It starts in state 0.
type dfa struct {
	classes []charSet
	next    [][]int // by state and class
	accepts []bool
}

// columns counts the classes and the end of the text, which is column 0 of the tables.
func (d *dfa) columns() int { return 1 + len(d.classes) }

// determinize returns the minimal DFA of n, or nil when building it takes too many cells or too long.
func determinize(n *node, limit int) *dfa {
	b := &budget{tableBudget}
	a := newAutomaton([]*node{n}, nil, b)
	d := &dfa{classes: a.classes}
	for len(d.next) < len(a.states) { // each step may add a state
		s := len(d.next)
		for class := range a.classes {
			a.step(s, class)
		}
		if b.exhausted() || len(a.states)*len(a.classes) > limit {
			return nil
		}
		d.next, d.accepts = append(d.next, a.states[s].next), append(d.accepts, a.accepts(s))
	}
	if d = d.minimize(b); d == nil {
		return nil
	}
	return d.mergeClasses()
}

// minimize merges the states that no text tells apart, by Moore's refinement.
func (d *dfa) minimize(b *budget) *dfa {
	group := make([]int, len(d.next))
	for s, accepts := range d.accepts {
		if accepts {
			group[s] = 1
		}
	}
	successors := func(s int) []int {
		row := make([]int, len(d.classes), d.columns())
		for class, to := range d.next[s] {
			row[class] = group[to]
		}
		return row
	}
	var firsts []int
	for before := -1; len(firsts) != before; {
		if !b.spend(len(d.next) * d.columns() / 16) {
			return nil
		}
		before = len(firsts)
		group, firsts = groupEqual(len(d.next), func(s int) []int { return append(successors(s), group[s]) })
	}
	out := &dfa{classes: d.classes}
	for _, s := range firsts {
		out.next, out.accepts = append(out.next, successors(s)), append(out.accepts, d.accepts[s])
	}
	return out
}

// mergeClasses joins the classes that every state treats alike.
func (d *dfa) mergeClasses() *dfa {
	group, firsts := groupEqual(len(d.classes), func(class int) (column []int) {
		for _, row := range d.next {
			column = append(column, row[class])
		}
		return column
	})
	out := &dfa{classes: make([]charSet, len(firsts)), next: make([][]int, len(d.next)), accepts: d.accepts}
	for class, set := range d.classes {
		out.classes[group[class]] = out.classes[group[class]].union(set)
	}
	for s, row := range d.next {
		for _, class := range firsts {
			out.next[s] = append(out.next[s], row[class])
		}
	}
	return out
}

// groupEqual numbers n items by their signatures, in order of appearance, and returns each group's first item.
func groupEqual(n int, signature func(int) []int) (group, firsts []int) {
	ids := map[string]int{}
	var key []byte
	for i := range n {
		key = key[:0]
		for _, v := range signature(i) {
			key = binary.AppendUvarint(key, uint64(v))
		}
		id, ok := ids[string(key)]
		if !ok {
			id, firsts = len(firsts), append(firsts, i)
			ids[string(key)] = id
		}
		group = append(group, id)
	}
	return group, firsts
}

// classMap spells the column of each ASCII character, and then of each stretch of other code points.
func (d *dfa) classMap() (string, []rune) {
	column := func(r rune) byte {
		return byte(firstClass + 1 + slices.IndexFunc(d.classes, func(s charSet) bool { return s.has(r) }))
	}
	var classes []byte
	for r := range rune(utf8.RuneSelf + 1) {
		classes = append(classes, column(r))
	}
	var cuts []rune
	for _, r := range slices.Sorted(slices.Values(slices.Concat(d.classes...))) {
		if r > utf8.RuneSelf && utf8.ValidRune(r) && column(r) != classes[len(classes)-1] {
			classes, cuts = append(classes, column(r)), append(cuts, r)
		}
	}
	return string(classes), cuts
}

// row returns the line of state s in the tables: 1 when the text may end there, and then its successors.
func (d *dfa) row(s int) []int {
	row := append([]int{0}, d.next[s]...)
	if d.accepts[s] {
		row[0] = 1
	}
	return row
}

func (d *dfa) cells() []uint16 {
	var cells []uint16
	for s := range d.next {
		for _, to := range d.row(s) {
			cells = append(cells, uint16(to*d.columns()))
		}
	}
	return cells
}
