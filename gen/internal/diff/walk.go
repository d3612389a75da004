package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// maxSpots bounds the positions that are compared in one tool, where a shared definition counts at each of its
// uses. Past it, the schema makes one change as a whole.
const maxSpots = 5_000

// A walker goes down two schemas side by side and lists every difference. A widening that it left out could be
// hidden behind an accepted one, so whatever it cannot explain it reports whole.
type walker struct {
	*prover
	guards, wording *fingerprinter

	found     []*finding
	byText    map[Change]*finding
	trail     []*visit // the spots being compared, outermost first
	spots     int
	visited   map[string]spot // by label
	matchings map[[2]splitKey]*matching
}

type visit struct {
	pair    claim
	found   []*finding // at or below it
	repeats []string   // the spots below it that are the same pair again
}

func newWalker(before, after *schema.Tool) *walker {
	return &walker{
		prover: newProver(before.Input, after.Input),
		guards: newFingerprinter(ofGuards), wording: newFingerprinter(ofWording),
		byText: map[Change]*finding{}, visited: map[string]spot{}, matchings: map[[2]splitKey]*matching{},
	}
}

// add makes one finding of those that read the same, which come from several variants of one object.
func (w *walker) add(f *finding) {
	if same := w.byText[f.Change]; same != nil {
		same.binding, same.leads = append(same.binding, f.binding...), append(same.leads, f.leads...)
		f = same
	} else {
		w.byText[f.Change] = f
		w.found = append(w.found, f)
	}
	for _, v := range w.trail {
		v.found = append(v.found, f)
	}
}

func (w *walker) compare(s spot) {
	v := &visit{pair: claim{w.wording.valueSet(s.old), w.wording.valueSet(s.new)}}
	if v.pair.outer == v.pair.inner || w.isRepeat(v, s) {
		return
	}
	if w.spots++; w.spots > maxSpots {
		return
	}
	w.trail, w.visited[s.label] = append(w.trail, v), s
	w.comparePlaces(s)
	w.trail = w.trail[:len(w.trail)-1]
	if len(v.repeats) > 0 {
		repeats := digest(v.repeats...)
		for _, f := range v.found {
			f.binding = append(f.binding, repeats)
		}
	}
}

// isRepeat stops at recursion. The changes of the outer spot apply here too, and their ids will say so.
func (w *walker) isRepeat(v *visit, s spot) bool {
	i := slices.IndexFunc(w.trail, func(outer *visit) bool { return outer.pair == v.pair })
	if i >= 0 {
		w.trail[i].repeats = append(w.trail[i].repeats, s.label, s.pair)
	}
	return i >= 0
}

func (w *walker) comparePlaces(s spot) {
	switch wasNone, isNone := w.isNowhere(s.old), w.isNowhere(s.new); {
	case wasNone && isNone:
	case isNone:
		w.add(s.finding(Narrower, "no longer allowed", "gone", w.meaning.valueSet(s.old)).aboutCalls(nil))
	case wasNone:
		w.add(s.finding(Unproven, "now allowed, as "+w.describePlace(s.new), "new", w.guards.valueSet(s.new)).aboutCalls(anyValueAt(s, s.new)))
	default:
		w.compareNotes(s)
		w.compareScalars(s)
		w.compareContainers(s, arrays)
		w.compareContainers(s, objects)
	}
}

// anyValueAt leads to values of p: first one that the old schemas refuse by the standard verdict, and then any,
// since it may be only the tool rules that refused it.
func anyValueAt(s spot, p valueSet) *lead {
	refused := schema.Having(func(n *schema.Node) { n.Not = schema.Having(func(old *schema.Node) { old.AllOf = s.old.nodes() }) })
	return &lead{spot: s, goals: [][]*schema.Node{append(p.nodes(), refused), p.nodes()}}
}

// verdictOf judges a difference by what was proved of it. It is Unproven until a witness turns up.
func verdictOf(contained, contains bool) Verdict {
	switch {
	case !contained:
		return Unproven
	case !contains:
		return Narrower
	}
	return Same
}

func (w *walker) compareContainers(s spot, of sort) {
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
			w.compareVariants(within, olds[partners[i]], after)
		} else {
			w.add(within.at(after.branch()).finding(Unproven, "now allows "+describeVariant(after), "variant", w.variantPrint(after)).
				aboutCalls(anyValueAt(s, after.valueSet)))
		}
	}
	for i, before := range olds {
		if slices.Contains(partners, i) {
			continue
		}
		if w.within(before, news) {
			w.compareGuardLists(s)
		} else {
			w.add(s.finding(Narrower, "no longer allows "+describeVariant(before), "variant gone", w.variantPrint(before)).aboutCalls(nil))
		}
	}
}

// branch returns the last schema of the tool's own text that v took in, which is the branch of a union.
func (v *variant) branch() *schema.Node {
	for _, n := range slices.Backward(v.nodes()) {
		if isOwn(n) {
			return n
		}
	}
	return nil
}

func (w *walker) compareVariants(s spot, before, after *variant) {
	slots, ok := w.slots(before, after)
	if !ok {
		w.compareWhole(s, after.sort)
		return
	}
	for _, f := range facetsOf(after.sort) {
		verdict := verdictOf(f.holds(w.prover, before, after), f.holds(w.prover, after, before))
		was, is := set(f.terms(w.prover, before)), set(f.terms(w.prover, after))
		if verdict == Same {
			continue
		}
		l := anyValueAt(s, after.valueSet)
		if f.goals != nil {
			l.goals = append(each(f.goals(before), func(goal *schema.Node) []*schema.Node { return append(after.nodes(), goal) }), l.goals...)
		}
		w.add(s.finding(verdict, f.describe(was, is), f.name, digest(was...), digest(is...)).aboutCalls(l))
	}
	for _, at := range slots {
		w.compare(s.descend(after, at, w.below(before, at), w.below(after, at)))
	}
}

// compareWhole stands in where the choices of a place are too many to go through.
func (w *walker) compareWhole(s spot, of sort) {
	if w.meaning.valueSet(s.old) != w.meaning.valueSet(s.new) {
		message := "the schema of this " + of.types().Names()[0] + " changed, and is too intricate to compare"
		w.add(s.finding(Unproven, message, "whole", w.guards.valueSet(s.old), w.guards.valueSet(s.new)).aboutCalls(anyValueAt(s, s.new)))
	}
	w.compareGuardLists(s)
}
