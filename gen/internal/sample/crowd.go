package sample

import (
	"cmp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxJudgedWhole is about how many probes of one crowd the oracle judges against all of its rules.
const maxJudgedWhole = 100

// A crowd is a value with so many rules that to search or judge under all of them, for each, would take quadratic time.
//
// So each rule and each property is a piece, which is probed as a small object of only the keys that it mentions. The
// other members of one valid value complete that. A call that the piece refuses is invalid whatever the other rules
// say, so all of those are kept. Of the rest, a sample of fixed size is kept, and judged in full.
type crowd struct {
	*Sampler
	at       site
	valid    *jsonval.Value
	base     *Base // of valid, if it is large
	has      map[string]bool
	required map[string]bool
	byKey    func(string) schema.Set // the schemas of the value
	isSure   bool                    // those apply whatever else the call has
	// dependents has, by each key that an if tests, the keys which valid has for the sake of such an if.
	dependents map[string][]string
}

// rulesIn returns a schema for each rule of nodes: each keyword that chooses between schemas, negates one or ties keys together.
func rulesIn(nodes schema.Set) (rules schema.Set) {
	add := func(set func(*schema.Node)) { rules = append(rules, schema.Having(set)) }
	for _, n := range nodes {
		if n.If != nil || n.AnyOf != nil || n.OneOf != nil || n.Not != nil {
			add(func(r *schema.Node) {
				r.If, r.Then, r.Else, r.AnyOf, r.OneOf, r.Not = n.If, n.Then, n.Else, n.AnyOf, n.OneOf, n.Not
			})
		}
		for d := range slices.Chunk(n.DependentRequired, 1) {
			add(func(r *schema.Node) { r.DependentRequired = d })
		}
		for d := range slices.Chunk(n.DependentSchemas, 1) {
			add(func(r *schema.Node) { r.DependentSchemas = d })
		}
	}
	return rules
}

// piecesOf splits nodes into a schema for each key and each rule, and the rest of each node.
func piecesOf(nodes schema.Set) (pieces, rest schema.Set) {
	byKey := nodes.ByKey()
	for _, key := range nodes.Keys() {
		pieces = append(pieces, schema.Having(func(n *schema.Node) { n.Properties = []schema.Property{propertyOf(byKey(key), key)} }))
	}
	for _, key := range nodes.Required() {
		pieces = append(pieces, schema.Having(func(n *schema.Node) { n.Required = []string{key} }))
	}
	for _, n := range nodes {
		r := *n
		r.Refs, r.AllOf, r.Properties, r.Required, r.DependentRequired, r.DependentSchemas = nil, nil, nil, nil, nil, nil
		r.If, r.Then, r.Else, r.AnyOf, r.OneOf, r.Not = nil, nil, nil, nil, nil, nil
		rest = append(rest, &r)
	}
	return append(pieces, rulesIn(nodes)...), rest
}

// propertyOf returns all that nodes ask of the value of key, as one property.
func propertyOf(nodes schema.Set, key string) schema.Property {
	member := nodes.Member(key)
	if len(member) == 1 {
		return schema.Property{Name: key, Schema: member[0]}
	}
	return schema.Property{Name: key, Schema: schema.Having(func(n *schema.Node) { n.AllOf = member })}
}

// crowdProbes is branchProbes for a crowd.
func (s *Sampler) crowdProbes(at site) []probe {
	c := s.newCrowd(at)
	pieces, rest := piecesOf(at.unprobed)
	at.unprobed = rest
	probes := s.constraintProbes(at)
	var ofPieces []probe
	unjudged, sitesLeft := 0, s.sitesLeft
	for _, piece := range pieces {
		for _, p := range c.pieceProbes(piece) {
			if ofPieces = append(ofPieces, p); !p.isRefused {
				unjudged++
			}
		}
		s.sitesLeft = sitesLeft // that limit is for sites which cost as much as the whole schema
	}
	return append(probes, slices.DeleteFunc(ofPieces, func(p probe) bool { return !p.isRefused && s.rng.IntN(unjudged) >= maxJudgedWhole })...)
}

func (s *Sampler) newCrowd(at site) *crowd {
	nodes := at.nodes
	if nodes.Admitted()&schema.Object != 0 && len(schema.OnSameValue(nodes...).MentionedKeys()) > 0 {
		nodes = and(nodes, ofType(schema.Object))
	}
	valid := cmp.Or(s.find(nodes, s.probing), jsonval.NewObject())
	c := &crowd{Sampler: s, at: at, valid: valid, has: map[string]bool{}, required: map[string]bool{}, dependents: map[string][]string{}}
	if valid.Kind == jsonval.Object {
		c.base = s.table.baseOf(at.path, valid)
	}
	if at.isolation != nil {
		c.isSure = !nodes.Without(at.isolation.schemas.Settled(schema.TypesOf(valid.Kind))).Any(saysMoreThanType)
	}
	c.byKey = nodes.ByKey()
	for _, m := range valid.Members {
		c.has[m.Key] = true
	}
	for _, key := range nodes.Required() {
		c.required[key] = true
	}
	for _, n := range nodes {
		demanded := slices.DeleteFunc(schema.Conjuncts(n.Then, n.Else).Required(), func(key string) bool { return !c.has[key] || c.required[key] })
		for _, key := range testedKeys(n) {
			c.dependents[key] = append(c.dependents[key], demanded...)
		}
	}
	return c
}

func saysMoreThanType(n *schema.Node) bool {
	untyped := *n
	untyped.Types = schema.AnyType
	return !untyped.IsTrue()
}

func testedKeys(n *schema.Node) []string { return schema.OnSameValue(n.If).MentionedKeys() }

// pieceProbes returns the probes of one piece, each completed to a value of the crowd.
func (c *crowd) pieceProbes(piece *schema.Node) (probes []probe) {
	parts := schema.OnSameValue(piece)
	keys := parts.MentionedKeys()
	small := schema.Having(func(n *schema.Node) {
		n.Types = schema.TypesOf(c.valid.Kind)
		for _, key := range keys {
			n.Properties = append(n.Properties, propertyOf(c.byKey(key), key))
			if c.required[key] {
				n.Required = append(n.Required, key)
			}
		}
	})
	judges := schema.Set{small}
	if c.valid.Kind != jsonval.Object || !parts.Any(looksAtOtherKeys) {
		judges = append(judges, piece)
	}

	// Another rule may need a key that this one tests. The keys that came with its old value go with that.
	needed, replaced := schema.New(), keys
	for _, key := range testedKeys(piece) {
		if c.has[key] {
			needed.Required = append(needed.Required, key)
		}
		if len(c.dependents[key]) <= manyConditions {
			replaced = append(replaced, c.dependents[key]...)
		}
	}
	at := c.at
	at.nodes, at.unprobed, at.isolation, at.isBrief = schema.Set{small, needed, piece}, schema.Set{piece}, nil, true
	for _, p := range c.unprobedProbes(at, true) {
		if p.value.Kind == c.valid.Kind {
			p.isRefused = c.isSure && c.refuse(judges, p.value)
			p.value = c.completed(p.value, replaced)
			probes = append(probes, p)
		}
	}
	return probes
}

func looksAtOtherKeys(n *schema.Node) bool { return looksAtWhole(n) || len(n.OtherMemberSchemas()) > 0 }

// refuse reports whether nodes surely refuse the value of a probe. In an answer, a null may count as absent.
func (c *crowd) refuse(nodes schema.Set, v *jsonval.Value) bool {
	text := v.String()
	return !strings.Contains(text, elisionKey) && (!c.tool.Answer || !strings.Contains(text, "null")) && !oracle.Admits(nodes, v, oracle.Standard)
}

// completed returns v with the members of the valid value, but for its own keys and those replaced.
func (c *crowd) completed(v *jsonval.Value, replaced []string) *jsonval.Value {
	if v.Kind != jsonval.Object {
		return v
	}
	less := slices.Clone(replaced)
	for _, m := range v.Members {
		less = append(less, m.Key)
	}
	slices.Sort(less)
	if c.base == nil {
		return jsonval.NewObject(append(c.valid.Without(less...).Members, v.Members...)...)
	}
	return c.table.changed(c.base, slices.Compact(less), v.Members...)
}
