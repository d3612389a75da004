package diff

import (
	"fmt"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/report"
	"github.com/airgen/airgen/internal/escape"
)

// Format returns the report on tools in the named format, where "" is text.
func Format(tools []Tool, format string, diags *diag.List) string {
	changed := lists.Filter(tools, func(t Tool) bool { return len(t.Changes) > 0 })
	switch format {
	case "", "text":
		return strings.Join(lists.Map(changed, asText), "")
	case "json":
		return asJSON(tools)
	case "github":
		return strings.Join(lists.Map(changed, asAnnotations), "")
	case "markdown":
		return asMarkdown(changed)
	}
	diags.Errorf(diag.Pos{}, "unknown format %q; use text, json, github or markdown", format)
	return ""
}

// status gives a change's verdict, the other reasons for which it needs consent, and whether it has that.
func (c Change) status() string {
	status := c.Verdict.String()
	if c.FailsOn.Breaking {
		status += ", breaking"
	}
	if c.FailsOn.Text {
		status += ", text"
	}
	if c.Accepted {
		status += ", accepted"
	}
	return status
}

// maxShownWitness is in bytes. Only the JSON report has a longer one.
const maxShownWitness = 2000

func shownWitness(witness string) string {
	if call := strings.TrimRight(witness, " "); len(call) > maxShownWitness {
		return fmt.Sprintf("a call of %d bytes; see -format json", len(witness))
	} else if call != witness {
		return fmt.Sprintf("%s padded with spaces to %d bytes", call, len(witness))
	}
	return witness
}

func asText(t Tool) string {
	lines := []string{fmt.Sprintf("%s: %s", leadingName(t.Name), t.Verdict)}
	for _, c := range t.Changes {
		lines = append(lines, fmt.Sprintf("  %s  %s: %s", c.ID, c.status(), c.Message))
	}
	for _, detail := range t.Details {
		lines = append(lines, "    "+detail)
	}
	if t.Witness != "" {
		lines = append(lines, "  witness: "+shownWitness(t.Witness))
	}
	return strings.Join(lists.Map(lines, escape.Line), "\n") + "\n"
}

// leadingName quotes a name that could pass, at the start of a line, for a change or for a command to a CI runner.
func leadingName(name string) string {
	if strings.ContainsAny(name, ": #") {
		return quote(name)
	}
	return name
}

func asJSON(tools []Tool) string {
	type change struct {
		ID       string `json:"id"`
		Path     string `json:"path"`
		Message  string `json:"message"`
		Verdict  string `json:"verdict"`
		Accepted bool   `json:"accepted,omitempty"`
		Breaking bool   `json:"breaking,omitempty"`
		Text     bool   `json:"text,omitempty"`
	}
	type tool struct {
		Name    string   `json:"name"`
		Verdict string   `json:"verdict"`
		Changes []change `json:"changes"`
		Witness string   `json:"witness,omitempty"`
		Details []string `json:"details,omitempty"`
	}
	all := []tool{} // an empty list is [], never null
	for _, t := range tools {
		changes := []change{}
		for _, c := range t.Changes {
			changes = append(changes, change{c.ID, c.Path, c.Message, c.Verdict.String(), c.Accepted, c.FailsOn.Breaking, c.FailsOn.Text})
		}
		all = append(all, tool{t.Name, t.Verdict.String(), changes, t.Witness, t.Details})
	}
	return report.JSON(struct {
		Tools []tool `json:"tools"`
	}{all})
}

func asAnnotations(t Tool) string {
	var b strings.Builder
	for _, c := range t.Changes {
		level, message := "notice", c.Message+"."
		if c.Verdict == Added {
			message = c.Message + " (" + strings.Join(t.Details, " | ") + ")."
		}
		if c.hasWitness() {
			message += " The tool now takes " + shownWitness(c.Witness) + "."
		}
		if c.Blocks() {
			level, message = "error", message+" To accept this, list "+c.ID+" in the -accept file."
		}
		b.WriteString(report.Annotation(level, c.Pos, t.Name+": "+c.status(), message))
	}
	return b.String()
}

func asMarkdown(changed []Tool) string {
	var b strings.Builder
	b.WriteString("## Changes to what a model can do\n\n")
	switch open := len(lists.Filter(changed, Tool.Blocks)); {
	case len(changed) == 0:
		b.WriteString("No tool has changed.\n")
	case open == 0:
		b.WriteString("No change needs review.\n")
	default:
		fmt.Fprintf(&b, "Tools that need review: **%d** of %d changed.\n", open, len(changed))
	}
	for _, t := range changed {
		fmt.Fprintf(&b, "\n### %s: %s\n\n", report.CodeSpan(t.Name), t.Verdict)
		for _, c := range t.Changes {
			if c.Blocks() {
				fmt.Fprintf(&b, "- **%s**: %s (id `%s`)\n", c.status(), report.CodeSpan(c.Message), c.ID)
			} else {
				fmt.Fprintf(&b, "- %s: %s\n", c.status(), report.CodeSpan(c.Message))
			}
		}
		for _, detail := range t.Details {
			fmt.Fprintf(&b, "- %s\n", report.CodeSpan(detail))
		}
		if t.Witness != "" {
			fmt.Fprintf(&b, "\nRefused before, accepted now: %s\n", report.CodeSpan(shownWitness(t.Witness)))
		}
	}
	return b.String()
}
