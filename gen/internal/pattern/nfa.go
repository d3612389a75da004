package pattern

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/regex"
)

const (
	spareSteps     = 1000 // that counts may add to a program, beyond what its source spells out
	stepsPerByte   = 3
	maxLookarounds = 32 // each may take one pass over the subject
)

var errExplosive = errors.New("its counted groups are too large to match quickly; lower the counts, or use + or * with minLength and maxLength")

// An assembler writes the program of an NFA, last step first, so that each step knows its successor.
type assembler struct {
	nfa      regex.NFA
	limit    int
	sets     map[string]int32
	routines map[*node]int32 // the entry of each lookaround
	backward bool
	counting bool // a loop around this code uses the threads' counter
}

func assemble(n *node, sourceBytes int) (*regex.NFA, error) {
	a := &assembler{limit: spareSteps + stepsPerByte*sourceBytes, sets: map[string]int32{}, routines: map[*node]int32{}}
	a.nfa.Start = a.search(n, a.add(regex.Step{Op: regex.OpAccept}))
	switch {
	case a.full():
		return nil, errExplosive
	case len(a.routines) > maxLookarounds:
		return nil, fmt.Errorf("it has more than %d lookarounds; join some with |", maxLookarounds)
	}
	return &a.nfa, nil
}

func (a *assembler) full() bool { return len(a.nfa.Steps) > a.limit }

func (a *assembler) add(s regex.Step) int32 {
	a.nfa.Steps = append(a.nfa.Steps, [5]int32{s.Op, s.Next, s.Arg, s.Min, s.Max})
	return int32(len(a.nfa.Steps) - 1)
}

func (a *assembler) fork(one, other int32) int32 {
	return a.add(regex.Step{Op: regex.OpFork, Next: one, Arg: other})
}

// search is node for a whole pattern. A lookahead right after ^ is asked about one position only, so it
// becomes a search of its own, which can stop early.
func (a *assembler) search(n *node, next int32) int32 {
	items := n.items()
	if len(items) == 0 || items[0] != begin {
		return a.node(n, next)
	}
	rest := 1
	for rest < len(items) && items[rest].kind == kindLook && !items[rest].behind {
		rest++
	}
	next = a.node(sequence(items[rest:]...), next)
	for _, ahead := range slices.Backward(items[1:rest]) {
		a.routines[ahead] = a.node(sequence(begin, ahead.body()), 0)
		next = a.assert(regex.OpSearch, a.routines[ahead], ahead.negated, next)
	}
	return a.node(begin, next)
}

// node writes the steps that match n and go on to next, and returns the first.
func (a *assembler) node(n *node, next int32) int32 {
	if a.full() {
		return next
	}
	switch n.kind {
	case kindChar:
		return a.add(regex.Step{Op: regex.OpChar, Next: next, Arg: a.set(n.set)})
	case kindBegin:
		return a.assert(regex.OpCharBehind, a.set(anyChar), true, next)
	case kindEnd:
		return a.assert(regex.OpCharAhead, a.set(anyChar), true, next)
	case kindLook:
		return a.look(n, next)
	case kindRepeat:
		return a.repeat(n, next)
	case kindChoice:
		first := a.node(n.parts[0], next)
		for _, part := range n.parts[1:] {
			first = a.fork(first, a.node(part, next))
		}
		return first
	}
	for i := range n.parts {
		if !a.backward {
			i = len(n.parts) - 1 - i
		}
		next = a.node(n.parts[i], next)
	}
	return next
}

func (a *assembler) assert(op, arg int32, negated bool, next int32) int32 {
	s := regex.Step{Op: op, Next: next, Arg: arg}
	if negated {
		s.Min = 1
	}
	return a.add(s)
}

func (a *assembler) look(n *node, next int32) int32 {
	charOp, op := regex.OpCharAhead, regex.OpAhead
	if n.behind {
		charOp, op = regex.OpCharBehind, regex.OpBehind
	}
	if n.body().kind == kindChar {
		return a.assert(charOp, a.set(n.body().set), n.negated, next)
	}
	entry, ok := a.routines[n]
	if !ok {
		backward, counting := a.backward, a.counting
		a.backward, a.counting = !n.behind, false
		entry = a.node(n.body(), 0)
		a.backward, a.counting = backward, counting
		a.routines[n] = entry
	}
	return a.assert(op, entry, n.negated, next)
}

func (a *assembler) repeat(n *node, next int32) int32 {
	body, least := n.body(), max(n.count.min, 1)
	var first int32
	if body.kind == kindChar && n.count.max > 1 && (least > 1 || n.count.max != Unbounded) {
		first = a.add(regex.Step{Op: regex.OpRun, Next: next, Arg: a.set(body.set), Min: int32(least), Max: int32(n.count.max)})
	} else {
		first = a.loop(n, next)
		for i := 1; i < least && !a.full(); i++ {
			first = a.node(body, first)
		}
	}
	if n.count.min == 0 {
		return a.fork(first, next)
	}
	return first
}

// loop writes the last iteration that a repeat must make, and those that it may.
// Threads have one counter, so of nested counted loops the longest gets it and the others are unrolled.
func (a *assembler) loop(n *node, next int32) int32 {
	spare := n.spareIterations()
	if n.count.max == Unbounded {
		again := a.fork(next, 0)
		return a.closeLoop(again, a.node(n.body(), again))
	}
	longest := 0
	n.walk(func(inner *node) { longest = max(longest, inner.spareIterations()) })
	if spare > 0 && spare == longest && !a.counting {
		again := a.add(regex.Step{Op: regex.OpLoop, Next: next, Max: int32(spare)})
		a.counting = true
		first := a.node(n.body(), again)
		a.counting = false
		return a.closeLoop(again, first)
	}
	first := a.node(n.body(), next)
	for i := 0; i < n.count.max-max(n.count.min, 1) && !a.full(); i++ {
		first = a.node(n.body(), a.fork(first, next))
	}
	return first
}

func (a *assembler) closeLoop(again, first int32) int32 {
	a.nfa.Steps[again][2] = first
	return first
}

// spareIterations counts those that a bounded repeat of a group may make after its first and its required ones.
func (n *node) spareIterations() int {
	if n.kind != kindRepeat || n.count.max == Unbounded || n.body().kind == kindChar {
		return 0
	}
	return n.count.max - max(n.count.min, 1)
}

func (a *assembler) set(set charSet) int32 {
	id, ok := a.sets[set.key()]
	if !ok {
		var s regex.CharSet
		for r := range rune(utf8.RuneSelf) {
			if set.has(r) {
				s.ASCII[r/64] |= 1 << (r % 64)
			}
		}
		s.Cuts = set.minus(ascii)
		id = int32(len(a.nfa.Sets))
		a.nfa.Sets, a.sets[set.key()] = append(a.nfa.Sets, s), id
	}
	return id
}
