package diff

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// compareInputs is compareSchemas with the ids that users have stored. An id covers the ranges of Go's numbers, and
// takes a union for untyped if it has a branch that admits nothing, or a tag that is no string. The changes get ids
// by the true types only where the verdict, or what is said of a default, would otherwise be wrong.
func compareInputs(before, after *schema.Tool, failOn Reasons) []*finding {
	exact := compareSchemas(before, after, shape.Host{}, failOn)
	if len(exact) == 0 || !hasOtherStoredTypes(before) && !hasOtherStoredTypes(after) {
		return exact
	}
	stored := compareSchemas(before.AsWritten(), after.AsWritten(), shape.Host{OnlyStringTags: true}, failOn)
	if min(worstOf(stored), Unproven) == min(worstOf(exact), Unproven) && slices.Equal(aboutDefaults(stored), aboutDefaults(exact)) {
		return stored
	}
	return exact
}

// aboutDefaults returns the messages that tell of a changed default.
func aboutDefaults(found []*finding) []string {
	found = lists.Filter(found, func(f *finding) bool { return f.ofDefault })
	return sortedSet(lists.Map(found, func(f *finding) string { return f.Message }))
}

// hasOtherStoredTypes reports whether the tool has such a union.
func hasOtherStoredTypes(tool *schema.Tool) bool {
	args := argsOf(tool, shape.Host{})
	return tool.AsWritten() != tool || args != nil && slices.ContainsFunc(shape.Reach(args), func(t *shape.Type) bool { return t.HasLiteralTags })
}

// compareSchemas lists the changes to the input schema, and drops those that a proof about the whole schema refutes.
func compareSchemas(before, after *schema.Tool, host shape.Host, failOn Reasons) []*finding {
	w := newWalker(before.Input, after.Input)
	if w.wording.node(before.Input) == w.wording.node(after.Input) {
		return nil
	}
	oldArgs, newArgs := argsOf(before, host), argsOf(after, host)
	root := position{old: rootOf(before, rangesOf(oldArgs)), new: rootOf(after, rangesOf(newArgs)), pos: after.Input.Pos}
	gainsNone := w.covers(root.old, root.new)
	same := gainsNone && w.covers(root.new, root.old)
	w.compare(root)
	if w.positions > maxPositions {
		w.found = nil
		clear(w.byText)
		w.compareSafeguardLists(root)
	}

	// A difference in one variant may be made up for in another, whose safeguards were then never compared.
	isRefuted := func(f *finding) bool { return f.ofCalls && (same || gainsNone && f.Verdict >= Unproven) }
	if slices.ContainsFunc(w.found, isRefuted) {
		w.compareSafeguardLists(root)
	}
	w.compareEffective(root, oldArgs, newArgs)
	found := slices.DeleteFunc(w.found, isRefuted)
	losesNone := same || !gainsNone && w.covers(root.new, root.old)
	if losesNone {
		found = slices.DeleteFunc(found, func(f *finding) bool { return f.ofCalls && f.Verdict == Narrower })
		for _, f := range found {
			f.isBreaking = f.isBreaking && !f.ofCalls
		}
	}
	found = withFinalMessages(found)

	listed := func(v Verdict) bool {
		return slices.ContainsFunc(found, func(f *finding) bool { return f.ofCalls && f.Verdict == v })
	}
	oldMeaning, newMeaning := w.meaning.valueSet(root.old), w.meaning.valueSet(root.new)
	switch {
	case !gainsNone && !listed(Unproven):
		found = append(found, root.finding(Unproven, "the schema changed in a way that cannot be followed in detail",
			w.safeguards.valueSet(root.old), w.safeguards.valueSet(root.new)).aboutCalls(nil).breaking(!losesNone))
	case gainsNone && !same && !listed(Narrower):
		found = append(found, root.finding(Narrower, "the schema takes no new call", oldMeaning, newMeaning).breaking(true))
	}
	if failOn.Breaking && !losesNone && !slices.ContainsFunc(found, func(f *finding) bool { return f.isBreaking }) {
		found = append(found, root.finding(Unproven, "a call that passed may now be refused", "breaking", oldMeaning, newMeaning).breaking(true))
	}
	if !gainsNone {
		findWitnesses(before, after, found)
	}
	barred := w.compareBarrings(before, after, oldArgs, newArgs)
	if gainsNone && worstOf(barred) == Unproven {
		findWitnesses(before, after, barred)
	}
	return append(found, barred...)
}

// withFinalMessages gives findings their final messages, and merges the narrowings that then read the same.
func withFinalMessages(found []*finding) []*finding {
	narrowings := map[Change]*finding{}
	return slices.DeleteFunc(found, func(f *finding) bool {
		f.finishMessage()
		if f.Verdict != Narrower {
			return false
		}
		first := memo(narrowings, f.Change, func() *finding { return f })
		if first != f {
			first.idParts = append(first.idParts, f.idParts...)
		}
		return first != f
	})
}
