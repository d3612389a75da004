// Package outline flattens a tool's input schema for the runtime, which words hints and keeps secrets out of them by
// looking places up. An outline never decides a verdict.
package outline

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Of returns a JSON document with one object for each place of a call, merged over all the schemas that may apply
// there. A place has these keys, each left out when it is empty:
//
//	type                  the names of the types that the type keywords admit
//	enum                  the listed values; without type, nothing else is allowed
//	otherTypes            beside enum, the types of the branches that list no values
//	properties            the place of each key that some branch declares or requires, in written order
//	required              the keys that are surely required
//	requiredByBranch      those required only under a condition
//	patternProperties     true for each key pattern; keyPatterns has them compiled
//	additionalProperties  the place of any other key
//	prefixItems, items    the places of items
//	not                   the one not that surely applies, as the model is shown it
//	oneOf                 the required keys of each branch that has some, in each oneOf that surely applies
//	writeOnly             true when the value is a secret
//	holdsSecret           true when some place below is
//
// A place that admits no value is false. One that is shared or recursive is {"$ref": "#"} or
// {"$ref": "#/$defs/NAME"}. Past a limit on the work it is {"opaque": true}, and writeOnly if it may hold a secret.
//
// The document is nil when the schema shown to the model already reads that way, but for const, a type that is one
// string, true for a place, and a reference to a reference.
func Of(tool *schema.Tool) (doc *jsonval.Value, keyPatterns []*pattern.Pattern) {
	nodes := schema.Set(slices.Collect(schema.Walk(tool.Input)))
	if len(tool.Input.Refs) == 0 && !nodes.Any(needsOutline) { // a shown root has its type beside any $ref
		return nil, nil
	}
	g := &graph{
		tool: tool, byKey: map[string]*place{}, ids: map[*schema.Node]int{}, nearSecret: leadingToSecrets(nodes),
		maxPlaces: sparePlaces + placesPerSchema*len(nodes),
	}
	root := g.placeOf(schema.PlaceOf(tool.Input))
	for i := 0; i < len(g.places); i++ { //nolint:intrange // filling one place adds others
		g.fill(g.places[i])
	}
	return g.document(root), g.keyPatterns
}

func needsOutline(n *schema.Node) bool {
	own := *n
	own.Refs = nil
	return n.Secret || len(n.PatternProperties) > 0 || len(own.InPlace()) > 0 ||
		len(schema.Present(n.Not, n.Contains, n.PropertyNames, n.UnevaluatedItems, n.UnevaluatedProperties)) > 0 ||
		len(n.Refs) > 1 || len(n.Refs) == 1 && !own.IsTrue() || len(schema.Set{n}.Keys()) > len(n.Properties)
}

// leadingToSecrets returns the schemas that are secret or lead to one that is.
func leadingToSecrets(nodes schema.Set) map[*schema.Node]bool {
	parents := map[*schema.Node][]*schema.Node{}
	var pending []*schema.Node
	for _, n := range nodes {
		describing := *n
		describing.Not = nil
		for child := range describing.Children() {
			parents[child] = append(parents[child], n)
		}
		if n.Secret {
			pending = append(pending, n)
		}
	}
	found := map[*schema.Node]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; !found[n] {
			found[n], pending = true, append(pending, parents[n]...)
		}
	}
	return found
}

// Limits on the work, since the sets of schemas that can meet at a place may be exponentially many.
const (
	sparePlaces     = 500
	placesPerSchema = 2
	maxWork         = 5_000_000 // in schemas and values looked at
)

// A graph holds the distinct places of a call, shallowest first.
type graph struct {
	tool        *schema.Tool
	places      []*place
	byKey       map[string]*place
	ids         map[*schema.Node]int
	nearSecret  map[*schema.Node]bool
	keyPatterns []*pattern.Pattern

	maxPlaces, work int
}

type place struct {
	schema.Place // expanded
	branchTypes  schema.Types
	uses         int
	name         string // under $defs, if it stands there

	opaque  bool
	keys    []string
	members []*place // of keys
	other   *place   // of any other key; nil when no schema speaks of one
	prefix  []*place
	items   *place // nil when no schema speaks of them
}

// placeOf returns the one place that has the schemas of entry.
func (g *graph) placeOf(entry schema.Place) *place {
	expanded, types := entry.Expand(), branchTypes(entry)
	g.work += len(expanded.Sure) + len(expanded.Maybe)
	key := fmt.Sprint(g.identify(expanded.Sure), g.identify(expanded.Maybe), types)
	if g.byKey[key] == nil {
		g.byKey[key] = &place{Place: expanded, branchTypes: types}
		g.places = append(g.places, g.byKey[key])
	}
	g.byKey[key].uses++
	return g.byKey[key]
}

// identify numbers the schemas that say something themselves, so that all references to one make the same place.
func (g *graph) identify(nodes schema.Set) (ids []int) {
	for _, n := range nodes {
		if saysSomething(n) {
			if g.ids[n] == 0 {
				g.ids[n] = len(g.ids) + 1
			}
			ids = append(ids, g.ids[n])
		}
	}
	slices.Sort(ids)
	return ids
}

func saysSomething(n *schema.Node) bool {
	own := *n
	own.Refs, own.AllOf = nil, nil
	return n.Secret || !own.IsTrue()
}

// fill finds the places below p, or makes it opaque.
func (g *graph) fill(p *place) {
	all := p.All()
	keys, tuple := all.Keys(), all.TupleLength()
	steps := len(keys) + tuple
	cost := (steps + len(listedValues(all))) * len(all)
	leadsOn := steps+len(p.OtherMember().Maybe)+len(p.AnyItem().All()) > 0
	p.opaque = g.work+cost > maxWork || leadsOn && len(g.places) > g.maxPlaces
	if p.opaque {
		return
	}
	g.work += cost
	below := func(entry schema.Place) *place {
		if g.work > 2*maxWork { // a few steps can each bring in many schemas
			p.opaque = true
			return nil
		}
		return g.placeOf(entry)
	}
	p.keys = keys
	for _, key := range keys {
		p.members = append(p.members, below(p.Member(key)))
	}
	for i := range tuple {
		p.prefix = append(p.prefix, below(p.Item(i)))
	}
	if entry := p.OtherMember(); len(entry.All()) > 0 {
		p.other = below(entry)
	}
	if entry := p.Item(tuple); len(entry.All()) > 0 {
		p.items = below(entry)
	}
}

// below returns the places of p's members and items.
func (p *place) below() []*place {
	if p.opaque {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(p.members, p.prefix, []*place{p.other, p.items}), func(q *place) bool { return q == nil })
}

func (g *graph) mayHoldSecret(p *place) bool {
	return p.All().Any(func(n *schema.Node) bool { return g.nearSecret[n] })
}
