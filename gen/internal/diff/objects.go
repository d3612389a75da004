package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxKeyClasses bounds the ways in which a key can match and miss the patternProperties of two objects.
const maxKeyClasses = 64

// A child is a key of an object or an index of an array. When isClass, it stands for all those that the two
// variants treat as they do this one, such as the keys that neither names.
type child struct {
	sample.Step
	isClass  bool
	patterns []string // that the keys of a class match
}

func keyChild(key string) child { return child{Step: sample.Step{Key: key}} }

// children returns a child for each way in which a or b treats a member or an item, or false when it cannot.
func (p *prover) children(a, b *variant) ([]child, bool) {
	if a.valueType == arrays {
		return itemChildren(a, b)
	}
	names := sortedSet(append(a.allNodes().Keys(), b.allNodes().Keys()...))
	classes, ok := p.keyClasses(names, append(a.keyPatterns(), b.keyPatterns()...))
	return append(lists.Map(names, keyChild), classes...), ok
}

// below returns the values of a child in v.
func (p *prover) below(v *variant, c child) valueSet {
	switch {
	case c.IsItem:
		return p.item(v, c.Index)
	case !c.isClass && !v.keys().admits(jsonval.NewString(c.Key)):
		return noValues
	}
	return v.member(c.Key)
}

func (p *prover) keyClasses(names []string, patterns []*pattern.Pattern) ([]child, bool) {
	if len(patterns) == 0 {
		key := "extra"
		for has(names, key) {
			key += "_"
		}
		return []child{{Step: sample.Step{Key: key}, isClass: true}}, true
	}
	found := memo(p.classes, fmt.Sprintf("%q%q", names, sources(patterns)), func() []child { return p.findKeyClasses(names, patterns) })
	return found, found != nil
}

// findKeyClasses returns nil when the classes are too many, or one has no example.
func (p *prover) findKeyClasses(names []string, patterns []*pattern.Pattern) []child {
	classes := []pattern.Query{{Avoid: p.patternOfWords(names), MaxLen: pattern.Unbounded}}
	for _, next := range patterns {
		var finer []pattern.Query
		for _, class := range classes {
			finer = append(finer, class.Matching(next), class.Avoiding(next))
		}
		classes = slices.DeleteFunc(finer, p.isImpossible)
		if len(classes) > maxKeyClasses {
			return nil
		}
	}
	var children []child
	for _, class := range classes {
		example := p.find(class)
		if example.answer != pattern.Found || has(names, example.text) {
			return nil
		}
		children = append(children, child{sample.Step{Key: example.text}, true, sources(class.Match)})
	}
	return children
}

func (v *variant) keyPatterns() []*pattern.Pattern {
	return lists.Map(v.allNodes().PatternProperties(), func(p schema.PatternProperty) *pattern.Pattern { return p.Pattern })
}

// keys returns the strings that propertyNames allows.
func (v *variant) keys() valueSet {
	return valuesOf(standardOnly, v.nodes().PropertyNames()...)
}

// member returns the values allowed under key: none when the tool rules refuse that key.
func (v *variant) member(key string) valueSet {
	var at valueSet
	closed, decided, known := v.isRoot, false, false
	for _, m := range v.schemas {
		n := m.node
		at.add(m.role, n.MemberSchemas(key)...)
		if n.UnevaluatedProperties != nil && !v.evaluatesKey(n, key) {
			at.add(m.role, n.UnevaluatedProperties)
		}
		if m.role != standardOnly {
			closed = closed || n.NamesKeys()
			decided = decided || m.role != keysOnly && n.DecidesOtherKeys()
			known = known || n.Knows(key)
		}
	}
	if closed && !decided && !known {
		return noValues
	}
	return at
}

func (v *variant) evaluatesKey(n *schema.Node, key string) bool {
	return slices.ContainsFunc(v.evaluators(n), func(e *schema.Node) bool {
		return len(e.MemberSchemas(key)) > 0 || e != n && e.UnevaluatedProperties != nil
	})
}

// required returns the keys that every object of v has.
func (v *variant) required() []string { return v.implied(v.nodes().Required()) }

// implied returns keys with those that dependentRequired adds to them.
func (v *variant) implied(keys []string) []string {
	dependencies := v.dependencies()
	for keys = sortedSet(keys); ; {
		more := slices.Clone(keys)
		for _, d := range dependencies {
			if has(keys, d.Name) {
				more = append(more, d.Required...)
			}
		}
		more = sortedSet(more)
		if len(more) == len(keys) {
			return keys
		}
		keys = more
	}
}

