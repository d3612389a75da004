package pattern

import "slices"

// A position is all that assertions can know of a point in the text from the text before it.
// It turns expressions into formulas over the threads that start there.
type position struct {
	*automaton
	atStart bool
	behinds []formula // whether each lookbehind's body ends here; those not yet settled are not needed

	skipped  map[*node]formula
	resumed  map[*continuation]formula
	advanced map[int]map[formula]formula // by class
}

func (a *automaton) newPosition(atStart bool, behinds []formula) *position {
	return &position{
		automaton: a, atStart: atStart, behinds: behinds,
		skipped: map[*node]formula{}, resumed: map[*continuation]formula{}, advanced: map[int]map[formula]formula{},
	}
}

// positionWith returns the position, past the start, where the lookbehinds are so.
func (a *automaton) positionWith(behinds []formula) *position {
	key := formulaKey(behinds)
	if a.positions[key] == nil {
		a.spend(8 + len(behinds))
		a.positions[key] = a.newPosition(false, behinds)
	}
	return a.positions[key]
}

// advance returns what f, which held one character of the class ago, asks of the text from here on.
func (p *position) advance(f formula, class int) formula {
	if p.advanced[class] == nil {
		p.advanced[class] = map[formula]formula{}
	}
	r := p.classes[class][0]
	return p.substitute(f, func(v int32) formula {
		if t := p.threads[v]; t.char != nil && t.char.set.has(r) {
			return p.resume(t.rest)
		}
		return never
	}, p.advanced[class])
}

// search says that n and then rest match here or later.
func (p *position) search(n *node, rest *continuation) formula {
	if !n.touches(begin) {
		n = sequence(anything, n)
	}
	return p.match(n, rest)
}

// match says that n and then rest match here.
func (p *position) match(n *node, rest *continuation) formula {
	return p.orSkip(p.enter(n, rest), p.skip(n), rest)
}

func (p *position) orSkip(entered, skipped formula, rest *continuation) formula {
	if skipped == never {
		return entered
	}
	return p.or(entered, p.and(skipped, p.resume(rest)))
}

// resume says that c matches here.
func (p *position) resume(c *continuation) formula {
	if c == nil {
		return always
	}
	f, ok := p.resumed[c]
	switch {
	case ok || !p.spend(1):
		return f
	case c.node == p.mark:
		f = p.thread(nil, c)
	case c.node.kind == kindSequence:
		f = p.match(c.node.parts[c.from], p.restOfSequence(c.node, c.from+1, c.then))
	default:
		f = p.orSkip(p.enterRepeat(c.node, c.count, c.then), p.skipRepeat(c.node, c.count), c.then)
	}
	p.resumed[c] = f
	return f
}

func (p *position) restOfSequence(n *node, from int, then *continuation) *continuation {
	if from == len(n.parts) {
		return then
	}
	return p.link(continuation{node: n, from: from, then: then})
}

// enter says that n matches one character or more here, and then rest matches.
func (p *position) enter(n *node, rest *continuation) formula {
	if n.width.max == 0 || !p.spend(1) {
		return never
	}
	f := never
	switch n.kind {
	case kindChar:
		f = p.thread(n, rest)
	case kindRepeat:
		f = p.enterRepeat(n, n.count, rest)
	case kindChoice:
		for _, part := range n.parts {
			f = p.or(f, p.enter(part, rest))
		}
	case kindSequence:
		for i, reached := 0, always; i < len(n.parts) && reached != never; i++ {
			f = p.or(f, p.and(reached, p.enter(n.parts[i], p.restOfSequence(n, i+1, rest))))
			reached = p.and(reached, p.skip(n.parts[i]))
		}
	}
	return f
}

func (p *position) enterRepeat(n *node, count bounds, rest *continuation) formula {
	left := count.lessOne()
	if left.max == 0 {
		return p.enter(n.body(), rest)
	}
	f := p.enter(n.body(), p.link(continuation{node: n, count: left, then: rest}))
	if skipped := p.skip(n.body()); left.min > 0 && skipped != never {
		// Empty iterations here can stand for all that are still owed.
		f = p.or(f, p.and(skipped, p.enterRepeat(n, bounds{0, count.max}, rest)))
	}
	return f
}

// skip says that n matches the empty string here.
func (p *position) skip(n *node) formula {
	if n.width.min > 0 {
		return never
	}
	f, ok := p.skipped[n]
	if ok || !p.spend(1) {
		return f
	}
	switch n.kind {
	case kindBegin:
		if p.atStart {
			f = always
		}
	case kindEnd:
		f = p.not(p.thread(anything.body(), nil))
	case kindLook:
		f = p.look(n)
	case kindRepeat:
		f = p.skipRepeat(n, n.count)
	case kindChoice:
		for _, part := range n.parts {
			f = p.or(f, p.skip(part))
		}
	case kindSequence:
		f = always
		for _, part := range n.parts {
			f = p.and(f, p.skip(part))
		}
	}
	p.skipped[n] = f
	return f
}

func (p *position) skipRepeat(n *node, count bounds) formula {
	if count.min == 0 {
		return always
	}
	return p.skip(n.body())
}

func (p *position) look(n *node) formula {
	var f formula
	if n.behind {
		f = p.behinds[slices.Index(p.automaton.behinds, n.body())]
	} else {
		f = p.match(n.body(), nil)
	}
	if n.negated {
		return p.not(f)
	}
	return f
}
