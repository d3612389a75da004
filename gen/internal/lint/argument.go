package lint

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An argument is a place in a call, at any depth, under one choice of a branch in each union.
// Rules see each choice, so a finding is cleared only when every branch clears it.
type argument struct {
	tool     *schema.Tool
	pruner   *pruner
	nodes    schema.Set     // all that apply together
	keysOnly schema.Set     // those that an if further up hands down: they ask nothing, but make keys known
	types    schema.Types   // that they leave
	steps    []sample.Step  // from the root of a call
	variants []*schema.Node // what a call must meet to have the tags of the variants on the way

	isKey  bool           // it is the keys of a map, not a value
	values []*schema.Node // what stands beside those keys

	label      string // as in steps[].path; empty for the root
	name       string // of the property; items and map values have that of their container
	about      string // the container's description, for items and map values
	optional   bool
	allowed    ruleSet
	allowances []allowance // those around it, which make up allowed
	pointer    string
	pos        diag.Pos

	language *language // what its strings are written in, if anything
}

func (a *argument) subject() string {
	if len(a.steps) == 0 {
		return "the call"
	}
	return fmt.Sprintf("%.120q", a.label)
}

// isFree reports whether the model can choose any value of one of these types.
func (a *argument) isFree(types schema.Types) bool {
	return a.types&types != 0 && !a.nodes.Any(func(n *schema.Node) bool { return n.Enum != nil })
}

// isTyped is isFree for an argument that has a type. One without gets the warning "untyped" instead of one for each type.
func (a *argument) isTyped(types schema.Types) bool {
	return a.types != schema.AnyType && a.isFree(types)
}

// description returns the argument's own description, or else its container's.
func (a *argument) description() string {
	for _, n := range a.nodes {
		if n.Description != "" {
			return n.Description
		}
	}
	return a.about
}

// place returns the schemas that apply, and those that only make keys known: each if, whether or not it matches.
func (a *argument) place() schema.Place {
	tests := a.nodes.Keyword(func(n *schema.Node) *schema.Node { return n.If })
	return schema.Place{Sure: a.nodes, Maybe: schema.MayApply(slices.Concat(a.keysOnly, tests)...)}
}

// otherMembers returns the schemas of the keys that are not named.
func (a *argument) otherMembers() []*schema.Node {
	if rest := a.nodes.Keyword(func(n *schema.Node) *schema.Node { return n.AdditionalProperties }); rest != nil {
		return rest
	}
	return a.nodes.Keyword(func(n *schema.Node) *schema.Node { return n.UnevaluatedProperties })
}

// closed reports whether the object refuses the keys that no schema names or has a pattern for.
func (a *argument) closed() bool {
	rest := a.otherMembers()
	if rest == nil && !a.tool.Spec { // the tool rules decide
		named := a.place().All()
		if len(a.steps) == 0 || len(named.Keys()) > 0 || len(named.PatternProperties()) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(rest, isFalse) || a.nodes.Bounds().PropertyCount.Max == 0
}

func allTrue(nodes []*schema.Node) bool {
	return lists.All(nodes, (*schema.Node).IsTrue)
}

func isFalse(n *schema.Node) bool { return n.Admitted() == schema.NoType }
