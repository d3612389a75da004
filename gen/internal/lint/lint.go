// Package lint reports what a model could misuse in a tool.
package lint

import (
	"cmp"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/flow"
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

	// The rest is set for an argument that was followed through the code.
	Sink    flow.Call
	Route   []flow.Call // to the sink, or to the place where the argument is lost
	Witness string      // a valid call that carries the example

	label, name string // of the argument
}

// A Report is the outcome of a review.
type Report struct {
	Findings []Finding
	Endings  *Endings // nil unless the arguments were followed through the code
	Known    int      // findings that were left out, since the base has them too
}

// A rule looks at tools, at their arguments, or at both.
type rule struct {
	name     string
	summary  string
	isError  bool
	tool     func(*schema.Tool) []problem
	argument func(*argument) []problem
}

// These rules need the code.
const (
	lostRule     = "lost"
	needlessRule = "needless-allow"
)

var rules = []rule{
	languageRule("shell", "An argument is a command, or code to run."),
	languageRule("path", "An argument can name any file."),
	languageRule("url", "An argument can name any host."),
	languageRule("sql", "An argument is, or becomes part of, a database query."),
	languageRule("regex", "An argument is a regular expression."),
	languageRule("option", "An argument of a program may start with a dash."),
	{name: lostRule, summary: "An argument could not be followed to every use."},
	{name: needlessRule, summary: "The code proves what an allowance takes on trust."},
	{name: "unbounded-string", summary: "A string has no limit on its length.", argument: unboundedString},
	{name: "unbounded-number", summary: "A number lacks a bound.", argument: unboundedNumber},
	{name: "unbounded-array", summary: "An array has no limit on its length.", argument: unboundedArray},
	{name: "unanchored-pattern", summary: "A pattern checks only part of a string.", argument: unanchoredPattern},
	{name: "open-object", summary: "An object takes any key.", argument: openObject},
	{name: "untyped", summary: "A value may have any type.", argument: untyped},
	{name: "fractional-id", summary: "An id or a count may have a fraction.", argument: fractionalID},
	{name: "read-only", summary: "The model is asked for a value that the server assigns.", argument: readOnly},
	{name: "unknown-dependency", summary: "dependentRequired asks for a key that the object refuses.", argument: unknownDependency},
	{name: "optional-dry-run", summary: "A call need not say whether it is a dry run.", argument: optionalDryRun},
	{name: "bad-default", summary: "A default breaks its own schema.", argument: badDefault},
	{name: "no-description", summary: "A tool has no description.", tool: noDescription},
	{name: "no-limits", summary: "A tool's description never says what it will not do.", tool: noLimits},
	{name: "invisible-text", summary: "The model reads characters that a reviewer cannot see.", tool: invisibleInTool, argument: invisibleInArgument},
}

// A problem is what a rule says. Its message gives the fix.
type problem struct {
	message string
	pos     diag.Pos // when it is not that of the tool or the argument
	example string
	isGuess bool // it is a warning, whatever its rule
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
	sortByPosition(findings)
	return findings
}

func sortByPosition(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Tool, b.Tool)) })
}

func checkTool(tool *schema.Tool, off ruleSet, diags *diag.List) []Finding {
	var findings []Finding
	// One schema is met once for each branch of a union around it, and reported once.
	type site struct {
		rule, name string
		pos        diag.Pos
	}
	reported := map[site]bool{}
	add := func(at site, r rule, path, label, subject string, problems []problem) {
		for _, p := range problems {
			at := site{at.rule, at.name, cmp.Or(p.pos, at.pos)}
			if p.pos != (diag.Pos{}) { // the fault is in one keyword, whichever arguments share it
				at.name = ""
			}
			if !reported[at] {
				reported[at] = true
				findings = append(findings, Finding{
					Tool: tool.Name, Path: path, Rule: r.name, Error: r.isError && !p.isGuess,
					Message: subject + " " + p.message, Pos: at.pos, Example: p.example, label: label, name: at.name,
				})
			}
		}
	}
	off |= allowedThroughout(tool)
	for i, r := range rules {
		if r.tool != nil && !off.has(i) {
			add(site{r.name, "", tool.Pos}, r, "", "", "the "+tool.Noun(), r.tool(tool))
		}
	}
	var w walker
	w.walk(rootSlot(tool, off), func(a *argument) {
		a.language = recognise(a)
		for i, r := range rules {
			if at := (site{r.name, a.name, a.pos}); r.argument != nil && !a.allowed.has(i) && !reported[at] {
				add(at, r, a.pointer, a.label, a.subject(), r.argument(a))
			}
		}
	})
	if w.isExhausted() {
		tooManyUnions(tool, diags)
	}
	return findings
}

func tooManyUnions(tool *schema.Tool, diags *diag.List) {
	diags.Errorf(tool.Pos, "the unions of %q combine in too many ways to lint; simplify them, or split the tool", tool.Name)
}

// An identity tells a finding from the others by what outlives the edits around it, and so has no line or pointer.
type identity struct {
	tool, label, rule, severity string
	caller, sink                string
}

func (f Finding) identity() identity {
	id := identity{tool: f.Tool, label: f.label, rule: f.Rule, severity: f.Severity(), sink: f.Sink.Name}
	if f.hasSink() && len(f.Route) > 0 {
		id.caller = f.Route[len(f.Route)-1].Name
	}
	return id
}

// Since returns the report without the findings that base has too. Of several that are alike, the last are new.
func (r Report) Since(base Report) Report {
	known := map[identity]int{}
	for _, f := range base.Findings {
		known[f.identity()]++
	}
	all := r.Findings
	r.Findings = nil
	for _, f := range all {
		if known[f.identity()]--; known[f.identity()] < 0 {
			r.Findings = append(r.Findings, f)
		}
	}
	r.Known = len(all) - len(r.Findings)
	return r
}
