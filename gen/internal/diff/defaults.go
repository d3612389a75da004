package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/shape"
)

// compareEffective adds the changes to the defaults and targets that reach a handler. Those can change while the
// written ones do not: a schema may come to refuse its default, or another of several may come first.
func (w *walker) compareEffective(root position, before, after *shape.Type) {
	written := indexBy(w.found, func(f *finding) string { return f.Message })
	c := &typeComparer{descend: w.descendVisited, visit: func(at position, before, after *shape.Type) []*finding {
		return slices.Concat(w.compareDefaults(at, before, after), compareTargets(at, before, after))
	}}
	for _, f := range c.run(root, before, after) {
		if same := written[f.Message]; same != nil {
			f.Change = same.Change // so that add merges them
		} else {
			written[f.Message] = f
		}
		w.add(f)
	}
}

// descendVisited returns the position of a child, with its place in the schema if the walker has been there.
func (w *walker) descendVisited(at position, to child) position {
	at = at.descend(nil, to, valueSet{}, valueSet{})
	if visited, ok := w.visited[at.label]; ok {
		at.pointer, at.pos = visited.pointer, visited.pos
	}
	return at
}

func (w *walker) compareDefaults(at position, before, after *shape.Type) (found []*finding) {
	for _, f := range commonFields(before, after) {
		if !f.old.Required && !f.new.Required {
			found = append(found, w.descendVisited(at, keyChild(f.new.Key)).differ("the default", spellings(f.old.Default), spellings(f.new.Default))...)
		}
	}
	return found
}

func compareTargets(at position, before, after *shape.Type) (found []*finding) {
	was, is := targetsOf(before), targetsOf(after)
	for _, value := range sortedKeys(is) {
		if old, ok := was[value]; ok {
			found = append(found, at.differ("the target of "+value, old, is[value])...)
		}
	}
	return found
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
