package pattern

// A budget bounds work, so that a hostile pattern gets "unknown" and not a hang.
// Whatever is computed after it has run out is meaningless.
type budget struct{ left int }

func (b *budget) spend(work int) bool {
	b.left -= work
	return !b.exhausted()
}

func (b *budget) exhausted() bool { return b.left < 0 }

// A formula is a Boolean function of numbered variables, as a reduced ordered decision diagram:
// equal functions are the same number.
type formula int32

const (
	never formula = iota
	always
)

// A decision is the top of a formula: its highest variable, and what remains for each value of it.
type decision struct {
	variable int32
	off, on  formula
}

// logic builds formulas.
type logic struct {
	*budget
	decisions []decision
	known     map[decision]formula
	chosen    map[[3]formula]formula
}

func newLogic(b *budget) *logic {
	constant := decision{variable: -1}
	return &logic{budget: b, decisions: []decision{constant, constant}, known: map[decision]formula{}, chosen: map[[3]formula]formula{}}
}

func (l *logic) decide(d decision) formula {
	if d.off == d.on {
		return d.off
	}
	f, ok := l.known[d]
	if !ok {
		f = formula(len(l.decisions))
		l.decisions = append(l.decisions, d)
		l.known[d] = f
	}
	return f
}

func (l *logic) variable(v int32) formula { return l.decide(decision{v, never, always}) }
func (l *logic) not(f formula) formula    { return l.choose(f, never, always) }
func (l *logic) and(f, g formula) formula { return l.choose(f, g, never) }
func (l *logic) or(f, g formula) formula  { return l.choose(f, always, g) }

// choose returns "if test then yes else no".
func (l *logic) choose(test, yes, no formula) formula {
	switch {
	case test == always || yes == no:
		return yes
	case test == never:
		return no
	case yes == always && no == never:
		return test
	}
	key := [3]formula{test, yes, no}
	if f, ok := l.chosen[key]; ok || !l.spend(1) {
		return f
	}
	top := max(l.decisions[test].variable, l.decisions[yes].variable, l.decisions[no].variable)
	t, y, n := l.split(test, top), l.split(yes, top), l.split(no, top)
	f := l.decide(decision{top, l.choose(t.off, y.off, n.off), l.choose(t.on, y.on, n.on)})
	l.chosen[key] = f
	return f
}

// split returns what remains of f for each value of a variable that is not below its top.
func (l *logic) split(f formula, variable int32) decision {
	if d := l.decisions[f]; d.variable == variable {
		return d
	}
	return decision{variable, f, f}
}

// substitute replaces every variable of f. done remembers earlier results for the same replacement.
func (l *logic) substitute(f formula, replace func(variable int32) formula, done map[formula]formula) formula {
	if f <= always {
		return f
	}
	if g, ok := done[f]; ok || !l.spend(1) {
		return g
	}
	d := l.decisions[f]
	g := l.choose(replace(d.variable), l.substitute(d.on, replace, done), l.substitute(d.off, replace, done))
	done[f] = g
	return g
}

// holdsWhenAllOff evaluates f with every variable false.
func (l *logic) holdsWhenAllOff(f formula) bool {
	for f > always {
		f = l.decisions[f].off
	}
	return f == always
}
