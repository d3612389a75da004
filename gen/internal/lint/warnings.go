package lint

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

func untyped(a *argument) []problem {
	if a.types != schema.AnyType || !a.isFree(schema.AnyType) {
		return nil
	}
	return oneProblem("takes a value of any type; add type")
}

func openObject(a *argument) []problem {
	rest, most := a.otherMembers(), a.nodes.Bounds().PropertyCount.Max
	switch {
	case !a.isTyped(schema.Object) || a.closed():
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
		if v := oracle.RefusedDefault(n, oracle.RulesOf(a.tool)); v != nil {
			problems = append(problems, problem{pos: v.Pos, message: fmt.Sprintf(
				"has the default %.60s, which its schema refuses, so it has none; correct or remove it", v)})
		}
	}
	return problems
}

var wholeNumberName = regexp.MustCompile(`\b(id|pid|index|page|port|count|(issue|pull|pr|request|line|page|run|build|discussion|alert|block|row) (number|num|no))s?$`)

func fractionalID(a *argument) []problem {
	if !a.isTyped(schema.Fraction) || !wholeNumberName.MatchString(words(a.name)) {
		return nil
	}
	if step := a.nodes.Bounds().Step(a.types); step != nil && step.IsInt() {
		return nil
	}
	return oneProblem(`takes 42.9, which a conversion turns into 42; make its type "integer"`)
}

func readOnly(a *argument) []problem {
	marked := func(n *schema.Node) bool { return n.Source.Get("readOnly") != nil && n.Source.Get("readOnly").Bool }
	if len(a.steps) == 0 || !a.nodes.Any(marked) {
		return nil
	}
	return oneProblem("is readOnly, so the server assigns it and the model can only make it up; remove it from the input")
}

func unknownDependency(a *argument) (problems []problem) {
	if !a.isFree(schema.Object) || !a.nodes.Any(func(n *schema.Node) bool { return len(n.DependentRequired) > 0 }) || !a.closed() {
		return nil
	}
	// A key that any branch names can be sent, whichever branch this is.
	named := schema.MayApply(slices.Concat(a.nodes, a.keysOnly)...)
	knows := func(key string) bool { return named.Any(func(n *schema.Node) bool { return n.Knows(key) }) }
	for _, n := range a.nodes {
		for _, d := range n.DependentRequired {
			var unknown []string
			for _, key := range d.Required {
				if !knows(key) {
					unknown = append(unknown, fmt.Sprintf("%.60q", key))
				}
			}
			pos := cmp.Or(n.Source.Get("dependentRequired").Get(d.Name), n.Source.Get("dependencies").Get(d.Name), n.Source).Pos
			switch {
			case !knows(d.Name):
				problems = append(problems, problem{pos: pos, message: fmt.Sprintf(
					"refuses the key %.60q, which only dependentRequired names; add it to properties, or remove it there", d.Name)})
			case unknown != nil:
				problems = append(problems, problem{pos: pos, message: fmt.Sprintf(
					"needs %s beside %.60q by dependentRequired and refuses it as unknown, so the model is told to add it and then to remove it; add it to properties",
					strings.Join(unknown, " and "), d.Name)})
			}
		}
	}
	return problems
}

func noDescription(tool *schema.Tool) []problem {
	if tool.Answer || strings.TrimSpace(tool.Description) != "" {
		return nil
	}
	return oneProblem("has no description; say what it does and what it will not do")
}

var (
	limitWord = regexp.MustCompile(`(?i)\b(not|no|never|cannot|nothing|neither|nor|only|without|refus\w+|except)\b|n['’]t\b`)
	latinWord = regexp.MustCompile(`[A-Za-z]`)
	otherWord = regexp.MustCompile(`[^\P{L}\p{Latin}]`)
)

func noLimits(tool *schema.Tool) []problem {
	text := tool.Description
	// The words sought are English, so text in another script gets the benefit of the doubt.
	if tool.Answer || !latinWord.MatchString(text) || otherWord.MatchString(text) || limitWord.MatchString(text) {
		return nil
	}
	return oneProblem(`has a description that never says what it will not do; add a sentence such as "It never deletes anything."`)
}
