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
	return oneProblem("takes a value of any type; add type")
}

func openObject(a *argument) []problem {
	rest, most := a.otherMembers(), a.nodes.Bounds().PropertyCount.Max
	namesKeys := a.place().All().Any((*schema.Node).NamesKeys)
	switch {
	case !a.typed(schema.Object), slices.ContainsFunc(rest, isFalse), most == 0:
		return nil
	case rest == nil && !a.tool.Spec && (namesKeys || len(a.steps) == 0): // the tool rules close it
		return nil
	case allTrue(rest):
		return oneProblem("takes any key with any value; name its properties, and set additionalProperties to false")
	case most < schema.Unbounded || len(a.nodes.PropertyNames()) > 0:
		return nil
	}
	return oneProblem("is a map of any keys; add maxProperties or propertyNames")
}

var (
	dryRunName = regexp.MustCompile(`\b(dry ?run|what ?if|no ?op)( mode| only)?$|^(check|validate|plan|test) only$`)
	// dryRunFlag names mean a dry run only on a boolean.
	dryRunFlag = regexp.MustCompile(`^(is )?(dry|simulate|simulation|preview|pretend)( mode| only)?$`)
)

func optionalDryRun(a *argument) []problem {
	if !a.optional {
		return nil
	}
	if name := words(a.name); !dryRunName.MatchString(name) && (a.types&schema.Boolean == 0 || !dryRunFlag.MatchString(name)) {
		return nil
	}
	return oneProblem("can be left out, so the model need not say whether it means to act; list it in required")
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
