package lint_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
	"github.com/airgen/airgen/gen/internal/flow"
	"github.com/airgen/airgen/gen/internal/gentest"
	"github.com/airgen/airgen/gen/internal/lint"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/usertype"
)

var importable = strings.Fields(`bufio bytes cmp container/list context crypto/sha256 io log reflect database/sql encoding/base64 encoding/hex encoding/json errors fmt maps net net/http net/netip net/url
	os os/exec path path/filepath regexp slices strconv strings sync syscall text/template time unicode unicode/utf8
	example.test/generated/tools example.test/generated/util github.com/jackc/pgx/v5 github.com/jmoiron/sqlx example.test/sdk`)

func goFile(pkg, body string) []byte {
	file := "package " + pkg + "\n\n"
	for _, name := range importable {
		if regexp.MustCompile(`\b` + path.Base(strings.TrimSuffix(name, "/v5")) + `\.[A-Z]`).MatchString(body) {
			file += fmt.Sprintf("import %q\n", name)
		}
	}
	return []byte(file + body)
}

// A handler is a file of testdata/*/*.txtar. Its name is "what it shows: rules", or has no rules if it is safe.
// "named" stands for an error that only the argument's name or description suggests.
// Its text is the body of a function of a, whose field V is a string unless a first line of JSON gives another schema.
// The word "optional" in front makes V so.
// Declarations follow a line "// app" or "// util". ARGS is a's type, and a name that ends in _ is the handler's own.
type handler struct {
	name  string
	rules []string
	tool  *schema.Tool
}

func addHandler(t *testing.T, m gentest.Module, file txtar.File, n int) handler {
	t.Helper()
	name, rules, _ := strings.Cut(file.Name, ": ")
	text := strings.NewReplacer("ARGS", fmt.Sprintf("tools.T%dArgs", n), "TOOL", fmt.Sprint("T", n)).Replace(string(file.Data))
	text = regexp.MustCompile(`([a-z])_\b`).ReplaceAllString(text, fmt.Sprint("${1}", n))
	v, required := `{"type":"string"}`, `["v","w","x"]`
	if rest, ok := strings.CutPrefix(text, "optional"); ok {
		text, required = strings.TrimSpace(rest), `["w","x"]`
	}
	if strings.HasPrefix(text, "{") {
		v, text, _ = strings.Cut(text, "\n")
	}
	text, util, _ := strings.Cut(text, "// util\n")
	body, declarations, _ := strings.Cut(text, "// app\n")
	if strings.TrimSpace(body) != "" {
		declarations += fmt.Sprintf("\nfunc (h *Handler) T%d(ctx context.Context, a tools.T%[1]dArgs) (any, error) {\n%s}\n", n, body)
	}
	m.Write(fmt.Sprintf("app/t%d.go", n), goFile("app", declarations))
	m.Write(fmt.Sprintf("util/t%d.go", n), goFile("util", util))
	return handler{name, strings.Fields(rules), loadtest.Tool(t, fmt.Sprintf(
		`{"name":"t%d","inputSchema":{"type":"object","properties":{"v":%s,"w":{"enum":["a","b"]},"x":{"type":"boolean"}},"required":%s}}`, n, v, required))}
}

func addArchive(t *testing.T, m gentest.Module, name string) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		m.Write(file.Name, file.Data)
	}
}

func TestHandlers(t *testing.T) {
	names, _ := filepath.Glob("testdata/handlers/*.txtar")
	checkHandlers(t, names...)
}

func TestTextThatIsStoredAndReadBack(t *testing.T) {
	for _, name := range []string{"unchecked", "checked", "libraries"} {
		t.Run(name, func(t *testing.T) { checkHandlers(t, "testdata/stores/"+name+".txtar") })
	}
}

func TestTextThatIsKeptForTooMuchCodeIsLost(t *testing.T) {
	// No reader does harm, or too much on its own.
	handler := "-- kept: lost --\nlast_ = a.V\nreturn nil, nil\n// app\nvar last_ string\n"
	handler += "func sum_(_ string, n int) int { return n" + strings.Repeat("+n", 1000) + " }\n"
	for i := range 500 {
		handler += fmt.Sprintf("func Read%d() int { return sum_(last_, %[1]d) }\n", i)
	}
	name := filepath.Join(t.TempDir(), "kept.txtar")
	if err := os.WriteFile(name, []byte(handler), 0o600); err != nil {
		t.Fatal(err)
	}
	checkHandlers(t, name)
}

// checkHandlers lints the handlers of some archives as one module.
func checkHandlers(t *testing.T, names ...string) {
	t.Helper()
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -trimpath")
	m := gentest.NewModule(t)
	addArchive(t, m, "testdata/module.txtar")
	var handlers []handler
	var tools []*schema.Tool
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			h := addHandler(t, m, file, len(handlers))
			handlers, tools = append(handlers, h), append(tools, h.tool)
		}
	}
	var diags diag.List
	home := usertype.Home{ModuleDir: m.Dir, ImportPath: "example.test/generated/tools"}
	m.Generate(emit.Target{Name: "tools", UserTypes: usertype.Find(tools, home, &diags)}, tools)
	slices.SortFunc(tools, func(a, b *schema.Tool) int { return cmp.Compare(a.Name, b.Name) })

	findings := lint.CheckCode(tools, nil, m.Dir, []string{"./app", "./ids", "./util"}, &diags).Findings
	if got := diags.Sorted(); len(got) > 0 || len(handlers) == 0 {
		t.Fatal(got)
	}
	for _, h := range handlers {
		var rules, messages []string
		for _, f := range findings {
			if f.Tool != h.tool.Name || !f.Error && f.Rule != "lost" && f.Rule != "needless-allow" {
				continue
			}
			if rules, messages = append(rules, f.Rule), append(messages, f.Message); f.Sink.Name == "" {
				if f.Error {
					rules[len(rules)-1] = "named"
				}
				continue
			}
			example, _ := json.Marshal(f.Example)
			carried := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(string(example))
			if f.Example == "" || !strings.Contains(f.Witness, carried) || oracle.Judge(h.tool, []byte(f.Witness)) != oracle.Valid {
				t.Errorf("%s: %s\nthe witness %s does not pass with the example %q", h.name, f.Message, f.Witness, f.Example)
			}
		}
		slices.Sort(rules)
		if !slices.Equal(slices.Compact(rules), h.rules) {
			t.Errorf("%s (%s): got %q, want %s", h.name, h.tool.Name, messages, h.rules)
		}
	}
}

func TestAPanicInTheTracerIsAnError(t *testing.T) {
	m := gentest.NewModule(t)
	m.Write("app/app.go", []byte("package app\n"))
	var diags diag.List
	flow.Trace(nil, m.Dir, []string{"./app"}, &diags)
	if diags.Errors() != 1 || !strings.Contains(diags.Sorted()[0].Message, "a fault of airgen's") {
		t.Errorf("got %v", diags.Sorted())
	}
}
