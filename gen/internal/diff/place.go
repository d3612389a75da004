package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A role says how much of the tool rules a schema brings to its place. Its subschemas inherit it.
type role uint8

const (
	strict    role = iota // the value meets it with integers written as integers, and it names, opens and closes
	matched               // as strict, but by the standard verdict: an if that holds, a second branch of anyOf
	silent                // the value meets it by the standard verdict, and that is all
	informing             // an if that fails: it asks nothing, yet the keys that it names are known
)

// lenient returns the role of a schema that only has to match.
func (r role) lenient() role { return max(r, matched) }

type member struct {
	node *schema.Node
	role role
}

// A place is a set of values: those that the schemas handed down to one position in a call take together.
type place struct {
	members []member
	isRoot  bool // under the tool rules, so an object there is closed
}

var (
	never    = schema.Having(func(n *schema.Node) { n.Types = schema.NoType })
	anObject = schema.Having(func(n *schema.Node) { n.Types = schema.Object })
	nowhere  = placeOf(silent, never)
)

func placeOf(r role, nodes ...*schema.Node) place {
	var p place
	p.add(r, nodes...)
	return p
}

func rootOf(tool *schema.Tool, ranges *schema.Node) place {
	if tool.Spec {
		return placeOf(silent, tool.Input, ranges)
	}
	p := place{members: []member{{tool.Input, strict}}, isRoot: true}
	p.add(silent, anObject, ranges)
	return p
}

func (p *place) add(r role, nodes ...*schema.Node) {
	for _, n := range nodes {
		if m := (member{n, r}); n != nil && !slices.Contains(p.members, m) {
			p.members = append(p.members, m)
		}
	}
}

// nodes returns the schemas that a value must meet.
func (p place) nodes() []*schema.Node {
	nodes := make([]*schema.Node, 0, len(p.members))
	for _, m := range p.members {
		if m.role != informing {
			nodes = append(nodes, m.node)
		}
	}
	return nodes
}

// admits is exact for a scalar. For an array or an object it is the standard verdict, which may be too kind.
func (p place) admits(v *jsonval.Value) bool {
	return !slices.ContainsFunc(p.members, func(m member) bool {
		rules := oracle.Standard
		if m.role == strict && v.Kind == jsonval.Number {
			rules = oracle.ToolRules
		}
		return m.role != informing && !oracle.Admits([]*schema.Node{m.node}, v, rules)
	})
}

// A sort is a JSON type, with numbers split by how they are written.
type sort uint8

const (
	nulls sort = iota
	booleans
	integers  // 3
	wholes    // 3.0 and 3e0
	fractions // 3.5
	texts
	arrays
	objects
	sortCount
)

func (s sort) types() schema.Types {
	return [...]schema.Types{
		schema.Null, schema.Boolean, schema.Integer, schema.Integer, schema.Fraction, schema.String, schema.Array, schema.Object,
	}[s]
}

func (s sort) isScalar() bool { return s < arrays }

func (s sort) isNumber() bool { return s.types()&schema.Numeric != 0 }

// pick returns the values that have the type of s, with numbers written in the way of s.
func (s sort) pick(values []*jsonval.Value) []*jsonval.Value {
	var picked []*jsonval.Value
	for _, v := range values {
		if schema.TypeOf(v) != s.types() {
			continue
		}
		if s == integers || s == wholes {
			exact, _ := v.Rat() // the model holds no number past Rat's limits
			v = s.spell(exact)
		}
		picked = append(picked, v)
	}
	return picked
}

// listed returns values among which are all that nodes admit, or false when no enum bounds them.
func listed(s sort, nodes ...*schema.Node) ([]*jsonval.Value, bool) {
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
		for _, branches := range [][]*schema.Node{n.AnyOf, n.OneOf} {
			if values, ok := listedInEach(s, branches); ok {
				return values, true
			}
		}
	}
	return nil, false
}

func listedInEach(s sort, branches []*schema.Node) ([]*jsonval.Value, bool) {
	var all []*jsonval.Value
	for _, branch := range branches {
		values, ok := listed(s, branch)
		if !ok {
			return nil, false
		}
		all = append(all, values...)
	}
	return all, len(branches) > 0
}

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !test(x) })
}

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !keep(x) })
}

func each[T, U any](list []T, f func(T) U) []U {
	out := make([]U, len(list))
	for i, x := range list {
		out[i] = f(x)
	}
	return out
}

// set returns the distinct words in order.
func set(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// memo returns what known holds for key, after computing it if need be.
func memo[K comparable, V any](known map[K]V, key K, compute func() V) V {
	v, ok := known[key]
	if !ok {
		v = compute()
		known[key] = v
	}
	return v
}
