package gen

import (
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/provider"
)

// ExportOptions say for whom [Export] writes.
type ExportOptions struct {
	ReadOptions

	// For is the provider: "openai", "openai-strict", "responses", "responses-strict", "anthropic",
	// "anthropic-strict", "gemini", "bedrock", "bedrock-strict" or "mcp". It is required.
	For string
}

// Export returns the tools at paths as a JSON array in a provider's envelope, sorted by name.
// A tool that cannot be made strict goes out in its ordinary form, with a warning.
func Export(paths []string, opts ExportOptions) ([]byte, []Diagnostic, error) {
	var diags diag.List
	var text string
	target := provider.Find(opts.For, &diags)
	if tools := load.Tools(paths, opts.forLoad(), &diags); target != nil {
		text = target.Export(tools, &diags).Indent()
	}
	diagnostics, err := report(&diags)
	if err != nil {
		return nil, diagnostics, err
	}
	return []byte(text + "\n"), diagnostics, nil
}
