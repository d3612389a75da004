package diff

import (
	"fmt"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A finding is a change that has no id yet.
type finding struct {
	Change
	// idParts is what the id is made of: where the change is, and the whole of the old and the new meaning there.
	idParts []string
	// ofCalls says that the change is to which calls are valid, rather than to a safeguard or to words.
	ofCalls    bool
	candidates []candidates

	ofDefault  bool
	isBreaking bool
	isText     bool
	words      []string // the new text that its id covers

	// addenda follow the message. They stay out of it until the end, because findings that read the same share an id.
	addenda []string
	rename  *rename // that it is a part of, or nil
	isMove  bool    // of a Go name

	isDescription bool
	describes     string // the quoted key of the nearest property, or "" at the root

	// See [finding.finishMessage].
	limits   []*variantLimit
	reworded string
}

// candidates are the values to try at a position in search of a witness.
type candidates struct {
	position
	values []*jsonval.Value // to try there
	goals  [][]*schema.Node // schemas of more such values
}

func (here position) finding(v Verdict, message string, meaning ...string) *finding {
	keys := lists.Map(here.route, func(step routeStep) string { return fmt.Sprintf("%q%q", step.child.label(false), step.child.patterns) })
	return &finding{
		Change:  Change{Verdict: v, Path: here.pointer, Pos: here.pos, Message: here.labelled(message)},
		idParts: []string{digest(digest(keys...), here.pair, digest(meaning...))},
	}
}

func (f *finding) breaking(is bool) *finding {
	f.isBreaking = is
	return f
}

func (f *finding) aboutText(words ...string) *finding {
	f.isText, f.words = true, words
	return f
}

// showing adds, to a change of text, the old and the new words.
func (f *finding) showing(was, is string) *finding {
	f.addenda = append(f.addenda, describeRewording(was, is))
	return f
}

func (f *finding) aboutCalls(c *candidates) *finding {
	f.ofCalls = true
	if c != nil {
		f.candidates = append(f.candidates, *c)
	}
	return f
}

func toolFinding(tool *schema.Tool, v Verdict, message string, meaning ...string) *finding {
	return position{pos: tool.Pos}.finding(v, message, meaning...)
}

func worstOf(found []*finding) (worst Verdict) {
	for _, f := range found {
		worst = max(worst, f.Verdict)
	}
	return worst
}

// candidatesAt asks for values of vs: first one that the old schemas refuse by the standard verdict, and then any,
// since it may be only the tool rules that refused it.
func candidatesAt(here position, vs valueSet) *candidates {
	refused := schema.Negation(schema.Having(func(old *schema.Node) { old.AllOf = here.old.nodes() }))
	return &candidates{position: here, goals: [][]*schema.Node{append(vs.nodes(), refused), vs.nodes()}}
}
