package gen

import (
	"path/filepath"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/output"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/usertype"
)

// GenerateOptions say what [Generate] writes, and where.
type GenerateOptions struct {
	ReadOptions

	// Out is the package's folder, inside a Go module. It is required, and need not exist.
	Out string
	// Package is the package's name. It defaults to that of the package in Out, or else to the folder's.
	Package string
	// Check writes nothing, and only reports the changes that are due.
	Check bool
	// MaxBytes is the size cap of a call to a tool without one of its own. Zero means 1 MiB.
	MaxBytes int
	// Tests adds tests, fuzz targets and benchmarks.
	Tests bool
	// Adapters names the SDKs that get a subpackage: "mcp", "mcpgo", "openai", "anthropic", "anthropicv1", "genai",
	// "langchaingo", "goopenai", "bedrock", "eino", "genkit", "fantasy", "otel".
	Adapters []string
	// Runtime is "copy", the default, for a copy of the support code below Out; "purego" for a copy without
	// assembly and unsafe; or "module" to import it from airgen's module.
	Runtime string
}

// A Change is a generated file that was not up to date.
type Change struct {
	File  string
	State string // "missing", "stale" or "orphaned"
}

// Generate writes one Go package for the tools at paths, and returns the files that it has created,
// replaced or deleted. When it fails it has changed none. It runs the go command to learn the import path.
//
// Under "go generate", which fails when a file that it has listed disappears, an orphaned Go file is replaced by a
// stub that no build reads. The next run deletes the stub, and does not count that as a change.
func Generate(paths []string, opts GenerateOptions) ([]Change, []Diagnostic, error) {
	var diags diag.List
	changes := plan(paths, opts, &diags)
	if diags.Errors() == 0 && !opts.Check {
		output.Apply(opts.Out, changes, &diags)
	}
	diagnostics, err := report(&diags)
	if err != nil {
		return nil, diagnostics, err
	}
	var public []Change
	for _, change := range changes {
		if change.State != output.Leftover {
			public = append(public, Change{File: change.File, State: string(change.State)})
		}
	}
	return public, diagnostics, nil
}

func plan(paths []string, opts GenerateOptions, diags *diag.List) []output.Change {
	if opts.Out == "" {
		diags.Errorf(diag.Pos{}, "no output folder; name one with -out")
		return nil
	}
	if !checkMaxBytes(opts.MaxBytes, diags) {
		return nil
	}
	if !slices.Contains([]string{"", "copy", "purego", "module"}, opts.Runtime) {
		diags.Errorf(diag.Pos{}, "-runtime must be copy, purego or module, not %q", opts.Runtime)
		return nil
	}
	target := output.Inspect(opts.Out, opts.Package, diags)
	target.Tests, target.Adapters, target.ImportsRuntime = opts.Tests, opts.Adapters, opts.Runtime == "module"
	target.PureGo = opts.Runtime == "purego"
	if target.Name == "main" && len(opts.Adapters) > 0 {
		diags.Errorf(diag.Pos{File: opts.Out}, "adapters cannot import package main; give the tools a folder of their own")
	}
	tools := load.Tools(paths, opts.forLoad(opts.MaxBytes), diags)
	if target.ImportPath == "" || len(tools) == 0 {
		return nil
	}
	home := usertype.Home{ModuleDir: filepath.Dir(target.GoMod), ImportPath: target.ImportPath, Declared: target.Declared}
	target.UserTypes = usertype.Find(tools, home, diags)
	// The tools without errors go on even when others have some, so that one run reports clashes of names too.
	var files []emit.File
	withoutPanic(tools, diags, func(tools []*schema.Tool, diags *diag.List) {
		for _, tool := range tools {
			provider.Examples(tool, diags)
			warnOfRefusedDefaults(tool, diags)
		}
		files = emit.Package(tools, target, diags)
	})
	if diags.Errors() > 0 {
		return nil
	}
	return output.Plan(opts.Out, files, diags)
}

// warnOfRefusedDefaults passes over null, which is how many emitters write that there is no default.
func warnOfRefusedDefaults(tool *schema.Tool, diags *diag.List) {
	for n := range schema.Walk(tool.Input) {
		if v := oracle.RefusedDefault(n, oracle.RulesOf(tool)); v != nil && v.Kind != jsonval.Null {
			diags.Warnf(v.Pos, "the default %.60s is ignored, since its schema refuses it; correct it or remove it", v)
		}
	}
}
