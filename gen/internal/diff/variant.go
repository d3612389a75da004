package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxVariants bounds the product of the choices at one place.
const maxVariants = 512

// A variant is the values of one sort at a place for which every anyOf, oneOf, if and dependentSchemas goes one
// way. The tool rules depend on which branches match, so only here is it fixed which keys are known. What is left
// to say is in the members' own keywords.
type variant struct {
	place
	sort     sort
	excluded []*schema.Node // the value matches none of these
	taken    []edge         // which member brought in which, for unevaluatedProperties and unevaluatedItems
	decided  int            // how many members have had their choices made
}

type edge struct{ from, to *schema.Node }

func (v *variant) clone() *variant {
	w := *v
	w.members, w.excluded, w.taken = slices.Clip(v.members), slices.Clip(v.excluded), slices.Clip(v.taken)
	return &w
}

// admits is exact for a scalar.
func (v *variant) admits(value *jsonval.Value) bool {
	return v.place.admits(value) && !slices.ContainsFunc(v.excluded, func(n *schema.Node) bool {
		return oracle.Admits([]*schema.Node{n}, value, oracle.Standard)
	})
}

// A splitter cuts places into variants.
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

func namesKeys(n *schema.Node) bool {
	return len(n.Properties)+len(n.PatternProperties)+len(n.Required) > 0
}

func decidesRest(n *schema.Node) bool {
	return n.AdditionalProperties != nil || n.UnevaluatedProperties != nil
}

func reaches(root *schema.Node, test func(*schema.Node) bool) bool {
	for n := range schema.Walk(root) {
		if test(n) {
			return true
		}
	}
	return false
}

// shapes reports whether n could open or close an object at or below its place.
func (s *splitter) shapes(n *schema.Node) bool {
	return memo(s.shaping, n, func() bool {
		return reaches(n, func(n *schema.Node) bool { return namesKeys(n) || decidesRest(n) })
	})
}

// wantsIntegers reports whether it could matter to n how a number is written.
func (s *splitter) wantsIntegers(n *schema.Node) bool {
	return memo(s.integral, n, func() bool {
		return reaches(n, func(n *schema.Node) bool { return n.Types&schema.Numeric == schema.Integer })
	})
}

// split returns variants that together hold exactly the values of that sort at p, or false when it cannot.
func (s *splitter) split(p place, of sort) ([]*variant, bool) {
	v := &variant{place: place{isRoot: p.isRoot}, sort: of}
	for _, m := range p.members {
		v = s.with(v, nil, m.role, m.node)
	}
	return s.finish(v)
}

// finish makes the choices that are still open in v.
func (s *splitter) finish(v *variant) ([]*variant, bool) {
	var done []*variant
	for open := some(v); len(open) > 0; {
		v, open = open[0], open[1:]
		if v.decided == len(v.members) {
			done = append(done, v)
			continue
		}
		v = v.clone()
		v.decided++
		options, ok := s.choose(v, v.members[v.decided-1])
		if open = append(options, open...); !ok || len(open)+len(done) > maxVariants {
			return nil, false
		}
	}
	return done, true
}

// some drops the variants that turned out to be impossible.
func some(variants ...*variant) []*variant {
	return slices.DeleteFunc(variants, func(v *variant) bool { return v == nil })
}

// with returns v with n and all that n always brings in, or nil when they plainly contradict each other.
func (s *splitter) with(v *variant, from *schema.Node, r role, n *schema.Node) *variant {
	if v == nil || n == nil || r == informing && (v.sort.isScalar() || !s.shapes(n)) {
		return v
	}
	if r != informing && memo(s.admitted, n, n.Admitted)&v.sort.types() == 0 {
		return nil
	}
	v = v.clone()
	v.link(from, n, r)
	for _, part := range schema.Conjuncts(n) {
		if r == strict && v.sort == wholes && part.Types&schema.Fraction == 0 {
			return nil
		}
		v.add(r, part)
		for _, sub := range slices.Concat(part.Refs, part.AllOf) {
			v.link(part, sub, r)
		}
	}
	if v.sort == objects && (v.tagsConflict() || v.forbidsRequired()) {
		return nil
	}
	return v
}

func (v *variant) link(from, to *schema.Node, r role) {
	if from != nil && from != to && r != informing {
		v.taken = append(v.taken, edge{from, to})
	}
}

// without returns v less the values that match n, or nil when that plainly leaves none.
func (s *splitter) without(v *variant, n *schema.Node) *variant {
	switch {
	case v == nil || s.with(v, nil, silent, n) == nil:
		return v
	case slices.Contains(v.nodes(), n) || n.IsTrue():
		return nil
	}
	v = v.clone()
	v.excluded = append(v.excluded, n)
	return v
}

