package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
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

// An appliedSchema is one of those that apply to a value.
type appliedSchema struct {
	node *schema.Node
	role role
}

// A valueSet is the values that the schemas handed down to one place in a call take together.
type valueSet struct {
	schemas []appliedSchema
	isRoot  bool // under the tool rules, so an object there is closed
}

var (
	never    = schema.Having(func(n *schema.Node) { n.Types = schema.NoType })
	anObject = schema.Having(func(n *schema.Node) { n.Types = schema.Object })
	noValues = valuesOf(standardOnly, never)
)

func valuesOf(r role, nodes ...*schema.Node) valueSet {
	var vs valueSet
	vs.add(r, nodes...)
	return vs
}

func rootOf(tool *schema.Tool, ranges *schema.Node) valueSet {
	if tool.Spec {
		return valuesOf(standardOnly, tool.Input, ranges)
	}
	vs := valueSet{schemas: []appliedSchema{{tool.Input, toolRules}}, isRoot: true}
	vs.add(standardOnly, anObject, ranges)
	return vs
}

func (vs *valueSet) add(r role, nodes ...*schema.Node) {
	for _, n := range nodes {
		if m := (appliedSchema{n, r}); n != nil && !slices.Contains(vs.schemas, m) {
			vs.schemas = append(vs.schemas, m)
		}
	}
}

// nodes returns the schemas that a value must meet.
func (vs valueSet) nodes() schema.Set {
	nodes := make(schema.Set, 0, len(vs.schemas))
	for _, m := range vs.schemas {
		if m.role != keysOnly {
			nodes = append(nodes, m.node)
		}
	}
	return nodes
}

// allNodes returns the schemas of vs, with those that only make keys known.
func (vs valueSet) allNodes() schema.Set {
	return lists.Map(vs.schemas, func(m appliedSchema) *schema.Node { return m.node })
}

// admits is exact for a scalar. An array or an object gets the standard verdict, so the tool rules may still refuse it.
func (vs valueSet) admits(v *jsonval.Value) bool {
	return !slices.ContainsFunc(vs.schemas, func(m appliedSchema) bool {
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

func (typ valueType) types() schema.Types {
	return [...]schema.Types{
		schema.Null, schema.Boolean, schema.Integer, schema.Integer, schema.Fraction, schema.String, schema.Array, schema.Object,
	}[typ]
}

func (typ valueType) isScalar() bool { return typ < arrays }

func (typ valueType) isNumber() bool { return typ.types()&schema.Numeric != 0 }

// pick returns the values that have this type, with numbers written in its way.
func (typ valueType) pick(values []*jsonval.Value) []*jsonval.Value {
	var picked []*jsonval.Value
	for _, v := range values {
		if schema.TypeOf(v) != typ.types() {
			continue
		}
		if typ == integers || typ == wholeFloats {
			exact, _ := v.Rat() // the model holds no number past Rat's limits
			v = typ.spell(exact)
		}
		picked = append(picked, v)
	}
	return picked
}

// enumValues returns values among which are all that nodes admit, or false when no enum bounds them.
func enumValues(typ valueType, nodes ...*schema.Node) ([]*jsonval.Value, bool) {
	switch typ {
	case nulls:
		return []*jsonval.Value{jsonval.NewNull()}, true
	case booleans:
		return []*jsonval.Value{jsonval.NewBool(false), jsonval.NewBool(true)}, true
	}
	for _, n := range schema.Conjuncts(nodes...) {
		if n.Enum != nil || n.Types&typ.types() == 0 {
			return typ.pick(n.Enum), true
		}
		for _, union := range (schema.Set{n}).Unions() {
			if values, ok := enumValuesOfBranches(typ, union.Branches()); ok {
				return values, true
			}
		}
	}
	return nil, false
}

func enumValuesOfBranches(typ valueType, branches []*schema.Node) ([]*jsonval.Value, bool) {
	var all []*jsonval.Value
	for _, branch := range branches {
		values, ok := enumValues(typ, branch)
		if !ok {
			return nil, false
		}
		all = append(all, values...)
	}
	return all, true
}
