package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxPositions bounds the positions that are compared in one tool, where a shared definition counts at each of its
// uses. Past it, the schema makes one change as a whole.
const maxPositions = 5_000

// A walker goes down two schemas side by side and lists every difference. A widening that it left out could be
// hidden behind an accepted one, so whatever it cannot explain it reports whole.
type walker struct {
	*prover
	safeguards, wording *fingerprinter

	found     []*finding
	byText    map[Change]*finding
	trail     []*visit // the positions being compared, outermost first
	positions int
	visited   map[string]position // by label
	matchings map[[2]splitKey]*matching
}

// A visit is the comparison of one position.
type visit struct {
	pair    [2]string  // the fingerprints of the old and the new values
	found   []*finding // at or below it
	repeats []string   // the positions below it that are the same pair again
}

func newWalker(before, after *schema.Node) *walker {
	return &walker{
		prover:     newProver(before, after),
		safeguards: newFingerprinter(ofSafeguards), wording: newFingerprinter(ofWording),
		byText: map[Change]*finding{}, visited: map[string]position{}, matchings: map[[2]splitKey]*matching{},
	}
}

// add records f, merged with any finding that reads the same. Those come from several variants of one object.
func (w *walker) add(f *finding) {
	if same := w.byText[f.Change]; same != nil {
		same.idParts, same.candidates = append(same.idParts, f.idParts...), append(same.candidates, f.candidates...)
		same.isBreaking, same.words = same.isBreaking || f.isBreaking, append(same.words, f.words...)
		same.addenda = append(same.addenda, f.addenda...)
		f = same
	} else {
		w.byText[f.Change] = f
		w.found = append(w.found, f)
	}
	for _, v := range w.trail {
		v.found = append(v.found, f)
	}
}

func (w *walker) compare(here position) {
	v := &visit{pair: [2]string{w.wording.valueSet(here.old), w.wording.valueSet(here.new)}}
	if v.pair[0] == v.pair[1] || w.isRepeat(v, here) {
		return
	}
	w.positions++
	if w.positions > maxPositions {
		return
	}
	w.trail, w.visited[here.label] = append(w.trail, v), here
	w.compareValues(here)
	w.trail = w.trail[:len(w.trail)-1]
	if len(v.repeats) > 0 {
		repeats := digest(v.repeats...)
		for _, f := range v.found {
			f.idParts = append(f.idParts, repeats)
		}
	}
}

// isRepeat stops at recursion. The changes of the outer position apply here too, and their ids will say so.
func (w *walker) isRepeat(v *visit, here position) bool {
	i := slices.IndexFunc(w.trail, func(outer *visit) bool { return outer.pair == v.pair })
	if i >= 0 {
		w.trail[i].repeats = append(w.trail[i].repeats, here.label, here.pair)
	}
	return i >= 0
}

