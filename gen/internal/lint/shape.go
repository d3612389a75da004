package lint

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

func untyped(a *argument) []problem {
	if a.types != schema.AnyType || !a.free(schema.AnyType) {
		return nil
	}
	return problemf("takes a value of any type; add type")
}

func openObject(a *argument) []problem {
	rest := a.otherMembers()
	namesKeys := a.has(func(n *schema.Node) bool { return len(n.Properties)+len(n.PatternProperties)+len(n.Required) > 0 })
	switch {
	case !a.typed(schema.Object), slices.ContainsFunc(rest, isFalse):
		return nil
	case rest == nil && !a.tool.Spec && (namesKeys || a.label == ""): // the tool rules close it
		return nil
	case !slices.ContainsFunc(rest, func(n *schema.Node) bool { return !n.IsTrue() }):
		return problemf("takes any key with any value; name its properties, and set additionalProperties to false")
	case a.has(func(n *schema.Node) bool { return n.PropertyCount.Max < schema.Unbounded || n.PropertyNames != nil }):
		return nil
	}
	return problemf("is a map of any keys; add maxProperties or propertyNames")
}

var dryRunName = regexp.MustCompile(`\b(dry ?run|what ?if|no ?op)\b|^(is )?(dry|simulate|simulation|preview|pretend)( mode| only)?$|^(check|validate|plan|test) only$`)

func optionalDryRun(a *argument) []problem {
	if !a.optional || a.types&schema.Boolean == 0 || !dryRunName.MatchString(words(a.name)) {
		return nil
	}
	return problemf("can be left out, so the model need not say whether it means to act; list it in required")
}

func badDefault(a *argument) []problem {
	var problems []problem
	for _, n := range a.nodes {
		// A default that comes through a reference must meet the keywords beside that reference too.
		parts := schema.Conjuncts(n)
		i := slices.IndexFunc(parts, func(part *schema.Node) bool { return part.Default != nil })
		if i >= 0 && !oracle.Admits([]*schema.Node{n}, parts[i].Default, oracle.RulesOf(a.tool)) {
			problems = append(problems, problem{pos: parts[i].Default.Pos, message: fmt.Sprintf(
				"has the default %.60s, which its schema refuses, so it has none; correct or remove it", parts[i].Default)})
		}
	}
	return problems
}
