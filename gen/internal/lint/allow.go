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

func ruleIndex(name string) int {
	return slices.IndexFunc(rules, func(r rule) bool { return r.name == name })
}

func checkDisabled(names []string, diags *diag.List) {
	for _, name := range names {
		if i := ruleIndex(name); i < 0 {
			diags.Errorf(diag.Pos{}, "-disable: %s", unknownRule(name))
		} else if rules[i].isError {
			diags.Errorf(diag.Pos{}, "-disable takes only warnings; silence %q where it is safe, with x-airgen-allow and a reason", name)
		}
	}
}

// checkAllowances refuses a rule that does not exist, which would silence nothing while it seemed to.
func checkAllowances(tool *schema.Tool, diags *diag.List) {
	holders := []*jsonval.Value{jsonval.NewObject(tool.Definition.Extensions...)}
	for _, root := range []*schema.Node{tool.Input, tool.Output} {
		for n := range schema.Walk(root) {
			holders = append(holders, n.Source)
		}
	}
	for _, holder := range holders {
		if allow := holder.Get("x-airgen-allow"); allow != nil {
			for _, m := range allow.Members {
				if ruleIndex(m.Key) < 0 {
					diags.Errorf(m.Pos, "x-airgen-allow: %s", unknownRule(m.Key))
				}
			}
		}
	}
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
