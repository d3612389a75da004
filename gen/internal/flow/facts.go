package flow

import (
	"maps"
)

// A subject is a string that a check can be about: an argument, or what some changes made of it.
// Equal subjects are the same string at run time, whichever variable holds it.
type subject struct {
	source *Source
	parent *subject
	change *Change

	id      uint64
	general uint64 // the id without the picks: that of all the items of which this is one
}

func (s *subject) after(c *Change) *subject {
	child := &subject{source: s.source, parent: s, change: c, id: mix(s.id, c.id()), general: s.general}
	if c.pick == 0 {
		child.general = mix(s.general, c.id())
	}
	return child
}

// without returns s as it would be without a pick, and whether it has that pick.
func (s *subject) without(pick uint64) (*subject, bool) {
	switch {
	case s.parent == nil:
		return s, false
	case s.change.pick == pick:
		return s.parent, true
	}
	parent, found := s.parent.without(pick)
	return parent.after(s.change), found
}

// argument returns the subject that s was made from.
func (s *subject) argument() *subject {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (s *subject) isChar() bool {
	return s.parent != nil && (s.change.isChar || s.change.pick != 0 && s.parent.isChar())
}

func (s *subject) isRest() bool { return s.parent != nil && (s.change.isRest || s.parent.isRest()) }

// facts hold on every path to some point of the code. They are never modified once shared.
type facts map[uint64]fact

type fact struct {
	subject *subject
	check   Check
}

// learn returns the fact that s meets check, and what follows for the string that s was cut from.
func learn(s *subject, check Check) facts {
	if check.isUnchecked() {
		return nil
	}
	known := facts{s.id: {s, check}}
	if s.parent == nil || !s.change.covers {
		return known
	}
	return known.and(learn(s.parent, s.change.lift(check)))
}

func (f facts) about(s *subject) Check {
	check := unchecked
	if known, ok := f[s.id]; ok {
		check = known.check
	}
	if known, ok := f[s.general]; ok && s.general != s.id {
		check = check.and(known.check)
	}
	return check
}

// provesOwnString reports whether the model has no say in s.
func (f facts) provesOwnString(s *subject) bool {
	return s != nil && (len(f.about(s)) == 0 || f.provesOwnString(s.parent))
}

func (f facts) and(g facts) facts {
	switch {
	case len(f) == 0:
		return g
	case len(g) == 0:
		return f
	}
	both := maps.Clone(f)
	for id, added := range g {
		if old, ok := f[id]; ok {
			added.check = old.check.and(added.check)
		}
		both[id] = added
	}
	return both
}

func (f facts) or(g facts) facts {
	either := facts{}
	for _, side := range []facts{f, g} {
		for id, known := range side {
			s := known.subject
			switch {
			case f.provesOwnString(s):
				known.check = g.about(s)
			case g.provesOwnString(s):
				known.check = f.about(s)
			case s.isChar():
				known.check = f.about(s).or(g.about(s)).common()
			default:
				known.check = f.about(s).or(g.about(s))
			}
			if !known.check.isUnchecked() {
				either[id] = known
			}
		}
	}
	return either
}

// forAll turns the facts about the item that a pick stands for into facts about all items.
func (f facts) forAll(pick uint64) (all facts) {
	for _, known := range f {
		if s, picked := known.subject.without(pick); picked {
			all = all.and(learn(s, known.check))
		}
	}
	return all
}

func (f facts) id() (sum uint64) {
	for id, known := range f {
		sum += mix(id, known.check.id())
	}
	return sum
}

// A truth says what follows when a value turns out to be zero (false, nil, empty), and when it does not.
// That carries a check out of the function that makes it, in a boolean or an error.
type truth struct{ nonzero, zero outcome }

type outcome struct {
	possible bool
	facts    facts
}

var (
	undecided  = truth{outcome{possible: true}, outcome{possible: true}}
	neverZero  = truth{nonzero: outcome{possible: true}}
	alwaysZero = truth{zero: outcome{possible: true}}
)

func deciding(nonzero, zero facts) truth { return truth{outcome{true, nonzero}, outcome{true, zero}} }

func (t truth) not() truth { return truth{t.zero, t.nonzero} }

func (t truth) and(u truth) truth { return truth{t.nonzero.and(u.nonzero), t.zero.and(u.zero)} }
func (t truth) or(u truth) truth  { return truth{t.nonzero.or(u.nonzero), t.zero.or(u.zero)} }

func (t truth) id() uint64 {
	return mix(bit(t.nonzero.possible), bit(t.zero.possible), t.nonzero.facts.id(), t.zero.facts.id())
}

func (o outcome) and(p outcome) outcome {
	if !o.possible || !p.possible {
		return outcome{}
	}
	return outcome{true, o.facts.and(p.facts)}
}

func (o outcome) or(p outcome) outcome {
	switch {
	case !o.possible:
		return p
	case !p.possible:
		return o
	}
	return outcome{true, o.facts.or(p.facts)}
}
