package oracle

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An instance is a value in a call, with the schemas that its parent applies to it.
type instance struct {
	value   *jsonval.Value
	schemas []applied
	isRoot  bool
}

type applied struct {
	node *schema.Node
	// failedIf marks an if that does not match and all below it. These make keys known but never open an object.
	failedIf bool
}

func instanceOf(nodes []*schema.Node, v *jsonval.Value) instance {
	in := instance{value: v}
	for _, n := range nodes {
		if n != nil {
			in.schemas = append(in.schemas, applied{node: n})
		}
	}
	return in
}

// applying returns all the schemas that apply to an instance, each once. Those of a union are the branches valid by branchRules.
func (e *evaluator) applying(in instance, branchRules Rules) []applied {
	var all []applied
	seen := map[applied]bool{}
	var visit func(applied)
	visit = func(a applied) {
		if seen[a] {
			return
		}
		seen[a] = true
		all = append(all, a)
		for _, sub := range e.mandatory(a.node, in.value) {
			visit(applied{sub, a.failedIf})
		}
		for _, branch := range slices.Concat(a.node.AnyOf, a.node.OneOf) {
			if e.valid(branch, in.value, branchRules) {
				visit(applied{branch, a.failedIf})
			}
		}
		if test := a.node.If; test != nil {
			visit(applied{test, a.failedIf || !e.matches(test, in.value)})
		}
	}
	for _, a := range in.schemas {
		visit(a)
	}
	return all
}

// below returns the instance of each item or member of v, to which schemas apply.
func (e *evaluator) below(schemas []applied, v *jsonval.Value) []instance {
	places := make([]instance, len(v.Items)+len(v.Members))
	for i, child := range children(v) {
		places[i].value = child
	}
	for _, a := range schemas {
		for i, child := range e.reached(a.node, v) {
			for _, sub := range e.childSchemas(a.node, v, i) {
				places[i].schemas = append(places[i].schemas, applied{sub, a.failedIf})
			}
			if e.contained(a.node, v, child) {
				places[i].schemas = append(places[i].schemas, applied{a.node.Contains, a.failedIf})
			}
		}
	}
	return places
}

// keysKnown reports whether every closed object at or below an instance has only known keys.
func (e *evaluator) keysKnown(in instance, branchRules Rules) bool {
	if len(in.value.Items)+len(in.value.Members) == 0 {
		return true
	}
	schemas := e.applying(in, branchRules)
	closed := (in.isRoot || slices.ContainsFunc(schemas, applied.namesKeys)) && !slices.ContainsFunc(schemas, applied.decidesRest)
	if closed && len(e.knownKeys(schemas, in.value)) < len(in.value.Members) {
		return false
	}
	return lists.All(e.below(schemas, in.value), func(child instance) bool { return e.keysKnown(child, branchRules) })
}

// The tests below repeat methods of schema.Node on purpose: generated code is made with those, and tested with these.

func (a applied) namesKeys() bool {
	return len(a.node.Properties)+len(a.node.PatternProperties)+len(a.node.Required) > 0
}

func (a applied) decidesRest() bool {
	return !a.failedIf && (a.node.AdditionalProperties != nil || a.node.UnevaluatedProperties != nil)
}

// knownKeys returns the keys of v that one of the schemas names.
func (e *evaluator) knownKeys(schemas []applied, v *jsonval.Value) map[string]bool {
	known := map[string]bool{}
	if v.Kind != jsonval.Object {
		return known
	}
	for _, a := range schemas {
		for _, key := range a.node.Required {
			if e.member(v, key) != nil {
				known[key] = true
			}
		}
		for i := range e.reached(a.node, v) {
			key := v.Members[i].Key
			matches := func(p schema.PatternProperty) bool { return p.Pattern.Match(key) }
			if a.node.Property(key) != nil || slices.ContainsFunc(a.node.PatternProperties, matches) {
				known[key] = true
			}
		}
	}
	return known
}
