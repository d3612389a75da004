package sample

import (
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A style says what kind of valid value is wanted.
type style struct {
	varied bool // draw at random, rather than take the plainest
	levels int  // how many levels down optional keys and items are still added
	depth  int  // of the value in its call
}

var (
	least   = style{}
	fullest = style{levels: 4}
	random  = style{varied: true, levels: 4}
)

func (how style) inside() style { return style{how.varied, how.levels - 1, how.depth + 1} }

// retry is the style of the n'th attempt after one that failed. Every other one adds an optional part or two.
func (how style) retry(n int) style { return style{true, max(how.levels-1, n%2), how.depth} }

// Limits on a search, which keep a schema without a valid value from costing much.
const (
	searchFuel     = 1500
	searchAttempts = 6
	buildAttempts  = 5
	maxBuildDepth  = 40
	maxCount       = 1100 // of the items or members built one by one
)

// search returns a value for nodes that passes accept, or nil.
func (s *Sampler) search(nodes []*schema.Node, how style, accept func(*jsonval.Value) bool) *jsonval.Value {
	s.fuel = searchFuel
	for attempt := range searchAttempts {
		if v := s.build(nodes, how); v != nil && accept(v) {
			return v
		}
		how = how.retry(attempt)
	}
	return nil
}

// find returns a value that nodes match, or nil.
func (s *Sampler) find(nodes []*schema.Node, how style) *jsonval.Value {
	return s.search(nodes, how, func(*jsonval.Value) bool { return true })
}

// build is one step of a search. It returns a value that nodes match, or nil.
func (s *Sampler) build(nodes []*schema.Node, how style) *jsonval.Value {
	for attempt := 0; attempt < buildAttempts && s.fuel > 0 && how.depth < maxBuildDepth; attempt++ {
		s.fuel--
		f := s.choose(nodes, how)
		v := s.draft(f, how)
		if v != nil && oracle.Admits(nodes, v, oracle.Standard) {
			return v
		}
		if v == nil && !f.hasAlternatives() {
			break // the part that failed has had its own attempts
		}
		how = how.retry(attempt)
	}
	return nil
}

// eachType lists the types from the most telling to the least.
var eachType = []schema.Types{schema.String, schema.Integer, schema.Fraction, schema.Boolean, schema.Object, schema.Array, schema.Null}

// draft returns a value that is likely to meet f, or nil.
func (s *Sampler) draft(f facts, how style) *jsonval.Value {
	if f.enum != nil {
		return s.listed(f, how)
	}
	types := slices.DeleteFunc(slices.Clone(eachType), func(t schema.Types) bool { return f.types&t == 0 })
	if len(types) == 0 {
		return nil
	}
	kind := types[0]
	if how.varied {
		kind = pick(s, types)
	}
	switch kind {
	case schema.String:
		return s.text(f, how)
	case schema.Integer, schema.Fraction:
		return s.number(f, how)
	case schema.Boolean:
		return jsonval.NewBool(!how.varied || s.oneIn(2))
	case schema.Object:
		return s.object(f, how)
	case schema.Array:
		return s.array(f, s.count(f.ItemCount, how), how)
	}
	return jsonval.NewNull()
}

// listed returns a value of the enum that meets the other facts too, or nil.
func (s *Sampler) listed(f facts, how style) *jsonval.Value {
	start := 0
	if how.varied && len(f.enum) > 0 {
		start = s.rng.IntN(len(f.enum))
	}
	for i := range f.enum {
		if v := f.enum[(start+i)%len(f.enum)]; oracle.Admits(f.nodes, v, oracle.Standard) {
			return plainly(v)
		}
	}
	return nil
}

// plainly writes a whole number as an integer.
func plainly(v *jsonval.Value) *jsonval.Value {
	if v.IsWhole() {
		return jsonval.NewNumber(v.Canonical())
	}
	return v
}

// count picks how many items or members a value gets.
func (s *Sampler) count(allowed schema.Range, how style) int {
	switch {
	case how.levels <= 0:
		return allowed.Min
	case how.varied:
		return min(allowed.Min+s.rng.IntN(4), allowed.Max)
	}
	return min(max(allowed.Min, 2), allowed.Max)
}

// array returns count items, or as many more as contains asks for. It stops short where no item can stand.
func (s *Sampler) array(f facts, count int, how style) *jsonval.Value {
	var wanted []*schema.Node
	for _, n := range f.nodes {
		if n.Contains != nil {
			wanted = append(wanted, slices.Repeat([]*schema.Node{n.Contains}, min(n.ContainsCount.Min, maxCount))...)
		}
	}
	v, seen := jsonval.NewArray(), map[string]bool{}
	limit := min(max(count, f.nodes.TupleLength()+len(wanted)), maxCount)
	for i := 0; i < limit && (i < count || len(wanted) > 0); i++ {
		nodes := itemSchemas(f.nodes, i)
		var item *jsonval.Value
		if len(wanted) > 0 {
			if item = s.item(and(nodes, wanted[0]), f.UniqueItems, seen, how.inside()); item != nil {
				wanted = wanted[1:]
			}
		}
		if item == nil {
			item = s.item(nodes, f.UniqueItems, seen, how.inside())
		}
		if item == nil {
			break
		}
		v.Items = append(v.Items, item)
	}
	return v
}

func (s *Sampler) item(nodes []*schema.Node, unique bool, seen map[string]bool, how style) *jsonval.Value {
	for attempt := range 4 * buildAttempts {
		v := s.build(nodes, how)
		if v == nil || !unique {
			return v
		}
		if text := v.Canonical(); !seen[text] {
			seen[text] = true
			return v
		}
		how = how.retry(attempt)
	}
	return nil
}

// object returns the required members and, as the style says, optional ones.
func (s *Sampler) object(f facts, how style) *jsonval.Value {
	v := jsonval.NewObject()
	keys := f.nodes.Keys()
	for _, key := range f.nodes.Required() {
		if v = s.withMember(v, key, f, how); v.Get(key) == nil {
			return nil
		}
	}
	for _, key := range keys {
		if how.levels > 0 && len(v.Members) < f.PropertyCount.Max && (!how.varied || s.oneIn(2)) {
			v = s.withMember(v, key, f, how)
		}
	}
	want := f.PropertyCount.Min
	if len(keys) == 0 && how.depth > 0 || how.varied && s.takesOtherKeys(f) {
		want = s.count(schema.Range{Min: max(want, len(v.Members)), Max: f.PropertyCount.Max}, how)
	}
	return inOrder(s.grown(v, want, f, how), keys)
}

// grown adds members to v until it has count, if it can.
func (s *Sampler) grown(v *jsonval.Value, count int, f facts, how style) *jsonval.Value {
	keys := f.nodes.Keys()
	for i := 0; len(v.Members) < min(count, maxCount) && i < len(keys)+2*min(count, maxCount); i++ {
		if i < len(keys) {
			v = s.withMember(v, keys[i], f, how)
		} else if key, ok := s.otherKey(f, i-len(keys)); ok {
			v = s.withMember(v, key, f, how)
		}
	}
	return v
}

// withMember adds key to v, and the keys that must come with it, where it finds values for them.
func (s *Sampler) withMember(v *jsonval.Value, key string, f facts, how style) *jsonval.Value {
	if v.Get(key) != nil {
		return v
	}
	value := s.build(memberSchemas(f.nodes, key), how.inside())
	if value == nil {
		return v
	}
	v = v.With(key, value)
	for _, n := range f.nodes {
		for _, d := range n.DependentRequired {
			if d.Name != key {
				continue
			}
			for _, other := range d.Required {
				v = s.withMember(v, other, f, how)
			}
		}
	}
	return v
}

// inOrder puts the members of v in the order of keys, with all others last.
func inOrder(v *jsonval.Value, keys []string) *jsonval.Value {
	rank := map[string]int{}
	for i, key := range keys {
		rank[key] = i - len(keys)
	}
	slices.SortStableFunc(v.Members, func(a, b jsonval.Member) int { return rank[a.Key] - rank[b.Key] })
	return v
}

func (s *Sampler) takesOtherKeys(f facts) bool {
	return s.tool.Spec || f.nodes.Any((*schema.Node).TakesOtherKeys)
}

// otherKey returns the i'th of a series of keys that f does not name but may well take.
func (s *Sampler) otherKey(f facts, i int) (string, bool) {
	names, patterns := schema.Conjuncts(f.nodes.PropertyNames()...), f.nodes.PatternProperties()
	if len(patterns) > 0 {
		names = append(names, matching(patterns[i%len(patterns)].Pattern))
	}
	if key := "key" + strconv.Itoa(i+1); oracle.Admits(names, jsonval.NewString(key), oracle.Standard) {
		return key, true
	}
	key := s.build(and(names, ofType(schema.String)), style{varied: i > 0})
	if key == nil {
		return "", false
	}
	return key.Text, true
}

func matching(p *pattern.Pattern) *schema.Node {
	return schema.Having(func(n *schema.Node) { n.Types, n.Pattern = schema.String, p })
}
