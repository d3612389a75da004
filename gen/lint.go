package gen

import (
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lint"
	"github.com/airgen/airgen/gen/internal/load"
)

// LintOptions say what [Lint] reports, and how.
type LintOptions struct {
	ReadOptions

	// Format is that of the report's Text: "text" (the default), "json" or "github".
	Format string
	// Disable names the warnings to leave out. An error is silenced only by x-airgen-allow.
	Disable []string
}

// A LintReport has the findings in file order, as data and as text to print.
type LintReport struct {
	Findings []Finding
	Text     string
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
}

// Lint reports what a model could misuse in the tools at paths. Findings do not make it return an error.
func Lint(paths []string, opts LintOptions) (LintReport, []Diagnostic, error) {
	var diags diag.List
	findings := lint.Check(load.Tools(paths, opts.forLoad(), &diags), opts.Disable, &diags)
	result := LintReport{Text: lint.Format(findings, opts.Format, &diags)}
	diagnostics, err := report(&diags)
	if err != nil {
		return LintReport{}, diagnostics, err
	}
	for _, f := range findings {
		result.Findings = append(result.Findings, Finding{
			Tool: f.Tool, Path: f.Path, Rule: f.Rule, Severity: f.Severity(), Message: f.Message,
			File: f.Pos.File, Line: f.Pos.Line, Column: f.Pos.Column, Example: f.Example,
		})
	}
	return result, diagnostics, nil
}
