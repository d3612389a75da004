package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A hint is one of MCP's tool annotations, by which a host may skip approval.
type hint struct {
	key string
	// safe is the value that makes a tool look safer. The other one is MCP's default.
	safe string
}

var hints = []hint{{"readOnlyHint", "true"}, {"destructiveHint", "false"}, {"idempotentHint", "true"}, {"openWorldHint", "false"}}

// names reports whether a host may read m as this hint. One written with encoding/json ignores case.
func (h hint) names(m jsonval.Member) bool { return strings.EqualFold(m.Key, h.key) }

// claims returns the values of the hint other than its default, each with its key if that is spelled otherwise.
func (h hint) claims(annotations []jsonval.Member) (claims []string) {
	for _, m := range annotations {
		value := spelling(m.Value)
		if !h.names(m) || m.Value.Kind == jsonval.Null || m.Value.Kind == jsonval.Bool && value != h.safe {
			continue
		}
		if m.Key != h.key {
			value += " under " + quote(m.Key)
		}
		claims = append(claims, value)
	}
	return sortedSet(claims)
}

func (h hint) describe(claims []string) string {
	if len(claims) == 0 {
		return fmt.Sprint(h.safe != "true")
	}
	return joined(claims)
}

func annotationsOf(tool *schema.Tool) *jsonval.Value {
	return jsonval.NewObject(tool.Definition.Others...).Get("annotations")
}

// compareAnnotations lists each hint that has changed, and the other annotations as one change.
func compareAnnotations(before, after *schema.Tool) (found []*finding) {
	oldText, oldMembers, oldRest := splitAnnotations(before)
	newText, newMembers, newRest := splitAnnotations(after)
	for _, h := range hints {
		was, is := h.claims(oldMembers), h.claims(newMembers)
		verdict := Unproven // no boolean, and hosts read it as they please
		switch {
		case slices.Equal(was, is):
			continue
		case len(is) == 0:
			verdict = Narrower
		case slices.Contains(is, h.safe) && !slices.Contains(was, h.safe):
			verdict = Wider
		}
		message := fmt.Sprintf("the annotation %s was %s, is now %s", h.key, h.describe(was), h.describe(is))
		if verdict == Wider {
			message += ", by which a host may skip approval"
		}
		found = append(found, toolFinding(after, verdict, message, h.key, digest(was...), digest(is...)))
	}
	if oldRest != newRest || oldText != newText && len(found) == 0 {
		f := toolFinding(after, Same, "the annotations changed", "the annotations", oldText, newText)
		if oldRest != newRest {
			f.aboutText(wordsIn(annotationsOf(after))...)
		}
		found = append(found, f)
	}
	return found
}

// splitAnnotations returns a tool's annotations as text and as members, and as text those that are not hints.
func splitAnnotations(tool *schema.Tool) (text string, members []jsonval.Member, rest string) {
	annotations := annotationsOf(tool)
	if annotations == nil {
		return "", nil, "{}"
	}
	if annotations.Kind != jsonval.Object {
		return annotations.Canonical(), nil, annotations.Canonical()
	}
	others := lists.Filter(annotations.Members, func(m jsonval.Member) bool {
		return m.Value.Kind != jsonval.Bool || !slices.ContainsFunc(hints, func(h hint) bool { return h.key == m.Key })
	})
	return annotations.Canonical(), annotations.Members, jsonval.NewObject(others...).Canonical()
}
