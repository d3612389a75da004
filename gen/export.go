package gen

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
)

// ExportOptions say for whom [Export] writes.
type ExportOptions struct {
	ReadOptions

	// For is the provider: "openai", "openai-strict", "responses", "responses-strict", "anthropic",
	// "anthropic-strict", "gemini", "bedrock", "bedrock-strict" or "mcp". It is required.
	For string
	// Answers asks for the format of each answer instead of the tools. It is implied where there is no tool.
	Answers bool
}

// Export returns the tools at paths as a JSON array in a provider's envelope, sorted by name.
// A tool that cannot be made strict goes out in its ordinary form, with a warning.
func Export(paths []string, opts ExportOptions) ([]byte, []Diagnostic, error) {
	var diags diag.List
	var text string
	target := provider.Find(opts.For, &diags)
	if tools := load.Tools(paths, opts.forLoad(0), &diags); target != nil {
		withoutPanic(tools, &diags, func(all []*schema.Tool, diags *diag.List) { text = export(target, all, opts.Answers, diags).Indent() })
	}
	diagnostics, err := report(&diags)
	if err != nil {
		return nil, diagnostics, err
	}
	return []byte(text + "\n"), diagnostics, nil
}

func export(target *provider.Target, all []*schema.Tool, wantsAnswers bool, diags *diag.List) *jsonval.Value {
	tools := slices.DeleteFunc(slices.Clone(all), func(t *schema.Tool) bool { return t.Answer })
	answers := slices.DeleteFunc(slices.Clone(all), func(t *schema.Tool) bool { return !t.Answer })
	if wantsAnswers && len(answers) == 0 && len(tools) > 0 {
		diags.Errorf(diag.Pos{}, `-answers: these definitions are all tools; an answer has "x-airgen-answer": true`)
	}
	if wantsAnswers || len(tools) == 0 {
		return target.ExportAnswers(answers, diags)
	}
	return target.Export(tools, diags)
}
