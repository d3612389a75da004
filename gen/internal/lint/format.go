package lint

import (
	"fmt"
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

// Format prints findings as "text", which is the default, "json" or "github".
func Format(findings []Finding, format string, diags *diag.List) string {
	var b strings.Builder
	switch format {
	case "", "text":
		for _, f := range findings {
			b.WriteString(report.Line(f.Pos, fmt.Sprintf("%s: %s: %s [%s]", f.Severity(), f.Tool, f.Message, f.Rule)))
		}
	case "github":
		for _, f := range findings {
			b.WriteString(report.Annotation(f.Severity(), f.Pos, "airgen lint: "+f.Rule, f.Tool+": "+f.Message))
		}
	case "json":
		return formatJSON(findings)
	default:
		diags.Errorf(diag.Pos{}, "unknown format %q; use text, json or github", format)
	}
	return b.String()
}

func formatJSON(findings []Finding) string {
	type entry struct {
		Tool     string `json:"tool"`
		Path     string `json:"path"`
		Rule     string `json:"rule"`
		Severity string `json:"severity"`
		Message  string `json:"message"`
		File     string `json:"file"`
		Line     int    `json:"line"`
		Column   int    `json:"column"`
		Example  string `json:"example,omitempty"`
	}
	entries := []entry{}
	for _, f := range findings {
		entries = append(entries, entry{f.Tool, f.Path, f.Rule, f.Severity(), f.Message, f.Pos.File, f.Pos.Line, f.Pos.Column, f.Example})
	}
	return report.JSON(struct {
		Findings []entry `json:"findings"`
	}{entries})
}
