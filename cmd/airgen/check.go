package main

import (
	"flag"

	"github.com/airgen/airgen/gen"
)

var checkCommand = &command{
	name:    "check",
	summary: "Judge logged calls, without compiling anything.",
	usage:   []string{"-calls FILE [flags] PATH..."},
	examples: []string{
		"-calls calls.jsonl schemas",
		"-calls - -format json schemas < calls.jsonl",
	},
	define: func(flags *flag.FlagSet) action {
		var opts gen.CheckOptions
		flags.StringVar(&opts.Calls, "calls", "", "the `file` of calls (required), or - for standard input; one to a line, as\n"+
			`{"name": ..., "arguments": ...} or as a provider or MCP writes it`)
		flags.StringVar(&opts.Format, "format", "text", "the report's `form`: text, json or github")
		flags.IntVar(&opts.MaxBytes, "max-bytes", 1<<20, "the size cap that generate is given, in `bytes`")
		readFlags(flags, &opts.ReadOptions)
		return func(c *console, paths []string) status { return check(c, paths, opts) }
	},
}

func check(c *console, paths []string, opts gen.CheckOptions) status {
	switch {
	case opts.MaxBytes <= 0:
		return c.misusef(badMaxBytes)
	case opts.Calls == "":
		return c.misusef("name the log with -calls FILE, or -calls - for standard input")
	case len(paths) == 0:
		return c.misusef(noPaths)
	}
	result, diagnostics, err := gen.Check(c.stdout, paths, opts)
	c.report(diagnostics)
	switch {
	case err != nil:
		return failed
	case result.Refused+result.Broken > 0:
		return findings
	}
	return fine
}