// choose returns v once for each way that the choices of m can go.
func (s *splitter) choose(v *variant, m member) ([]*variant, bool) {
	n, options := m.node, choices{some(v)}
	if m.role == informing {
		for _, branch := range slices.Concat(n.AnyOf, n.OneOf) {
			options.fork(func(v *variant) []*variant {
				return some(s.with(s.with(v, nil, silent, branch), nil, informing, branch), s.without(v, branch))
			})
		}
		return options.list, options.fit() && n.If == nil && n.Contains == nil && len(n.DependentSchemas) == 0 && !hasUnevaluated(n)
	}
	if n.Not != nil {
		options.fork(func(v *variant) []*variant { return some(s.without(v, n.Not)) })
	}
	if n.OneOf != nil {
		options.fork(func(v *variant) []*variant { return s.chooseOne(v, m) })
	}
	if n.AnyOf != nil {
		options.fork(func(v *variant) []*variant { return s.chooseAny(v, m) })
	}
	if n.If != nil {
		options.fork(func(v *variant) []*variant { return s.chooseIf(v, m) })
	}
	for _, d := range n.DependentSchemas {
		if v.sort == objects {
			options.fork(func(v *variant) []*variant {
				there := s.requiring(d.Name)
				return some(s.with(s.with(v, nil, silent, there), n, m.role, d.Schema), s.without(v, there))
			})
		}
	}
	return options.list, options.fit()
}

// choices is a list of variants that stops growing once it is too long to use.
type choices struct{ list []*variant }

func (c *choices) fit() bool { return len(c.list) <= maxVariants }

func (c *choices) fork(ways func(*variant) []*variant) {
	if !c.fit() {
		return
	}
	old := c.list
	c.list = nil
	for _, v := range old {
		if c.fit() {
			c.list = append(c.list, ways(v)...)
		}
	}
}

func (s *splitter) requiring(key string) *schema.Node {
	return memo(s.presence, key, func() *schema.Node { return having(func(n *schema.Node) { n.Required = []string{key} }) })
}

func (s *splitter) chooseOne(v *variant, m member) []*variant {
	var options choices
	for i, branch := range m.node.OneOf {
		w := s.with(v, m.node, m.role, branch)
		for j, other := range m.node.OneOf {
			if j != i {
				w = s.without(w, other)
			}
		}
		if options.list = append(options.list, some(w)...); !options.fit() {
			break
		}
	}
	return options.list
}

// chooseAny picks the branch that takes the value and, where they could make a difference, which others match too.
func (s *splitter) chooseAny(v *variant, m member) []*variant {
	branches := m.node.AnyOf
	othersMatter := !v.sort.isScalar() && (s.unevaluated || m.role != silent && slices.ContainsFunc(branches, s.shapes))
	takerMatters := m.role == strict && slices.ContainsFunc(branches, s.wantsIntegers)
	var options choices
	for i, branch := range branches {
		taken := choices{some(s.with(v, m.node, m.role, branch))}
		for j, other := range branches {
			if j == i || !othersMatter {
				continue
			}
			taken.fork(func(v *variant) []*variant {
				if j < i && !takerMatters {
					return some(s.without(v, other))
				}
				return some(s.without(v, other), s.with(v, m.node, m.role.lenient(), other))
			})
		}
		if options.list = append(options.list, taken.list...); !options.fit() {
			break
		}
	}
	return options.list
}

func (s *splitter) chooseIf(v *variant, m member) []*variant {
	n := m.node
	holds, fails := s.with(v, n, m.role.lenient(), n.If), s.without(v, n.If)
	if m.role != silent {
		fails = s.with(fails, nil, informing, n.If)
	}
	return some(s.with(holds, n, m.role, n.Then), s.with(fails, n, m.role, n.Else))
}

// evaluators returns the members whose annotations reach n, n first.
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

// span intersects one range of all the members.
func (v *variant) span(of func(*schema.Node) schema.Range) schema.Range {
	r := schema.Range{Max: schema.Unbounded}
	for _, n := range v.nodes() {
		r = r.Intersect(of(n))
	}
	return r
}

// enum returns the values that every enum of nodes lists, each in its one spelling, or false when there is no enum.
func enum(nodes []*schema.Node) (values []string, found bool) {
	for _, n := range nodes {
		if n.Enum == nil {
			continue
		}
		own := set(each(n.Enum, spelling))
		if found {
			own = filter(own, func(text string) bool { return has(values, text) })
		}
		values, found = own, true
	}
	return values, found
}

// has searches a set.
func has(sorted []string, word string) bool {
	_, found := slices.BinarySearch(sorted, word)
	return found
}
