package main

import (
	"flag"

	"github.com/airgen/airgen/gen"
)

var diffCommand = &command{
	name:    "diff",
	summary: "Report what a change lets a model do that it could not do before.",
	usage:   []string{"[flags] OLD NEW", "-base REF [flags] PATH..."},
	examples: []string{
		"old/tools.json new/tools.json",
		"-base origin/main schemas",
		"-base origin/main -accept accepted-changes.txt -format markdown schemas",
		"-base origin/main -accept accepted-changes.txt -write-accept schemas",
		"-fail-on breaking,text pinned.json today.json",
	},
	define: func(flags *flag.FlagSet) action {
		var opts gen.DiffOptions
		flags.StringVar(&opts.Base, "base", "", "compare the paths with themselves at this git `revision`")
		flags.StringVar(&opts.Accept, "accept", "", "the `file` that lists the ids of accepted changes")
		flags.BoolVar(&opts.WriteAccept, "write-accept", false, "add the changes that need review to the -accept file, with their messages")
		listFlag(flags, &opts.FailOn, "fail-on", "also exit 1 for this `list` of reasons: breaking (a call or a result that worked may not now),\n"+
			"text (the model reads other words)")
		flags.StringVar(&opts.Calls, "calls", "", "also say which calls in this `file` the change refuses or admits; see airgen check")
		flags.StringVar(&opts.Format, "format", "text", "the report's `form`: text, json, github or markdown")
		flags.IntVar(&opts.MaxBytes, "max-bytes", 1<<20, "the size cap that generate is given, in `bytes`")
		readFlags(flags, &opts.ReadOptions)
		return func(c *console, paths []string) status { return diff(c, paths, opts) }
	},
}

func diff(c *console, paths []string, opts gen.DiffOptions) status {
	switch {
	case opts.MaxBytes <= 0:
		return c.misusef(badMaxBytes)
	case opts.Base != "" && len(paths) == 0:
		return c.misusef(noPaths)
	case opts.Base == "" && len(paths) != 2:
		return c.misusef("name the old and the new definitions, or a git revision with -base REF")
	case opts.Base == "":
		opts.Old, paths = paths[:1], paths[1:]
	}
	result, diagnostics, err := gen.Diff(paths, opts)
	c.report(diagnostics)
	if err != nil || c.print(result.Text) == failed {
		return failed
	}
	if result.NeedsReview {
		return findings
	}
	return fine
}
