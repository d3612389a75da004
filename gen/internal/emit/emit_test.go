package emit_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
	"github.com/airgen/airgen/gen/internal/gentest"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/schema"
)

var update = flag.Bool("update", false, "rewrite the generated files in testdata/packages")

func mustLoad(t *testing.T, text string, opts schema.Options) []*schema.Tool {
	t.Helper()
	var diags diag.List
	tools := loadtest.Load(text, opts, &diags)
	if diags.Errors() > 0 {
		t.Fatal(diags.Sorted())
	}
	return tools
}

// TestPackages generates each archive's first file. Files named airgen_* are goldens, and the others are a
// user's code, which is vetted and run against the output. One package gets a copy of the runtime.
func TestPackages(t *testing.T) {
	paths, err := filepath.Glob("testdata/packages/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no archives", err)
	}
	module := gentest.NewModule(t)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		files := module.Generate(emit.Target{Name: name, ImportsRuntime: name != "spec"}, mustLoad(t, string(archive.Files[0].Data), schema.Options{Spec: name == "spec"}))
		for i, want := range archive.Files {
			at := slices.IndexFunc(files, func(f emit.File) bool { return f.Path == want.Name })
			switch {
			case at < 0:
				module.Write(name+"/"+want.Name, want.Data)
			case *update:
				archive.Files[i].Data = files[at].Content
			case string(files[at].Content) != string(want.Data):
				t.Errorf("%s: %s differs; run with -update and read the diff", path, want.Name)
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	if out, err := module.Go("test", "-vet=all", "./..."); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func generate(t *testing.T, text string, declared ...string) (map[string]string, []diag.Diagnostic) {
	t.Helper()
	target := emit.Target{Name: "tools", ImportPath: "example.test/tools", Declared: map[string]diag.Pos{}}
	for _, name := range declared {
		target.Declared[name] = diag.Pos{File: "own.go", Line: 1, Column: 1}
	}
	var diags diag.List
	contents := map[string]string{}
	for _, f := range emit.Package(mustLoad(t, text, schema.Options{}), target, &diags) {
		contents[f.Path] = string(f.Content)
	}
	return contents, diags.Sorted()
}

func TestAToolChangesOnlyItsOwnLines(t *testing.T) {
	const (
		a = `{"name":"a","inputSchema":{"properties":{"x":{"type":"string","pattern":"^x"},"y":{"not":{"const":1}}}}}`
		b = `{"name":"b","inputSchema":{"properties":{"x":{"type":"string","pattern":"^x"},"y":{"not":{"const":1}}}}}`
	)
	alone, _ := generate(t, "["+b+"]")
	both, _ := generate(t, "["+a+","+b+"]")
	if len(alone) != len(both) {
		t.Errorf("%d files for one tool and %d for two", len(alone), len(both))
	}
	for path, content := range alone {
		rest := both[path]
		for line := range strings.Lines(content) {
			_, after, found := strings.Cut(rest, line)
			if !found {
				t.Fatalf("%s: adding a tool changed %q", path, line)
			}
			rest = after
		}
	}
}

func TestClashesWithHandWrittenCode(t *testing.T) {
	const tool = `{"name":"run","inputSchema":{"properties":{"mode":{"enum":["fast"]}}}}`
	for _, name := range []string{"RunArgs", "RunModeFast", "DecodeRun", "airgenKeysRunArgs", "Guard", "Guard.Check", "RunArgs.Validate", "RunArgs.Mode", "airgenrt"} {
		_, diags := generate(t, tool, name)
		if len(diags) == 0 || !strings.HasPrefix(diags[0].Error(), "own.go:1:1: "+name) || !strings.Contains(diags[0].Message, "x-airgen-name") {
			t.Errorf("%s: got %v", name, diags)
		}
	}
	if _, diags := generate(t, tool, "Server", "RunArgs.String", "registry", "guard", "keysRunArgs", "RunArgs.encode"); len(diags) > 0 {
		t.Errorf("got %v", diags)
	}
}

func TestNewerNamesYield(t *testing.T) {
	const tool = `{"name":"call","inputSchema":{"properties":{"id":{"enum":["a"]},"log_value":{"writeOnly":true}}}}`
	files, diags := generate(t, tool, "Ticket", "Funcs", "Stream", "Guard.Resume")
	guard := files["airgen_guard.go"]
	for _, want := range []string{"func AirgenCallID(", "type AirgenTicket = airgenguard.Ticket", "\tFuncs AirgenFuncs\n", ") Stream(ctx context.Context, tool string) *AirgenStream"} {
		if !strings.Contains(guard, want) {
			t.Errorf("no %s in\n%s", want, guard)
		}
	}
	if strings.Contains(guard, ") Resume(") || strings.Contains(files["airgen_encode.go"], "LogValue()") || len(diags) != 2 {
		t.Errorf("a method is not left out, with a warning: %v", diags)
	}
}

func TestACopyHasOnlyTheSourcesThatItNeeds(t *testing.T) {
	copied := func(schema string) string {
		files, _ := generate(t, `{"name":"call","inputSchema":`+schema+`}`)
		return strings.Join(slices.Collect(maps.Values(files)), "")
	}
	plain := copied(`{"properties":{"a":{"type":"string"}}}`)
	for name, schema := range map[string]string{
		"internal/check/probe.go": `{"properties":{"a":{"not":{"const":1}}}}`,
		"internal/formats/uri.go": `{"properties":{"a":{"type":"string","format":"uri"}}}`,
		"read_map.go":             `{"properties":{"a":{"type":"object","additionalProperties":{"type":"string"}}}}`,
		"read_union.go":           `{"properties":{"a":{"type":["string","integer"]}}}`,
	} {
		if mark := "// ---- airgenrt/" + name; strings.Contains(plain, mark) || !strings.Contains(copied(schema), mark) {
			t.Errorf("%s is copied without need, or not for %s", name, schema)
		}
	}
}

func TestAPureGoCopyBuildsWithoutAssemblyOrUnsafe(t *testing.T) {
	module := gentest.NewModule(t)
	tools := mustLoad(t, `{"name":"call","inputSchema":{"properties":{"a":{"type":"string"}}}}`, schema.Options{})
	for _, f := range module.Generate(emit.Target{Name: "pure", PureGo: true}, tools) {
		if text := string(f.Content); filepath.Ext(f.Path) != ".go" || strings.Contains(text, `"unsafe"`) || strings.Contains(text, "//go:build") {
			t.Errorf("%s is not plain Go", f.Path)
		}
	}
	if out, err := module.Go("vet", "./..."); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestNoFieldLetsFmtShowASecret(t *testing.T) {
	_, diags := generate(t, `{"name":"call","inputSchema":{"properties":{"format":{},"string":{},"pin":{"writeOnly":true}}}}`)
	if len(diags) != 1 || diags[0].Warning || !strings.Contains(diags[0].Message, "Format and String") {
		t.Errorf("got %v", diags)
	}
}
