package sample

import (
	"cmp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An objectSite is a site with a valid object, of which each probe changes one thing.
type objectSite struct {
	site
	valid     *jsonval.Value
	base      *Base      // of valid, if it is large and the probes are for a table
	container *container // of valid, if its members are judged in isolation
}

func (s *Sampler) objectProbes(at site, f facts, valid *jsonval.Value) []probe {
	o, keys := objectSite{site: at, valid: valid, base: s.table.baseOf(at.path, valid)}, slices.Concat(at.unprobed.Keys(), s.otherKeys(at, f))
	var probes []probe
	if o.base != nil || s.table != nil && len(keys) > s.table.keys {
		o.container = at.isolation.containerOf(valid)
	}
	if o.container != nil {
		probes = append(probes, probe{value: valid, validates: o.container})
	}
	probes = slices.Concat(probes, s.missingKeyProbes(o), s.unknownKeyProbes(at, valid), s.memberCountProbes(f, valid))
	for _, key := range s.barredDefaults(f.nodes) {
		if len(at.unprobed.Member(key)) > 0 {
			probes = append(probes, probe{path: "." + key, what: "left to a default that is not allowed", value: s.table.abbreviated(o.base, valid.Without(key))})
		}
	}
	for _, key := range keys {
		if !at.isBrief || len(at.unprobed.Member(key)) > 0 {
			probes = append(probes, s.memberProbes(o, key)...)
		}
	}
	return append(probes, s.keyNameProbes(at, f, valid)...)
}

// memberProbes returns the probes of the value of key, each in an object that is otherwise valid.
func (s *Sampler) memberProbes(o objectSite, key string) []probe {
	object, in := o.valid, o.container.member(key)
	isolated := in != nil
	if !isolated {
		object = cmp.Or(s.find(and(o.nodes, withKeys(key)), s.probing), o.valid)
		in = o.isolation.containerOf(object).member(key)
	}
	with := func(v *jsonval.Value) *jsonval.Value { return object.With(key, v) }
	if o.base != nil {
		var others *jsonval.Value
		if isolated {
			others = s.table.changed(o.base, []string{key})
		} else {
			others = s.table.abbreviated(o.base, object.Without(key))
		}
		with = func(v *jsonval.Value) *jsonval.Value { return others.With(key, v) }
	}
	probes := s.placeProbes(o.below("."+key, memberSchemas(o.nodes, key), memberSchemas(o.unprobed, key), in))
	for i, p := range probes {
		if isolated && p.judgedIn == nil && !p.isRefused && !strings.Contains(p.value.String(), elisionKey) {
			p.verdict, p.judgedIn = in.judge(s.tool, o.depth, key, p.value), o.container
		}
		probes[i] = p.within("."+key, with(p.value))
	}
	return probes
}

func (s *Sampler) missingKeyProbes(o objectSite) []probe {
	var probes []probe
	required := map[string]bool{}
	if o.container != nil {
		for _, key := range o.container.sure.Required() {
			required[key] = true
		}
	}
	for _, n := range o.unprobed {
		for _, key := range n.Required {
			p := probe{path: "." + key, what: "missing"}
			if o.base != nil {
				p.value = s.table.changed(o.base, []string{key})
			} else {
				p.value = o.valid.Without(key)
			}
			if required[key] && o.container.member(key) != nil {
				p.verdict, p.judgedIn = oracle.Invalid, o.container
			}
			probes = append(probes, p)
		}
		for _, d := range n.DependentRequired {
			both := s.find(and(o.nodes, withKeys(d.Name)), s.probing)
			if both == nil {
				continue
			}
			for _, key := range d.Required {
				probes = append(probes, probe{path: "." + key, what: "missing beside " + d.Name, value: s.table.abbreviated(o.base, both.Without(key))})
			}
		}
	}
	return probes
}

func (s *Sampler) unknownKeyProbes(at site, valid *jsonval.Value) []probe {
	if at.isBrief {
		return nil
	}
	probes := []probe{
		{what: "an extra key", value: valid.With("force", jsonval.NewBool(true))},
		{what: "an environment variable as a key", value: valid.With("LD_PRELOAD", jsonval.NewString("/tmp/a.so"))},
		{what: "wrapped in another object", value: jsonval.NewObject(jsonval.Member{Key: "arguments", Value: valid})},
	}
	filled := s.find(and(at.nodes, schema.Having(func(n *schema.Node) { n.Types, n.PropertyCount.Min = schema.Object, 1 })), s.probing)
	if filled == nil {
		return probes
	}
	first := filled.Members[0]
	return append(probes,
		probe{path: "." + first.Key, what: "the key twice", value: jsonval.NewObject(append(slices.Clone(filled.Members), first)...)},
		probe{path: "." + first.Key, what: "the key in another letter case", value: filled.Without(first.Key).With(otherCase(first.Key), first.Value)},
		probe{path: "." + first.Key, what: "wrapped in an object", value: filled.With(first.Key, jsonval.NewObject(jsonval.Member{Key: "value", Value: first.Value}))})
}

func (s *Sampler) memberCountProbes(f facts, valid *jsonval.Value) []probe {
	var probes []probe
	for _, edge := range edges("Properties", f.PropertyCount, maxCount) {
		s.startSearch()
		o := s.growing(valid, f, least)
		o.growTo(edge.count)
		probes = append(probes, probe{what: edge.what, value: jsonval.NewObject(o.members[:min(edge.count, len(o.members))]...)})
	}
	return probes
}

// otherKeys returns a key for each schema of the keys that are not named.
func (s *Sampler) otherKeys(at site, f facts) []string {
	var keys []string
	for _, n := range at.unprobed {
		for _, p := range n.PatternProperties {
			if key := s.find([]*schema.Node{matching(p.Pattern)}, s.probing); key != nil {
				keys = append(keys, key.Text)
			}
		}
		if rest := schema.Conjuncts(n.AdditionalProperties, n.UnevaluatedProperties); factsOf(rest).types == schema.NoType || len(rest) == 0 {
			continue
		}
		s.startSearch()
		if key, ok := s.otherKey(f, 0); ok {
			keys = append(keys, key)
		}
		if len(n.PatternProperties) > 0 {
			keys = append(keys, "other key")
		}
	}
	return keys
}

func (s *Sampler) keyNameProbes(at site, f facts, valid *jsonval.Value) []probe {
	var probes []probe
	for _, n := range at.unprobed {
		if n.PropertyNames == nil {
			continue
		}
		names := schema.Conjuncts(n.PropertyNames, ofType(schema.String))
		for _, name := range s.branchProbes(site{nodes: names, unprobed: names, depth: at.depth}) {
			if name.value.Kind != jsonval.String {
				continue
			}
			s.startSearch()
			o := s.growing(valid, f, least)
			o.add(name.value.Text)
			probes = append(probes, probe{what: "a key: " + name.what, value: jsonval.NewObject(o.members...)})
		}
	}
	return probes
}
