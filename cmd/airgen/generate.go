package main

import (
	"flag"

	"github.com/airgen/airgen/gen"
)

var generateCommand = &command{
	name:    "generate",
	summary: "Write one Go package for the tools.",
	usage:   []string{"-out DIR [flags] PATH..."},
	examples: []string{
		"-out tools schemas",
		"-out tools -tests -adapters mcp,openai schemas",
		"-out tools -check schemas",
	},
	define: func(flags *flag.FlagSet) action {
		var opts gen.GenerateOptions
		flags.StringVar(&opts.Out, "out", "", "the `folder` of the package (required)")
		flags.StringVar(&opts.Package, "pkg", "", "the package's `name` (default: that of the package there, else from the folder)")
		flags.BoolVar(&opts.Check, "check", false, "write nothing; exit 1 and name each file that is stale, missing or orphaned")
		flags.IntVar(&opts.MaxBytes, "max-bytes", 1<<20, "the size cap of a call, in `bytes`")
		flags.BoolVar(&opts.Tests, "tests", false, "also write tests, fuzz targets and benchmarks")
		listFlag(flags, &opts.Adapters, "adapters", "also write this `list` of SDK adapters: mcp, mcpgo, openai, anthropic, anthropicv1, genai, langchaingo, goopenai, bedrock, eino, genkit, fantasy, otel")
		flags.StringVar(&opts.Runtime, "runtime", "copy", "`copy|purego|module`: copy the runtime beside the output, copy it without assembly and unsafe, or import it from airgen's module")
		readFlags(flags, &opts.ReadOptions)
		return func(c *console, paths []string) status { return generate(c, paths, opts) }
	},
}

func generate(c *console, paths []string, opts gen.GenerateOptions) status {
	switch {
	case opts.Out == "":
		return c.misusef("name the output folder with -out DIR")
	case len(paths) == 0:
		return c.misusef(noPaths)
	case opts.MaxBytes <= 0:
		return c.misusef(badMaxBytes)
	}
	changes, diagnostics, err := gen.Generate(paths, opts)
	c.report(diagnostics)
	if err != nil {
		return failed
	}
	if !opts.Check || len(changes) == 0 {
		return fine
	}
	for _, change := range changes {
		c.complainf("%s: %s; run airgen generate without -check", change.File, change.State)
	}
	return findings
}
