package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

func invisibleInTool(tool *schema.Tool) []problem {
	problems := slices.Concat(invisibleIn("description", tool.Description, tool.Pos), invisibleIn("title", tool.Title, tool.Pos))
	for _, m := range tool.Definition.Others {
		if m.Key == "annotations" {
			problems = append(problems, invisibleInValue(m.Key, m.Value)...)
		}
	}
	return append(problems, invisibleInNodes(slices.Collect(schema.Walk(tool.Output)))...)
}

func invisibleInArgument(a *argument) []problem {
	// The walk does not enter a condition, but a model reads it.
	nodes := slices.Clone(a.nodes)
	for _, n := range a.nodes {
		nodes = slices.AppendSeq(slices.AppendSeq(nodes, schema.Walk(n.If)), schema.Walk(n.Not))
	}
	return invisibleInNodes(nodes)
}

func invisibleInNodes(nodes []*schema.Node) []problem {
	var problems []problem
	for _, n := range nodes {
		for _, key := range []string{"description", "title", "$comment", "enum", "const", "default", "examples"} {
			if value := n.Source.Get(key); value != nil {
				problems = append(problems, invisibleInValue(key, value)...)
			}
		}
		for _, p := range n.Properties {
			problems = append(problems, invisibleIn("property name", p.Name, p.Pos)...)
		}
	}
	return problems
}

func invisibleInValue(what string, v *jsonval.Value) []problem {
	problems := invisibleIn(what, v.Text, v.Pos)
	for _, item := range v.Items {
		problems = append(problems, invisibleInValue(what, item)...)
	}
	for _, m := range v.Members {
		problems = append(problems, invisibleIn(what, m.Key, m.Pos)...)
		problems = append(problems, invisibleInValue(what, m.Value)...)
	}
	return problems
}

func invisibleIn(what, text string, pos diag.Pos) []problem {
	previous := ' '
	for _, r := range text {
		if isInvisible(r) && !joinsGlyph(previous, r) {
			return []problem{{pos: pos, message: fmt.Sprintf(
				"has the invisible character %U in its %s, which a model reads and a reviewer does not; remove it", r, what)}}
		}
		previous = r
	}
	return nil
}

func isInvisible(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' && !strings.ContainsRune("\t\n\r", r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// joinsGlyph reports whether r is an ordinary part of an emoji, or of a script such as Persian.
func joinsGlyph(previous, r rune) bool {
	const nonJoiner, joiner, emojiStyle = '\u200c', '\u200d', '\ufe0f'
	switch {
	case previous == emojiStyle:
		return r == joiner
	case previous <= unicode.MaxASCII: // a keycap
		return r == emojiStyle && strings.ContainsRune("0123456789#*", previous)
	}
	return !isInvisible(previous) && (r == nonJoiner || r == joiner || r == emojiStyle)
}