func (v *variant) dependencies() []schema.Dependency {
	return slices.Concat(lists.Map(v.nodes(), func(n *schema.Node) []schema.Dependency { return n.DependentRequired })...)
}

// tag returns the values to which properties and enum restrict key, or false when they do not.
func (v *variant) tag(key string) ([]string, bool) {
	return enumSpellings(schema.Conjuncts(lists.Map(v.nodes(), func(n *schema.Node) *schema.Node { return n.Property(key) })...))
}

// tagsConflict reports whether two schemas list different values for a required key. It needs no prover.
func (v *variant) tagsConflict() bool {
	nodes := v.nodes()
	conflicts := func(key string) bool {
		describes := func(n *schema.Node) bool { return n.Property(key) != nil }
		if first := slices.IndexFunc(nodes, describes); first < 0 || !slices.ContainsFunc(nodes[first+1:], describes) {
			return false
		}
		values, ok := v.tag(key)
		return ok && len(values) == 0
	}
	return slices.ContainsFunc(nodes, func(n *schema.Node) bool { return slices.ContainsFunc(n.Required, conflicts) })
}

// forbidsRequired reports whether one schema requires a key that another rules out. It needs no prover.
func (v *variant) forbidsRequired() bool {
	nodes := v.nodes()
	isForbidden := func(key string) bool {
		return nodes.Member(key).Any(func(sub *schema.Node) bool { return sub.Types == schema.NoType })
	}
	return slices.ContainsFunc(nodes, func(n *schema.Node) bool { return slices.ContainsFunc(n.Required, isForbidden) })
}

// tagsDiffer reports whether a required key tells every object of a from every object of b.
func tagsDiffer(a, b *variant) bool {
	both := &variant{valueSet: valueSet{schemas: slices.Concat(a.schemas, b.schemas)}}
	return a.valueType == objects && both.tagsConflict()
}

// keyCounts returns a range that holds the number of keys of every object of v.
func (p *prover) keyCounts(v *variant) schema.Range {
	counts := v.bounds().PropertyCount
	counts.Min = max(counts.Min, len(v.required()))
	if keys, ok := p.possibleKeys(v); ok {
		counts.Max = min(counts.Max, len(keys))
	}
	return counts
}

// possibleKeys returns all the keys that an object of v can have, or false when they are not all spelt out.
func (p *prover) possibleKeys(v *variant) ([]string, bool) {
	children, ok := p.children(v, v)
	children = lists.Filter(children, func(c child) bool { return !p.isEmptySet(p.below(v, c)) })
	return lists.Map(children, func(c child) string { return c.Key }), ok && lists.All(children, func(c child) bool { return !c.isClass })
}

func objectConstraints() []constraint {
	return []constraint{
		{
			name: "required",
			holds: func(_ *prover, outer, inner *variant) bool {
				own := inner.required()
				return lists.All(outer.required(), func(key string) bool { return has(own, key) })
			},
			terms: func(_ *prover, v *variant) []string { return lists.Map(v.required(), quote) },
			goals: func(old *variant) []*schema.Node { return lists.Map(old.required(), lacking) },
		},
		countConstraint("the number of keys", func(b schema.Bounds) schema.Range { return b.PropertyCount },
			(*prover).keyCounts, func(n *schema.Node, r schema.Range) { n.PropertyCount = r }),
		{
			name: "dependentRequired",
			holds: func(p *prover, outer, inner *variant) bool {
				return lists.All(outer.dependencies(), func(d schema.Dependency) bool {
					own := inner.implied(append(inner.required(), d.Name))
					return lists.All(d.Required, func(key string) bool { return has(own, key) }) || p.isEmptySet(inner.member(d.Name))
				})
			},
			terms: func(_ *prover, v *variant) []string {
				var terms []string
				for _, d := range v.dependencies() {
					for _, key := range d.Required {
						terms = append(terms, fmt.Sprintf("%s with %s", quote(key), quote(d.Name)))
					}
				}
				return terms
			},
		},
		{
			name:     "propertyNames",
			isOpaque: true,
			holds: func(p *prover, outer, inner *variant) bool {
				names := outer.keys()
				if p.coversType(names, inner.keys(), stringValues) {
					return true
				}
				keys, ok := p.possibleKeys(inner)
				return ok && lists.All(lists.Map(keys, jsonval.NewString), names.admits)
			},
			terms: func(p *prover, v *variant) []string { return lists.Map(v.keys().nodes(), p.meaning.node) },
		},
	}
}

func lacking(key string) *schema.Node {
	return schema.Having(func(n *schema.Node) { n.Properties = []schema.Property{{Name: key, Schema: never}} })
}
