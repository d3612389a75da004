package mcpcall

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/airgen/airgen/airgenrt"
)

// A Question is the parameters of an elicitation.
type Question struct {
	Message string
	Schema  json.RawMessage
}

// The form has a field because some clients accept an empty one without showing it.
const questionSchema = `{"type":"object","properties":{"approve":{"type":"boolean","title":"Run this call"}},"required":["approve"]}`

// isYes reads the result of an elicitation.
func isYes(result any) bool {
	var answer struct {
		Action  string
		Content map[string]any
	}
	return convert(result, &answer) == nil && answer.Action == "accept" && answer.Content["approve"] == true
}

// maxIndented is the size above which a call is shown on one line, since indenting can multiply it.
const maxIndented = 16 << 10

// questionFor shows the whole call as indented JSON. Markdown reads that as a block of code, which the model's text
// cannot leave, since JSON escapes its line breaks.
func questionFor(q airgenrt.Question) Question {
	const margin = "    "
	var call bytes.Buffer
	if len(q.Shown) > maxIndented || json.Indent(&call, []byte(q.Shown), margin, "  ") != nil {
		call.Reset()
		call.WriteString(strings.ReplaceAll(q.Shown, "\n", " "))
	}
	return Question{
		Message: "Run " + visible(q.Ticket.Tool) + " with these arguments?\n\n" + margin + visible(call.String()),
		Schema:  json.RawMessage(questionSchema),
	}
}

// visible writes as JSON escapes the characters that are not seen, or that reorder or break the text around them.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\n' || unicode.IsPrint(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// showsForms reports whether a client with these capabilities can put a Question to its user.
func showsForms(capabilities any) bool {
	var declared struct {
		Elicitation *struct{ Form, URL *struct{} }
	}
	if convert(capabilities, &declared) != nil || declared.Elicitation == nil {
		return false
	}
	return declared.Elicitation.Form != nil || declared.Elicitation.URL == nil // before there were modes, it was a form
}

// convert passes a value through its JSON form, which is the same in both SDKs and in all their versions.
func convert(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}
