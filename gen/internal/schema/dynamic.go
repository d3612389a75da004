package schema

import (
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A dynamicRef is the entry of Node.Refs whose target depends on the resources that were passed on the way there.
type dynamicRef struct {
	index  int
	anchor string
}

// queueDynamicTargets asks for a node for every schema that a dynamic reference could end at.
func (c *compiler) queueDynamicTargets() {
	for _, address := range slices.Sorted(maps.Keys(c.resources)) {
		r := c.resources[address]
		for _, anchor := range slices.Sorted(maps.Keys(r.dynamic)) {
			if c.dynamicAnchors[anchor] {
				c.nodeAt(r.dynamic[anchor])
			}
		}
	}
}

// A scope is the specification's dynamic scope, innermost first. It keeps only the resources that can decide a
// reference: those that were the first to define an anchor which several define.
type scope struct {
	resource *resource
	outer    *scope
}

func (s *scope) lookup(anchor string) *subschema {
	var outermost *subschema
	for ; s != nil; s = s.outer {
		if sub := s.resource.dynamic[anchor]; sub != nil {
			outermost = sub
		}
	}
	return outermost
}

type scopedNode struct {
	node  *Node
	scope *scope
}

// A specialiser copies the nodes that lead to a contested anchor, once for each scope in which they are reached.
type specialiser struct {
	*compiler
	contested map[string]bool // the anchors that are referred to and that several resources define
	dependent map[*Node]bool
	scopes    map[scope]*scope
	copies    map[scopedNode]*Node
}

// specialise returns the roots with every dynamic reference below them resolved. The first is the schema's own.
func (c *compiler) specialise(roots []*Node) []*Node {
	s := specialiser{compiler: c, contested: c.contestedAnchors(), scopes: map[scope]*scope{}, copies: map[scopedNode]*Node{}}
	if len(s.contested) == 0 {
		return roots
	}
	s.findDependent()
	outer := s.enter(nil, roots[0])
	return lists.Map(roots, func(n *Node) *Node { return s.copyIn(outer, n) })
}

func (c *compiler) contestedAnchors() map[string]bool {
	contested, first := map[string]bool{}, map[string]*resource{}
	for _, r := range c.resources {
		for anchor := range r.dynamic {
			if first[anchor] == nil {
				first[anchor] = r
			} else if first[anchor] != r && c.dynamicAnchors[anchor] {
				contested[anchor] = true
			}
		}
	}
	return contested
}

func (s *specialiser) findDependent() {
	parents := map[*Node][]*Node{}
	var holders []*Node
	for n := range s.subschemaOf {
		for child := range n.Children() {
			parents[child] = append(parents[child], n)
		}
		if slices.ContainsFunc(s.dynamicRefs[n], func(ref dynamicRef) bool { return s.contested[ref.anchor] }) {
			holders = append(holders, n)
		}
	}
	s.dependent = map[*Node]bool{}
	for n := range depthFirst(holders, func(n *Node) []*Node { return parents[n] }) {
		s.dependent[n] = true
	}
}

// enter returns the scope that holds inside n.
func (s *specialiser) enter(outer *scope, n *Node) *scope {
	key := scope{s.subschemaOf[n].resource, outer}
	if s.scopes[key] == nil {
		s.scopes[key] = outer
		for anchor := range key.resource.dynamic {
			if s.contested[anchor] && outer.lookup(anchor) == nil {
				s.scopes[key] = &key
				break
			}
		}
	}
	return s.scopes[key]
}

func (s *specialiser) copyIn(outer *scope, n *Node) *Node {
	if !s.dependent[n] || s.gaveUp {
		return n
	}
	in := s.enter(outer, n)
	if known := s.copies[scopedNode{n, in}]; known != nil {
		return known
	}
	if len(s.copies) >= maxDynamicCopies {
		s.giveUp(n.Pos, "resolving $dynamicRef and $recursiveRef takes more than %d copies of subschemas; use plain $ref", maxDynamicCopies)
		return n
	}
	copied := new(*n)
	s.copies[scopedNode{n, in}] = copied
	copied.Refs = slices.Clone(n.Refs)
	for _, ref := range s.dynamicRefs[n] {
		if target := in.lookup(ref.anchor); target != nil && target.node != nil {
			copied.Refs[ref.index] = target.node
		}
	}
	copied.replaceChildren(func(child *Node) *Node { return s.copyIn(in, child) })
	return copied
}

// replaceChildren leaves the slices of n as they are, since copies share them.
func (n *Node) replaceChildren(replace func(*Node) *Node) {
	for _, child := range []**Node{
		&n.AdditionalProperties, &n.UnevaluatedProperties, &n.PropertyNames,
		&n.Items, &n.Contains, &n.UnevaluatedItems, &n.Not, &n.If, &n.Then, &n.Else,
	} {
		if *child != nil {
			*child = replace(*child)
		}
	}
	for _, list := range []*[]*Node{&n.PrefixItems, &n.Refs, &n.AllOf, &n.AnyOf, &n.OneOf} {
		*list = lists.Map(*list, replace)
	}
	for _, list := range []*[]Property{&n.Properties, &n.DependentSchemas} {
		*list = lists.Map(*list, func(p Property) Property { return Property{p.Name, p.Pos, replace(p.Schema)} })
	}
	n.PatternProperties = lists.Map(n.PatternProperties, func(p PatternProperty) PatternProperty {
		return PatternProperty{p.Pattern, replace(p.Schema)}
	})
}
