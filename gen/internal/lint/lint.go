// Package lint reports what a model could misuse in a tool.
package lint

import (
	"cmp"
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
	languageRule("shell"),
	languageRule("path"),
	languageRule("url"),
	languageRule("sql"),
	languageRule("regex"),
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

func oneProblem(message string) []problem { return []problem{{message: message}} }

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
		rule, name string
		pos        diag.Pos
	}
	reported := map[site]bool{}
	add := func(at site, r rule, path, subject string, problems []problem) {
		for _, p := range problems {
			at := site{at.rule, at.name, cmp.Or(p.pos, at.pos)}
			if p.pos != (diag.Pos{}) { // the fault is in one keyword, whichever arguments share it
				at.name = ""
			}
			if !reported[at] {
				reported[at] = true
				findings = append(findings, Finding{
					Tool: tool.Name, Path: path, Rule: r.name, Error: r.isError,
					Message: subject + " " + p.message, Pos: at.pos, Example: p.example,
				})
			}
		}
	}
	off |= allowedBy(tool.Allow) | allowedBy(tool.Input.Allow)
	for i, r := range rules {
		if r.tool != nil && !off.has(i) {
			add(site{r.name, "", tool.Pos}, r, "", "the tool", r.tool(tool))
		}
	}
	finished := walk(tool, off, func(a *argument) {
		for i, r := range rules {
			if at := (site{r.name, a.name, a.pos}); r.argument != nil && !a.allowed.has(i) && !reported[at] {
				add(at, r, a.pointer, a.subject(), r.argument(a))
			}
		}
	})
	if !finished {
		diags.Errorf(tool.Pos, "the unions of %q combine in too many ways to lint; simplify them, or split the tool", tool.Name)
	}
	return findings
}
