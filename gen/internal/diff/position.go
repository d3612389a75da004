package diff

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A position is one place in a call, as the old and the new definition see it.
type position struct {
	old, new valueSet
	route    []routeStep // from the root
	label    string      // such as steps[].retries
	pair     string      // which variants lead here, where there was a choice
	pointer  string
	pos      diag.Pos
}

// A routeStep leads from a variant of the new definition to one of its children.
type routeStep struct {
	from  *variant
	child child
}

// descend returns the position of a child of from.
func (s position) descend(from *variant, at child, before, after valueSet) position {
	s.old, s.new = before, after
	s.route, s.label = append(slices.Clip(s.route), routeStep{from, at}), s.label+at.label(s.label == "")
	if n := written(before); n != nil {
		s.pointer = n.Pointer
	}
	return s.at(written(after))
}

// at moves the position to a schema of the new definition, if there is one.
func (s position) at(n *schema.Node) position {
	if n != nil {
		s.pointer, s.pos = n.Pointer, n.Pos
	}
	return s
}

// written returns the first schema of p that is in the tool's own file, or nil.
func written(p valueSet) *schema.Node {
	if own := filter(p.nodes(), isOwn); len(own) > 0 {
		return own[0]
	}
	return nil
}

func isOwn(n *schema.Node) bool { return n.Source != nil && !n.Foreign }

var plainKey = regexp.MustCompile(`^[\pL\d_$-]+$`)

func (s child) label(first bool) string {
	dot := "."
	if first {
		dot = ""
	}
	switch {
	case s.IsItem && s.isClass && s.Index == 0:
		return "[]"
	case s.IsItem && s.isClass:
		return fmt.Sprintf("[%d...]", s.Index)
	case s.IsItem:
		return fmt.Sprintf("[%d]", s.Index)
	case len(s.patterns) > 0:
		return fmt.Sprintf("%s(keys matching %s)", dot, joined(each(s.patterns, quote)))
	case s.isClass:
		return dot + "(other keys)"
	case plainKey.MatchString(s.Key):
		return dot + s.Key
	}
	return "[" + quote(s.Key) + "]"
}

// A finding is a change that has no id yet.
type finding struct {
	Change
	// idParts is what the id is made of: where the change is, and the whole of the old and the new meaning there.
	idParts []string
	// ofCalls says that the change is to which calls are valid, rather than to a guard or to words.
	ofCalls    bool
	candidates []candidates

	isBreaking bool
	isText     bool
	words      []string // the new text that its id covers

	isDescription bool
	describes     string // the quoted key of the nearest property, or "" at the root

	// See [finding.word].
	restrictions []*restriction
	reworded     string
}

// candidates are the values to try at a position in search of a witness.
type candidates struct {
	position
	values []*jsonval.Value // to try there
	goals  [][]*schema.Node // schemas of more such values
}

func (s position) finding(v Verdict, message string, meaning ...string) *finding {
	keys := each(s.route, func(h routeStep) string { return fmt.Sprintf("%q%q", h.child.label(false), h.child.patterns) })
	return &finding{
		Change:  Change{Verdict: v, Path: s.pointer, Pos: s.pos, Message: s.labelled(message)},
		idParts: []string{digest(digest(keys...), s.pair, digest(meaning...))},
	}
}

func (s position) labelled(message string) string {
	if s.label == "" {
		return message
	}
	return s.label + ": " + message
}

// property returns the quoted key of the last property on the way to s, or "" when there is none.
func (s position) property() string {
	for _, h := range slices.Backward(s.route) {
		if !h.child.IsItem && !h.child.isClass {
			return quote(h.child.Key)
		}
	}
	return ""
}

func (f *finding) breaking(is bool) *finding {
	f.isBreaking = is
	return f
}

func (f *finding) aboutText(words ...string) *finding {
	f.isText, f.words = true, words
	return f
}

func (f *finding) aboutCalls(l *candidates) *finding {
	f.ofCalls = true
	if l != nil {
		f.candidates = append(f.candidates, *l)
	}
	return f
}

func toolFinding(tool *schema.Tool, v Verdict, message string, meaning ...string) *finding {
	return position{pos: tool.Pos}.finding(v, message, meaning...)
}
