package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// The walker compares one pair of variants at a time, and what it finds may hold for that pair alone. This file words
// such a finding so that it is true of the whole schema. Ids do not depend on any of it.

// A variantLimit says for which variants of one matching a finding holds.
type variantLimit struct {
	matching *matching
	label    string // of the value that has the variants
	pairs    map[[2]*variant]bool
	// conditions are those that all of the pairs meet.
	conditions []string
}

// limitToVariants notes that findings hold where the new variant after applies, or where the old one before did.
func (here position) limitToVariants(found []*finding, m *matching, before, after *variant) {
	conditions := m.conditionsOf(after, m.news, "")
	if len(m.news) == 1 {
		conditions = m.conditionsOf(before, m.olds, "the old ")
	}
	for _, f := range found {
		i := slices.IndexFunc(f.limits, func(r *variantLimit) bool { return r.matching == m && r.label == here.label })
		if i < 0 {
			i = len(f.limits)
			f.limits = append(f.limits, &variantLimit{m, here.label, map[[2]*variant]bool{}, conditions})
		}
		r := f.limits[i]
		r.pairs[[2]*variant{before, after}] = true
		r.conditions = lists.Filter(r.conditions, func(c string) bool { return slices.Contains(conditions, c) })
	}
}

// conditionsOf returns what tells v from its siblings: a tag if it has one, else the branches that it takes.
func (m *matching) conditionsOf(v *variant, siblings []*variant, side string) []string {
	return memo(m.conditions, v, func() []string {
		for _, key := range v.required() {
			values, ok := v.tag(key)
			differs := func(other *variant) bool {
				others, _ := other.tag(key)
				return !slices.Equal(others, values)
			}
			if ok && len(values) == 1 && slices.ContainsFunc(siblings, differs) {
				return []string{clipped(quote(key)) + " is " + joined(values)}
			}
		}
		var conditions []string
		for _, e := range v.taken {
			if e.to == e.from.If || slices.Contains(e.from.AnyOf, e.to) || slices.Contains(e.from.OneOf, e.to) || isDependent(e.from, e.to) {
				conditions = appendCondition(conditions, side, e.to, " applies")
			}
		}
		for _, n := range v.nodes() {
			if n.If != nil && slices.Contains(v.excluded, n.If) {
				conditions = appendCondition(conditions, side, n.If, " fails")
			}
		}
		return conditions
	})
}

func isDependent(from, to *schema.Node) bool {
	return slices.ContainsFunc(from.DependentSchemas, func(d schema.Property) bool { return d.Schema == to })
}

func appendCondition(conditions []string, side string, n *schema.Node, verb string) []string {
	if !isOwn(n) {
		return conditions
	}
	return append(conditions, side+clipped(quote(n.Pointer))+verb)
}

// varies reports whether the old variants, or the new ones, differ among themselves in a fingerprint.
// An empty one is left out.
func (m *matching) varies(topic string, fingerprint func(*variant) string) bool {
	return memo(m.varying, topic, func() bool {
		return slices.ContainsFunc([][]*variant{m.olds, m.news}, func(side []*variant) bool {
			return len(lists.Filter(sortedSet(lists.Map(side, fingerprint)), func(p string) bool { return p != "" })) > 1
		})
	})
}

// describeRequired words a change to required where one of several sets of keys will do, or returns "".
func (m *matching) describeRequired() string {
	if len(m.olds) == 1 && len(m.news) == 1 || isTagged(m.olds) || isTagged(m.news) {
		return ""
	}
	was, is := leastRequired(m.olds), leastRequired(m.news)
	if len(was) == 1 && len(is) == 1 || slices.EqualFunc(was, is, slices.Equal) {
		return ""
	}
	common := lists.Filter(was[0], func(key string) bool {
		return lists.All(slices.Concat(was, is), func(keys []string) bool { return has(keys, key) })
	})
	describe := func(sets [][]string) string {
		return clipped(strings.Join(lists.Map(sets, func(keys []string) string {
			keys = lists.Map(lists.Filter(keys, func(key string) bool { return !has(common, key) }), quote)
			if len(keys) > 1 && len(sets) > 1 {
				return "(" + joined(keys) + ")"
			}
			return joined(keys)
		}), " or "))
	}
	message := fmt.Sprintf("required was %s, is now %s", describe(was), describe(is))
	if len(common) > 0 {
		message = "besides " + joined(lists.Map(common, quote)) + ", " + message
	}
	return message
}

func isTagged(variants []*variant) bool {
	return len(variants) > 1 && tagsDiffer(variants[0], variants[1])
}

// leastRequired returns the sets of keys of which every object has one, without those that hold another.
func leastRequired(variants []*variant) (least [][]string) {
	sets := lists.Map(variants, (*variant).required)
	slices.SortFunc(sets, func(a, b []string) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return slices.Compare(a, b)
	})
	for _, keys := range sets {
		if !slices.ContainsFunc(least, func(fewer []string) bool { return lists.All(fewer, func(key string) bool { return has(keys, key) }) }) {
			least = append(least, keys)
		}
	}
	return least
}

// finishMessage gives f its final message.
func (f *finding) finishMessage() {
	if f.reworded != "" {
		f.Message = f.reworded
	}
	var clauses []string
	for _, r := range slices.Backward(f.limits) {
		if len(r.pairs) >= max(len(r.matching.olds), len(r.matching.news)) {
			continue // it holds in every variant
		}
		clause := cmp.Or(strings.Join(r.conditions, " and "), "certain branches apply")
		if r.label != "" {
			clause += " in " + r.label
		}
		clauses = append(clauses, clause)
	}
	if len(clauses) > 0 {
		f.Message += " (where " + clipped(strings.Join(clauses, "; ")) + ")"
	}
}