func (w *walker) compareValues(here position) {
	switch wasNone, isNone := w.isEmptySet(here.old), w.isEmptySet(here.new); {
	case wasNone && isNone:
	case isNone:
		w.add(here.finding(Narrower, "no longer allowed", "gone", w.meaning.valueSet(here.old)).aboutCalls(nil).breaking(true))
	case w.ofResults && len(here.new.schemas) == 0 && !w.covers(here.old, here.new):
		w.add(here.finding(Unproven, "no longer declared", "undeclared", w.meaning.valueSet(here.old)).aboutCalls(nil))
	case wasNone:
		w.add(here.finding(Unproven, "now allowed, as "+w.describeValues(here.new), "new", w.safeguards.valueSet(here.new)).
			aboutCalls(candidatesAt(here, here.new)))
	default:
		w.compareNotes(here)
		w.compareScalars(here)
		w.compareContainers(here, arrays)
		w.compareContainers(here, objects)
	}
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

func (w *walker) compareContainers(here position, of valueType) {
	m := w.match(here, of)
	if m == nil {
		w.compareWhole(here, of)
		return
	}
	olds, news, partners := m.olds, m.news, m.partners
	for i, after := range news {
		within := here
		if len(olds) > 1 || len(news) > 1 {
			within.pair += fmt.Sprint(len(here.route), of, partners[i], i, ";")
		}
		if partners[i] >= 0 {
			w.compareVariants(within, m, olds[partners[i]], after)
		} else {
			w.add(within.at(after.branch()).finding(Unproven, "now allows "+describeVariant(after), "variant", w.variantFingerprint(after)).
				aboutCalls(candidatesAt(here, after.valueSet)))
		}
	}
	for i, before := range olds {
		if slices.Contains(partners, i) {
			continue
		}
		if w.within(before, news) {
			w.compareSafeguardLists(here)
		} else {
			w.add(here.finding(Narrower, "no longer allows "+describeVariant(before), "variant gone", w.variantFingerprint(before)).
				aboutCalls(nil).breaking(true))
		}
	}
}

// branch returns the branch of a union that v stands for: its last schema that is written in the tool's own file.
func (v *variant) branch() *schema.Node {
	for _, n := range slices.Backward(v.nodes()) {
		if isOwn(n) {
			return n
		}
	}
	return nil
}

func (w *walker) compareVariants(here position, m *matching, before, after *variant) {
	children, ok := w.children(before, after)
	if !ok {
		w.compareWhole(here, after.valueType)
		return
	}
	var keys keyChanges
	for _, c := range constraintsOf(after.valueType) {
		if found := w.foundBy(func() { w.compareConstraint(here, m, c, before, after) }); c.name == "required" {
			keys.required = found
		}
	}
	for _, at := range children {
		was, is := w.below(before, at), w.below(after, at)
		found := w.foundBy(func() { w.compare(here.descend(after, at, was, is)) })
		// A change to a key that stays allowed needs no condition just because another variant forbids that key.
		stays := !isForbidden(was) && !isForbidden(is)
		if len(found) > 0 && m.varies(fmt.Sprint(stays, at), func(v *variant) string {
			if below := w.below(v, at); !stays || !isForbidden(below) {
				return w.safeguards.valueSet(below)
			}
			return ""
		}) {
			here.limitToVariants(found, m, before, after)
		}
		w.noteKey(&keys, at, was, is, found)
	}
	keys.joinRenames(before, after)
}

func isForbidden(values valueSet) bool { return values.nodes().Types() == schema.NoType }

// foundBy returns the findings that compare adds at or below the current position.
func (w *walker) foundBy(compare func()) []*finding {
	current := w.trail[len(w.trail)-1]
	mark := len(current.found)
	compare()
	return current.found[mark:]
}

func (w *walker) compareConstraint(here position, m *matching, c constraint, before, after *variant) {
	gainsNone, losesNone := c.holds(w.prover, before, after), c.holds(w.prover, after, before)
	verdict := verdictOf(gainsNone, losesNone)
	if verdict == Same {
		return
	}
	toTry := candidatesAt(here, after.valueSet)
	if c.goals != nil {
		toTry.goals = append(lists.Map(c.goals(before), func(goal *schema.Node) []*schema.Node { return append(after.nodes(), goal) }), toTry.goals...)
	}
	terms := func(v *variant) []string { return sortedSet(c.terms(w.prover, v)) }
	was, is := terms(before), terms(after)
	found := w.foundBy(func() {
		w.add(here.finding(verdict, c.describe(was, is), c.name, digest(was...), digest(is...)).aboutCalls(toTry).breaking(!losesNone))
	})
	switch {
	case c.isOpaque:
	case c.name == "required" && m.requiredMessage() != "":
		found[0].reworded = here.labelled(m.requiredMessage())
	case m.varies(c.name, func(v *variant) string { return digest(terms(v)...) }):
		here.limitToVariants(found, m, before, after)
	}
}

// compareWhole reports one change for a position that has too many variants to compare.
func (w *walker) compareWhole(here position, of valueType) {
	if w.meaning.valueSet(here.old) != w.meaning.valueSet(here.new) {
		message := "the schema of this " + of.types().Names()[0] + " changed, and is too intricate to compare"
		w.add(here.finding(Unproven, message, "whole", w.safeguards.valueSet(here.old), w.safeguards.valueSet(here.new)).
			aboutCalls(candidatesAt(here, here.new)).breaking(true))
	}
	w.compareSafeguardLists(here)
}
