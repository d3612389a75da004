package airgenrt

import (
	"bytes"
	"sort"
	"strings"
)

// An edit replaces a span of a text.
type edit struct {
	start, end int32
	text       string
}

// edited applies edits, which are in order and do not overlap.
func edited(src string, edits []edit) string {
	var out strings.Builder
	out.Grow(len(src) + 2*len(edits))
	var done int32
	for _, e := range edits {
		out.WriteString(src[done:e.start])
		out.WriteString(e.text)
		done = e.end
	}
	out.WriteString(src[done:])
	return out.String()
}

// replacing returns the edit that puts text in place of the value n.
func (t *tree) replacing(n int32, text string) edit {
	return edit{t.nodes[n].start, t.nodes[n].end, text}
}

// outermostEdits sorts edits, and drops those that lie within another.
func outermostEdits(edits []edit) []edit {
	if len(edits) > 1 {
		sort.Stable(editsByStart(edits))
	}
	var done int32
	return except(edits, func(e edit) bool {
		isWithinAnother := e.start < done
		done = max(done, e.end)
		return isWithinAnother
	})
}

// keepEdits returns the edits that keep agrees to, which is given the span of each in the edited text.
//
//go:noinline
func keepEdits(edits []edit, keep func(start, end int32) bool) (kept []edit) {
	var shift int32
	for _, e := range edits {
		if start := e.start + shift; keep(start, start+int32(len(e.text))) {
			kept = append(kept, e)
		}
		shift += int32(len(e.text)) - (e.end - e.start)
	}
	return kept
}

// without returns the text less the given members, which are in order.
func (t *tree) without(members []int32) string {
	out := make([]byte, 0, len(t.src))
	done := 0
	for _, n := range members {
		m := t.nodes[n]
		if int(m.keyStart) < done { // within a member that is gone
			continue
		}
		out = append(out, t.src[done:m.keyStart]...)
		// The comma after the member goes with it, or for the last member the comma before.
		done = skipSpace(t.src, int(m.end))
		if t.src[done] == ',' {
			done++
		} else {
			out = bytes.TrimRight(out, ", \t\r\n")
		}
	}
	return string(append(out, t.src[done:]...))
}
