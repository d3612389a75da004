package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// maxPositions bounds the positions that are compared in one tool, where a shared definition counts at each of its
// uses. Past it, the schema makes one change as a whole.
const maxPositions = 5_000

// A walker goes down two schemas side by side and lists every difference. A widening that it left out could be
// hidden behind an accepted one, so whatever it cannot explain it reports whole.
type walker struct {
	*prover
	guards, wording *fingerprinter

	found     []*finding
	byText    map[Change]*finding
	trail     []*visit // the positions being compared, outermost first
	positions int
	visited   map[string]position // by label
	matchings map[[2]splitKey]*matching
}

type visit struct {
	pair    claim
	found   []*finding // at or below it
	repeats []string   // the positions below it that are the same pair again
}

func newWalker(before, after *schema.Node) *walker {
	return &walker{
		prover: newProver(before, after),
		guards: newFingerprinter(ofGuards), wording: newFingerprinter(ofWording),
		byText: map[Change]*finding{}, visited: map[string]position{}, matchings: map[[2]splitKey]*matching{},
	}
}

// add makes one finding of those that read the same, which come from several variants of one object.
func (w *walker) add(f *finding) {
	if same := w.byText[f.Change]; same != nil {
		same.idParts, same.candidates = append(same.idParts, f.idParts...), append(same.candidates, f.candidates...)
		same.isBreaking, same.words = same.isBreaking || f.isBreaking, append(same.words, f.words...)
		f = same
	} else {
		w.byText[f.Change] = f
		w.found = append(w.found, f)
	}
	for _, v := range w.trail {
		v.found = append(v.found, f)
	}
}

func (w *walker) compare(s position) {
	v := &visit{pair: claim{w.wording.valueSet(s.old), w.wording.valueSet(s.new)}}
	if v.pair.outer == v.pair.inner || w.isRepeat(v, s) {
		return
	}
	if w.positions++; w.positions > maxPositions {
		return
	}
	w.trail, w.visited[s.label] = append(w.trail, v), s
	w.compareValues(s)
	w.trail = w.trail[:len(w.trail)-1]
	if len(v.repeats) > 0 {
		repeats := digest(v.repeats...)
		for _, f := range v.found {
			f.idParts = append(f.idParts, repeats)
		}
	}
}

// isRepeat stops at recursion. The changes of the outer position apply here too, and their ids will say so.
func (w *walker) isRepeat(v *visit, s position) bool {
	i := slices.IndexFunc(w.trail, func(outer *visit) bool { return outer.pair == v.pair })
	if i >= 0 {
		w.trail[i].repeats = append(w.trail[i].repeats, s.label, s.pair)
	}
	return i >= 0
}

func (w *walker) compareValues(s position) {
	switch wasNone, isNone := w.isEmptySet(s.old), w.isEmptySet(s.new); {
	case wasNone && isNone:
	case isNone:
		w.add(s.finding(Narrower, "no longer allowed", "gone", w.meaning.valueSet(s.old)).aboutCalls(nil).breaking(true))
	case w.ofResults && len(s.new.members) == 0 && !w.covers(s.old, s.new):
		w.add(s.finding(Unproven, "no longer declared", "undeclared", w.meaning.valueSet(s.old)).aboutCalls(nil))
	case wasNone:
		w.add(s.finding(Unproven, "now allowed, as "+w.describeValues(s.new), "new", w.guards.valueSet(s.new)).aboutCalls(candidatesAt(s, s.new)))
	default:
		w.compareNotes(s)
		w.compareScalars(s)
		w.compareContainers(s, arrays)
		w.compareContainers(s, objects)
	}
}

// candidatesAt asks for values of p: first one that the old schemas refuse by the standard verdict, and then any,
// since it may be only the tool rules that refused it.
func candidatesAt(s position, p valueSet) *candidates {
	refused := schema.Having(func(n *schema.Node) { n.Not = schema.Having(func(old *schema.Node) { old.AllOf = s.old.nodes() }) })
	return &candidates{position: s, goals: [][]*schema.Node{append(p.nodes(), refused), p.nodes()}}
}

// verdictOf judges a difference by what was proved of it. It is Unproven until a witness turns up.
func verdictOf(gainsNone, losesNone bool) Verdict {
	switch {
	case !gainsNone:
		return Unproven
	case !losesNone:
		return Narrower
	}
	return Same
}

