package diff

import "math"

// A claim says that one set of values holds another. Both are fingerprints.
type claim struct{ outer, inner string }

// A ledger remembers which claims were proved. A claim that comes up again during its own proof is about a smaller
// value, so it may be assumed: that is induction on the depth of the call.
type ledger struct {
	rulings map[claim]ruling
	leaning []claim // proved on an assumption that is still open, in order
	depth   int     // how many proofs are open
	leansOn int     // the depth of the outermost assumption that the current proof has used
}

type ruling struct {
	holds   bool
	leansOn int
}

const noAssumption = math.MaxInt

func newLedger() *ledger { return &ledger{rulings: map[claim]ruling{}, leansOn: noAssumption} }

// settle returns what is known of c, or else the result of prove.
func (l *ledger) settle(c claim, prove func() bool) bool {
	r, known := l.rulings[c]
	if !known {
		r = l.open(c, prove)
		l.rulings[c] = r
	}
	l.leansOn = min(l.leansOn, r.leansOn)
	return r.holds
}

func (l *ledger) open(c claim, prove func() bool) ruling {
	outer, mark := l.leansOn, len(l.leaning)
	l.rulings[c], l.leansOn = ruling{holds: true, leansOn: l.depth}, noAssumption
	l.depth++
	holds := prove()
	l.depth--
	r := ruling{holds, l.leansOn}
	l.leansOn = outer
	if !holds || r.leansOn >= l.depth {
		r.leansOn = noAssumption
	}
	// What was proved on the way may have assumed c, and stands or falls with it.
	for _, leaning := range l.leaning[mark:] {
		if holds {
			l.rulings[leaning] = r
		} else {
			delete(l.rulings, leaning)
		}
	}
	if r.leansOn == noAssumption {
		l.leaning = l.leaning[:mark]
	} else {
		l.leaning = append(l.leaning, c)
	}
	return r
}
