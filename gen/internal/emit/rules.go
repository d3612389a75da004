package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/internal/escape"
)

// Limits on the rules that a comment spells out. Past them it gives a digest, so that a change still shows.
const (
	maxShownSchemas = 60
	maxShownLines   = 40
	maxShownRunes   = 300 // of a line
	ruleWidth       = 100
)

// withRules is the comment of a type: the paragraphs, and then what check asks beyond the type.
func withRules(tool *shape.Tool, check *shape.Check, paragraphs ...string) jen.Code {
	return stacked(append([]jen.Code{comment(paragraphs...)}, rulesComment(tool, check, "It", true)...))
}

// rulesComment returns the lines that show, as JSON Schema, what check asks and no Go type can say.
func rulesComment(tool *shape.Tool, check *shape.Check, subject string, apart bool) []jen.Code {
	if check == nil {
		return nil
	}
	rules := ruleLines(tool.Def, check.Rest)
	if len(rules) == 0 {
		return nil
	}
	lines := []string{"// " + subject + " must meet:"}
	if apart { // as gofmt lays out the comment of a declaration
		lines = []string{"//", lines[0], "//"}
	}
	for _, rule := range rules {
		lines = append(lines, "//\t"+rule)
	}
	return []jen.Code{jen.Comment(strings.Join(lines, "\n"))}
}

// stacked puts comments on consecutive lines.
func stacked(comments []jen.Code) jen.Code {
	return jen.Custom(jen.Options{Separator: "\n"}, comments...)
}

func ruleLines(tool *schema.Tool, nodes []*schema.Node) (lines []string) {
	whole := true
	for _, n := range nodes {
		excerpt, isWhole := schema.Excerpt(n, maxShownSchemas)
		shown := provider.Subschema(tool, excerpt)
		whole = whole && isWhole
		if shown.Kind != jsonval.Object {
			lines = append(lines, shown.String())
		}
		for _, m := range shown.Members {
			lines = append(lines, jsonLines(memberLabel(m), m.Value)...)
		}
	}
	if len(lines) > maxShownLines {
		lines, whole = lines[:maxShownLines], false
	}
	for i, line := range lines {
		if runes := []rune(line); len(runes) > maxShownRunes {
			line, whole = string(runes[:maxShownRunes])+"...", false
		}
		lines[i] = escape.Printable(line)
	}
	if !whole {
		lines = append(lines, "... and more; all of it has the digest "+schema.DigestOf(nodes...)[:12])
	}
	return lines
}

func memberLabel(m jsonval.Member) string { return jsonval.NewString(m.Key).String() + ": " }

// jsonLines writes v after label, on one line if it fits and else with its parts indented below.
func jsonLines(label string, v *jsonval.Value) []string {
	flat := label + spaced(v)
	if len(flat) <= ruleWidth || len(v.Items)+len(v.Members) == 0 {
		return []string{flat}
	}
	var inner []string
	add := func(lines []string) {
		if len(inner) > 0 {
			inner[len(inner)-1] += ","
		}
		inner = append(inner, lines...)
	}
	for _, item := range v.Items {
		add(jsonLines("", item))
	}
	for _, m := range v.Members {
		add(jsonLines(memberLabel(m), m.Value))
	}
	for i, line := range inner {
		inner[i] = "  " + line
	}
	return slices.Concat([]string{label + flat[len(label):][:1]}, inner, []string{flat[len(flat)-1:]})
}

// spaced returns v as JSON on one line, with a space after each comma and colon.
func spaced(v *jsonval.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, spaced(item))
	}
	for _, m := range v.Members {
		parts = append(parts, memberLabel(m)+spaced(m.Value))
	}
	switch v.Kind {
	case jsonval.Array:
		return "[" + strings.Join(parts, ", ") + "]"
	case jsonval.Object:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return v.String()
}
