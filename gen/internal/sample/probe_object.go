package sample

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

func (s *Sampler) objectProbes(at site, f facts, valid *jsonval.Value) []probe {
	probes := slices.Concat(s.missingKeyProbes(at, valid), s.unknownKeyProbes(at, valid), s.memberCountProbes(f, valid))
	for _, key := range slices.Concat(at.fresh.Keys(), s.otherKeys(at, f)) {
		holder := s.find(and(at.nodes, withKeys(key)), s.probing)
		if holder == nil {
			holder = valid
		}
		for _, p := range s.placeProbes(site{memberSchemas(at.nodes, key), memberSchemas(at.fresh, key), at.depth + 1}) {
			probes = append(probes, probe{"." + key + p.path, p.what, holder.With(key, p.value)})
		}
	}
	return append(probes, s.keyNameProbes(at, f, valid)...)
}

func (s *Sampler) missingKeyProbes(at site, valid *jsonval.Value) []probe {
	var probes []probe
	for _, n := range at.fresh {
		for _, key := range n.Required {
			probes = append(probes, probe{"." + key, "missing", valid.Without(key)})
		}
		for _, d := range n.DependentRequired {
			both := s.find(and(at.nodes, withKeys(d.Name)), s.probing)
			if both == nil {
				continue
			}
			for _, key := range d.Required {
				probes = append(probes, probe{"." + key, "missing beside " + d.Name, both.Without(key)})
			}
		}
	}
	return probes
}

func (s *Sampler) unknownKeyProbes(at site, valid *jsonval.Value) []probe {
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
		probe{"." + first.Key, "the key twice", jsonval.NewObject(append(slices.Clone(filled.Members), first)...)},
		probe{"." + first.Key, "the key in another letter case", filled.Without(first.Key).With(otherCase(first.Key), first.Value)},
		probe{"." + first.Key, "wrapped in an object", filled.With(first.Key, jsonval.NewObject(jsonval.Member{Key: "value", Value: first.Value}))})
}

func (s *Sampler) memberCountProbes(f facts, valid *jsonval.Value) []probe {
	var probes []probe
	for _, edge := range edges("Properties", f.PropertyCount, maxCount) {
		s.fuel = searchFuel
		members := s.grown(valid, edge.count, f, least).Members
		probes = append(probes, probe{what: edge.what, value: jsonval.NewObject(members[:min(edge.count, len(members))]...)})
	}
	return probes
}

// otherKeys returns a key for each schema of the keys that are not named.
func (s *Sampler) otherKeys(at site, f facts) []string {
	var keys []string
	for _, n := range at.fresh {
		for _, p := range n.PatternProperties {
			if key := s.find([]*schema.Node{matching(p.Pattern)}, s.probing); key != nil {
				keys = append(keys, key.Text)
			}
		}
		if rest := schema.Conjuncts(n.AdditionalProperties, n.UnevaluatedProperties); factsOf(rest).types == schema.NoType || len(rest) == 0 {
			continue
		}
		s.fuel = searchFuel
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
	for _, n := range at.fresh {
		if n.PropertyNames == nil {
			continue
		}
		names := schema.Conjuncts(n.PropertyNames, ofType(schema.String))
		for _, name := range s.branchProbes(site{names, names, at.depth}) {
			if name.value.Kind != jsonval.String {
				continue
			}
			s.fuel = searchFuel
			probes = append(probes, probe{what: "a key: " + name.what, value: s.withMember(valid, name.value.Text, f, least)})
		}
	}
	return probes
}
