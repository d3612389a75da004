package calllog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt"
)

// A Judge returns the issues of a call under a Guard's lenient options. A call that passes has none.
type Judge func(tool, arguments string, options airgenrt.Leniency) []Issue

// An Issue is one fault of a call.
type Issue struct {
	Path string `json:"path"`
	Code string `json:"code"`
	Hint string `json:"hint"`
	Try  string `json:"try"`
}

// The model chooses keys and names, so these bound a tally.
const (
	maxGroups = 5000
	maxName   = 200 // bytes of a tool's name or of a place
	maxLines  = 100 // of one group
)

// A group is the calls that have one kind of issue.
type group struct {
	issueKind
	Calls int    `json:"calls"`
	Lines []int  `json:"lines"` // the first ones
	Hint  string `json:"hint"`  // of the first. A hint shows no secret, where the call itself would.

	order, lastLine int
}

// An issueKind is what the issues of a group share.
type issueKind struct {
	Tool  string `json:"tool"`
	Place string `json:"place"` // a JSON Pointer, with "*" for any item
	Code  string `json:"code"`
}

// A tally counts refused calls, in all and by kind of issue.
type tally struct {
	calls  int
	groups map[issueKind]*group
	isFull bool // some kinds found no room
}

func (t *tally) add(c call, issues []Issue) {
	t.calls++
	if t.groups == nil {
		t.groups = map[issueKind]*group{}
	}
	for _, issue := range issues {
		kind := issueKind{clip(c.tool), clip(placeOf(issue.Path)), issue.Code}
		g := t.groups[kind]
		if g == nil {
			if len(t.groups) == maxGroups {
				t.isFull = true
				continue
			}
			g = &group{issueKind: kind, Hint: issue.Hint, order: len(t.groups)}
			t.groups[kind] = g
		}
		if g.lastLine != c.line {
			g.Calls, g.lastLine = g.Calls+1, c.line
			if len(g.Lines) < maxLines {
				g.Lines = append(g.Lines, c.line)
			}
		}
	}
}

func placeOf(pointer string) string {
	tokens := strings.Split(pointer, "/")
	for i, token := range tokens {
		if token != "" && strings.Trim(token, "0123456789") == "" {
			tokens[i] = "*"
		}
	}
	return strings.Join(tokens, "/")
}

func clip(text string) string {
	if len(text) <= maxName {
		return text
	}
	return strings.ToValidUTF8(text[:maxName], "") + "…"
}

// sorted returns the groups, most frequent first.
func (t *tally) sorted() []*group {
	groups := slices.AppendSeq([]*group{}, maps.Values(t.groups))
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(b.Calls-a.Calls, a.order-b.order) })
	return groups
}
