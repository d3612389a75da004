package gen

import (
	"io"
	"os"
	"strings"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/gen/internal/calllog"
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/table"
)

// CheckOptions say which calls [Check] judges, and how it reports.
type CheckOptions struct {
	ReadOptions

	// Calls is a file of JSON Lines with one call a line, or "-" for standard input. It is required.
	Calls string
	// MaxBytes is the size cap of a tool without one of its own, as given to [Generate]. Zero means 1 MiB.
	MaxBytes int
	// Format is that of the report: "text" (the default), "json" or "github".
	Format string
}

// A CheckReport counts the lines of a log.
type CheckReport struct {
	Calls, Refused int
	Broken         int // lines that are no call
}

// Check judges logged calls as the generated code of the tools at paths would, and writes a report to out.
// Neither a refusal nor a broken line makes it return an error.
func Check(out io.Writer, paths []string, opts CheckOptions) (CheckReport, []Diagnostic, error) {
	var diags diag.List
	var summary calllog.Summary
	if checkMaxBytes(opts.MaxBytes, &diags) {
		judge, unjudged := judgeOf(load.Tools(paths, opts.forLoad(opts.MaxBytes), &diags), &diags)
		withLog(opts.Calls, &diags, func(log calllog.Log) { summary = calllog.Check(log, judge, unjudged, opts.Format, out, &diags) })
	}
	diagnostics, err := report(&diags)
	return CheckReport{summary.Calls, summary.Refused, summary.Broken}, diagnostics, err
}

// effectOnCalls returns what a change does to the calls in a file, or nil after an error.
func effectOnCalls(file string, before, after []*schema.Tool, diags *diag.List) (effect *calllog.Effect) {
	was, _ := judgeOf(before, diags)
	is, _ := judgeOf(after, diags)
	withLog(file, diags, func(log calllog.Log) { effect = calllog.Compare(log, was, is, diags) })
	return effect
}

// withLog opens a log, and uses it unless there has been an error.
func withLog(name string, diags *diag.List, use func(calllog.Log)) {
	log := calllog.Log{Name: "stdin", Reader: os.Stdin}
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			diags.Errorf(diag.Pos{}, "-calls: %v", err)
			return
		}
		defer file.Close()
		log = calllog.Log{Name: name, Reader: file}
	}
	if diags.Errors() == 0 {
		use(log)
	}
}

// judgeOf returns the runtime's interpreter for tools, and what else may refuse a call to them.
func judgeOf(tools []*schema.Tool, diags *diag.List) (_ calllog.Judge, unjudged []string) {
	var catalog airgenrt.Catalog
	var withUserTypes []string
	withoutPanic(tools, diags, func(tools []*schema.Tool, diags *diag.List) {
		for _, tool := range tools { // one at a time, since a clash of Go names changes no verdict
			var found diag.List
			shaped := shape.Build([]*schema.Tool{tool}, &found)
			if found.Errors() > 0 {
				shape.Build([]*schema.Tool{tool}, diags) // the warnings of the others are about Go types, and for generate
			} else if !tool.Answer {
				catalog = append(catalog, table.Contract(shaped.Tools[0]))
				if shaped.Tools[0].Args.HoldsUserTypes() {
					withUserTypes = append(withUserTypes, tool.Name)
				}
			}
		}
	})
	unjudged = []string{"a Guard's hooks, Restrict and approvals"}
	if withUserTypes != nil {
		unjudged = append(unjudged, "what your own Go types refuse in "+strings.Join(withUserTypes, ", "))
	}
	return func(tool, arguments string, options airgenrt.Leniency) (issues []calllog.Issue) {
		var refusal *airgenrt.Error
		if contract := catalog.Contract(tool); contract == nil {
			refusal = catalog.Unknown(tool)
		} else {
			_, _, refusal = contract.Judge(arguments, options)
		}
		if refusal == nil {
			return nil
		}
		for _, issue := range refusal.Issues {
			issues = append(issues, calllog.Issue(issue))
		}
		return issues
	}, unjudged
}
