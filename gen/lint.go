package gen

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lint"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/revision"
	"github.com/airgen/airgen/gen/internal/schema"
)

// LintOptions say what [Lint] reports, and how.
type LintOptions struct {
	ReadOptions

	// Format is that of the report's Text: "text" (the default), "json", "github" or "sarif".
	Format string
	// Disable names the warnings to leave out. An error is silenced only by x-airgen-allow.
	Disable []string
	// All has the text show every warning, where it would sum up those that are repeated.
	All bool
	// Code holds Go package patterns, such as "./...". Each argument is followed through those packages to the calls
	// where it is dangerous. That runs the go command in the working directory, and none of the code.
	Code []string
	// Base is a git revision, in the repository of the working directory. The findings that it has too are left out.
	Base string
}

// A LintReport has the findings in file order, those of Code last, as data and as text to print.
type LintReport struct {
	Findings []Finding
	Text     string

	// With [LintOptions.Code], these count the string arguments that reach a dangerous call, that were followed to
	// every use and are harmless, and that were lost.
	Dangerous, Harmless, Lost int
}

// A Finding is something in a definition that a model could misuse.
type Finding struct {
	Tool         string
	Path         string // a JSON Pointer into the tool's schema
	Rule         string
	Severity     string // "error" or "warning"
	Message      string
	File         string
	Line, Column int
	Example      string // a dangerous string that the schema admits, when one is known

	// With [LintOptions.Code], a finding may be about a dangerous call that the argument reaches.
	Sink    Position // of that call; zero for any other finding
	Witness string   // the text of a valid call that carries the Example
}

// A Position is a place in a Go file.
type Position struct {
	File         string
	Line, Column int
}

// Lint reports what a model could misuse in the tools at paths. Findings do not make it return an error.
func Lint(paths []string, opts LintOptions) (LintReport, []Diagnostic, error) {
	var diags diag.List
	var review lint.Report
	withoutPanic(load.Tools(paths, opts.forLoad(0), &diags), &diags, func(tools []*schema.Tool, diags *diag.List) {
		review = opts.review(tools, "", diags)
	})
	if opts.Base != "" && diags.Errors() == 0 {
		review = review.Since(opts.reviewBase(paths, &diags))
	}
	result := LintReport{Text: review.Format(opts.Format, opts.All, &diags)}
	if e := review.Endings; e != nil {
		result.Dangerous, result.Harmless, result.Lost = e.Dangerous, e.Harmless, e.Lost
	}
	diagnostics, err := report(&diags)
	if err != nil {
		return LintReport{}, diagnostics, err
	}
	for _, f := range review.Findings {
		result.Findings = append(result.Findings, Finding{
			Tool: f.Tool, Path: f.Path, Rule: f.Rule, Severity: f.Severity(), Message: f.Message,
			File: f.Pos.File, Line: f.Pos.Line, Column: f.Pos.Column, Example: f.Example,
			Sink: Position(f.Sink.Pos), Witness: f.Witness,
		})
	}
	return result, diagnostics, nil
}

func (opts LintOptions) review(tools []*schema.Tool, dir string, diags *diag.List) lint.Report {
	if len(opts.Code) == 0 {
		return lint.Report{Findings: lint.Check(tools, opts.Disable, diags)}
	}
	return lint.CheckCode(tools, opts.Disable, dir, opts.Code, diags)
}

// reviewBase lints the definitions and the code of the base. What it cannot judge there counts as new.
func (opts LintOptions) reviewBase(paths []string, diags *diag.List) (base lint.Report) {
	reading := opts.forLoad(0)
	reading.Source.MayBeEmpty = true
	tools, _ := revision.Tools(opts.Base, paths, reading, diags)
	var past diag.List
	if len(tools) == 0 || len(opts.Code) == 0 || diags.Errors() > 0 {
		return lint.Report{Findings: lint.Check(tools, opts.Disable, &past)}
	}
	opts.Code = slices.Clone(opts.Code)
	for i, pattern := range opts.Code { // an absolute one would name today's code
		here, _ := os.Getwd()
		if relative, err := filepath.Rel(here, pattern); err == nil && filepath.IsAbs(pattern) {
			opts.Code[i] = "./" + filepath.ToSlash(relative)
		}
	}
	if err := revision.InTree(opts.Base, func(dir string) { base = opts.review(tools, dir, &past) }); err != nil {
		diags.Errorf(diag.Pos{}, "-base: %v", err)
	}
	if faults := slices.DeleteFunc(past.Sorted(), func(d diag.Diagnostic) bool { return d.Warning }); len(faults) > 0 {
		diags.Warnf(diag.Pos{}, "-base: the code of %q cannot be followed, so all that -code finds counts as new: %s", opts.Base, faults[0].Message)
	}
	return base
}
