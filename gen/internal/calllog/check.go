package calllog

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/report"
	"github.com/airgen/airgen/internal/escape"
)

// A Summary counts the lines of a log.
type Summary struct {
	Calls   int `json:"calls"`
	Refused int `json:"refused_calls"`
	Broken  int `json:"broken_lines"`
	// Mended counts the refused calls that pass with each option alone, and with all three.
	Mended struct {
		StripUnknown int `json:"StripUnknown"`
		NullIsAbsent int `json:"NullIsAbsent"`
		Respell      int `json:"Respell"`
		All          int `json:"all"`
	} `json:"mended"`
}

// Check judges each call of the log, and writes a report to out in the named format, where "" is text.
// Unjudged names what else may refuse a call.
func Check(log Log, judge Judge, unjudged []string, format string, out io.Writer, diags *diag.List) (s Summary) {
	if format != "" && format != "text" && format != "json" && format != "github" {
		diags.Errorf(diag.Pos{}, "unknown format %q; use text, json or github", format)
		return s
	}
	w := bufio.NewWriter(out)
	var refused tally
	separator := "{\"refused\": [\n" // the list is written as it grows
	s.Broken = log.each(func(c call) {
		s.Calls++
		issues := judge(c.tool, c.arguments, airgenrt.Leniency{})
		if len(issues) == 0 {
			return
		}
		refused.add(c, issues)
		s.tryToMend(c, judge)
		if format == "json" {
			_, _ = w.WriteString(separator + report.CompactJSON(struct { // Flush has the error
				Line   int     `json:"line"`
				Tool   string  `json:"tool"`
				Issues []Issue `json:"issues"`
			}{c.line, c.tool, issues}))
			separator = ",\n"
		}
	}, diags)
	if s.Refused = refused.calls; diags.Errors() > 0 {
		return s
	}
	switch format {
	case "json":
		if s.Refused == 0 {
			fmt.Fprint(w, separator)
		}
		fmt.Fprintf(w, "\n],\n\"groups\": %s,\n\"summary\": %s,\n\"not_judged\": %s}\n", report.CompactJSON(refused.sorted()), report.CompactJSON(s), report.CompactJSON(unjudged))
	case "github":
		fmt.Fprint(w, refused.asAnnotations("error", log.Name, "refused"))
	default:
		fmt.Fprintf(w, "Calls refused: %s.\n%s", share(s.Refused, s.Calls), refused.asText())
		if m := s.Mended; s.Refused > 0 {
			fmt.Fprintf(w, "A Guard would mend %d with StripUnknown, %d with NullIsAbsent, %d with Respell, and %d with all three.\n",
				m.StripUnknown, m.NullIsAbsent, m.Respell, m.All)
		}
		fmt.Fprint(w, brokenNote(s.Broken), escape.Line("Not judged: "+strings.Join(unjudged, "; ")+"."), "\n")
	}
	if err := w.Flush(); err != nil {
		diags.Errorf(diag.Pos{}, "%v", err)
	}
	return s
}

func (s *Summary) tryToMend(c call, judge Judge) {
	passes := func(options airgenrt.Leniency, count *int) bool {
		if len(judge(c.tool, c.arguments, options)) > 0 {
			return false
		}
		*count++
		return true
	}
	if passes(airgenrt.Leniency{StripUnknown: true, NullIsAbsent: true, Respell: true}, &s.Mended.All) { // what one option mends, all three do
		passes(airgenrt.Leniency{StripUnknown: true}, &s.Mended.StripUnknown)
		passes(airgenrt.Leniency{NullIsAbsent: true}, &s.Mended.NullIsAbsent)
		passes(airgenrt.Leniency{Respell: true}, &s.Mended.Respell)
	}
}
