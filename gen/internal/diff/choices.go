package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// maxVariants bounds the product of the choices at one place.
const maxVariants = 512

// choose returns v once for each way that the choices of m can go.
func (s *splitter) choose(v *variant, m appliedSchema) ([]*variant, bool) {
	n, options := m.node, choices{possibleVariants(v)}
	if m.role == keysOnly {
		for _, branch := range slices.Concat(n.AnyOf, n.OneOf) {
			options.fork(func(v *variant) []*variant {
				return possibleVariants(s.with(s.with(v, nil, standardOnly, branch), nil, keysOnly, branch), s.without(v, branch))
			})
		}
		return options.list, options.fit() && n.If == nil && n.Contains == nil && len(n.DependentSchemas) == 0 && !hasUnevaluated(n)
	}
	if n.Not != nil {
		options.fork(func(v *variant) []*variant { return possibleVariants(s.without(v, n.Not)) })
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
		if v.valueType == objects {
			options.fork(func(v *variant) []*variant {
				there := s.requiring(d.Name)
				return possibleVariants(s.with(s.with(v, nil, standardOnly, there), n, m.role, d.Schema), s.without(v, there))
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
	return memo(s.presence, key, func() *schema.Node { return schema.Having(func(n *schema.Node) { n.Required = []string{key} }) })
}

func (s *splitter) chooseOne(v *variant, m appliedSchema) []*variant {
	var options choices
	for i, branch := range m.node.OneOf {
		w := s.with(v, m.node, m.role, branch)
		for j, other := range m.node.OneOf {
			if j != i {
				w = s.without(w, other)
			}
		}
		options.list = append(options.list, possibleVariants(w)...)
		if !options.fit() {
			break
		}
	}
	return options.list
}

// chooseAny picks the branch that takes the value and, where they could make a difference, which others match too.
func (s *splitter) chooseAny(v *variant, m appliedSchema) []*variant {
	branches := m.node.AnyOf
	othersMatter := !v.valueType.isScalar() && (s.unevaluated || m.role != standardOnly && slices.ContainsFunc(branches, s.affectsKeys))
	firstMatchMatters := m.role == toolRules && slices.ContainsFunc(branches, s.wantsIntegers)
	var options choices
	for i, branch := range branches {
		taken := choices{possibleVariants(s.with(v, m.node, m.role, branch))}
		for j, other := range branches {
			if j == i || !othersMatter {
				continue
			}
			taken.fork(func(v *variant) []*variant {
				if j < i && !firstMatchMatters {
					return possibleVariants(s.without(v, other))
				}
				return possibleVariants(s.without(v, other), s.with(v, m.node, m.role.lenient(), other))
			})
		}
		options.list = append(options.list, taken.list...)
		if !options.fit() {
			break
		}
	}
	return options.list
}

func (s *splitter) chooseIf(v *variant, m appliedSchema) []*variant {
	n := m.node
	holds, fails := s.with(v, n, m.role.lenient(), n.If), s.without(v, n.If)
	if m.role != standardOnly {
		fails = s.with(fails, nil, keysOnly, n.If)
	}
	return possibleVariants(s.with(holds, n, m.role, n.Then), s.with(fails, n, m.role, n.Else))
}
