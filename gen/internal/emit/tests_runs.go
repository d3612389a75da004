package emit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/sample"
)

// Limits on the runs that are abbreviated, in bytes.
const (
	longestUnit = 256
	shortestRun = 24
	fewestTimes = 6
)

// rowText writes a row in the notation that package airgentest expands.
func rowText(row sample.Row) string {
	var out strings.Builder
	for _, part := range row.Parts {
		out.WriteString(abbreviated(part.Text))
		if part.Base == nil {
			continue
		}
		out.WriteString("«" + part.Base.Name)
		before := " less "
		for _, key := range part.Less {
			out.WriteString(before + jsonval.NewString(key).String())
			before = ", "
		}
		out.WriteString("»")
	}
	return out.String()
}

// abbreviated writes each long run in call as «unit×times», which package airgentest expands.
func abbreviated(call string) string {
	var out strings.Builder
	for call != "" {
		unit, times := leadingRun(call)
		if times > 1 || unit == "«" {
			fmt.Fprintf(&out, "«%s×%d»", unit, times)
		} else {
			out.WriteString(unit)
		}
		call = call[len(unit)*times:]
	}
	return out.String()
}

// leadingRun returns the long run with the shortest unit at the start of text, or else its first character once.
func leadingRun(text string) (unit string, times int) {
	for size := 1; size <= min(longestUnit, len(text)/fewestTimes); size++ {
		unit, times = text[:size], 1
		for strings.HasPrefix(text[size*times:], unit) {
			times++
		}
		if times >= fewestTimes && size*times >= shortestRun && utf8.ValidString(unit) && !strings.ContainsAny(unit, "«×»") {
			return unit, times
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], 1
}
