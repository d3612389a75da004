package diff

import (
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
)

var scalarTypes = [][]sort{{texts}, {integers, fractions, wholes}, {booleans}, {nulls}}

// compareScalars makes one change of all that differs in the nulls, booleans, numbers and strings at a position.
func (w *walker) compareScalars(s position) {
	gainsNone, losesNone := true, true
	l := anyValueAt(s, s.new)
	var parts []string
	for _, sorts := range scalarTypes {
		grew := filter(sorts, func(of sort) bool { return !w.coversSort(s.old, s.new, of) })
		shrank := filter(sorts, func(of sort) bool { return !w.coversSort(s.new, s.old, of) })
		if len(grew)+len(shrank) == 0 {
			continue
		}
		gainsNone, losesNone = gainsNone && len(grew) == 0, losesNone && len(shrank) == 0
		parts = append(parts, describeShift(w.summarise(s.old, sorts), w.summarise(s.new, sorts)))
		for _, of := range grew {
			l.values = append(l.values, w.newcomers(s, of)...)
		}
	}
	if verdict := verdictOf(gainsNone, losesNone); verdict != Same {
		w.add(s.finding(verdict, strings.Join(parts, "; "), "scalars", w.guards.valueSet(s.old), w.guards.valueSet(s.new)).
			aboutCalls(l).breaking(!losesNone))
	}
}

// newcomers returns scalars that only the new place takes.
func (w *walker) newcomers(s position, of sort) []*jsonval.Value {
	values, ok := listed(of, s.new.nodes()...)
	if !ok {
		olds, _ := w.variants(s.old, of)
		news, _ := w.variants(s.new, of)
		for _, after := range news[:min(len(news), maxTries)] {
			values = append(values, w.examples(after, olds[:min(len(olds), maxTries)])...)
		}
	}
	return filter(values, func(v *jsonval.Value) bool { return s.new.admits(v) && !s.old.admits(v) })
}

// examples returns values that are likely to be in v and in none of others.
func (p *prover) examples(v *variant, others []*variant) []*jsonval.Value {
	values, _ := v.values()
	if v.sort != texts {
		for _, other := range others {
			values = append(values, v.interval().justOutside(other.interval())...)
		}
		return append(values, v.interval().justOutside(interval{})...)
	}
	queries := []pattern.Query{p.outsideAll(others, v)}
	for _, other := range others {
		queries = append(queries, escapes(other, v)...)
	}
	for _, q := range queries {
		if found := p.find(q); found.answer == pattern.Found {
			values = append(values, jsonval.NewString(found.text))
		}
	}
	return values
}
