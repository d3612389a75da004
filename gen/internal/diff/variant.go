package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A variant is the values of one type at a place for which every anyOf, oneOf, if and dependentSchemas goes one
// way. The tool rules depend on which branches match, so only here is it fixed which keys are known. What remains
// to be checked is the schemas' own keywords.
type variant struct {
	valueSet
	valueType valueType
	excluded  []*schema.Node // the value matches none of these
	taken     []edge         // which schema brought in which, for unevaluatedProperties and unevaluatedItems
	decided   int            // how many schemas have had their choices made
}

type edge struct{ from, to *schema.Node }

func (v *variant) clone() *variant {
	w := *v
	w.schemas, w.excluded, w.taken = slices.Clip(v.schemas), slices.Clip(v.excluded), slices.Clip(v.taken)
	return &w
}

// admits is exact for a scalar.
func (v *variant) admits(value *jsonval.Value) bool {
	return v.valueSet.admits(value) && !slices.ContainsFunc(v.excluded, func(n *schema.Node) bool {
		return oracle.Admits([]*schema.Node{n}, value, oracle.Standard)
	})
}

// A splitter cuts sets of values into variants.
type splitter struct {
	unevaluated bool // some schema has an unevaluated* keyword, so that it matters which branches match
	admitted    map[*schema.Node]schema.Types
	shaping     map[*schema.Node]bool
	integral    map[*schema.Node]bool
	presence    map[string]*schema.Node
}

func newSplitter(roots ...*schema.Node) *splitter {
	return &splitter{
		unevaluated: slices.ContainsFunc(roots, func(root *schema.Node) bool { return reaches(root, hasUnevaluated) }),
		admitted:    map[*schema.Node]schema.Types{},
		shaping:     map[*schema.Node]bool{},
		integral:    map[*schema.Node]bool{},
		presence:    map[string]*schema.Node{},
	}
}

func hasUnevaluated(n *schema.Node) bool {
	return n.UnevaluatedProperties != nil || n.UnevaluatedItems != nil
}

func reaches(root *schema.Node, test func(*schema.Node) bool) bool {
	for n := range schema.Walk(root) {
		if test(n) {
			return true
		}
	}
	return false
}

// affectsKeys reports whether n could open or close an object at or below its place.
func (s *splitter) affectsKeys(n *schema.Node) bool {
	return memo(s.shaping, n, func() bool {
		return reaches(n, func(n *schema.Node) bool { return n.NamesKeys() || n.DecidesOtherKeys() })
	})
}

// wantsIntegers reports whether it could matter to n how a number is written.
func (s *splitter) wantsIntegers(n *schema.Node) bool {
	return memo(s.integral, n, func() bool {
		return reaches(n, func(n *schema.Node) bool { return n.Types&schema.Numeric == schema.Integer })
	})
}

// split returns variants that together hold exactly the values of that type at vs, or false when it cannot.
func (s *splitter) split(vs valueSet, of valueType) ([]*variant, bool) {
	v := &variant{valueSet: valueSet{isRoot: vs.isRoot}, valueType: of}
	for _, m := range vs.schemas {
		v = s.with(v, nil, m.role, m.node)
	}
	return s.finish(v)
}

// finish makes the choices that are still open in v.
func (s *splitter) finish(v *variant) ([]*variant, bool) {
	var done []*variant
	for open := possibleVariants(v); len(open) > 0; {
		v, open = open[0], open[1:]
		if v.decided == len(v.schemas) {
			done = append(done, v)
			continue
		}
		v = v.clone()
		v.decided++
		options, ok := s.choose(v, v.schemas[v.decided-1])
		open = append(options, open...)
		if !ok || len(open)+len(done) > maxVariants {
			return nil, false
		}
	}
	return done, true
}

// possibleVariants drops the variants that turned out to be impossible.
func possibleVariants(variants ...*variant) []*variant {
	return slices.DeleteFunc(variants, func(v *variant) bool { return v == nil })
}

// with returns v with n and all that n always brings in, or nil when they plainly contradict each other.
func (s *splitter) with(v *variant, from *schema.Node, r role, n *schema.Node) *variant {
	if v == nil || n == nil || r == keysOnly && (v.valueType.isScalar() || !s.affectsKeys(n)) {
		return v
	}
	if r != keysOnly && memo(s.admitted, n, n.Admitted)&v.valueType.types() == 0 {
		return nil
	}
	v = v.clone()
	v.link(from, n, r)
	for _, part := range schema.Conjuncts(n) {
		if r == toolRules && v.valueType == wholeFloats && part.Types&schema.Fraction == 0 {
			return nil
		}
		v.add(r, part)
		for _, sub := range slices.Concat(part.Refs, part.AllOf) {
			v.link(part, sub, r)
		}
	}
	if v.valueType == objects && (v.tagsConflict() || v.forbidsRequired()) {
		return nil
	}
	return v
}

func (v *variant) link(from, to *schema.Node, r role) {
	if from != nil && from != to && r != keysOnly {
		v.taken = append(v.taken, edge{from, to})
	}
}

// without returns v less the values that match n, or nil when that plainly leaves none.
func (s *splitter) without(v *variant, n *schema.Node) *variant {
	switch {
	case v == nil || s.with(v, nil, standardOnly, n) == nil:
		return v
	case slices.Contains(v.nodes(), n) || n.IsTrue():
		return nil
	}
	v = v.clone()
	v.excluded = append(v.excluded, n)
	return v
}

// evaluators returns the schemas whose annotations reach n, n first.
func (v *variant) evaluators(n *schema.Node) []*schema.Node {
	nodes := []*schema.Node{n}
	for i := 0; i < len(nodes); i++ {
		for _, e := range v.taken {
			if e.from == nodes[i] && !slices.Contains(nodes, e.to) {
				nodes = append(nodes, e.to)
			}
		}
	}
	return nodes
}

// enumSpellings returns the values that every enum of nodes lists, each in its one spelling, or false when there is no enum.
func enumSpellings(nodes schema.Set) ([]string, bool) {
	values, listed := nodes.Enum()
	return sortedSet(lists.Map(values, spelling)), listed
}

func (v *variant) bounds() schema.Bounds { return v.nodes().Bounds() }
