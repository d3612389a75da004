package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A role says how much of the tool rules a schema brings to its place. Its subschemas inherit it. The numbers are
// part of change ids.
type role uint8

const (
	toolRules           role = iota // the value meets it with integers written as integers, and it counts for closed objects
	toolRulesAnyInteger             // the same, but 3.0 is an integer: an if that holds, a second branch of anyOf
	standardOnly                    // the value meets it by the standard verdict, and that is all
	keysOnly                        // an if that fails: it asks nothing, yet the keys that it names are known
)

// lenient returns the role that r gives an if or a further branch of anyOf, which match by the standard verdict.
func (r role) lenient() role { return max(r, toolRulesAnyInteger) }

type member struct {
	node *schema.Node
	role role
}

// A valueSet is the values that the schemas handed down to one place in a call take together.
type valueSet struct {
	members []member
	isRoot  bool // under the tool rules, so an object there is closed
}

var (
	never    = schema.Having(func(n *schema.Node) { n.Types = schema.NoType })
	anObject = schema.Having(func(n *schema.Node) { n.Types = schema.Object })
	noValues = valuesOf(standardOnly, never)
)

func valuesOf(r role, nodes ...*schema.Node) valueSet {
	var p valueSet
	p.add(r, nodes...)
	return p
}

func rootOf(tool *schema.Tool, ranges *schema.Node) valueSet {
	if tool.Spec {
		return valuesOf(standardOnly, tool.Input, ranges)
	}
	p := valueSet{members: []member{{tool.Input, toolRules}}, isRoot: true}
	p.add(standardOnly, anObject, ranges)
	return p
}

func (p *valueSet) add(r role, nodes ...*schema.Node) {
	for _, n := range nodes {
		if m := (member{n, r}); n != nil && !slices.Contains(p.members, m) {
			p.members = append(p.members, m)
		}
	}
}

// nodes returns the schemas that a value must meet.
func (p valueSet) nodes() schema.Set {
	nodes := make(schema.Set, 0, len(p.members))
	for _, m := range p.members {
		if m.role != keysOnly {
			nodes = append(nodes, m.node)
		}
	}
	return nodes
}

// all returns the schemas of p, with those that only make keys known.
func (p valueSet) all() schema.Set {
	return each(p.members, func(m member) *schema.Node { return m.node })
}

// admits is exact for a scalar. An array or an object gets the standard verdict, so the tool rules may still refuse it.
func (p valueSet) admits(v *jsonval.Value) bool {
	return !slices.ContainsFunc(p.members, func(m member) bool {
		rules := oracle.Standard
		if m.role == toolRules && v.Kind == jsonval.Number {
			rules = oracle.ToolRules
		}
		return m.role != keysOnly && !oracle.Admits([]*schema.Node{m.node}, v, rules)
	})
}

// A valueType is a JSON type, with numbers split by how they are written. The numbers are part of change ids.
type valueType uint8

const (
	nulls valueType = iota
	booleans
	integers    // 3
	wholeFloats // 3.0 and 3e0
	fractions   // 3.5
	stringValues
	arrays
	objects
	valueTypeCount
)

func (s valueType) types() schema.Types {
	return [...]schema.Types{
		schema.Null, schema.Boolean, schema.Integer, schema.Integer, schema.Fraction, schema.String, schema.Array, schema.Object,
	}[s]
}

func (s valueType) isScalar() bool { return s < arrays }

func (s valueType) isNumber() bool { return s.types()&schema.Numeric != 0 }

// pick returns the values that have the type of s, with numbers written in the way of s.
func (s valueType) pick(values []*jsonval.Value) []*jsonval.Value {
	var picked []*jsonval.Value
	for _, v := range values {
		if schema.TypeOf(v) != s.types() {
			continue
		}
		if s == integers || s == wholeFloats {
			exact, _ := v.Rat() // the model holds no number past Rat's limits
			v = s.spell(exact)
		}
		picked = append(picked, v)
	}
	return picked
}

// listed returns values among which are all that nodes admit, or false when no enum bounds them.
func listed(s valueType, nodes ...*schema.Node) ([]*jsonval.Value, bool) {
	switch s {
	case nulls:
		return []*jsonval.Value{jsonval.NewNull()}, true
	case booleans:
		return []*jsonval.Value{jsonval.NewBool(false), jsonval.NewBool(true)}, true
	}
	for _, n := range schema.Conjuncts(nodes...) {
		if n.Enum != nil || n.Types&s.types() == 0 {
			return s.pick(n.Enum), true
		}
		for _, union := range (schema.Set{n}).Unions() {
			if values, ok := listedInEach(s, union.Branches()); ok {
				return values, true
			}
		}
	}
	return nil, false
}

func listedInEach(s valueType, branches []*schema.Node) ([]*jsonval.Value, bool) {
	var all []*jsonval.Value
	for _, branch := range branches {
		values, ok := listed(s, branch)
		if !ok {
			return nil, false
		}
		all = append(all, values...)
	}
	return all, true
}
