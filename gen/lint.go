package gen

import (
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lint"
	"github.com/airgen/airgen/gen/internal/load"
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
}

// A LintReport has the findings in file order, those of Code last, as data and as text to print.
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
	tools := load.Tools(paths, opts.forLoad(), &diags)
	findings := lint.Check(tools, opts.Disable, &diags)
	if len(opts.Code) > 0 && diags.Errors() == 0 {
		findings = append(lint.WithoutGuesses(findings), lint.CheckCode(tools, "", opts.Code, &diags)...)
	}
	result := LintReport{Text: lint.Format(findings, opts.Format, opts.All, &diags)}
	diagnostics, err := report(&diags)
	if err != nil {
		return LintReport{}, diagnostics, err
	}
	for _, f := range findings {
		result.Findings = append(result.Findings, Finding{
			Tool: f.Tool, Path: f.Path, Rule: f.Rule, Severity: f.Severity(), Message: f.Message,
			File: f.Pos.File, Line: f.Pos.Line, Column: f.Pos.Column, Example: f.Example,
			Sink: Position(f.Sink.Pos), Witness: f.Witness,
		})
	}
	return result, diagnostics, nil
}
