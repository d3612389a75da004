package gentest

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/load"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/source"
)

var suiteDir = flag.String("suite", "", "a checkout of json-schema-org/JSON-Schema-Test-Suite")

// TestConformance runs the official suite through generated code, and through the oracle.
func TestConformance(t *testing.T) {
	if *suiteDir == "" {
		t.Skip("needs -suite; see make conformance")
	}
	for _, draft := range []string{"2020-12", "2019-09", "7", "6", "4"} {
		t.Run("draft"+draft, func(t *testing.T) {
			paths, _ := filepath.Glob(filepath.Join(*suiteDir, "tests", "draft"+draft, "*.json"))
			runSuite(t, paths, schema.Options{Spec: true, Draft: draft})
		})
	}
	t.Run("formats_and_patterns", func(t *testing.T) {
		optional := filepath.Join(*suiteDir, "tests", "draft2020-12", "optional")
		paths := []string{filepath.Join(optional, "ecmascript-regex.json"), filepath.Join(optional, "non-bmp-regex.json")}
		for _, format := range formats {
			paths = append(paths, filepath.Join(optional, "format", format+".json"))
		}
		runSuite(t, paths, schema.Options{Spec: true, Formats: true})
	})
}

type suiteGroup struct {
	Description string
	Schema      json.RawMessage
	Tests       []struct {
		Description string
		Data        json.RawMessage
		Valid       bool
	}
	tool *schema.Tool
}

func runSuite(t *testing.T, paths []string, opts schema.Options) {
	var groups []suiteGroup
	for _, path := range paths {
		var inFile []suiteGroup
		if err := json.Unmarshal(readFile(t, path), &inFile); err != nil {
			t.Fatal(err)
		}
		// The hostname format does not decode punycode.
		groups = append(groups, slices.DeleteFunc(inFile, func(g suiteGroup) bool { return strings.Contains(g.Description, "A-label") })...)
	}
	if len(groups) == 0 {
		t.Fatalf("no tests under %s", *suiteDir)
	}
	var tools []*schema.Tool
	for i := range groups {
		groups[i].tool = suiteTool(t, groups[i], opts)
		tools = append(tools, groups[i].tool)
	}
	program, right, total := Build(t, tools...), 0, 0
	for _, g := range groups {
		for _, test := range g.Tests {
			total++
			if (oracle.Judge(g.tool, test.Data) == oracle.Valid) != test.Valid {
				t.Errorf("%s: %s: the oracle says %v", g.Description, test.Description, oracle.Judge(g.tool, test.Data))
			}
			text := string(test.Data)
			if complaint := program.Run(t, g.tool, text)[0].Complaint(text, test.Valid); complaint != "" {
				t.Errorf("%s: %s: %s", g.Description, test.Description, complaint)
				continue
			}
			right++
		}
	}
	fmt.Printf("%s: %d/%d\n", t.Name(), right, total)
}

func suiteTool(t *testing.T, g suiteGroup, opts schema.Options) *schema.Tool {
	var diags diag.List
	tools := load.Tools([]string{"tool.json"}, load.Options{Schema: opts, Source: source.Options{
		FS:  fstest.MapFS{"tool.json": {Data: g.Schema}},
		Map: map[string]string{"http://localhost:1234/": filepath.Join(*suiteDir, "remotes")},
	}}, &diags)
	if len(tools) != 1 {
		t.Fatalf("%s: %v", g.Description, diags.Sorted())
	}
	return tools[0]
}
