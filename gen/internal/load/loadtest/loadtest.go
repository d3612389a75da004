// Package loadtest gives tests their tools, from the text of a definition file.
package loadtest

import (
	"path/filepath"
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

// SpecWithFormats is like [Spec], and asserts formats.
func SpecWithFormats(t testing.TB, text string) *schema.Tool {
	t.Helper()
	return only(t, text, schema.Options{Spec: true, Formats: true})
}

// Folder returns the tools in each JSON file of dir, and none when dir is "". It skips those that are refused.
func Folder(t testing.TB, dir string) []*schema.Tool {
	t.Helper()
	if dir == "" {
		return nil
	}
	paths, err := filepath.Glob(filepath.Join(dir, "*.json"))
	if len(paths) == 0 {
		t.Fatalf("no definitions in %s: %v", dir, err)
	}
	var tools []*schema.Tool
	for _, path := range paths {
		tools = append(tools, load.Tools([]string{path}, load.Options{}, new(diag.List))...)
	}
	return tools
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
