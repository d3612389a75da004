package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

var scalarTypes = [][]sort{{texts}, {integers, fractions, wholes}, {booleans}, {nulls}}

// compareScalars makes one change of all that differs in the nulls, booleans, numbers and strings at a spot.
func (w *walker) compareScalars(s spot) {
	contained, contains := true, true
	l := anyValueAt(s, s.new)
	var parts []string
	for _, sorts := range scalarTypes {
		grew := filter(sorts, func(of sort) bool { return !w.coversSort(s.old, s.new, of) })
		shrank := filter(sorts, func(of sort) bool { return !w.coversSort(s.new, s.old, of) })
		if len(grew)+len(shrank) == 0 {
			continue
		}
		contained, contains = contained && len(grew) == 0, contains && len(shrank) == 0
		parts = append(parts, describeShift(w.summarise(s.old, sorts), w.summarise(s.new, sorts)))
		for _, of := range grew {
			l.values = append(l.values, w.newcomers(s, of)...)
		}
	}
	if verdict := verdictOf(contained, contains); verdict != Same {
		w.add(s.finding(verdict, strings.Join(parts, "; "), "scalars", w.guards.valueSet(s.old), w.guards.valueSet(s.new)).aboutCalls(l))
	}
}

// newcomers returns scalars that only the new place takes.
func (w *walker) newcomers(s spot, of sort) []*jsonval.Value {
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

// A summary is the scalars of one JSON type at a place, for people. It decides nothing.
type summary struct {
	noun   string   // "" when there are none
	values []string // all of them, when an enum lists them
	terms  map[string][]string
}

var termOrder = strings.Fields("minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minLength maxLength pattern format")

func (p *prover) summarise(at valueSet, sorts []sort) summary {
	sum := summary{terms: map[string][]string{}}
	isListed := true
	var present []sort
	for _, of := range sorts {
		values, ok := listed(of, at.nodes()...)
		values = filter(values, at.admits)
		if of != wholes {
			sum.values = set(append(sum.values, each(values, spelling)...))
		}
		if !ok && !p.coversSort(nowhere, at, of) {
			isListed = false
			sum.collect(p, at, of)
		} else if len(values) == 0 {
			continue
		}
		present = append(present, of)
	}
	switch {
	case len(present) == 0:
	case present[0] == booleans && len(sum.values) == 2:
		sum.noun = "a boolean"
	case isListed:
		sum.noun = joined(sum.values)
	case slices.Equal(present, []sort{integers, wholes}):
		sum.noun, sum.values = "an integer, even as 1.0", nil
	case slices.Contains(present, fractions):
		sum.noun, sum.values = "a number", nil
	default:
		sum.noun, sum.values = withArticle(present[0].types().Names()[0]), nil
	}
	return sum
}

func (sum summary) collect(p *prover, at valueSet, of sort) {
	variants, _ := p.inhabited(at, of)
	for _, v := range variants {
		for _, n := range v.nodes() {
			for key, value := range termsOf(n, of) {
				if n.Source != nil && !slices.Contains(sum.terms[key], value) {
					sum.terms[key] = append(sum.terms[key], value)
				}
			}
		}
	}
}

func termsOf(n *schema.Node, of sort) map[string]string {
	terms := map[string]string{}
	if of != texts {
		for i, number := range []*schema.Number{n.Minimum, n.ExclusiveMinimum, n.Maximum, n.ExclusiveMaximum, n.MultipleOf} {
			if number != nil {
				terms[termOrder[i]] = number.Text
			}
		}
		return terms
	}
	if n.Length.Min > 0 {
		terms["minLength"] = fmt.Sprint(n.Length.Min)
	}
	if n.Length.Max < schema.Unbounded {
		terms["maxLength"] = fmt.Sprint(n.Length.Max)
	}
	if n.Pattern != nil {
		terms["pattern"] = quote(n.Pattern.Source)
	}
	if n.Format != "" {
		terms["format"] = n.Format
	}
	return terms
}

func (sum summary) String() string {
	var terms []string
	for _, key := range termOrder {
		if values := sum.terms[key]; values != nil {
			terms = append(terms, key+" "+joined(values))
		}
	}
	if terms == nil {
		return sum.noun
	}
	return fmt.Sprintf("%s (%s)", sum.noun, strings.Join(terms, ", "))
}

func describeShift(was, is summary) string {
	var parts []string
	switch {
	case was.noun == "" && is.noun == "":
	case was.noun == "":
		return "now allows " + is.String()
	case is.noun == "":
		return "no longer allows " + was.String()
	case was.values != nil && is.values != nil:
		parts = gainsAndLosses("now allows ", "no longer allows ", was.values, is.values)
	case was.noun != is.noun:
		return fmt.Sprintf("was %s, is now %s", was, is)
	default:
		for _, key := range termOrder {
			if !slices.Equal(was.terms[key], is.terms[key]) {
				parts = append(parts, fmt.Sprintf("%s was %s, is now %s", key, joined(was.terms[key]), joined(is.terms[key])))
			}
		}
	}
	if parts == nil {
		return "the conditions on " + is.String() + " changed, or how a number may be written or held"
	}
	return strings.Join(parts, "; ")
}
