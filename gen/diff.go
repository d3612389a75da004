package gen

import (
	"os"
	"slices"

	"github.com/airgen/airgen/gen/internal/calllog"
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/diff"
	"github.com/airgen/airgen/gen/internal/lint"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/revision"
	"github.com/airgen/airgen/gen/internal/schema"
)

// DiffOptions say what [Diff] compares with, and how it reports.
type DiffOptions struct {
	ReadOptions

	// Old holds the paths of the old definitions. Give either this or Base.
	Old []string
	// Base is a git revision, in the repository of the working directory, at which the same paths are the old ones.
	Base string
	// MaxBytes is the size cap of a tool without one of its own, as given to [Generate]. Zero means 1 MiB.
	MaxBytes int
	// Accept is a file that lists the ids of accepted changes, one to a line.
	Accept string
	// WriteAccept adds the changes that need review to the Accept file, which need not exist, and so accepts them.
	WriteAccept bool
	// FailOn lists further reasons for which a change needs review: "breaking" (a call that passed may now be
	// refused, or a reader of the result may break) and "text" (the model reads other words).
	FailOn []string
	// Calls is a log, as for [Check]. The report's Text then says which of its calls the change refuses or admits.
	Calls string
	// Format is that of the report's Text: "text" (the default), "json", "github" or "markdown".
	Format string
}

// A DiffReport has every tool of either side, sorted by name, as data and as text to print.
type DiffReport struct {
	Tools []ToolDiff
	// NeedsReview reports that some change is wider, unproven or added, or has a reason in FailOn, and is not accepted.
	NeedsReview bool
	Text        string
}

// A ToolDiff compares the two definitions of one tool.
type ToolDiff struct {
	Name    string
	Verdict string // "same", "narrower", "wider", "unproven", "added" or "removed"
	Changes []Difference
	Witness string // a call that the new definition accepts and the old one refuses, when one is known
	// Details describe an added tool, a line each: its description, safeguards, arguments and lint errors.
	Details []string
}

// A Difference is one change to a tool.
type Difference struct {
	ID       string
	Path     string // a JSON Pointer into the tool's schema
	Message  string
	Verdict  string
	Accepted bool
	// Breaking and Text say which of the reasons in [DiffOptions.FailOn] apply.
	Breaking, Text bool
}

// Diff reports what the tools at paths let a model do that their old definitions did not.
// Changes do not make it return an error.
func Diff(paths []string, opts DiffOptions) (DiffReport, []Diagnostic, error) {
	var diags diag.List
	options := diff.Options{FailOn: reasonsOf(opts.FailOn, &diags), Accepted: readAccepted(opts, &diags), LintErrors: lintErrors}
	diff.Format(nil, opts.Format, &diags) // an unknown format must fail before the accept file is written
	var tools []diff.Tool
	var effect *calllog.Effect
	if before, after := bothSides(paths, opts, &diags); diags.Errors() == 0 {
		withoutPanic(slices.Concat(after, before), &diags, func(some []*schema.Tool, _ *diag.List) {
			tools = diff.Compare(among(before, some), among(after, some), options)
		})
		if opts.Calls != "" {
			effect = effectOnCalls(opts.Calls, before, after, &diags)
		}
		if opts.WriteAccept && diags.Errors() == 0 {
			diff.Accept(opts.Accept, tools, &diags)
		}
	}
	result := DiffReport{NeedsReview: slices.ContainsFunc(tools, diff.Tool.Blocks), Text: diff.Format(tools, opts.Format, &diags)}
	diagnostics, err := report(&diags)
	if err != nil {
		return DiffReport{}, diagnostics, err
	}
	if effect != nil {
		result.Text = effect.AddTo(result.Text, opts.Format)
	}
	for _, t := range tools {
		public := ToolDiff{Name: t.Name, Verdict: t.Verdict.String(), Witness: t.Witness, Details: t.Details}
		for _, c := range t.Changes {
			public.Changes = append(public.Changes, Difference{
				ID: c.ID, Path: c.Path, Message: c.Message, Verdict: c.Verdict.String(), Accepted: c.Accepted,
				Breaking: c.FailsOn.Breaking, Text: c.FailsOn.Text,
			})
		}
		result.Tools = append(result.Tools, public)
	}
	return result, diagnostics, nil
}

// among returns those of tools that are also in some.
func among(tools, some []*schema.Tool) []*schema.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *schema.Tool) bool { return !slices.Contains(some, tool) })
}

// lintErrors returns what would fail [Lint] on a tool.
func lintErrors(tool *schema.Tool) (messages []string) {
	var diags diag.List
	for _, f := range lint.Check([]*schema.Tool{tool}, nil, &diags) {
		if f.Error {
			messages = append(messages, f.Rule+": "+f.Message)
		}
	}
	for _, d := range diags.Sorted() {
		if !d.Warning {
			messages = append(messages, d.Message)
		}
	}
	return messages
}

func reasonsOf(names []string, diags *diag.List) (reasons diff.Reasons) {
	for _, name := range names {
		switch name {
		case "breaking":
			reasons.Breaking = true
		case "text":
			reasons.Text = true
		default:
			diags.Errorf(diag.Pos{}, "-fail-on: unknown reason %q; use breaking, text or both", name)
		}
	}
	return reasons
}

func readAccepted(opts DiffOptions, diags *diag.List) map[string]bool {
	if opts.Accept == "" {
		if opts.WriteAccept {
			diags.Errorf(diag.Pos{}, "-write-accept needs the file to write; name it with -accept")
		}
		return nil
	}
	if _, err := os.Stat(opts.Accept); opts.WriteAccept && os.IsNotExist(err) {
		return nil
	}
	return diff.ReadAccepted(opts.Accept, diags)
}

func bothSides(paths []string, opts DiffOptions, diags *diag.List) (before, after []*schema.Tool) {
	reading := opts.forLoad(opts.MaxBytes)
	if !checkMaxBytes(opts.MaxBytes, diags) {
		return nil, nil
	}
	if (opts.Base == "") == (len(opts.Old) == 0) {
		diags.Errorf(diag.Pos{}, "give either the old definitions or a base revision")
		return nil, nil
	}
	if opts.Base == "" {
		return load.Tools(opts.Old, reading, diags), load.Tools(paths, reading, diags)
	}

	// The first tool may be new, and the last one gone with its file or folder.
	reading.Source.MayBeEmpty = true
	before, existed := revision.Tools(opts.Base, paths, reading, diags)
	remaining := slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		_, err := os.Lstat(name)
		return os.IsNotExist(err) && slices.Contains(existed, name)
	})
	reading.Source.MayBeEmpty = len(before) > 0
	return before, load.Tools(remaining, reading, diags)
}
