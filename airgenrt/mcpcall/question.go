package mcpcall

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/guard"
)

// A Question is the parameters of an elicitation.
type Question struct {
	Message string
	Schema  json.RawMessage
}

// The form has a field because some clients accept an empty one without showing it.
const questionSchema = `{"type":"object","properties":{"approve":{"type":"boolean","title":"Run this call"}},"required":["approve"]}`

const instruction = `To run it, tick "Run this call" and accept. To refuse, decline.`

// verdictOf reads the result of an elicitation. It is nil for a yes.
func verdictOf(result any) error {
	answer := adapt.Convert[struct {
		Action  string
		Content map[string]any
	}](result)
	switch {
	case answer.Action != "accept":
		return errDeclined
	case answer.Content["approve"] != true:
		return errUnticked
	}
	return nil
}

// questionFor shows the whole call, set in by a margin. Markdown reads that as a block of code, which the model's text
// cannot leave, since JSON escapes its line breaks.
func questionFor(q guard.Question) Question {
	const margin = "    "
	call := margin + strings.Join(linesOf(q.Shown), "\n"+margin)
	return Question{
		Message: "Run " + adapt.Visible(q.Ticket.Tool) + " with these arguments?\n\n" + call + "\n\n" + instruction,
		Schema:  json.RawMessage(questionSchema),
	}
}

// A question that is too tall pushes a host's buttons out of view.
const (
	mostIndentedLines = 12
	mostIndentedBytes = 16 << 10 // indenting can multiply the size
	lineWidth         = 72
)

// linesOf lays JSON out with one value on each line if those are few, and else fills each line.
func linesOf(call string) (lines []string) {
	var indented bytes.Buffer
	if len(call) <= mostIndentedBytes && json.Indent(&indented, []byte(call), "", "  ") == nil {
		lines = strings.Split(indented.String(), "\n")
	}
	if len(lines) == 0 || len(lines) > mostIndentedLines {
		lines = filled(call)
	}
	for i, line := range lines {
		lines[i] = adapt.Visible(line)
	}
	return lines
}

// filled breaks JSON after commas, and never within a string.
func filled(call string) (lines []string) {
	var line []byte
	inString, isEscaped := false, false
	for _, c := range []byte(call) {
		line = append(line, c)
		switch {
		case inString:
			inString, isEscaped = isEscaped || c != '"', !isEscaped && c == '\\'
		case c == '"':
			inString = true
		case c == ',' && len(line) >= lineWidth:
			lines, line = append(lines, string(line)), line[:0]
		case c == ',' || c == ':':
			line = append(line, ' ')
		}
	}
	return append(lines, string(line))
}

// showsForms reports whether a client with these capabilities can put a Question to its user.
func showsForms(capabilities any) bool {
	declared := adapt.Convert[struct{ Elicitation map[string]any }](capabilities).Elicitation
	modes := adapt.Convert[struct{ Form, URL any }](declared)
	return declared != nil && (modes.Form != nil || modes.URL == nil) // before there were modes, it was a form
}
