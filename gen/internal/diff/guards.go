package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// compareGuards lists the changes to a tool outside its input schema.
func compareGuards(before, after *schema.Tool) []*finding {
	var found []*finding
	note := func(v Verdict, breaks bool, what, was, is string) {
		if was != is {
			message := fmt.Sprintf("%s was %s, is now %s", what, clipped(was), clipped(is))
			found = append(found, toolFinding(after, v, message, what, was, is).breaking(breaks))
		}
	}
	approval, size := Wider, Wider
	if gatesAsMuch(after.Approval, before.Approval) {
		approval = Narrower
	}
	if after.MaxBytes < before.MaxBytes {
		size = Narrower
	}
	note(approval, !gatesAsMuch(before.Approval, after.Approval), "approval", describeApproval(before.Approval), describeApproval(after.Approval))
	note(size, size == Narrower, "the size cap", fmt.Sprint(before.MaxBytes, " bytes"), fmt.Sprint(after.MaxBytes, " bytes"))
	if after.MaxBytes > before.MaxBytes {
		found[len(found)-1].Witness = oversizedWitness(before, after)
	}
	found = append(found, compareAllowances(position{pos: after.Pos}, before.Allow, after.Allow)...)
	return slices.Concat(found, compareAnnotations(before, after), compareWording(before, after))
}

// compareWording lists the changes to a tool's description, output schema and title, which change no verdict.
func compareWording(before, after *schema.Tool) (found []*finding) {
	changed := func(what, was, is string) *finding { return toolFinding(after, Same, what+" changed", what, was, is) }
	// The description of a bare schema is compared with the schema.
	if before.Description != after.Description && !after.Definition.Bare {
		found = append(found, changed("the description", before.Description, after.Description).aboutText(after.Description))
	}
	if was, is := outputPrint(before), outputPrint(after); was != is {
		found = append(found, changed("the output schema", was, is))
	}
	if before.Title != after.Title {
		found = append(found, changed("the title", before.Title, after.Title).aboutText(after.Title))
	}
	return found
}

func outputPrint(tool *schema.Tool) string {
	if tool.Output == nil {
		return ""
	}
	return newFingerprinter(ofWording).node(tool.Output)
}

func exemptions(a *schema.Approval) []string {
	return set(each(a.Unless, func(m jsonval.Member) string { return quote(m.Key) + " is " + spelling(m.Value) }))
}

func describeApproval(a *schema.Approval) string {
	switch {
	case a == nil:
		return "never needed"
	case len(a.Unless) == 0:
		return "always needed"
	}
	return "needed unless " + strings.Join(exemptions(a), " and ")
}

// gatesAsMuch reports whether a stops every call that b stops.
func gatesAsMuch(a, b *schema.Approval) bool {
	switch {
	case a == nil || b == nil:
		return b == nil
	case len(a.Unless) == 0 || len(b.Unless) == 0:
		return len(a.Unless) == 0
	}
	asked := exemptions(a)
	return all(exemptions(b), func(condition string) bool { return has(asked, condition) })
}

func compareAllowances(s position, was, is map[string]string) []*finding {
	var found []*finding
	for _, rule := range set(append(sortedKeys(was), sortedKeys(is)...)) {
		name := "the lint rule " + clipped(quote(rule))
		switch {
		case was[rule] == "":
			found = append(found, s.finding(Unproven, name+" is now silenced: "+clipped(quote(is[rule])), "allow", rule))
		case is[rule] == "":
			found = append(found, s.finding(Same, name+" is no longer silenced", "disallow", rule))
		case was[rule] != is[rule]:
			found = append(found, s.finding(Same, "the reason to silence "+name+" changed", "reason", rule, was[rule], is[rule]))
		}
	}
	return found
}

// notes are what the schemas of a place say besides which values they take. Which of several defaults or targets
// counts is left to compareDelivered.
type notes struct {
	descriptions []string
	defaults     []string
	targets      map[string][]string // by enum value
	allow        map[string]string
}

// notesOf reads p, which is a side of s.
func (s position) notesOf(p valueSet) notes {
	found := notes{targets: map[string][]string{}, allow: map[string]string{}}
	for _, n := range schema.MayDescribe(p.nodes()...) {
		if n.Description != "" {
			found.descriptions = append(found.descriptions, n.Description)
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
	found := s.differ("the default", was.defaults, is.defaults)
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

// compareGuardLists stands in for compareNotes below a position whose variants could not all be paired.
func (w *walker) compareGuardLists(s position) {
	if !maps.EqualFunc(guardList(s.old), guardList(s.new), slices.Equal) {
		w.add(s.finding(Unproven, "defaults, targets or lint allowances changed or moved somewhere inside",
			"guards", w.guards.valueSet(s.old), w.guards.valueSet(s.new)))
	}
}

// guardList returns the guards at and below a place, in order, by the key that each was last seen under.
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
