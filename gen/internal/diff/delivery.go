package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// argsOf returns the Go type of a tool's calls, or nil when generate would refuse the tool.
func argsOf(tool *schema.Tool) *shape.Type {
	// Names that clash are generate's business.
	shaped := shape.Build([]*schema.Tool{tool}, new(diag.List)).Tools
	if len(shaped) == 0 {
		return nil
	}
	return shaped[0].Args
}

// A delivery compares the defaults and targets that a handler gets. They can change while those that are written
// do not: a schema may come to refuse its default, or another of several may come first.
type delivery struct {
	found   []*finding
	visited map[string]spot // by label, where the walker has been
	first   map[typePair]string
	alike   map[typePair]bool
	repeats []string // the later uses of the pairs that may differ, which the ids must cover
}

type typePair struct{ old, new *shape.Type }

// compareDeliveries adds what the comparison of the written defaults and targets has not shown.
func (w *walker) compareDeliveries(root spot, before, after *shape.Type) {
	d := &delivery{visited: w.visited, first: map[typePair]string{}, alike: map[typePair]bool{}}
	d.compare(root, before, after)
	repeats := digest(d.repeats...)
	for _, f := range d.found {
		f.binding = append(f.binding, repeats)
		if i := slices.IndexFunc(w.found, func(shown *finding) bool { return shown.Message == f.Message }); i >= 0 {
			f.Change = w.found[i].Change
		}
		w.add(f)
	}
}

func (d *delivery) compare(s spot, before, after *shape.Type) {
	pair := typePair{unwrapped(before), unwrapped(after)}
	if pair.old == nil || pair.new == nil || d.alike[pair] {
		return
	}
	if first, ok := d.first[pair]; ok {
		d.repeats = append(d.repeats, first, s.pair+s.label)
		return
	}
	d.first[pair] = s.pair + s.label
	mark := len(d.found) + len(d.repeats)
	d.compareTypes(s, pair.old, pair.new)
	d.alike[pair] = len(d.found)+len(d.repeats) == mark
}

func (d *delivery) compareTypes(s spot, before, after *shape.Type) {
	switch {
	case before.Kind == shape.Union || after.Kind == shape.Union:
		d.compareUnions(s, before, after)
	case before.Kind == shape.Enum && after.Kind == shape.Enum:
		d.compareTargets(s, before, after)
	case before.Kind == shape.List && after.Kind == shape.List:
		d.compare(d.descend(s, slot{Step: sample.Step{IsItem: true}, isClass: true}), before.Elem, after.Elem)
	case holdsKeys(before) && holdsKeys(after):
		d.compareFields(s, before, after)
		d.compare(d.descend(s, slot{isClass: true}), before.Elem, after.Elem)
	}
}

func holdsKeys(t *shape.Type) bool { return t.Kind == shape.Struct || t.Kind == shape.Map }

func (d *delivery) descend(s spot, at slot) spot {
	s = s.descend(nil, at, valueSet{}, valueSet{})
	if visited, ok := d.visited[s.label]; ok {
		s.pointer, s.pos = visited.pointer, visited.pos
	}
	return s
}

// unwrapped passes over the types that only hold another.
func unwrapped(t *shape.Type) *shape.Type {
	for t != nil && (t.Kind == shape.Nullable || t.Kind == shape.Pointer || t.Kind == shape.Wrapper) {
		t = t.Elem
	}
	return t
}

func (d *delivery) compareUnions(s spot, before, after *shape.Type) {
	for _, was := range alternatives(before) {
		for _, is := range alternatives(after) {
			if was.Tags == nil || is.Tags == nil || slices.ContainsFunc(was.Tags, func(tag string) bool { return slices.Contains(is.Tags, tag) }) {
				within := s
				within.pair += fmt.Sprintf("%q%q;", set(was.Tags), set(is.Tags))
				d.compare(within, was.Type, is.Type)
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

func (d *delivery) compareFields(s spot, before, after *shape.Type) {
	for _, key := range set(each(after.Fields, func(f *shape.Field) string { return f.Key })) {
		was, is := before.Field(key), after.Field(key)
		if was == nil {
			continue
		}
		at := d.descend(s, slot{Step: sample.Step{Key: key}})
		if !was.Required && !is.Required {
			d.found = append(d.found, at.differ("the default", spellings(was.Default), spellings(is.Default))...)
		}
		d.compare(at, was.Type, is.Type)
	}
}

func (d *delivery) compareTargets(s spot, before, after *shape.Type) {
	was, is := targetsOf(before), targetsOf(after)
	for _, value := range sortedKeys(is) {
		if old, ok := was[value]; ok {
			d.found = append(d.found, s.differ("the target of "+value, old, is[value])...)
		}
	}
}

// targetsOf returns, for each value of an enum, its target or nothing.
func targetsOf(t *shape.Type) map[string][]string {
	targets := map[string][]string{}
	for _, c := range t.Constants {
		var target []string
		if c.Target != nil {
			target = append(target, quote(*c.Target))
		}
		targets[spelling(c.Value)] = target
	}
	return targets
}
