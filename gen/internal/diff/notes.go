package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/shape"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// notes are what the schemas of a place say besides which values they take. Which of several defaults or targets
// counts is left to compareEffective.
type notes struct {
	descriptions []string
	defaults     []string
	targets      map[string][]string // by enum value
	allow        map[string]string
	goTypes      []string // x-airgen-type
	isSecret     bool
}

// notesOf returns the notes of vs, which is here.old or here.new.
func (here position) notesOf(vs valueSet) notes {
	found := notes{targets: map[string][]string{}, allow: map[string]string{}}
	for _, n := range schema.MayDescribe(vs.nodes()...) {
		if n.Description != "" {
			found.descriptions = append(found.descriptions, n.Description)
		}
		found.isSecret = found.isSecret || n.Secret
		if n.GoType != "" {
			found.goTypes = append(found.goTypes, quote(n.GoType))
		}
		// Null leaves the zero value, as no default does.
		if v := n.Default; v != nil && v.Kind != jsonval.Null && (here.old.admits(v) || here.new.admits(v)) {
			found.defaults = append(found.defaults, spelling(v))
		}
		for value, target := range n.Targets {
			found.targets[value] = append(found.targets[value], quote(target))
		}
		for rule, reason := range n.Allow {
			found.allow[rule] = cmp.Or(found.allow[rule], reason)
		}
	}
	return found
}

func (w *walker) compareNotes(here position) {
	was, is := here.notesOf(here.old), here.notesOf(here.new)
	if a, b := sortedSet(was.descriptions), sortedSet(is.descriptions); !slices.Equal(a, b) {
		f := here.finding(Same, "the description changed", "description", digest(a...), digest(b...)).aboutText(b...)
		f.isDescription, f.describes = true, here.property()
		f.showing(strings.Join(a, "\n"), strings.Join(b, "\n"))
		w.add(f)
	}
	if was.isSecret && !is.isSecret {
		w.add(here.finding(Unproven, "no longer a secret, so its value may show in hints and logs", "secret"))
	}
	found := here.differ(theDefault, was.defaults, is.defaults)
	// The user's type may refuse values that the schema takes, and nothing is known of which.
	for _, f := range here.differ("the Go type", was.goTypes, is.goTypes) {
		if len(was.goTypes) == 0 {
			f.Verdict = Narrower
		}
		found = append(found, f.breaking(len(is.goTypes) > 0))
	}
	for _, value := range sortedSet(append(sortedKeys(was.targets), sortedKeys(is.targets)...)) {
		// The target of a new value is part of the change that adds the value.
		if v := jsonval.NewString(value); here.old.admits(v) && here.new.admits(v) {
			found = append(found, here.differ("the target of "+quote(value), was.targets[value], is.targets[value])...)
		}
	}
	for _, f := range append(found, compareAllowances(here, was.allow, is.allow)...) {
		w.add(f)
	}
}

const theDefault = "the default"

// differ returns a finding if a default or a target is not what it was.
func (here position) differ(what string, was, is []string) []*finding {
	was, is = sortedSet(was), sortedSet(is)
	if slices.Equal(was, is) {
		return nil
	}
	message := fmt.Sprintf("%s was %s, is now %s", clipped(what), joined(was), joined(is))
	f := here.finding(Unproven, message, what, digest(was...), digest(is...))
	f.ofDefault = what == theDefault
	return []*finding{f}
}

// compareSafeguardLists compares all the safeguards below a position at once. It replaces compareNotes where the variants
// could not all be paired.
func (w *walker) compareSafeguardLists(here position) {
	if !maps.EqualFunc(safeguardList(here.old), safeguardList(here.new), slices.Equal) {
		w.add(here.finding(Unproven, "defaults, targets, Go types or lint allowances changed or moved somewhere inside",
			"guards", w.safeguards.valueSet(here.old), w.safeguards.valueSet(here.new)))
	}
}

// safeguardList returns the safeguards at and below a place, in order, grouped by the nearest property's name.
func safeguardList(vs valueSet) map[string][]string {
	list := map[string][]string{}
	for _, root := range vs.nodes() {
		keys := map[*schema.Node]string{}
		for n := range schema.Walk(root) {
			for child := range n.Children() {
				keys[child] = keys[n]
			}
			for _, property := range n.Properties {
				keys[property.Schema] = property.Name
			}
			if safeguards := safeguardsOf(n); safeguards != "" {
				list[keys[n]] = append(list[keys[n]], safeguards)
			}
		}
	}
	return list
}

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
			found = append(found, w.descendVisited(at, keyChild(f.new.Key)).differ(theDefault, spellings(f.old.Default), spellings(f.new.Default))...)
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
