package guard

import (
	"context"
	"errors"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// A snapshot is all that a handler could see of a call, as JSON.
type snapshot struct{ given, whole string }

func (r *Registry) snapshot(call Call) (s snapshot) {
	s.given, s.whole = airgenrt.Snapshot(func(e *airgenrt.Encoder) { r.Encode(call, e) })
	return s
}

var errUnsetEdit = errors.New("Guard.Approve changed the Value of an Opt that is not Set; assign Some(value) instead")

// checkEdited checks a call again after Guard.Approve has edited it. No lenient option applies this time.
func (p *Pipeline) checkEdited(ctx context.Context, asked *askedCall, after snapshot) (c checked, err error) {
	before, edited := asked.before, asked.call
	// Such an edit is not in the text, and the call must not run as if it had not been made.
	if hasUnsetEdit(valueOf(before.given), valueOf(after.given), valueOf(before.whole), valueOf(after.whole)) {
		return checked{}, errUnsetEdit
	}
	text := asked.editedText(after)
	if text == nil {
		if text, err = p.tools.Catalog.Contract(edited.ToolName()).Call().Text(func(e *airgenrt.Encoder) { p.tools.Encode(edited, e) }, nil); err != nil {
			return checked{}, err
		}
	}
	err = p.check(ctx, &Request{Tool: edited.ToolName(), Arguments: text, steps: asked.request.steps, leniency: asWritten, wasRead: true}, &c, true)
	return c, err
}

// editedText returns the call as it is now, with the model's own text for what is unchanged, since a user's type may
// marshal as anything. It returns nil unless that text decodes to this very call.
func (a *askedCall) editedText(after snapshot) []byte {
	tools := a.pipeline.tools
	written, _ := a.text()
	text := tree.Edited(after.given, appendUnchanged(nil, valueOf(after.given), valueOf(a.before.given), valueOf(written)))
	if again := a.pipeline.readSettled(a.call.ToolName(), text); again == nil || tools.snapshot(again) != after {
		return nil
	}
	return []byte(text)
}

// appendUnchanged appends the edits that give back its written text to each value that is as it was before.
func appendUnchanged(edits []tree.Edit, now, before, written subtree) []tree.Edit {
	switch {
	case min(now.node, before.node, written.node) < 0:
		return edits
	case now.tree.Literal(now.node) == before.tree.Literal(before.node):
		return append(edits, now.tree.Replacing(now.node, written.tree.Literal(written.node)))
	}
	inBefore, inWritten := before.byStep(), written.byStep()
	for child := now.tree.FirstChild(now.node); child >= 0; child = now.tree.NextSibling(child) {
		edits = appendUnchanged(edits, subtree{now.tree, child}, inBefore(now.tree.Step(child)), inWritten(now.tree.Step(child)))
	}
	return edits
}

// A subtree is a value within a tree. Its node is -1 when it is absent.
type subtree struct {
	tree *tree.Tree
	node int32
}

func valueOf(text string) subtree {
	if t, broken := tree.ParseToDepth(text, tree.MaxSchemaDepth); broken == nil {
		return subtree{t, 0}
	}
	return subtree{node: -1}
}

// byStep returns the members or items of s.
func (s subtree) byStep() func(tree.Step) subtree {
	nodes := map[tree.Step]int32{}
	for child := s.tree.FirstChild(s.node); child >= 0; child = s.tree.NextSibling(child) {
		nodes[s.tree.Step(child)] = child
	}
	return func(at tree.Step) subtree {
		if n, ok := nodes[at]; ok {
			return subtree{s.tree, n}
		}
		return subtree{node: -1}
	}
}

// hasUnsetEdit reports whether Approve changed the Value of an Opt that was not Set before and is not now.
// The given trees have only what is Set, and the other two have every Value.
func hasUnsetEdit(givenBefore, givenAfter, before, after subtree) bool {
	switch {
	case before.node < 0 || after.node < 0:
		return false
	case givenAfter.node < 0:
		return givenBefore.node < 0 && before.tree.Literal(before.node) != after.tree.Literal(after.node)
	case !after.tree.Is(after.node, tree.Array|tree.Object):
		return false
	}
	inGivenBefore, inGivenAfter, inBefore := givenBefore.byStep(), givenAfter.byStep(), before.byStep()
	for child := after.tree.FirstChild(after.node); child >= 0; child = after.tree.NextSibling(child) {
		if at := after.tree.Step(child); hasUnsetEdit(inGivenBefore(at), inGivenAfter(at), inBefore(at), subtree{after.tree, child}) {
			return true
		}
	}
	return false
}
