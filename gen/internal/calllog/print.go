package calllog

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/report"
	"github.com/airgen/airgen/internal/escape"
)

// asText lists the groups between blank lines.
func (t *tally) asText() string {
	groups, others := t.shown()
	if len(groups) == 0 {
		return ""
	}
	lines, width := []string{""}, len(fmt.Sprint(groups[0].Calls))+2
	for _, g := range groups {
		lines = append(lines, fmt.Sprintf("%*d  %s (%s)", width, g.Calls, g.title(), g.where()), fmt.Sprintf("%*s  %s", width, "", g.Hint))
	}
	if others != "" {
		lines = append(lines, others)
	}
	for i, line := range lines {
		lines[i] = escape.Line(line)
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func (t *tally) asMarkdown() string {
	groups, others := t.shown()
	var b strings.Builder
	for _, g := range groups {
		fmt.Fprintf(&b, "- %d, %s: %s, as in %s\n", g.Calls, g.where(), report.CodeSpan(g.title()), report.CodeSpan(g.Hint))
	}
	if others != "" {
		fmt.Fprintf(&b, "- %s\n", others)
	}
	return b.String()
}

// asAnnotations marks the first line of each group.
func (t *tally) asAnnotations(level, file, outcome string) string {
	groups, _ := t.shown()
	var b strings.Builder
	for _, g := range groups {
		message := fmt.Sprintf("Calls %s: %d. %s", outcome, g.Calls, g.Hint)
		b.WriteString(report.Annotation(level, diag.Pos{File: file, Line: g.Lines[0], Column: 1}, g.title(), message))
	}
	return b.String()
}

func brokenNote(broken int) string {
	if broken == 0 {
		return ""
	}
	return fmt.Sprintf("Lines that could not be read: %d.\n", broken)
}

// maxShown is how many groups a report for people lists.
const maxShown = 30

// shown returns the most frequent groups, and a sentence about the others if there are any.
func (t *tally) shown() (groups []*group, others string) {
	groups = t.sorted()
	switch {
	case t.isFull:
		others = fmt.Sprintf("There are over %d kinds of issue; only those that came first are counted.", maxGroups)
	case len(groups) > maxShown:
		others = fmt.Sprintf("-format json has %d more kinds of issue.", len(groups)-maxShown)
	}
	return groups[:min(len(groups), maxShown)], others
}

func (g *group) title() string {
	return strings.TrimSpace(g.Tool+" "+g.Place) + ": " + g.Code
}

// where names the first lines of the group.
func (g *group) where() string {
	var numbers []string
	for _, line := range g.Lines[:min(len(g.Lines), 3)] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	if g.Calls == 1 {
		return "line " + numbers[0]
	}
	if g.Calls > len(numbers) {
		numbers = append(numbers, "…")
	}
	return "lines " + strings.Join(numbers, ", ")
}

// share words a part of all calls. It never rounds some to none, or most to all.
func share(part, all int) string {
	if part == 0 {
		return fmt.Sprintf("0 of %d", all)
	}
	percent := 100 * float64(part) / float64(all)
	if part < all {
		percent = min(percent, 99.9)
	}
	if percent < 0.1 {
		return fmt.Sprintf("%d of %d (under 0.1%%)", part, all)
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", part, all, percent)
}
