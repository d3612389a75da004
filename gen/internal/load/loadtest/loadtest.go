// Package loadtest gives tests their tools, from the text of a definition file.
package loadtest

import (
	"testing"
	"testing/fstest"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/source"
)

// Load reads text as the file tool.json, so a bare schema is the tool "tool".
func Load(text string, opts schema.Options, diags *diag.List) []*schema.Tool {
	files := fstest.MapFS{"tool.json": {Data: []byte(text)}}
	return load.Tools([]string{"tool.json"}, load.Options{Source: source.Options{FS: files}, Schema: opts}, diags)
}

// Tool returns the one tool in text, under the tool rules. An error fails the test; a warning does not.
func Tool(t testing.TB, text string) *schema.Tool {
	t.Helper()
	return only(t, text, schema.Options{})
}

// Spec is like [Tool], with plain JSON Schema verdicts.
func Spec(t testing.TB, text string) *schema.Tool {
	t.Helper()
	return only(t, text, schema.Options{Spec: true})
}

func only(t testing.TB, text string, opts schema.Options) *schema.Tool {
	t.Helper()
	var diags diag.List
	tools := Load(text, opts, &diags)
	if diags.Errors() > 0 || len(tools) != 1 {
		t.Fatalf("want one tool, got %d and %v from %s", len(tools), diags.Sorted(), text)
	}
	return tools[0]
}
