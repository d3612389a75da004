package flow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// afterLoop returns what holds when a loop has been through all its items: what held of each at the end of its round.
func (f *frame) afterLoop(head, next *ssa.BasicBlock) facts {
	if cursor := countedLoopEndingIn(head); cursor != nil && next == head.Succs[1] {
		return f.facts.forAll(digest(cursor))
	}
	if f.entered[head] == nil || len(head.Succs) != 2 || next != head.Succs[1] {
		return nil
	}
	cursor, collection := loopOf(head)
	if cursor == nil {
		return nil
	}
	var rounds outcome
	for _, from := range head.Preds {
		if s := f.edges[edge{from, head}]; s != nil && head.Dominates(from) {
			rounds = rounds.or(outcome{true, s.facts})
		}
	}
	all := rounds.facts.forAll(digest(cursor))
	if f.isTable(collection) {
		return all.and(rounds.facts)
	}
	return all
}

// countedLoopEndingIn returns the index of "for i := range len(s)", whose test is in its last block.
func countedLoopEndingIn(block *ssa.BasicBlock) ssa.Value {
	test := conditionOf(block)
	if test == nil || test.Op != token.LSS || lengthOf(test.Y) == nil {
		return nil
	}
	if index, ok := successorOf(test.X).(*ssa.Phi); ok && index.Block() == block.Succs[0] && countsFromZero(index) {
		return index
	}
	return nil
}

// lengthOf returns s for len(s), or nil.
func lengthOf(v ssa.Value) ssa.Value {
	if call, ok := v.(*ssa.Call); ok && call.Call.Value.Name() == "len" {
		return call.Call.Args[0]
	}
	return nil
}

// A rewrite is s[i] = x in every round of a loop over s. Nothing of the old items is left after that loop.
type rewrite struct{ slice, item *value }

// postpone reports whether a store is a rewrite, and keeps it for the end of its loop.
func (f *frame) postpone(store *ssa.Store, item *value) bool {
	address, ok := store.Addr.(*ssa.IndexAddr)
	if !ok || len(store.Block().Succs) != 1 {
		return false
	}
	head := store.Block().Succs[0]
	cursor, collection := loopOf(head)
	if cursor != address.Index || len(head.Preds) != 2 || collection != address.X || len(head.Succs[1].Preds) != 1 {
		return false
	}
	f.rewrites[head.Succs[1]] = rewrite{f.get(collection), item}
	return true
}

// loopOf returns the index or the iterator of a loop that visits every item, and the collection if it has an index.
func loopOf(head *ssa.BasicBlock) (cursor, collection ssa.Value) {
	for _, instr := range head.Instrs {
		if next, ok := instr.(*ssa.Next); ok {
			return next, nil
		}
	}
	test := conditionOf(head)
	if test == nil || test.Op != token.LSS || !countsFromZero(test.X) || lengthOf(test.Y) == nil {
		return nil, nil
	}
	return test.X, lengthOf(test.Y)
}

// countsFromZero recognises the index of "for i := range s", which starts at -1 and is raised first, and of "i := 0; i++".
func countsFromZero(index ssa.Value) bool {
	start := int64(0)
	if raised := successorOf(index); raised != nil {
		index, start = raised, -1
	}
	phi, ok := index.(*ssa.Phi)
	return ok && lists.All(phi.Edges, func(v ssa.Value) bool { return isInteger(v, start) || successorOf(v) == phi })
}

// successorOf returns x for x + 1, or nil.
func successorOf(v ssa.Value) ssa.Value {
	if sum, ok := v.(*ssa.BinOp); ok && sum.Op == token.ADD && isInteger(sum.Y, 1) {
		return sum.X
	}
	return nil
}

func isInteger(v ssa.Value, n int64) bool {
	c, ok := v.(*ssa.Const)
	return ok && constantValue(c).number == number{exactly, n}
}

// isTable reports whether a slice is the program's own and is not empty, so that a loop over it has a round.
func (f *frame) isTable(slice ssa.Value) bool {
	if slice == nil || isText(slice.Type()) {
		return false
	}
	contents := f.load(f.get(slice))
	return !contents.tainted && !slices.ContainsFunc(contents.listForms(), func(l list) bool { return l.fixed() == 0 })
}

// pickOf names the item at an index, so that two reads of it are one subject.
func pickOf(index ssa.Value) uint64 {
	if c, ok := index.(*ssa.Const); ok {
		return digest(constantValue(c).number)
	}
	return digest(index)
}

// asEach marks constants as the current item of a loop over all of them.
func (v *value) asEach() *value {
	if _, ok := v.constants(); !ok {
		return v
	}
	return v.mapPieces(func(p piece) piece {
		p.each = true
		return p
	})
}
