package oracle

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A place is a value in a call, with the schemas that its parent hands down to it.
type place struct {
	value   *jsonval.Value
	schemas []applied
	isRoot  bool
}

type applied struct {
	node *schema.Node
	// failedIf marks an if that does not match and all below it. These make keys known but never open an object.
	failedIf bool
}

func placeOf(nodes []*schema.Node, v *jsonval.Value) place {
	p := place{value: v}
	for _, n := range nodes {
		if n != nil {
			p.schemas = append(p.schemas, applied{node: n})
		}
	}
	return p
}

// applying returns all the schemas that apply at p, each once. Those of a union are the branches valid by branchRules.
func (e *evaluator) applying(p place, branchRules Rules) []applied {
	var all []applied
	seen := map[applied]bool{}
	var visit func(applied)
	visit = func(a applied) {
		if seen[a] {
			return
		}
		seen[a] = true
		all = append(all, a)
		for _, sub := range e.binding(a.node, p.value) {
			visit(applied{sub, a.failedIf})
		}
		for _, branch := range slices.Concat(a.node.AnyOf, a.node.OneOf) {
			if e.valid(branch, p.value, branchRules) {
				visit(applied{branch, a.failedIf})
			}
		}
		if test := a.node.If; test != nil {
			visit(applied{test, a.failedIf || !e.matches(test, p.value)})
		}
	}
	for _, a := range p.schemas {
		visit(a)
	}
	return all
}

// below returns the place of each item or member of v, to which schemas apply.
func (e *evaluator) below(schemas []applied, v *jsonval.Value) []place {
	var places []place
	for i, child := range children(v) {
		p := place{value: child}
		for _, a := range schemas {
			for _, sub := range e.childSchemas(a.node, v, i) {
				p.schemas = append(p.schemas, applied{sub, a.failedIf})
			}
			if e.contained(a.node, v, child) {
				p.schemas = append(p.schemas, applied{a.node.Contains, a.failedIf})
			}
		}
		places = append(places, p)
	}
	return places
}

// keysKnown reports whether every closed object at or below p has only known keys.
func (e *evaluator) keysKnown(p place, branchRules Rules) bool {
	if len(p.value.Items)+len(p.value.Members) == 0 {
		return true
	}
	schemas := e.applying(p, branchRules)
	closed := (p.isRoot || slices.ContainsFunc(schemas, applied.namesKeys)) && !slices.ContainsFunc(schemas, applied.decidesRest)
	for _, m := range p.value.Members {
		if closed && !slices.ContainsFunc(schemas, func(a applied) bool { return knows(a.node, m.Key) }) {
			return false
		}
	}
	for _, child := range e.below(schemas, p.value) {
		if !e.keysKnown(child, branchRules) {
			return false
		}
	}
	return true
}

func (a applied) namesKeys() bool {
	return len(a.node.Properties)+len(a.node.PatternProperties)+len(a.node.Required) > 0
}

func (a applied) decidesRest() bool {
	return !a.failedIf && (a.node.AdditionalProperties != nil || a.node.UnevaluatedProperties != nil)
}

func knows(n *schema.Node, key string) bool {
	return n.Property(key) != nil || slices.Contains(n.Required, key) ||
		slices.ContainsFunc(n.PatternProperties, func(p schema.PatternProperty) bool { return p.Pattern.Match(key) })
}
