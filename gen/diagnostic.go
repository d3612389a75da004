package gen

import (
	"errors"

	"github.com/airgen/airgen/gen/internal/diag"
)

// A Diagnostic is an error or a warning about a place in a file.
type Diagnostic struct {
	File         string // empty when it is about an option
	Line, Column int    // from 1, or 0 when it is about the whole file
	Warning      bool
	Message      string
}

// Error returns "file:line:col: message", with "warning: " before a warning's message.
func (d Diagnostic) Error() string {
	pos := diag.Pos{File: d.File, Line: d.Line, Column: d.Column}
	return diag.Diagnostic{Pos: pos, Warning: d.Warning, Message: d.Message}.Error()
}

// report returns the diagnostics in file order, and those that are errors joined into one.
func report(diags *diag.List) ([]Diagnostic, error) {
	var all []Diagnostic
	var errs []error
	for _, d := range diags.Sorted() {
		public := Diagnostic{File: d.Pos.File, Line: d.Pos.Line, Column: d.Pos.Column, Warning: d.Warning, Message: d.Message}
		all = append(all, public)
		if !d.Warning {
			errs = append(errs, public)
		}
	}
	return all, errors.Join(errs...)
}
