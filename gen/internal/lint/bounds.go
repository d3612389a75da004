package lint

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
)

var shortFormats = []string{"date", "date-time", "time", "duration", "uuid", "hostname", "ipv4", "ipv6"}

func unboundedString(a *argument) []problem {
	bounded := func(n *schema.Node) bool {
		return n.Length.Max < schema.Unbounded || n.Pattern != nil && n.Pattern.Bounded() || slices.Contains(shortFormats, n.Format)
	}
	if !a.isTyped(schema.String) || a.nodes.Any(bounded) {
		return nil
	}
	return oneProblem("is a string of any length; add maxLength, or list its values in an enum")
}

func unboundedNumber(a *argument) []problem {
	b := a.nodes.Bounds()
	// The range of int32 is no limit that anybody chose, but that a number is not negative is one.
	chosen := func(n *schema.Number) bool { return n != nil && (!n.FromFormat || n.Rat.Num().BitLen() <= 16) }
	low, high := chosen(b.Minimum) || b.ExclusiveMinimum != nil, chosen(b.Maximum) || b.ExclusiveMaximum != nil
	switch {
	case !a.isTyped(schema.Numeric) || low && high:
		return nil
	case low:
		return oneProblem("has no upper bound; add maximum")
	case high:
		return oneProblem("has no lower bound; add minimum")
	}
	return oneProblem("is a number of any size; add minimum and maximum")
}

func unboundedArray(a *argument) []problem {
	unique := a.nodes.Bounds().UniqueItems
	listed := func(n *schema.Node) bool { return n.Enum != nil }
	bounded := func(n *schema.Node) bool {
		return n.ItemCount.Max < schema.Unbounded || isFalse(n.Items) || n.Items == nil && isFalse(n.UnevaluatedItems) ||
			unique && slices.ContainsFunc(schema.Conjuncts(n.Items), listed)
	}
	if !a.isTyped(schema.Array) || a.nodes.Any(bounded) {
		return nil
	}
	return oneProblem("is an array of any length; add maxItems")
}

func unanchoredPattern(a *argument) []problem {
	var problems []problem
	report := func(what string, p *pattern.Pattern, pos diag.Pos) {
		problems = append(problems, problem{pos: pos, message: fmt.Sprintf(
			"has the %s %.60q, which leaves the text around a match unchecked; write it as ^(?:...)$", what, p.Source)})
	}
	// One anchored pattern checks the whole string, and the others only add to it.
	checked := !a.isFree(schema.String) || a.nodes.Any(func(n *schema.Node) bool { return n.Pattern != nil && n.Pattern.Anchored() })
	for _, n := range a.nodes {
		if n.Pattern != nil && !checked {
			report("pattern", n.Pattern, n.Source.Get("pattern").Pos)
		}
		for _, p := range n.PatternProperties {
			if a.isFree(schema.Object) && !p.Pattern.Anchored() && !isFalse(p.Schema) {
				report("key pattern", p.Pattern, p.Schema.Pos)
			}
		}
	}
	// Under an if, a pattern lets its keys into an object that the tool rules close, whatever it asks of their values.
	if a.isFree(schema.Object) && !a.tool.Spec && a.otherMembers() == nil {
		for _, p := range a.place().Maybe.PatternProperties() {
			if !p.Pattern.Anchored() {
				report("key pattern", p.Pattern, p.Schema.Pos)
			}
		}
	}
	return problems
}
