package provider_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// guardProgram decodes lines of "NULLISABSENT TOOL CALL" as the adapters do, and prints those that are refused.
const guardProgram = `package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"strict/tools"
)

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fields := strings.SplitN(lines.Text(), " ", 3)
		guard := tools.Guard{NullIsAbsent: fields[0] == "true"}
		if _, err := guard.Decode(context.Background(), fields[1], []byte(fields[2])); err != nil {
			fmt.Println(lines.Text(), err)
		}
	}
}
`

func TestTheGuardAcceptsWhatStrictFormsAdmit(t *testing.T) {
	var definitions, calls []string
	for seed := range *schemaCount {
		text := randomTool(seed, true)
		tool, before := loadtest.Tool(t, text), len(calls)
		calls = slices.Concat(calls, allowedCalls(t, tool, provider.OpenAI, true), allowedCalls(t, tool, provider.Anthropic, false))
		if len(calls) > before {
			definitions = append(definitions, text)
		}
	}
	if len(calls) < 5**schemaCount {
		t.Errorf("only %d calls were tried", len(calls))
	}
	t.Logf("%d calls to %d tools", len(calls), len(definitions))
	if refused := runGuard(t, definitions, calls); refused != "" {
		t.Errorf("refused:\n%s", refused)
	}
}

// allowedCalls draws calls from a strict form, and keeps those that the constraints in its descriptions allow.
func allowedCalls(t *testing.T, tool *schema.Tool, target *provider.Target, nullIsAbsent bool) []string {
	t.Helper()
	doc, _ := target.Strict(tool)
	if doc == nil {
		return nil
	}
	saysAll := !strings.Contains(doc.String(), `"description"`)
	sampler := sample.New(asStandard(t, doc), 1)
	var lines []string
	for range 20 {
		v, found := sampler.Valid()
		if !found {
			break
		}
		v = asStrictModeWrites(v, true)
		meant := asStrictModeWrites(v, !nullIsAbsent)
		if saysAll || oracle.Judge(tool, []byte(meant.String())) == oracle.Valid {
			lines = append(lines, fmt.Sprint(nullIsAbsent, " ", tool.Name, " ", v))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// asStrictModeWrites writes whole numbers as integers, as a strict mode does, and drops null members unless told to keep them.
func asStrictModeWrites(v *jsonval.Value, keepNulls bool) *jsonval.Value {
	if v.Kind == jsonval.Number && v.IsWhole() {
		n, _ := v.Rat()
		return jsonval.NewNumber(n.RatString())
	}
	out := *v
	out.Items, out.Members = nil, nil
	for _, item := range v.Items {
		out.Items = append(out.Items, asStrictModeWrites(item, keepNulls))
	}
	for _, m := range v.Members {
		if keepNulls || m.Value.Kind != jsonval.Null {
			out.Members = append(out.Members, jsonval.Member{Key: m.Key, Value: asStrictModeWrites(m.Value, keepNulls)})
		}
	}
	return &out
}

func runGuard(t *testing.T, definitions, calls []string) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("GOWORK", "off")
	for name, text := range map[string]string{
		"go.mod":     "module strict\n\ngo 1.26.0\n",
		"main.go":    guardProgram,
		"tools.json": "[" + strings.Join(definitions, ",\n") + "]",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, _, err := gen.Generate([]string{filepath.Join(dir, "tools.json")}, gen.GenerateOptions{Out: filepath.Join(dir, "tools")}); err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), "go", "run", "-trimpath", "-gcflags=-N -l", ".")
	run.Dir, run.Stdin = dir, strings.NewReader(strings.Join(calls, "\n"))
	output, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}
