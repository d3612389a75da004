package lint

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/spell"
)

// A ruleSet has a bit for each index of rules.
type ruleSet uint64

func (s ruleSet) has(index int) bool { return s>>index&1 != 0 }

func ruleSetOf(names iter.Seq[string]) ruleSet {
	var set ruleSet
	for name := range names {
		if i := ruleIndex(name); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

func allowedBy(reasons map[string]string) ruleSet { return ruleSetOf(maps.Keys(reasons)) }

func allowedThroughout(tool *schema.Tool) ruleSet {
	return allowedBy(tool.Allow) | allowedBy(tool.Input.Allow)
}

func ruleIndex(name string) int {
	return slices.IndexFunc(rules, func(r rule) bool { return r.name == name })
}

func isLanguageRule(name string) bool { return rules[ruleIndex(name)].isError || name == operand.rule }

func checkDisabled(names []string, diags *diag.List) {
	for _, name := range names {
		if i := ruleIndex(name); i < 0 {
			diags.Errorf(diag.Pos{}, "-disable: %s", unknownRule(name))
		} else if rules[i].isError {
			diags.Errorf(diag.Pos{}, "-disable takes only warnings; silence %q where it is safe, with x-airgen-allow and a reason", name)
		}
	}
}

// An allowance is one key of an x-airgen-allow.
type allowance struct {
	rule string
	pos  diag.Pos
}

func allowancesIn(holder *jsonval.Value) (all []allowance) {
	if allow := holder.Get("x-airgen-allow"); allow != nil {
		for _, m := range allow.Members {
			all = append(all, allowance{m.Key, m.Pos})
		}
	}
	return all
}

func allowancesOf(tool *schema.Tool) []allowance {
	return allowancesIn(jsonval.NewObject(tool.Definition.Extensions...))
}

// checkAllowances refuses a rule that does not exist, which would silence nothing while it seemed to.
func checkAllowances(tool *schema.Tool, diags *diag.List) {
	all := allowancesOf(tool)
	for _, root := range []*schema.Node{tool.Input, tool.Output} {
		for n := range schema.Walk(root) {
			all = append(all, allowancesIn(n.Source)...)
		}
	}
	for _, a := range all {
		if ruleIndex(a.rule) < 0 {
			diags.Errorf(a.pos, "x-airgen-allow: %s", unknownRule(a.rule))
		}
	}
}

// needlessAllowances reports those of a language's rule that are not needed. They would hide the day that a check is removed.
func needlessAllowances(tool *schema.Tool, needed map[allowance]bool) (findings []Finding) {
	add := func(all []allowance, path string, off ruleSet) {
		for _, a := range all {
			if needed[a] || !isLanguageRule(a.rule) || off.has(ruleIndex(needlessRule)) {
				continue
			}
			needed[a] = true // a shared schema is reported once
			findings = append(findings, Finding{
				Tool: tool.Name, Path: path, Rule: needlessRule, Pos: a.pos, label: a.rule,
				Message: fmt.Sprintf("the allowance of %q silences nothing, since the code is proved safe; remove it, or it will hide a change that is not", a.rule),
			})
		}
	}
	off := allowedThroughout(tool)
	add(allowancesOf(tool), "", off)
	for n := range schema.Walk(tool.Input) {
		path := n.Pointer
		if n.Foreign {
			path = ""
		}
		add(allowancesIn(n.Source), path, off|allowedBy(n.Allow))
	}
	return findings
}

func unknownRule(name string) string {
	var names []string
	for _, r := range rules {
		names = append(names, r.name)
	}
	if meant, ok := spell.Nearest(name, names); ok {
		return fmt.Sprintf("there is no lint rule %.60q; did you mean %q?", name, meant)
	}
	return fmt.Sprintf("there is no lint rule %.60q; the rules are %s", name, strings.Join(names, ", "))
}
