package sample

import (
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A probe is a value that tests one constraint at one place in it. All the rest of it is valid.
type probe struct {
	path  string // of that place, as in ".steps[1].retries"
	what  string
	value *jsonval.Value

	// The rest is only for a table.
	isRefused bool           // by a schema that surely applies at its place, so the rest of the call does not matter
	verdict   oracle.Verdict // found in isolation; it holds if the call around judgedIn is valid
	judgedIn  *container
	validates *container // if set, the probe makes no row, and only finds out whether the call around this is valid
}

// within returns p as a probe of the value that holds its place, one step up.
func (p probe) within(step string, value *jsonval.Value) probe {
	p.path, p.value = step+p.path, value
	return p
}

// printed returns the text of a probe's value.
func printed(v *jsonval.Value) string { return flawReplacer.Replace(v.String()) }

func (p probe) call() Call {
	name := p.what
	if p.path != "" {
		name = strings.TrimPrefix(p.path, ".") + ": " + name
	}
	return Call{Name: name, Text: printed(p.value)}
}

// A site is a place to probe.
type site struct {
	nodes     schema.Set // all that its value must meet
	unprobed  schema.Set // those whose subschemas are yet to be probed here
	depth     int
	path      string
	isolation *isolation // nil unless the probes are for a table, and the place is isolated

	isBrief        bool // all but what unprobed asks is tried in another branch
	repeatedArrays int  // the arrays around it whose schemas had all been probed before
}

// below returns the site one step down, which has those schemas.
func (at site) below(step string, nodes, fresh schema.Set, in *isolation) site {
	return site{nodes, fresh, at.depth + 1, at.path + step, in, false, at.repeatedArrays}
}

// Limits on probing, for schemas whose references multiply their places.
const (
	maxSites = 1500

	maxBuiltBytes = 128 << 20
)

// longestEdge returns the greatest length or count that is probed. Long ones are given up first, which leaves room
// for the short probes of the remaining sites.
func (s *Sampler) longestEdge() int {
	if s.builtBytes > maxBuiltBytes/2 {
		return min(s.tool.MaxBytes, maxCount)
	}
	return min(s.tool.MaxBytes, maxLength)
}

// probes returns the probes of every place that nodes reach, built on valid values of the given style.
func (s *Sampler) probes(nodes []*schema.Node, how style) []probe {
	s.probing, s.visits, s.hostile = how, visits{count: map[*schema.Node]int{}}, false
	s.sitesLeft, s.builtBytes = maxSites, 0
	nodes = schema.Conjuncts(nodes...)
	root := site{nodes: nodes, unprobed: nodes}
	if s.table != nil {
		root.isolation = &isolation{schemas: []*schema.Node{s.tool.Input}, plain: true}
		s.visits.depth, s.visits.spareLeft = leastDepths(slices.Clone(nodes)), maxSpareVisits
	}
	return append(s.branchProbes(root), typeProbes()...)
}

// placeProbes returns the probes of a member or an item, and of all below it.
func (s *Sampler) placeProbes(at site) []probe {
	if s.visits.areOver(at) { // all that is new here is the reference
		return slices.DeleteFunc([]probe{{what: "a valid value", value: s.find(at.nodes, s.probing)}, typeProbes()[0], typeProbes()[1]},
			func(p probe) bool { return p.value == nil })
	}
	probes := append(s.branchProbes(at), typeProbes()...)
	if !at.nodes.Any(constrains) {
		probes = append(probes,
			probe{what: "nested to the limit", value: nested(oracle.MaxDepth - at.depth)},
			probe{what: "nested too deep", value: nested(oracle.MaxDepth - at.depth + 1)})
	}
	return probes
}

func constrains(n *schema.Node) bool { return !n.IsTrue() }

func typeProbes() []probe {
	return []probe{
		{what: "null", value: jsonval.NewNull()},
		{what: "a boolean", value: jsonval.NewBool(false)},
		{what: "an integer", value: jsonval.NewInt(7)},
		{what: "a fraction", value: jsonval.NewNumber("2.5")},
		{what: "a string", value: jsonval.NewString("text")},
		{what: "an array", value: jsonval.NewArray()},
		{what: "an object", value: jsonval.NewObject()},
	}
}

func nested(depth int) *jsonval.Value {
	v := jsonval.NewArray()
	for range depth - 1 {
		v = jsonval.NewArray(v)
	}
	return v
}

// branchProbes returns the probes of the constraints at a site, and of those in each way through its choices.
func (s *Sampler) branchProbes(at site) []probe {
	s.sitesLeft--
	if s.sitesLeft < 0 || s.builtBytes > maxBuiltBytes {
		return nil
	}
	at.unprobed = slices.DeleteFunc(slices.Clone(at.unprobed), func(n *schema.Node) bool { return !s.visits.take(n, at.depth) })
	if s.table != nil && len(rulesIn(at.unprobed)) > s.table.rules {
		return s.crowdProbes(at)
	}
	return s.unprobedProbes(at, s.table != nil && hasManyConditions(at.unprobed))
}

// unprobedProbes is branchProbes once it is settled which schemas are probed. With briefIfs, an if gets only the probes
// of its then and its else.
func (s *Sampler) unprobedProbes(at site, briefIfs bool) []probe {
	probes := s.constraintProbes(at)
	for _, n := range at.unprobed {
		for _, choice := range (schema.Set{n}).Choices() {
			for i, way := range waysThrough(choice) {
				branch, fresh := at, way
				if briefIfs && choice.Kind == schema.If {
					branch.isBrief, fresh = true, schema.Present([]*schema.Node{n.Else, n.Then}[i])
				}
				if len(fresh) == 0 {
					continue
				}
				branch.nodes, branch.unprobed = schema.Conjuncts(and(at.nodes, way...)...), schema.Conjuncts(fresh...)
				probes = append(probes, s.branchProbes(branch)...)
			}
		}
		probes = append(probes, s.forbiddenProbes(at, n)...)
	}
	return probes
}

// forbiddenProbes returns values that fail only the not or the oneOf of n.
func (s *Sampler) forbiddenProbes(at site, n *schema.Node) []probe {
	if n.Not == nil && n.OneOf == nil {
		return nil
	}
	// at.nodes already has the targets of $ref and allOf, so the copies leave those keywords out.
	var lenient []*schema.Node
	for _, other := range at.nodes {
		loose := *other
		loose.Refs, loose.AllOf = nil, nil
		if other == n {
			loose.Not, loose.OneOf = nil, nil
		}
		lenient = append(lenient, &loose)
	}
	var probes []probe
	add := func(what string, nodes ...*schema.Node) {
		if v := s.find(and(lenient, nodes...), s.probing); v != nil {
			probes = append(probes, probe{what: what, value: v})
		}
	}
	if n.Not != nil {
		add("what not forbids", n.Not)
	}
	for i := 1; i < len(n.OneOf); i++ {
		add("two branches of a oneOf", n.OneOf[i-1], n.OneOf[i])
	}
	if n.OneOf != nil {
		add("no branch of a oneOf", schema.Negation(schema.Having(func(union *schema.Node) { union.AnyOf = n.OneOf })))
	}
	return probes
}

// constraintProbes returns, for each type that a site takes, a valid value and its neighbours.
func (s *Sampler) constraintProbes(at site) []probe {
	f := factsOf(at.nodes)
	var probes []probe
	for _, kind := range []jsonval.Kind{jsonval.Object, jsonval.Array, jsonval.String, jsonval.Number, jsonval.Bool} {
		if f.types&schema.TypesOf(kind) == 0 {
			continue
		}
		valid := s.find(and(at.nodes, ofType(schema.TypesOf(kind))), s.probing)
		if valid == nil {
			continue
		}
		probes = append(probes, probe{what: "a valid " + kind.String(), value: valid})
		if f.types != schema.AnyType || at.unprobed.Any(constrains) {
			probes = append(probes, s.kindProbes(at, f, valid)...)
		}
	}
	return append(probes, enumProbes(f.enum)...)
}

func (s *Sampler) kindProbes(at site, f facts, valid *jsonval.Value) []probe {
	quoted := probe{what: "its JSON inside a string", value: jsonval.NewString(valid.String())}
	switch valid.Kind {
	case jsonval.Object:
		return append(s.objectProbes(at, f, valid), quoted)
	case jsonval.Array:
		return append(s.arrayProbes(at, f), quoted)
	case jsonval.String:
		return s.stringProbes(f, valid.Text)
	case jsonval.Number:
		return append(numberProbes(f, valid), quoted)
	}
	return []probe{quoted}
}

func enumProbes(enum []*jsonval.Value) []probe {
	var probes []probe
	for _, v := range enum[:min(len(enum), maxCount)] {
		probes = append(probes, probe{what: "a listed value", value: asInteger(v)})
		if n, err := strconv.ParseInt(asInteger(v).Text, 10, 62); err == nil && v.Kind == jsonval.Number {
			probes = append(probes,
				probe{what: "one more than a listed value", value: jsonval.NewInt(n + 1)},
				probe{what: "one less than a listed value", value: jsonval.NewInt(n - 1)})
		}
	}
	return probes
}

// exemptionProbes returns a call that is exempt from approval, and that call less or with another of each value.
func (s *Sampler) exemptionProbes() []probe {
	if s.tool.Approval == nil || len(s.tool.Approval.Unless) == 0 {
		return nil
	}
	var carried []*schema.Node
	for _, m := range s.tool.Approval.Unless {
		carried = append(carried, Holding([]Step{{Key: m.Key}}, m.Value))
	}
	exempt := s.call(least, carried...)
	if exempt == nil {
		return nil
	}
	probes := []probe{{what: "exempt from approval", value: exempt}}
	for i, m := range s.tool.Approval.Unless {
		probes = append(probes, probe{path: "." + m.Key, what: "missing", value: exempt.Without(m.Key)})
		others := slices.Delete(slices.Clone(carried), i, i+1)
		if v := s.call(least, and(others, withKeys(m.Key), schema.Negation(carried[i]))...); v != nil {
			probes = append(probes, probe{path: "." + m.Key, what: "not the value that exempts", value: v})
		}
	}
	return probes
}

// An edge is a count at a bound or just past it.
type edge struct {
	what  string
	count int
}

// edges returns the counts around the keywords min<noun> and max<noun>, up to limit.
func edges(noun string, r schema.Range, limit int) []edge {
	var all []edge
	if r.Min > 0 && r.Min <= limit {
		all = append(all, edge{"at min" + noun, r.Min}, edge{"one under min" + noun, r.Min - 1})
	}
	if r.Max < limit {
		all = append(all, edge{"at max" + noun, r.Max}, edge{"one over max" + noun, r.Max + 1})
	}
	return all
}
