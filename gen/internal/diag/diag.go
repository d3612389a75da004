// Package diag collects located errors and warnings, so that one run reports them all.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Pos is a place in a file. Line and Column count from 1; a zero Line means the whole file.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Compare orders positions by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Diagnostic is one error or warning. Its message is one line and quotes any text taken from a file.
type Diagnostic struct {
	Pos     Pos
	Warning bool
	Message string
}

func (d Diagnostic) Error() string {
	message := d.Message
	if d.Warning {
		message = "warning: " + message
	}
	if d.Pos.File == "" {
		return message
	}
	return d.Pos.String() + ": " + message
}

// A List gathers diagnostics. The zero value is ready to use.
type List struct {
	all    []Diagnostic
	errors int
}

// Add records d.
func (l *List) Add(d Diagnostic) {
	l.all = append(l.all, d)
	if !d.Warning {
		l.errors++
	}
}

// Errorf records an error.
func (l *List) Errorf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Warning: true, Message: fmt.Sprintf(format, args...)})
}

// Errors counts the errors recorded so far.
func (l *List) Errors() int { return l.errors }

// Sorted returns the diagnostics in file order, without repeats.
func (l *List) Sorted() []Diagnostic {
	return slices.Compact(slices.SortedFunc(slices.Values(l.all), func(a, b Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message))
	}))
}
