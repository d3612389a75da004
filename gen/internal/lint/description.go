package lint

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

func noDescription(tool *schema.Tool) []problem {
	if strings.TrimSpace(tool.Description) != "" {
		return nil
	}
	return problemf("has no description; say what it does and what it will not do")
}

var (
	limitWord = regexp.MustCompile(`(?i)\b(not|no|never|cannot|nothing|neither|nor|only|without|refus\w+|except)\b|n['’]t\b`)
	latinWord = regexp.MustCompile(`[A-Za-z]`)
	otherWord = regexp.MustCompile(`[^\P{L}\p{Latin}]`)
)

func noLimits(tool *schema.Tool) []problem {
	text := tool.Description
	// The words sought are English, so text in another script gets the benefit of the doubt.
	if !latinWord.MatchString(text) || otherWord.MatchString(text) || limitWord.MatchString(text) {
		return nil
	}
	return problemf(`has a description that never says what it will not do; add a sentence such as "It never deletes anything."`)
}

func invisibleInTool(tool *schema.Tool) []problem {
	problems := invisibleIn("description", jsonval.NewString(tool.Description))
	problems = append(problems, invisibleIn("title", jsonval.NewString(tool.Title))...)
	for n := range schema.Walk(tool.Output) {
		problems = append(problems, invisibleInNode(n)...)
	}
	return problems
}

func invisibleInArgument(a *argument) []problem {
	problems := invisibleIn("name", jsonval.NewString(a.name))
	for _, n := range a.nodes {
		problems = append(problems, invisibleInNode(n)...)
	}
	return problems
}

func invisibleInNode(n *schema.Node) []problem {
	var problems []problem
	for _, key := range []string{"description", "title", "$comment"} {
		if text := n.Source.Get(key); text != nil {
			problems = append(problems, invisibleIn(key, text)...)
		}
	}
	return problems
}

func invisibleIn(what string, text *jsonval.Value) []problem {
	previous := ' '
	for _, r := range text.Text {
		if isInvisible(r) && !shapes(previous, r) {
			return []problem{{pos: text.Pos, message: fmt.Sprintf(
				"has the invisible character %U in a %s, which a model reads and a reviewer does not; remove it", r, what)}}
		}
		previous = r
	}
	return nil
}

func isInvisible(r rune) bool {
	return !strings.ContainsRune("\t\n\r", r) &&
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// shapes reports whether r is an ordinary part of an emoji, or of a script such as Persian.
func shapes(previous, r rune) bool {
	const nonJoiner, joiner, emojiStyle = '\u200c', '\u200d', '\ufe0f'
	if previous == emojiStyle {
		return r == joiner
	}
	return previous > unicode.MaxASCII && !isInvisible(previous) && (r == nonJoiner || r == joiner || r == emojiStyle)
}
