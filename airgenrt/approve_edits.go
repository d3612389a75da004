package airgenrt

import (
	"context"
	"errors"
)

// A snapshot is all that a handler could see of a call, as JSON.
type snapshot struct{ given, withUnset string }

func (p *Pipeline) snapshot(call Call) snapshot {
	return snapshot{p.encode(asGiven, call), p.encode(withUnset, call)}
}

var errUnsetEdit = errors.New("Guard.Approve changed the Value of an Opt that is not Set; assign Some(value) instead")

// checkEdited checks a call again after Guard.Approve has edited it. No lenient option applies this time.
func (p *Pipeline) checkEdited(ctx context.Context, opts *Options, before snapshot, edited Call) (call, forHooks Call, err error) {
	text, refusal := p.tools.contract(edited.ToolName()).encode(func(e *Encoder) { p.tools.Encode(edited, e) })
	if refusal != nil {
		return call, forHooks, refusal
	}
	// Such an edit is not in the text, and the call must not run as if it had not been made.
	if after := p.snapshot(edited); hasUnsetEdit(valueOf(before.given), valueOf(after.given), valueOf(before.withUnset), valueOf(after.withUnset)) {
		return call, forHooks, errUnsetEdit
	}
	return p.check(ctx, opts, &Request{Tool: edited.ToolName(), Arguments: text}, Leniency{})
}

// A subtree is a value within a tree. Its node is -1 when it is absent.
type subtree struct {
	tree *tree
	node int32
}

func valueOf(text string) subtree {
	if t, broken := parseToDepth(text, Unbounded); broken == nil {
		return subtree{t, 0}
	}
	return subtree{node: -1}
}

// byStep returns the members or items of s.
func (s subtree) byStep() func(step) subtree {
	nodes := map[step]int32{}
	for child := s.tree.firstChild(s.node); child >= 0; child = s.tree.nextSibling(child) {
		nodes[s.tree.step(child)] = child
	}
	return func(at step) subtree {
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
		return givenBefore.node < 0 && before.tree.literal(before.node) != after.tree.literal(after.node)
	case !after.tree.is(after.node, Array|Object):
		return false
	}
	inGivenBefore, inGivenAfter, inBefore := givenBefore.byStep(), givenAfter.byStep(), before.byStep()
	for child := after.tree.firstChild(after.node); child >= 0; child = after.tree.nextSibling(child) {
		if at := after.tree.step(child); hasUnsetEdit(inGivenBefore(at), inGivenAfter(at), inBefore(at), subtree{after.tree, child}) {
			return true
		}
	}
	return false
}
