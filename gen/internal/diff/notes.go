package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// notes are what the schemas of a place say besides which values they take. Which of several defaults or targets
// counts is left to compareDelivered.
type notes struct {
	descriptions []string
	defaults     []string
	targets      map[string][]string // by enum value
	allow        map[string]string
	goTypes      []string // x-airgen-type
	isSecret     bool
}

// notesOf returns the notes of p, which is s.old or s.new.
func (s position) notesOf(p valueSet) notes {
	found := notes{targets: map[string][]string{}, allow: map[string]string{}}
	for _, n := range schema.MayDescribe(p.nodes()...) {
		if n.Description != "" {
			found.descriptions = append(found.descriptions, n.Description)
		}
		found.isSecret = found.isSecret || n.Secret
		if n.GoType != "" {
			found.goTypes = append(found.goTypes, quote(n.GoType))
		}
		// Null leaves the zero value, as no default does.
		if v := n.Default; v != nil && v.Kind != jsonval.Null && (s.old.admits(v) || s.new.admits(v)) {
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

func (w *walker) compareNotes(s position) {
	was, is := s.notesOf(s.old), s.notesOf(s.new)
	if a, b := set(was.descriptions), set(is.descriptions); !slices.Equal(a, b) {
		f := s.finding(Same, "the description changed", "description", digest(a...), digest(b...)).aboutText(b...)
		f.isDescription, f.describes = true, s.property()
		w.add(f)
	}
	if was.isSecret && !is.isSecret {
		w.add(s.finding(Unproven, "no longer a secret, so its value may show in hints and logs", "secret"))
	}
	found := s.differ("the default", was.defaults, is.defaults)
	// The user's type may refuse values that the schema takes, and nothing is known of which.
	for _, f := range s.differ("the Go type", was.goTypes, is.goTypes) {
		if len(was.goTypes) == 0 {
			f.Verdict = Narrower
		}
		found = append(found, f.breaking(len(is.goTypes) > 0))
	}
	for _, value := range set(append(sortedKeys(was.targets), sortedKeys(is.targets)...)) {
		// The target of a new value is part of the change that adds the value.
		if v := jsonval.NewString(value); s.old.admits(v) && s.new.admits(v) {
			found = append(found, s.differ("the target of "+quote(value), was.targets[value], is.targets[value])...)
		}
	}
	for _, f := range append(found, compareAllowances(s, was.allow, is.allow)...) {
		w.add(f)
	}
}

// differ returns a finding if a default or a target is not what it was.
func (s position) differ(what string, was, is []string) []*finding {
	if was, is = set(was), set(is); slices.Equal(was, is) {
		return nil
	}
	return []*finding{s.finding(Unproven, fmt.Sprintf("%s was %s, is now %s", clipped(what), joined(was), joined(is)), what, digest(was...), digest(is...))}
}

// compareGuardLists compares all the guards below a position at once. It replaces compareNotes where the variants
// could not all be paired.
func (w *walker) compareGuardLists(s position) {
	if !maps.EqualFunc(guardList(s.old), guardList(s.new), slices.Equal) {
		w.add(s.finding(Unproven, "defaults, targets, Go types or lint allowances changed or moved somewhere inside",
			"guards", w.guards.valueSet(s.old), w.guards.valueSet(s.new)))
	}
}

// guardList returns the guards at and below a place, in order, grouped by the nearest property's name.
func guardList(p valueSet) map[string][]string {
	list := map[string][]string{}
	for _, root := range p.nodes() {
		keys := map[*schema.Node]string{}
		for n := range schema.Walk(root) {
			for child := range n.Children() {
				keys[child] = keys[n]
			}
			for _, property := range n.Properties {
				keys[property.Schema] = property.Name
			}
			if guards := guardsOf(n); guards != "" {
				list[keys[n]] = append(list[keys[n]], guards)
			}
		}
	}
	return list
}
