package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxSteps bounds the work on one tool. Past it, nothing more is proved.
const maxSteps = 200_000

// A prover shows that one set of values holds another. Each of its answers is a proof when true, and says nothing
// when false.
type prover struct {
	*splitter
	meaning *fingerprinter
	steps   int

	ofResults bool // it compares output schemas, which changes only what messages say

	splits   map[splitKey]splitResult
	searches map[string]search
	classes  map[string][]child
	literals map[string]*pattern.Pattern
	optional map[*schema.Node]*schema.Node

	claims *ledger
}

type splitKey struct {
	schemas   string
	valueType valueType
}

type splitResult struct {
	variants []*variant
	ok       bool
}

func newProver(roots ...*schema.Node) *prover {
	return &prover{
		splitter: newSplitter(roots...), meaning: newFingerprinter(ofMeaning),
		splits: map[splitKey]splitResult{}, searches: map[string]search{}, literals: map[string]*pattern.Pattern{},
		classes: map[string][]child{}, optional: map[*schema.Node]*schema.Node{}, claims: newLedger(),
	}
}

func (p *prover) withinBudget() bool {
	p.steps++
	return p.steps <= maxSteps
}

func (p *prover) variants(at valueSet, of valueType) ([]*variant, bool) {
	result := memo(p.splits, splitKey{addressKey(at), of}, func() splitResult {
		if !p.withinBudget() {
			return splitResult{}
		}
		variants, ok := p.split(at, of)
		p.steps += len(variants)
		if !ok {
			p.steps += maxVariants
		}
		return splitResult{variants, ok}
	})
	return result.variants, result.ok
}

// covers proves that outer takes every value that inner takes.
func (p *prover) covers(outer, inner valueSet) bool {
	c := claim{p.meaning.valueSet(outer), p.meaning.valueSet(inner)}
	return c.outer == c.inner || p.claims.settle(c, func() bool {
		for typ := range valueTypeCount {
			if !p.coversType(outer, inner, typ) {
				return false
			}
		}
		return true
	})
}

func (p *prover) isEmptySet(at valueSet) bool { return p.covers(noValues, at) }

func (p *prover) coversType(outer, inner valueSet, typ valueType) bool {
	if values, ok := enumValues(typ, inner.nodes()...); ok && typ.isScalar() {
		return lists.All(values, func(v *jsonval.Value) bool {
			return !inner.admits(v) || outer.admits(v) && survivesRounding(v, outer, inner)
		})
	}
	inners, ok := p.variants(inner, typ)
	if len(inners) == 0 {
		return ok
	}
	outers, _ := p.variants(outer, typ)
	for i, v := range inners {
		// An unchanged union has its variants in the same order.
		first := min(i, len(outers))
		if !p.withinByCases(v, slices.Concat(outers[first:], outers[:first])) {
			return false
		}
	}
	return true
}

// withinByCases is within, but may cut inner in two along a condition that tells the outers apart.
func (p *prover) withinByCases(inner *variant, outers []*variant) bool {
	if p.within(inner, outers) || p.isEmpty(inner) {
		return true
	}
	for _, outer := range outers {
		for _, n := range outer.excluded {
			matching := p.with(inner, nil, standardOnly, n)
			if matching == nil || slices.ContainsFunc(append(inner.nodes(), inner.excluded...), p.meaning.equalTo(n)) {
				continue
			}
			cases, ok := p.finish(matching)
			return ok && p.withinBudget() && lists.All(append(cases, possibleVariants(p.without(inner, n))...), func(v *variant) bool { return p.withinByCases(v, outers) })
		}
	}
	return false
}

// within proves that each value of inner lies in one of outers.
func (p *prover) within(inner *variant, outers []*variant) bool {
	if values, ok := inner.values(); ok {
		return lists.All(values, func(v *jsonval.Value) bool {
			return slices.ContainsFunc(outers, func(outer *variant) bool {
				return outer.admits(v) && survivesRounding(v, outer.valueSet, inner.valueSet)
			})
		})
	}
	return slices.ContainsFunc(outers, func(outer *variant) bool { return p.includes(outer, inner) }) ||
		inner.valueType == stringValues && p.stringsCoveredTogether(outers, inner)
}

func (p *prover) includes(outer, inner *variant) bool {
	if !p.withinBudget() {
		return false
	}
	switch inner.valueType {
	case stringValues:
		return p.includesStrings(outer, inner) && p.avoidsExcluded(outer, inner)
	case arrays, objects:
		children, ok := p.children(outer, inner)
		return ok && !tagsDiffer(outer, inner) &&
			lists.All(constraintsOf(inner.valueType), func(c constraint) bool { return c.holds(p, outer, inner) }) &&
			lists.All(children, func(c child) bool { return p.covers(p.below(outer, c), p.below(inner, c)) })
	}
	_, isListed := enumSpellings(outer.nodes())
	return !isListed && outer.interval().includes(inner.interval()) && roundsInside(outer, inner) && p.avoidsExcluded(outer, inner)
}

// avoidsExcluded proves that inner matches nothing that outer excludes.
func (p *prover) avoidsExcluded(outer, inner *variant) bool {
	return lists.All(outer.excluded, func(n *schema.Node) bool {
		if slices.ContainsFunc(inner.excluded, p.meaning.equalTo(n)) {
			return true
		}
		both, ok := p.finish(p.with(inner, nil, standardOnly, n))
		return ok && lists.All(both, p.isEmpty)
	})
}

// isEmpty proves that v has no value.
func (p *prover) isEmpty(v *variant) bool {
	if !p.withinBudget() {
		return false
	}
	if values, ok := v.values(); ok {
		return len(values) == 0
	}
	if p.contradicts(v) {
		return true
	}
	for i, n := range v.excluded {
		if slices.ContainsFunc(v.nodes(), p.meaning.equalTo(n)) {
			return true
		}
		rest := v.clone()
		rest.excluded = slices.Concat(v.excluded[:i], v.excluded[i+1:])
		if matching, _ := p.variants(valuesOf(standardOnly, n), v.valueType); p.within(rest, matching) {
			return true
		}
	}
	return false
}

// contradicts proves from the schemas' own keywords that v has no value.
func (p *prover) contradicts(v *variant) bool {
	switch v.valueType {
	case stringValues:
		return p.find(v.query()).answer == pattern.None
	case arrays:
		return v.fewestItems() > 0 && isEmptyRange(p.itemCounts(v))
	case objects:
		// Optional keys matter only when minProperties asks for more than the required ones.
		required, counts := v.required(), v.bounds().PropertyCount
		return len(required) > counts.Max || counts.Min > len(required) && isEmptyRange(p.keyCounts(v)) ||
			slices.ContainsFunc(required, func(key string) bool { return p.isEmptySet(v.member(key)) })
	}
	return v.interval().isEmpty()
}

func isEmptyRange(r schema.Range) bool { return r.Min > r.Max }

// values returns all the values of a scalar variant, when they are few.
func (v *variant) values() ([]*jsonval.Value, bool) {
	if !v.valueType.isScalar() {
		return nil, false
	}
	values, ok := enumValues(v.valueType, v.nodes()...)
	if !ok && v.valueType.isNumber() {
		values, ok = v.interval().values()
	}
	return lists.Filter(values, v.admits), ok
}
