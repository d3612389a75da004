package calllog

import (
	"fmt"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/report"
)

// An Effect is what a change of definitions does to the calls of a log.
type Effect struct {
	file          string
	calls, broken int
	refused       tally // by their new issues
	admitted      tally // by their old ones
}

// Compare judges each call of the log by the old definitions and by the new.
func Compare(log Log, before, after Judge, diags *diag.List) *Effect {
	e := &Effect{file: log.Name}
	e.broken = log.each(func(c call) {
		e.calls++
		was, is := before(c.tool, c.arguments, airgenrt.Leniency{}), after(c.tool, c.arguments, airgenrt.Leniency{})
		switch {
		case len(was) == 0 && len(is) > 0:
			e.refused.add(c, is)
		case len(was) > 0 && len(is) == 0:
			e.admitted.add(c, was)
		}
	}, diags)
	return e
}

// AddTo returns a report of diff, which is in the named format, with the effect at its end.
func (e *Effect) AddTo(text, format string) string {
	refused := "Logged calls newly refused: " + share(e.refused.calls, e.calls) + ".\n"
	admitted := "Logged calls newly admitted: " + share(e.admitted.calls, e.calls) + ".\n"
	switch format {
	case "json":
		type outcome struct {
			Calls  int      `json:"calls"`
			Groups []*group `json:"groups"`
		}
		calls := report.JSON(struct {
			Read     int     `json:"read"`
			Broken   int     `json:"broken_lines"`
			Refused  outcome `json:"newly_refused"`
			Admitted outcome `json:"newly_admitted"`
		}{e.calls, e.broken, outcome{e.refused.calls, e.refused.sorted()}, outcome{e.admitted.calls, e.admitted.sorted()}})
		return jsonval.MustParse(text).With("calls", jsonval.MustParse(calls)).Indent() + "\n"
	case "github":
		return text + e.refused.asAnnotations("warning", e.file, fmt.Sprintf("newly refused, of %d", e.calls)) +
			e.admitted.asAnnotations("notice", e.file, fmt.Sprintf("newly admitted, of %d", e.calls))
	case "markdown":
		return text + "\n### Logged calls\n\n" + refused + e.refused.asMarkdown() + "\n" + admitted + e.admitted.asMarkdown() + "\n" + brokenNote(e.broken)
	}
	return text + refused + e.refused.asText() + admitted + e.admitted.asText() + brokenNote(e.broken)
}
