// Package diff reports what a change to a tool lets a model do that it could not do before.
//
// A prover shows that one schema holds all the calls of another, a walker lists where the two differ, and a search
// for a witness shows that a difference is real. Only the prover's word makes a tool same or narrower.
package diff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A Verdict says how the calls that a tool takes have changed. A later one outranks an earlier one.
type Verdict uint8

// The verdicts.
const (
	Same Verdict = iota
	Narrower
	Removed
	Unproven
	Wider
	Added
)

func (v Verdict) String() string {
	return [...]string{"same", "narrower", "removed", "unproven", "wider", "added"}[v]
}

// A Tool is the comparison of the two definitions of one name.
type Tool struct {
	Name    string
	Verdict Verdict
	Changes []Change
	Witness string // that of a change, or ""
}

// A Change is one difference.
type Change struct {
	ID       string
	Verdict  Verdict
	Path     string   // a JSON Pointer into the new schema, or into the old one for what is gone
	Pos      diag.Pos // in the new definition; zero for a removed tool
	Message  string
	Witness  string // a call that only the new definition takes, or ""
	Accepted bool
}

// Blocks reports whether c still needs a person's consent.
func (c Change) Blocks() bool { return c.Verdict >= Unproven && !c.Accepted }

// Blocks reports whether some change to t does.
func (t Tool) Blocks() bool { return slices.ContainsFunc(t.Changes, Change.Blocks) }

// idLength is in hex digits. At 96 bits, nobody can craft a harmless and a harmful change that share an id.
const idLength = 24

// Compare matches tools by name, and returns one result for each name, in order. Accepted holds ids.
func Compare(before, after []*schema.Tool, accepted map[string]bool) []Tool {
	pairs := map[string][2]*schema.Tool{}
	for side, tools := range [][]*schema.Tool{before, after} {
		for _, tool := range tools {
			pair := pairs[tool.Name]
			pair[side] = tool
			pairs[tool.Name] = pair
		}
	}
	return each(sortedKeys(pairs), func(name string) Tool { return compareTool(name, pairs[name][0], pairs[name][1], accepted) })
}

func compareTool(name string, before, after *schema.Tool, accepted map[string]bool) Tool {
	result := Tool{Name: name}
	var found []*finding
	switch {
	case before == nil:
		found = append(found, toolFinding(after, Added, "the tool is new", powersOf(after)))
	case after == nil:
		found = append(found, &finding{Change: Change{Verdict: Removed, Message: "the tool is gone"}, binding: []string{powersOf(before)}})
	default:
		found = append(compareGuards(before, after), compareSchemas(before, after)...)
	}
	for _, f := range found {
		f.ID = digest(append([]string{name}, f.binding...)...)[:idLength]
		f.Accepted = accepted[f.ID]
		result.Changes = append(result.Changes, f.Change)
		result.Verdict = max(result.Verdict, f.Verdict)
	}
	// The reader has yet to judge the changes that are not accepted.
	if shown := filter(append(filter(result.Changes, Change.Blocks), result.Changes...), Change.hasWitness); len(shown) > 0 {
		result.Witness = shown[0].Witness
	}
	return result
}

func (c Change) hasWitness() bool { return c.Witness != "" }

// powersOf writes all that decides what a model can do with a tool.
func powersOf(tool *schema.Tool) string {
	return fmt.Sprintf("%s %t %d %q %q", newFingerprinter(ofGuards).node(tool.Input), tool.Spec, tool.MaxBytes,
		describeApproval(tool.Approval), sortedKeys(tool.Allow))
}

// compareSchemas lists the changes to the input schema, and holds them against what can be proved of the whole.
func compareSchemas(before, after *schema.Tool) []*finding {
	w := newWalker(before, after)
	if w.wording.node(before.Input) == w.wording.node(after.Input) {
		return nil
	}
	oldArgs, newArgs := argsOf(before), argsOf(after)
	root := spot{old: rootOf(before, rangesOf(oldArgs)), new: rootOf(after, rangesOf(newArgs)), pos: after.Input.Pos}
	contained := w.covers(root.old, root.new)
	same := contained && w.covers(root.new, root.old)
	if w.compare(root); w.spots > maxSpots {
		w.found = nil
		clear(w.byText)
		w.compareGuardLists(root)
	}

	// A difference in one variant may be made up for in another, whose guards were then never compared.
	isMoot := func(f *finding) bool { return f.ofCalls && (same || contained && f.Blocks()) }
	if slices.ContainsFunc(w.found, isMoot) {
		w.compareGuardLists(root)
	}
	w.compareDeliveries(root, oldArgs, newArgs)
	found := slices.DeleteFunc(w.found, isMoot)
	listed := func(v Verdict) bool {
		return slices.ContainsFunc(found, func(f *finding) bool { return f.ofCalls && f.Verdict == v })
	}
	switch {
	case !contained && !listed(Unproven):
		found = append(found, root.finding(Unproven, "the schema changed in a way that cannot be followed in detail",
			w.guards.valueSet(root.old), w.guards.valueSet(root.new)).aboutCalls(nil))
	case contained && !same && !listed(Narrower):
		found = append(found, root.finding(Narrower, "the schema takes no new call",
			w.meaning.valueSet(root.old), w.meaning.valueSet(root.new)))
	}
	if !contained {
		findWitnesses(before, after, found)
	}
	return found
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
