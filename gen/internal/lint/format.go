package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/report"
)

// Severity is "error" or "warning".
func (f Finding) Severity() string {
	if f.Error {
		return "error"
	}
	return "warning"
}

func (f Finding) hasSink() bool { return f.Sink.Name != "" }

// shownAt is where a person is sent first: to the dangerous call, if there is one.
func (f Finding) shownAt() diag.Pos { return cmp.Or(f.Sink.Pos, f.Pos) }

// Format prints findings as "text", which is the default, "json", "github" or "sarif".
// The text sums up a warning that is repeated, unless all is set.
func Format(findings []Finding, format string, all bool, diags *diag.List) string {
	switch format {
	case "", "text":
		return formatText(findings, all)
	case "github":
		var b strings.Builder
		for _, f := range errorsFirst(findings) { // GitHub shows only the first few of a step
			message := strings.Join(append([]string{f.Tool + ": " + f.Message}, f.details()...), "; ")
			b.WriteString(report.Annotation(f.Severity(), f.shownAt(), "airgen lint: "+f.Rule, message))
		}
		return b.String()
	case "json":
		return formatJSON(findings)
	case "sarif":
		return formatSARIF(findings)
	}
	diags.Errorf(diag.Pos{}, "unknown format %q; use text, json, github or sarif", format)
	return ""
}

// errorsFirst puts what the code proves before what a name suggests, and both before the warnings.
func errorsFirst(findings []Finding) []Finding {
	rank := func(f Finding) int {
		switch {
		case f.hasSink():
			return 0
		case f.Error:
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int { return cmp.Compare(rank(a), rank(b)) })
}

// details returns the rest of what is known of a flow.
func (f Finding) details() []string {
	if !f.hasSink() {
		return nil
	}
	var route []string
	for _, call := range append(slices.Clip(f.Route), f.Sink) {
		route = append(route, fmt.Sprintf("%s (%s:%d)", call.Name, call.Pos.File, call.Pos.Line))
	}
	details := []string{"schema: " + f.Pos.String(), "route: " + strings.Join(route, " > ")}
	if f.Example != "" {
		details = append(details, "witness: "+f.Witness)
	}
	return details
}

// A rule with more than manyWarnings shows only the first few.
const manyWarnings, fewWarnings = 5, 3

func formatText(findings []Finding, all bool) string {
	var b strings.Builder
	write := func(f Finding) {
		b.WriteString(report.Line(f.shownAt(), fmt.Sprintf("%s: %s: %s [%s]", f.Severity(), f.Tool, f.Message, f.Rule)))
		for _, detail := range f.details() {
			b.WriteString("    " + report.Line(diag.Pos{}, detail))
		}
	}
	warnings := map[string][]Finding{}
	for _, f := range findings {
		if !f.Error {
			warnings[f.Rule] = append(warnings[f.Rule], f)
		}
	}
	repeated := func(rule string) bool { return !all && len(warnings[rule]) > manyWarnings }
	errors, hidden := 0, 0
	for _, f := range errorsFirst(findings) {
		if f.Error {
			errors++
		}
		if f.Error || !repeated(f.Rule) {
			write(f)
		}
	}
	for _, r := range rules {
		if !repeated(r.name) {
			continue
		}
		for _, f := range warnings[r.name][:fewWarnings] {
			write(f)
		}
		rest, tools := warnings[r.name][fewWarnings:], map[string]bool{}
		for _, f := range rest {
			tools[f.Tool] = true
		}
		hidden += len(rest)
		fmt.Fprintf(&b, "    and %d more in %s [%s]\n", len(rest), count(len(tools), "tool"), r.name)
	}
	if hidden > 0 {
		fmt.Fprintf(&b, "%s and %s; -all shows each warning, and -disable leaves a rule out\n", count(errors, "error"), count(len(findings)-errors, "warning"))
	}
	return b.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func formatJSON(findings []Finding) string {
	type location struct {
		File   string `json:"file"`
		Line   int    `json:"line"`
		Column int    `json:"column"`
	}
	type call struct {
		Function string `json:"function"`
		location
	}
	type entry struct {
		Tool     string `json:"tool"`
		Path     string `json:"path"`
		Rule     string `json:"rule"`
		Severity string `json:"severity"`
		Message  string `json:"message"`
		location
		Example string   `json:"example,omitempty"`
		Sink    location `json:"sink,omitzero"`
		Route   []call   `json:"route,omitempty"`
		Witness string   `json:"witness,omitempty"`
	}
	entries := []entry{}
	for _, f := range findings {
		e := entry{f.Tool, f.Path, f.Rule, f.Severity(), f.Message, location(f.Pos), f.Example, location(f.Sink.Pos), nil, f.Witness}
		if f.hasSink() {
			for _, c := range append(slices.Clip(f.Route), f.Sink) {
				e.Route = append(e.Route, call{c.Name, location(c.Pos)})
			}
		}
		entries = append(entries, e)
	}
	return report.JSON(struct {
		Findings []entry `json:"findings"`
	}{entries})
}
