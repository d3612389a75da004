package pattern

import (
	"encoding/binary"
	"slices"
)

// An automaton is a DFA that is built as it is walked.
//
// A thread is a claim about the unread text: it starts with a character of some set, and then some
// continuation matches. A state is a formula over threads, so lookahead is "and", its negation is "not", and
// several patterns combine in the same way. Beside it runs one formula for each lookbehind, which follows that
// lookbehind's body from every earlier position and tells whether a match of it ends here.
type automaton struct {
	*logic
	classes []charSet
	states  []state
	stateOf map[string]int

	behinds   []*node // the bodies of lookbehinds, inner ones first
	threads   []thread
	ids       map[thread]int32
	links     map[continuation]*continuation
	positions map[string]*position
	mark      *node // the last item of a lookbehind's body
}

// A state is a position in the text.
type state struct {
	accept  formula   // must hold of the unread text
	behinds []formula // by index in automaton.behinds
	next    []int     // by class; 0, the start, stands for "not yet known", as nothing returns there
}

// A thread needs a character of char.set and then rest. Without char, it marks the end of a lookbehind's body.
type thread struct {
	char *node
	rest *continuation
}

// A continuation is what is left to match: a node, then more. nil is success.
type continuation struct {
	node   *node
	from   int    // of a sequence: the next part
	count  bounds // of a repeat: the iterations left
	then   *continuation
	behind *node // the body of the lookbehind that this is part of, outside any lookahead
}

// newAutomaton accepts the texts in which every one of match is found and none of avoid.
func newAutomaton(match, avoid []*node, b *budget) *automaton {
	a := &automaton{
		logic: newLogic(b), mark: &node{}, stateOf: map[string]int{}, ids: map[thread]int32{},
		links: map[continuation]*continuation{}, positions: map[string]*position{},
	}
	var sets []charSet
	for _, root := range slices.Concat(match, avoid) {
		root.walk(func(n *node) {
			if n.kind == kindChar {
				sets = append(sets, n.set)
			} else if n.behind && !slices.Contains(a.behinds, n.body()) {
				a.behinds = append(a.behinds, n.body())
			}
		})
	}
	a.classes = partition(sets, b)

	here, start := a.newPosition(true, nil), state{accept: always}
	for _, body := range a.behinds {
		marked := a.link(continuation{node: a.mark, behind: body})
		start.behinds = append(start.behinds, here.search(body, marked))
		here = a.newPosition(true, append(here.behinds, a.endsHere(body, start.behinds[len(start.behinds)-1])))
	}
	for _, root := range match {
		start.accept = a.and(start.accept, here.search(root, nil))
	}
	for _, root := range avoid {
		start.accept = a.and(start.accept, a.not(here.search(root, nil)))
	}
	start.next = make([]int, len(a.classes))
	a.states = []state{start}
	return a
}

// accepts reports whether the text may end in state s, where no thread can get its character.
func (a *automaton) accepts(s int) bool { return a.holdsWhenAllOff(a.states[s].accept) }

// dead reports that no text is accepted from state s. Not every such state is recognised.
func (a *automaton) dead(s int) bool { return a.states[s].accept == never }

// step returns the state after a character of the class.
func (a *automaton) step(s, class int) int {
	from := a.states[s]
	if from.next[class] != 0 {
		return from.next[class]
	}
	a.spend(1 + len(a.behinds))
	var to state
	here := a.positionWith(nil)
	for i, body := range a.behinds {
		to.behinds = append(to.behinds, here.advance(from.behinds[i], class))
		here = a.positionWith(append(slices.Clip(here.behinds), a.endsHere(body, to.behinds[i])))
	}
	to.accept = here.advance(from.accept, class)
	if to.accept <= always {
		to.behinds = make([]formula, len(a.behinds)) // the verdict is in, so nothing will look back
	}
	from.next[class] = a.intern(to)
	return from.next[class]
}

func (a *automaton) intern(s state) int {
	key := formulaKey(append(slices.Clip(s.behinds), s.accept))
	id, ok := a.stateOf[key]
	if !ok {
		id, s.next = len(a.states), make([]int, len(a.classes))
		a.states = append(a.states, s)
		a.stateOf[key] = id
	}
	return id
}

// endsHere turns the formula that follows a lookbehind's body into the condition that a match ends here.
// What remains of it are the threads of lookaheads within that body.
func (a *automaton) endsHere(body *node, f formula) formula {
	return a.substitute(f, func(v int32) formula {
		switch t := a.threads[v]; {
		case t.rest == nil || t.rest.behind != body:
			return a.variable(v)
		case t.char == nil:
			return always
		}
		return never
	}, map[formula]formula{})
}

func (a *automaton) thread(char *node, rest *continuation) formula {
	t := thread{char, rest}
	id, ok := a.ids[t]
	if !ok {
		id = int32(len(a.threads))
		a.threads = append(a.threads, t)
		a.ids[t] = id
	}
	return a.variable(id)
}

// link gives equal continuations one address.
func (a *automaton) link(c continuation) *continuation {
	if c.then != nil {
		c.behind = c.then.behind
	}
	if a.links[c] == nil {
		a.links[c] = &c
	}
	return a.links[c]
}

func formulaKey(list []formula) string {
	var key []byte
	for _, f := range list {
		key = binary.LittleEndian.AppendUint32(key, uint32(f))
	}
	return string(key)
}
