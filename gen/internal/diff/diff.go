// Package diff reports what a change to a tool lets a model do that it could not do before.
//
// A prover shows that one schema holds all the calls of another, a walker lists where the two differ, and a search
// for a witness shows that a difference is real. A tool is same or narrower only by proof.
//
// Both work on a [valueSet], which they split into [variant]s, one for each way through its unions and conditions.
// Safeguards are what bears on a valid call without deciding its validity: approval, the size cap, defaults, targets
// and silenced lint rules.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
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
	Witness string   // that of a change, or ""
	Details []string // of an added tool: its description, safeguards, arguments and lint errors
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
	FailsOn  Reasons // the reasons in [Options.FailOn] that apply to it
}

// Reasons are those for which a change needs consent, besides its verdict.
type Reasons struct {
	Breaking bool // a call that passed may now be refused, or a reader of the result may break
	Text     bool // the model reads other words
}

// Options say which changes need consent, and which have it.
type Options struct {
	FailOn   Reasons
	Accepted map[string]bool // by id
	// LintErrors, when set, returns those of an added tool.
	LintErrors func(*schema.Tool) []string
}

// Blocks reports whether c still needs a person's consent.
func (c Change) Blocks() bool { return c.needsConsent() && !c.Accepted }

func (c Change) needsConsent() bool { return c.Verdict >= Unproven || c.FailsOn != Reasons{} }

// Blocks reports whether some change to t does.
func (t Tool) Blocks() bool { return slices.ContainsFunc(t.Changes, Change.Blocks) }

// idLength is in hex digits. At 96 bits, nobody can craft a harmless and a harmful change that share an id.
const idLength = 24

// Compare matches tools by name, and returns one result for each name, in order.
func Compare(before, after []*schema.Tool, opts Options) []Tool {
	pairs := map[string][2]*schema.Tool{}
	for side, tools := range [][]*schema.Tool{before, after} {
		for _, tool := range tools {
			pair := pairs[tool.Name]
			pair[side] = tool
			pairs[tool.Name] = pair
		}
	}
	oldNames, newNames := goNamesOf(before), goNamesOf(after)
	renamed := renamedTools(pairs, oldNames, newNames)
	found := map[string][]*finding{}
	for name, pair := range pairs {
		found[name] = append(compareTool(pair[0], pair[1], opts.FailOn), compareGoNames(oldNames, newNames, name)...)
		joinMovedNames(found[name])
	}
	for is, was := range renamed {
		found[is] = joinToolRename(pairs[was][0], pairs[is][1], found[was], found[is])
	}
	identify(found, opts)
	return lists.Map(sortedKeys(pairs), func(name string) Tool {
		result := resultOf(name, found[name])
		if pairs[name][0] == nil {
			result.Details = describeTool(pairs[name][1], opts)
		}
		return result
	})
}

// compareTool lists the changes to one tool. A side that lacks it is nil.
func compareTool(before, after *schema.Tool, failOn Reasons) (found []*finding) {
	switch {
	case after == nil:
		gone := &finding{Change: Change{Verdict: Removed, Message: "the " + before.Noun() + " is gone"}, idParts: []string{toolFingerprint(before)}}
		return []*finding{gone.breaking(true)}
	case before == nil || before.Answer != after.Answer:
		found = []*finding{toolFinding(after, Added, "the "+after.Noun()+" is new", toolFingerprint(after)).breaking(before != nil)}
	default:
		found = slices.Concat(compareSafeguards(before, after), compareInputs(before, after, failOn), compareDeprecations(before, after))
		if failOn.Breaking {
			found = append(found, compareResults(before.AsWritten(), after.AsWritten())...)
		}
	}
	if failOn.Text {
		found = append(found, compareText(before, after, found)...)
	}
	return found
}

// identify gives the findings of each tool their ids, and marks those that are accepted.
func identify(found map[string][]*finding, opts Options) {
	renames := map[*rename][]*finding{}
	for name, list := range found {
		for _, f := range list {
			f.FailsOn = Reasons{Breaking: opts.FailOn.Breaking && f.isBreaking, Text: opts.FailOn.Text && f.isText}
			f.ID = digest(append([]string{name}, f.idParts...)...)[:idLength]
			f.Accepted = opts.Accepted[f.ID]
			if f.rename != nil {
				renames[f.rename] = append(renames[f.rename], f)
			}
		}
	}
	for _, parts := range renames {
		shareID(parts, opts.Accepted)
	}
}

func resultOf(name string, found []*finding) Tool {
	result := Tool{Name: name}
	for _, f := range found {
		if len(f.addenda) > 0 {
			f.Message += " " + strings.Join(sortedSet(f.addenda), ", and ")
		}
		result.Changes = append(result.Changes, f.Change)
		result.Verdict = max(result.Verdict, f.Verdict)
	}
	// Prefer the witness of a change that still needs review.
	if shown := lists.Filter(append(lists.Filter(result.Changes, Change.Blocks), result.Changes...), Change.hasWitness); len(shown) > 0 {
		result.Witness = shown[0].Witness
	}
	return result
}

func (c Change) hasWitness() bool { return c.Witness != "" }

// toolFingerprint writes all that decides what a model can do with a tool.
func toolFingerprint(tool *schema.Tool) string {
	text := fmt.Sprintf("%s %t %d %q %q", newFingerprinter(ofSafeguards).node(tool.AsWritten().Input), tool.Spec, tool.MaxBytes,
		describeApproval(tool.Approval), sortedKeys(tool.Allow))
	if tool.Answer { // or consent to an answer would be consent to a tool
		text += " answer"
	}
	return text
}
