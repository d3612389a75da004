// Package lint reports what a model could misuse in a tool.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A Finding is one use of one rule.
type Finding struct {
	Tool    string
	Path    string // JSON Pointer into the tool's input schema
	Rule    string
	Error   bool // else it is a warning
	Message string
	Pos     diag.Pos
	Example string // a dangerous string that the schema admits, when one is known
}

// A rule looks at tools, at their arguments, or at both.
type rule struct {
	name     string
	isError  bool
	tool     func(*schema.Tool) []problem
	argument func(*argument) []problem
}

var rules = []rule{
	{name: "shell", isError: true, argument: shell.check},
	{name: "path", isError: true, argument: filePath.check},
	{name: "url", isError: true, argument: url.check},
	{name: "sql", isError: true, argument: sql.check},
	{name: "regex", isError: true, argument: regex.check},
	{name: "unbounded-string", argument: unboundedString},
	{name: "unbounded-number", argument: unboundedNumber},
	{name: "unbounded-array", argument: unboundedArray},
	{name: "unanchored-pattern", argument: unanchoredPattern},
	{name: "open-object", argument: openObject},
	{name: "untyped", argument: untyped},
	{name: "optional-dry-run", argument: optionalDryRun},
	{name: "bad-default", argument: badDefault},
	{name: "no-description", tool: noDescription},
	{name: "no-limits", tool: noLimits},
	{name: "invisible-text", tool: invisibleInTool, argument: invisibleInArgument},
}

// A problem is what a rule says. Its message gives the fix.
type problem struct {
	message string
	pos     diag.Pos // when it is not that of the tool or the argument
	example string
}

func problemf(format string, args ...any) []problem {
	return []problem{{message: fmt.Sprintf(format, args...)}}
}

// Check returns the findings in file order, less the warnings that are disabled.
func Check(tools []*schema.Tool, disabled []string, diags *diag.List) []Finding {
	checkDisabled(disabled, diags)
	var findings []Finding
	for _, tool := range tools {
		checkAllowances(tool, diags)
		findings = append(findings, checkTool(tool, ruleSetOf(slices.Values(disabled)), diags)...)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Tool, b.Tool)) })
	return findings
}

func checkTool(tool *schema.Tool, off ruleSet, diags *diag.List) []Finding {
	var findings []Finding
	// One schema is met once for each branch of a union around it, and reported once.
	type site struct {
		rule string
		pos  diag.Pos
	}
	seen := map[site]bool{}
	add := func(r rule, path string, pos diag.Pos, subject string, problems []problem) {
		for _, p := range problems {
			if at := (site{r.name, cmp.Or(p.pos, pos)}); !seen[at] {
				seen[at] = true
				findings = append(findings, Finding{tool.Name, path, r.name, r.isError, subject + " " + p.message, at.pos, p.example})
			}
		}
	}
	off |= allowedBy(tool.Allow) | allowedBy(tool.Input.Allow)
	for i, r := range rules {
		if r.tool != nil && !off.has(i) {
			add(r, "", tool.Pos, "the tool", r.tool(tool))
		}
	}
	finished := walk(tool, off, func(a *argument) {
		for i, r := range rules {
			if r.argument != nil && !a.allowed.has(i) {
				add(r, a.pointer, a.pos, a.subject(), r.argument(a))
			}
		}
	})
	if !finished {
		diags.Errorf(tool.Pos, "the unions of %q combine in too many ways to lint; simplify them, or split the tool", tool.Name)
	}
	return findings
}
