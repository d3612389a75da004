package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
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
func (here position) descend(from *variant, at child, before, after valueSet) position {
	here.old, here.new = before, after
	here.route, here.label = append(slices.Clip(here.route), routeStep{from, at}), here.label+at.label(here.label == "")
	if n := written(before); n != nil {
		here.pointer = n.Pointer
	}
	return here.at(written(after))
}

// at moves the position to a schema of the new definition, if there is one.
func (here position) at(n *schema.Node) position {
	if n != nil {
		here.pointer, here.pos = n.Pointer, n.Pos
	}
	return here
}

// written returns the first schema of vs that is in the tool's own file, or nil.
func written(vs valueSet) *schema.Node { return cmp.Or(lists.Filter(vs.nodes(), isOwn)...) }

func isOwn(n *schema.Node) bool { return n.Source != nil && !n.Foreign }

var plainKey = regexp.MustCompile(`^[\pL\d_$-]+$`)

func (c child) label(first bool) string {
	dot := "."
	if first {
		dot = ""
	}
	switch {
	case c.IsItem && c.isClass && c.Index == 0:
		return "[]"
	case c.IsItem && c.isClass:
		return fmt.Sprintf("[%d...]", c.Index)
	case c.IsItem:
		return fmt.Sprintf("[%d]", c.Index)
	case len(c.patterns) > 0:
		return fmt.Sprintf("%s(keys matching %s)", dot, joined(lists.Map(c.patterns, quote)))
	case c.isClass:
		return dot + "(other keys)"
	case plainKey.MatchString(c.Key):
		return dot + c.Key
	}
	return "[" + quote(c.Key) + "]"
}

func (here position) labelled(message string) string {
	if here.label == "" {
		return message
	}
	return here.label + ": " + message
}

// property returns the quoted key of the last property on the way here, or "" when there is none.
func (here position) property() string {
	for _, step := range slices.Backward(here.route) {
		if !step.child.IsItem && !step.child.isClass {
			return quote(step.child.Key)
		}
	}
	return ""
}
