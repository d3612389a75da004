package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// itemChildren returns a child for each position of the longer tuple, and one for all later items.
func itemChildren(a, b *variant) ([]child, bool) {
	prefix := max(a.tupleLength(), b.tupleLength())
	children := make([]child, prefix+1)
	for i := range children {
		children[i] = child{Step: sample.Step{Index: i, IsItem: true}, isClass: i == prefix}
	}
	return children, a.goesByPosition() && b.goesByPosition()
}

func (v *variant) tupleLength() int { return v.allNodes().TupleLength() }

// goesByPosition is false when contains may decide which items are left to unevaluatedItems.
func (v *variant) goesByPosition() bool {
	return len(v.withContains()) == 0 || lists.All(v.nodes(), func(n *schema.Node) bool { return n.UnevaluatedItems == nil })
}

// item returns the values of the i'th item.
func (p *prover) item(v *variant, i int) valueSet {
	if i >= v.bounds().ItemCount.Max {
		return noValues
	}
	var at valueSet
	for _, m := range v.schemas {
		n := m.node
		at.add(m.role, n.ItemSchema(i))
		if n.UnevaluatedItems != nil && !v.evaluatesItem(n, i) {
			at.add(m.role, n.UnevaluatedItems)
		}
		if n.Contains != nil && m.role != standardOnly && p.affectsKeys(n.Contains) {
			at.add(toolRulesAnyInteger, p.appliedIfMatched(n.Contains))
		}
	}
	return at
}

// appliedIfMatched returns a schema that takes every value, and applies n to those that match it.
func (p *prover) appliedIfMatched(n *schema.Node) *schema.Node {
	return memo(p.optional, n, func() *schema.Node {
		return schema.Having(func(either *schema.Node) { either.AnyOf = []*schema.Node{n, schema.New()} })
	})
}

func (v *variant) evaluatesItem(n *schema.Node, i int) bool {
	return slices.ContainsFunc(v.evaluators(n), func(e *schema.Node) bool {
		return e.ItemSchema(i) != nil || e != n && e.UnevaluatedItems != nil
	})
}

func (v *variant) fewestItems() int {
	fewest := v.bounds().ItemCount.Min
	for _, m := range v.withContains() {
		fewest = max(fewest, m.node.ContainsCount.Min)
	}
	return fewest
}

// itemCounts returns a range that holds the length of every array of v.
func (p *prover) itemCounts(v *variant) schema.Range {
	counts := schema.Range{Min: v.fewestItems(), Max: v.bounds().ItemCount.Max}
	for i := 0; i <= v.tupleLength() && i < counts.Max && v.goesByPosition(); i++ {
		if p.isEmptySet(p.item(v, i)) {
			counts.Max = i
		}
	}
	return counts
}

// withContains returns the schemas that ask something with contains.
func (v *variant) withContains() []appliedSchema {
	return lists.Filter(v.schemas, func(m appliedSchema) bool { return m.role != keysOnly && m.node.Contains != nil })
}

// containsFollows proves that an array that meets the contains of inner meets that of outer.
func (p *prover) containsFollows(outer, inner appliedSchema) bool {
	wanted, given := outer.node.Contains, inner.node.Contains
	counts := outer.node.ContainsCount
	if counts.Intersect(inner.node.ContainsCount) != inner.node.ContainsCount {
		return false
	}
	if outer.role == toolRules && p.wantsIntegers(wanted) {
		// How numbers are written is compared under the tool rules, which would close objects too.
		if inner.role != toolRules || !p.meaning.equalTo(wanted)(given) &&
			(p.affectsKeys(wanted) || p.affectsKeys(given) || !p.covers(valuesOf(toolRules, wanted), valuesOf(toolRules, given))) {
			return false
		}
	}
	return p.covers(valuesOf(standardOnly, wanted), valuesOf(standardOnly, given)) &&
		(counts.Max == schema.Unbounded || p.covers(valuesOf(standardOnly, given), valuesOf(standardOnly, wanted)))
}

func arrayConstraints() []constraint {
	return []constraint{
		countConstraint("the number of items", func(b schema.Bounds) schema.Range { return b.ItemCount },
			(*prover).itemCounts, func(n *schema.Node, r schema.Range) { n.ItemCount = r }),
		{
			name: "uniqueItems", isSingle: true,
			holds: func(p *prover, outer, inner *variant) bool {
				return !outer.bounds().UniqueItems || inner.bounds().UniqueItems || p.itemCounts(inner).Max <= 1
			},
			terms: func(_ *prover, v *variant) []string { return []string{fmt.Sprint(v.bounds().UniqueItems)} },
		},
		{
			name:     "contains",
			isOpaque: true,
			holds: func(p *prover, outer, inner *variant) bool {
				return lists.All(outer.withContains(), func(wanted appliedSchema) bool {
					return slices.ContainsFunc(inner.withContains(), func(given appliedSchema) bool { return p.containsFollows(wanted, given) })
				})
			},
			terms: func(p *prover, v *variant) []string {
				return lists.Map(v.withContains(), func(m appliedSchema) string {
					return fmt.Sprint(m.role, m.node.ContainsCount, p.meaning.node(m.node.Contains))
				})
			},
		},
	}
}