func (w *walker) compareContainers(s position, of valueType) {
	m := w.match(s, of)
	if m == nil {
		w.compareWhole(s, of)
		return
	}
	olds, news, partners := m.olds, m.news, m.partners
	for i, after := range news {
		within := s
		if len(olds) > 1 || len(news) > 1 {
			within.pair += fmt.Sprint(len(s.route), of, partners[i], i, ";")
		}
		if partners[i] >= 0 {
			w.compareVariants(within, m, olds[partners[i]], after)
		} else {
			w.add(within.at(after.branch()).finding(Unproven, "now allows "+describeVariant(after), "variant", w.variantFingerprint(after)).
				aboutCalls(candidatesAt(s, after.valueSet)))
		}
	}
	for i, before := range olds {
		if slices.Contains(partners, i) {
			continue
		}
		if w.within(before, news) {
			w.compareGuardLists(s)
		} else {
			w.add(s.finding(Narrower, "no longer allows "+describeVariant(before), "variant gone", w.variantFingerprint(before)).
				aboutCalls(nil).breaking(true))
		}
	}
}

// branch returns the branch of a union that v stands for: its last member that is written in the tool's own file.
func (v *variant) branch() *schema.Node {
	for _, n := range slices.Backward(v.nodes()) {
		if isOwn(n) {
			return n
		}
	}
	return nil
}

func (w *walker) compareVariants(s position, m *matching, before, after *variant) {
	children, ok := w.children(before, after)
	if !ok {
		w.compareWhole(s, after.valueType)
		return
	}
	for _, f := range constraintsOf(after.valueType) {
		w.compareConstraint(s, m, f, before, after)
	}
	for _, at := range children {
		was, is := w.below(before, at), w.below(after, at)
		found := w.foundBy(func() { w.compare(s.descend(after, at, was, is)) })
		// A change to a key that stays allowed needs no condition just because another variant forbids that key.
		stays := !isForbidden(was) && !isForbidden(is)
		if len(found) > 0 && m.varies(fmt.Sprint(stays, at), func(v *variant) string {
			if below := w.below(v, at); !stays || !isForbidden(below) {
				return w.guards.valueSet(below)
			}
			return ""
		}) {
			s.restrict(found, m, before, after)
		}
	}
}

func isForbidden(values valueSet) bool { return values.nodes().Types() == schema.NoType }

// foundBy returns the findings that compare adds at or below the current position.
func (w *walker) foundBy(compare func()) []*finding {
	current := w.trail[len(w.trail)-1]
	mark := len(current.found)
	compare()
	return current.found[mark:]
}

func (w *walker) compareConstraint(s position, m *matching, f constraint, before, after *variant) {
	gainsNone, losesNone := f.holds(w.prover, before, after), f.holds(w.prover, after, before)
	verdict := verdictOf(gainsNone, losesNone)
	if verdict == Same {
		return
	}
	l := candidatesAt(s, after.valueSet)
	if f.goals != nil {
		l.goals = append(each(f.goals(before), func(goal *schema.Node) []*schema.Node { return append(after.nodes(), goal) }), l.goals...)
	}
	terms := func(v *variant) []string { return set(f.terms(w.prover, v)) }
	was, is := terms(before), terms(after)
	found := w.foundBy(func() {
		w.add(s.finding(verdict, f.describe(was, is), f.name, digest(was...), digest(is...)).aboutCalls(l).breaking(!losesNone))
	})
	switch {
	case f.isOpaque:
	case f.name == "required" && m.requiredMessage() != "":
		found[0].reworded = s.labelled(m.requiredMessage())
	case m.varies(f.name, func(v *variant) string { return digest(terms(v)...) }):
		s.restrict(found, m, before, after)
	}
}

// compareWhole reports one change for a position that has too many variants to compare.
func (w *walker) compareWhole(s position, of valueType) {
	if w.meaning.valueSet(s.old) != w.meaning.valueSet(s.new) {
		message := "the schema of this " + of.types().Names()[0] + " changed, and is too intricate to compare"
		w.add(s.finding(Unproven, message, "whole", w.guards.valueSet(s.old), w.guards.valueSet(s.new)).
			aboutCalls(candidatesAt(s, s.new)).breaking(true))
	}
	w.compareGuardLists(s)
}
