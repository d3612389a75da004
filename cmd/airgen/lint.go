package main

import (
	"flag"
	"slices"

	"github.com/airgen/airgen/gen"
)

var lintCommand = &command{
	name:    "lint",
	summary: "Report what a model could misuse.",
	usage:   []string{"[flags] PATH..."},
	examples: []string{
		"schemas",
		"-code ./... schemas",
		"-base origin/main -code ./... schemas",
		"-strict -format github schemas",
		"-disable unbounded-string,no-limits schemas",
	},
	define: func(flags *flag.FlagSet) action {
		var opts gen.LintOptions
		flags.StringVar(&opts.Format, "format", "text", "the report's `form`: text, json, github or sarif")
		listFlag(flags, &opts.Disable, "disable", "leave out the warnings of this `list` of rules")
		flags.Func("code", "follow the arguments through the Go packages of this `pattern`; repeatable", func(pattern string) error {
			opts.Code = append(opts.Code, pattern)
			return nil
		})
		flags.StringVar(&opts.Base, "base", "", "leave out the findings that this git `revision` has too")
		flags.BoolVar(&opts.All, "all", false, "show every warning, instead of summing up repeats")
		strict := flags.Bool("strict", false, "exit 1 on a warning too")
		readFlags(flags, &opts.ReadOptions)
		return func(c *console, paths []string) status { return lint(c, paths, opts, *strict) }
	},
}

func lint(c *console, paths []string, opts gen.LintOptions, strict bool) status {
	if len(paths) == 0 {
		return c.misusef(noPaths)
	}
	result, diagnostics, err := gen.Lint(paths, opts)
	c.report(diagnostics)
	if err != nil || c.print(result.Text) == failed {
		return failed
	}
	hasError := slices.ContainsFunc(result.Findings, func(f gen.Finding) bool { return f.Severity == "error" })
	if hasError || strict && len(result.Findings)+len(diagnostics) > 0 {
		return findings
	}
	return fine
}
