package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// argsOf returns the Go type of a tool's calls, or nil when generate would refuse the tool.
func argsOf(tool *schema.Tool, host shape.Host) *shape.Type {
	// Clashing names are for generate to report.
	shaped := shape.BuildIn(host, []*schema.Tool{tool}, new(diag.List)).Definitions()
	if len(shaped) == 0 {
		return nil
	}
	return shaped[0].Args
}

// A typeComparer goes down the old and the new Go type of a value side by side, by JSON key, and hands each pair
// of types to visit once.
type typeComparer struct {
	visit   func(at position, before, after *shape.Type) []*finding
	descend func(at position, to child) position

	found   []*finding
	first   map[typePair]string // where each pair was first met
	alike   map[typePair]bool
	repeats []string // the later uses of the pairs that may differ, which the ids must cover
}

type typePair struct{ old, new *shape.Type }

// run returns the findings at and below root.
func (c *typeComparer) run(root position, before, after *shape.Type) []*finding {
	c.first, c.alike = map[typePair]string{}, map[typePair]bool{}
	c.compare(root, before, after)
	repeats := digest(c.repeats...)
	for _, f := range c.found {
		f.idParts = append(f.idParts, repeats)
	}
	return c.found
}

func (c *typeComparer) compare(at position, before, after *shape.Type) {
	pair := typePair{unwrapped(before), unwrapped(after)}
	if pair.old == nil || pair.new == nil || c.alike[pair] {
		return
	}
	if first, ok := c.first[pair]; ok {
		c.repeats = append(c.repeats, first, at.pair+at.label)
		return
	}
	c.first[pair] = at.pair + at.label
	mark := len(c.found) + len(c.repeats)
	c.found = append(c.found, c.visit(at, pair.old, pair.new)...)
	c.compareParts(at, pair.old, pair.new)
	c.alike[pair] = len(c.found)+len(c.repeats) == mark
}

func (c *typeComparer) compareParts(at position, before, after *shape.Type) {
	switch {
	case before.Kind == shape.Union || after.Kind == shape.Union:
		c.compareUnions(at, before, after)
	case before.Kind == shape.List && after.Kind == shape.List:
		c.compare(c.descend(at, child{Step: sample.Step{IsItem: true}, isClass: true}), before.Elem, after.Elem)
	case holdsKeys(before) && holdsKeys(after):
		for _, f := range commonFields(before, after) {
			c.compare(c.descend(at, keyChild(f.new.Key)), f.old.Type, f.new.Type)
		}
		c.compare(c.descend(at, child{isClass: true}), before.Elem, after.Elem)
	}
}

func holdsKeys(t *shape.Type) bool { return t.Kind == shape.Struct || t.Kind == shape.Map }

// unwrapped passes over the types that only hold another.
func unwrapped(t *shape.Type) *shape.Type {
	for t != nil && (t.Kind == shape.Nullable || t.Kind == shape.Pointer || t.Kind == shape.Wrapper) {
		t = t.Elem
	}
	return t
}

func (c *typeComparer) compareUnions(at position, before, after *shape.Type) {
	for _, was := range alternatives(before) {
		for _, is := range alternatives(after) {
			if was.Tags == nil || is.Tags == nil || slices.ContainsFunc(was.Tags, func(tag string) bool { return slices.Contains(is.Tags, tag) }) {
				within := at
				within.pair += fmt.Sprintf("%q%q;", sortedSet(was.Tags), sortedSet(is.Tags))
				c.compare(within, was.Type, is.Type)
			}
		}
	}
}

func alternatives(t *shape.Type) []*shape.Variant {
	if t.Kind == shape.Union {
		return t.Variants
	}
	return []*shape.Variant{{Type: t}}
}

type fieldPair struct{ old, new *shape.Field }

// commonFields returns the fields whose keys both types have, sorted by key.
func commonFields(before, after *shape.Type) []fieldPair {
	key := func(f *shape.Field) string { return f.Key }
	olds, news := indexBy(before.Fields, key), indexBy(after.Fields, key)
	common := lists.Filter(sortedKeys(news), func(key string) bool { return olds[key] != nil })
	return lists.Map(common, func(key string) fieldPair { return fieldPair{olds[key], news[key]} })
}
