package diff

import (
	"fmt"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A constraint is a keyword that applies to an array or an object as a whole, such as required. A variant is fully
// described by its constraints and its children. The prover and the walker both go through those, so neither can
// miss what the other sees.
type constraint struct {
	name string
	// holds proves that every value of inner meets this constraint of outer.
	holds func(p *prover, outer, inner *variant) bool
	// terms spell out all that the constraint asks. They are fingerprints, and not for people, when isOpaque.
	terms    func(p *prover, v *variant) []string
	isOpaque bool
	isSingle bool // the terms make one value, rather than a list to gain and lose from
	// goals, when set, returns schemas of values that break this constraint of old.
	goals func(old *variant) []*schema.Node
}

func constraintsOf(typ valueType) []constraint {
	shared := []constraint{
		{name: "enum", isSingle: true, holds: enumHolds, terms: func(_ *prover, v *variant) []string {
			values, _ := enumSpellings(v.nodes())
			return values
		}},
		{
			name: "the conditions (not, if, oneOf and the like)", isOpaque: true, holds: (*prover).avoidsExcluded,
			terms: func(p *prover, v *variant) []string { return lists.Map(v.excluded, p.meaning.node) },
			goals: func(old *variant) []*schema.Node { return old.excluded },
		},
	}
	if typ == arrays {
		return append(arrayConstraints(), shared...)
	}
	return append(objectConstraints(), shared...)
}

func enumHolds(_ *prover, outer, inner *variant) bool {
	allowed, isListed := enumSpellings(outer.nodes())
	own, ok := enumSpellings(inner.nodes())
	return !isListed || ok && lists.All(own, func(value string) bool { return has(allowed, value) })
}

// countConstraint bounds a count: written reads the keywords, possible works out what a variant can have, and
// write is the reverse of written.
func countConstraint(
	name string,
	written func(schema.Bounds) schema.Range,
	possible func(*prover, *variant) schema.Range,
	write func(*schema.Node, schema.Range),
) constraint {
	return constraint{
		name: name, isSingle: true,
		holds: func(p *prover, outer, inner *variant) bool {
			allowed := written(outer.bounds())
			if allowed.Open() {
				return true
			}
			own := possible(p, inner)
			return allowed.Intersect(own) == own
		},
		terms: func(_ *prover, v *variant) []string { return []string{describeRange(written(v.bounds()))} },
		goals: func(old *variant) []*schema.Node {
			allowed := written(old.bounds())
			outside := []schema.Range{{Max: allowed.Min - 1}}
			if allowed.Max < schema.Unbounded {
				outside = append(outside, schema.Range{Min: allowed.Max + 1, Max: schema.Unbounded})
			}
			return lists.Map(lists.Filter(outside, func(r schema.Range) bool { return r.Max >= 0 }), func(r schema.Range) *schema.Node {
				return schema.Having(func(n *schema.Node) { write(n, r) })
			})
		},
	}
}

func describeRange(r schema.Range) string {
	switch {
	case r.Open():
		return "unbounded"
	case r.Max == schema.Unbounded:
		return fmt.Sprintf("at least %d", r.Min)
	case r.Min == 0:
		return fmt.Sprintf("at most %d", r.Max)
	}
	return fmt.Sprintf("%d to %d", r.Min, r.Max)
}
