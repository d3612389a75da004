package diff

import (
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// resultLabel starts the label of a position in a result.
const resultLabel = "(result)"

// compareResults lists the changes to the output schema that can break a reader: the new one admits a result that
// the old one refuses. Readers pass over keys that they do not know, so the schemas are compared by the standard
// verdict, under which a new property only narrows.
func compareResults(before, after *schema.Tool) []*finding {
	switch {
	case before.Output == nil:
		return nil
	case after.Output == nil:
		f := toolFinding(after, Same, "the output schema is gone", "result gone", newFingerprinter(ofMeaning).node(before.Output))
		return []*finding{f.breaking(true)}
	}
	w := newWalker(before.Output, after.Output)
	w.ofResults = true
	root := position{
		old: valuesOf(standardOnly, before.Output), new: valuesOf(standardOnly, after.Output),
		label: resultLabel, pair: resultLabel, pos: after.Output.Pos,
	}
	if w.covers(root.old, root.new) {
		return nil
	}
	w.compare(root)
	found := lists.Filter(w.found, func(f *finding) bool { return f.ofCalls && f.Verdict == Unproven })
	if len(found) == 0 || w.positions > maxPositions {
		found = append(found, root.finding(Unproven, "changed in a way that cannot be followed in detail",
			w.meaning.valueSet(root.old), w.meaning.valueSet(root.new)))
	}
	for _, f := range found {
		f.Verdict = Same // a verdict is about calls
		f.breaking(true).finishMessage()
	}
	return found
}
