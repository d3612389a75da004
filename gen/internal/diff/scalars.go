package diff

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

var scalarTypes = [][]valueType{{stringValues}, {integers, fractions, wholeFloats}, {booleans}, {nulls}}

// compareScalars reports, as one change, all that differs in the nulls, booleans, numbers and strings at a position.
func (w *walker) compareScalars(here position) {
	gainsNone, losesNone := true, true
	c := candidatesAt(here, here.new)
	var parts []string
	for _, types := range scalarTypes {
		grew := lists.Filter(types, func(of valueType) bool { return !w.coversType(here.old, here.new, of) })
		shrank := lists.Filter(types, func(of valueType) bool { return !w.coversType(here.new, here.old, of) })
		if len(grew)+len(shrank) == 0 {
			continue
		}
		gainsNone, losesNone = gainsNone && len(grew) == 0, losesNone && len(shrank) == 0
		parts = append(parts, describeChange(w.summarise(here.old, types), w.summarise(here.new, types)))
		for _, of := range grew {
			c.values = append(c.values, w.newlyAllowed(here, of)...)
		}
	}
	verdict := verdictOf(gainsNone, losesNone)
	if verdict == Same {
		return
	}
	meaning := []string{"scalars", w.safeguards.valueSet(here.old), w.safeguards.valueSet(here.new)}
	if was, is := formatBounds(here.old), formatBounds(here.new); !slices.Equal(was, is) {
		meaning = append(meaning, digest(was...), digest(is...))
	}
	w.add(here.finding(verdict, strings.Join(parts, "; "), meaning...).aboutCalls(c).breaking(!losesNone))
}

// formatBounds returns the bounds that formats such as uint8 give the values.
func formatBounds(values valueSet) (bounds []string) {
	for _, n := range schema.MayApply(values.nodes()...) {
		for _, bound := range []*schema.Number{n.Minimum, n.Maximum} {
			if bound != nil && bound.FromFormat {
				bounds = append(bounds, bound.Text)
			}
		}
	}
	return bounds
}

// newlyAllowed returns scalars that only the new place takes.
func (w *walker) newlyAllowed(here position, of valueType) []*jsonval.Value {
	values, ok := enumValues(of, here.new.nodes()...)
	if !ok {
		olds, _ := w.variants(here.old, of)
		news, _ := w.variants(here.new, of)
		for _, after := range news[:min(len(news), maxTries)] {
			values = append(values, w.examples(after, olds[:min(len(olds), maxTries)])...)
		}
	}
	return lists.Filter(values, func(v *jsonval.Value) bool { return here.new.admits(v) && !here.old.admits(v) })
}

// examples returns values that are likely to be in v and in none of others.
func (p *prover) examples(v *variant, others []*variant) []*jsonval.Value {
	values, _ := v.values()
	if v.valueType != stringValues {
		for _, other := range others {
			values = append(values, v.interval().justOutside(other.interval())...)
		}
		return append(values, v.interval().justOutside(interval{})...)
	}
	queries := []pattern.Query{p.outsideAll(others, v)}
	for _, other := range others {
		queries = append(queries, violations(other, v)...)
	}
	for _, q := range queries {
		if found := p.find(q); found.answer == pattern.Found {
			values = append(values, jsonval.NewString(found.text))
		}
	}
	return values
}
