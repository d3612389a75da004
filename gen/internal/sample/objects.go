package sample

import (
	"slices"
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

// object returns the required members and, as the style says, optional ones.
func (s *Sampler) object(f facts, how style) *jsonval.Value {
	o, keys := s.growing(jsonval.NewObject(), f, how), f.nodes.Keys()
	for _, key := range f.nodes.Required() {
		o.add(key)
		if !o.has[key] {
			return nil
		}
	}
	for _, key := range s.barredDefaults(f.nodes) {
		o.add(key)
	}
	for _, key := range keys {
		if how.levels > 0 && len(o.members) < f.PropertyCount.Max && (!how.varied || s.oneIn(2)) {
			o.add(key)
		}
	}
	want := f.PropertyCount.Min
	if len(keys) == 0 && how.depth > 0 || how.varied && s.takesOtherKeys(f) {
		want = s.count(schema.Range{Min: max(want, len(o.members)), Max: f.PropertyCount.Max}, how)
	}
	o.growTo(want)
	return inOrder(jsonval.NewObject(o.members...), keys)
}

// barredDefaults returns the keys to which one of nodes gives a default that another does not allow.
func (s *Sampler) barredDefaults(nodes schema.Set) (keys []string) {
	byKey := map[string][]*schema.Node{}
	for _, n := range nodes {
		for _, p := range n.Properties {
			byKey[p.Name] = append(byKey[p.Name], p.Schema)
		}
	}
	return slices.DeleteFunc(nodes.Keys(), func(key string) bool {
		return s.tool.Spec || len(byKey[key]) < 2 || !schema.Conjuncts(byKey[key]...).Any(func(n *schema.Node) bool {
			return n.Default != nil && n.Default.Kind != jsonval.Null && !oracle.AllowsDefault(byKey[key], n.Default)
		})
	})
}

// A growingObject is one whose members are being built.
type growingObject struct {
	*Sampler
	facts   facts
	byKey   func(string) schema.Set // of facts.nodes
	how     style
	members []jsonval.Member
	has     map[string]bool
}

// growing starts from a copy of v.
func (s *Sampler) growing(v *jsonval.Value, f facts, how style) *growingObject {
	o := &growingObject{s, f, f.nodes.ByKey(), how, slices.Clone(v.Members), map[string]bool{}}
	for _, m := range v.Members {
		o.has[m.Key] = true
	}
	return o
}

// growTo adds members until there are count, if it can.
func (o *growingObject) growTo(count int) {
	keys, count := o.facts.nodes.Keys(), min(count, maxCount)
	for i := 0; len(o.members) < count && i < len(keys)+2*count; i++ {
		if i < len(keys) {
			o.add(keys[i])
		} else if key, ok := o.otherKey(o.facts, i-len(keys)); ok {
			o.add(key)
		}
	}
}

// add adds key, and the keys that must come with it, where it finds values for them.
func (o *growingObject) add(key string) {
	if o.has[key] {
		return
	}
	nodes := o.byKey(key)
	value := o.build(memberSchemas(nodes, key), o.how.inside())
	if value == nil {
		return
	}
	o.countBytes(len(key))
	o.members = append(o.members, jsonval.Member{Key: key, Value: value})
	o.has[key] = true
	for _, n := range nodes {
		for _, d := range n.DependentRequired {
			if d.Name != key {
				continue
			}
			for _, other := range d.Required {
				o.add(other)
			}
		}
	}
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
