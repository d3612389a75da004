package main

import (
	"flag"

	"github.com/airgen/airgen/gen"
)

var exportCommand = &command{
	name:    "export",
	summary: "Print the definitions as a provider wants them.",
	usage:   []string{"-for PROVIDER [flags] PATH..."},
	examples: []string{
		"-for mcp schemas",
		"-for openai-strict schemas > tools.json",
	},
	define: func(flags *flag.FlagSet) action {
		var opts gen.ExportOptions
		flags.StringVar(&opts.For, "for", "", "the `provider` (required): openai, openai-strict, responses, responses-strict,\n"+
			"anthropic, anthropic-strict, gemini, bedrock, bedrock-strict or mcp")
		flags.BoolVar(&opts.Answers, "answers", false, "print the format of each answer instead of the tools")
		readFlags(flags, &opts.ReadOptions)
		return func(c *console, paths []string) status { return export(c, paths, opts) }
	},
}

func export(c *console, paths []string, opts gen.ExportOptions) status {
	switch {
	case opts.For == "":
		return c.misusef("name the provider with -for, such as -for openai")
	case len(paths) == 0:
		return c.misusef(noPaths)
	}
	text, diagnostics, err := gen.Export(paths, opts)
	c.report(diagnostics)
	if err != nil {
		return failed
	}
	return c.print(string(text))
}
