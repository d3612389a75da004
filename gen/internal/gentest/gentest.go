// Package gentest compiles generated code and runs calls through it, for tests.
package gentest

import (
	"bufio"
	"bytes"
	"embed"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/airgen/airgen/airgenrt/guard"
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A Module is a temporary Go module.
type Module struct {
	t   testing.TB
	Dir string
}

const (
	modulePath = "example.test/generated"
	airgenPath = "github.com/airgen/airgen"
)

// coverDir is set by "make cover" and by CI. The programs of [Build] then write there which of the runtime's statements they run.
var coverDir = os.Getenv("AIRGEN_COVERDIR")

// noDebugInfo is a flag of the go command that spares the compiler some work, and changes no instruction.
const noDebugInfo = "-gcflags=" + modulePath + "/...=-dwarf=false"

// NewModule returns an empty module that lasts as long as the test, and can import the runtime.
func NewModule(t testing.TB) Module {
	m := Module{t, t.TempDir()}
	root, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", airgenPath).Output()
	if err != nil {
		t.Fatal(err)
	}
	m.Write("go.mod", fmt.Appendf(nil, "module %s\n\ngo 1.26.0\n\nrequire %[2]s v0.0.0\n\nreplace %[2]s => %[3]q\n", modulePath, airgenPath, bytes.TrimSpace(root)))
	return m
}

// Write puts a file at a slash-separated path in the module.
func (m Module) Write(path string, content []byte) {
	m.t.Helper()
	path = filepath.Join(m.Dir, filepath.FromSlash(path))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		m.t.Fatal(err)
	}
}

// Generate writes the package of tools into the folder named after it, and returns its files.
func (m Module) Generate(target emit.Target, tools []*schema.Tool) []emit.File {
	m.t.Helper()
	target.ImportPath = modulePath + "/" + target.Name
	tools = slices.SortedFunc(slices.Values(tools), func(a, b *schema.Tool) int { return strings.Compare(a.Name, b.Name) })
	var diags diag.List
	files := emit.Package(tools, target, &diags)
	if diags.Errors() > 0 {
		m.t.Fatalf("generating %s: %v", target.Name, diags.Sorted())
	}
	for _, f := range files {
		m.Write(target.Name+"/"+f.Path, f.Content)
	}
	return files
}

// Go runs the go command in the module and returns all that it printed.
func (m Module) Go(args ...string) (string, error) {
	cmd := exec.CommandContext(m.t.Context(), "go", args...)
	cmd.Dir = m.Dir
	// With -trimpath, the build cache serves every temporary folder alike. With the caller's flags, it has the standard library.
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath -buildvcs=false")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// Options are the lenient options of a Guard.
type Options struct {
	StripUnknown, NullIsAbsent, Respell bool
	IgnoreKeys                          []string
	StreamSeed                          uint64 // if not 0, each call also goes through a Stream, in random pieces
	Restrict                            map[string]guard.Restriction
}

// An Answer is what generated code made of a call.
type Answer struct {
	Valid    bool
	Encoded  string // from MarshalJSON, when valid
	Issues   []Issue
	Response string
	Fault    string // a panic, or a broken promise such as Validate refusing what Decode took

	// Of a Guard:
	Stripped, Respelled []string
	StreamIssues        []Issue // if its stream refused the call
	Written             int     // how many bytes its stream was given

	Held    Held   // the Go value of a valid call of up to 8 KiB, or what the handler got once a person had agreed
	Shown   string // to that person
	Resumed Held   // what the handler got from the call's ticket
}

// Held is a Go value, taken apart by reflection. A zero value has no Text and no Parts.
type Held struct {
	Text  string // of a scalar or of raw JSON
	Key   string // in a map
	Parts []Held // the fields, the items, or what a pointer points to
}

// An Issue is one fault of a refused call.
type Issue struct{ Path, Code, Hint, Try string }

// A Program is a running process that holds the generated code of some tools. It is not safe for concurrent use.
type Program struct {
	path     string // of the executable
	module   Module
	homes    map[*schema.Tool]home
	requests *gob.Encoder
	answers  *gob.Decoder
	cmd      *exec.Cmd
	stderr   bytes.Buffer
}

type home struct{ pkg, name string }

//go:embed testdata/*.go.txt
var driverSources embed.FS

// toolsPerPackage lets large batches compile in parallel.
const toolsPerPackage = 150

// Build generates and compiles tools, and starts them in a process that ends with the test.
// Tools may share a name, and may differ in their options.
func Build(t testing.TB, tools ...*schema.Tool) *Program {
	t.Helper()
	var flags []string
	if coverDir != "" {
		flags = []string{coverRuntime}
	}
	p := compile(t, tools, flags...)
	p.start(t, coverDir)
	return p
}

// coverRuntime names the main package too, since only then does a program write its counters.
const coverRuntime = "-coverpkg=" + modulePath + "," + airgenPath + "/airgenrt/..."

func compile(t testing.TB, tools []*schema.Tool, flags ...string) *Program {
	t.Helper()
	m := NewModule(t)
	p := &Program{module: m, homes: map[*schema.Tool]home{}}
	var packages []string
	for group := range slices.Chunk(tools, toolsPerPackage) {
		name := fmt.Sprint("tools", len(packages))
		packages = append(packages, name)
		m.Generate(emit.Target{Name: name, ImportsRuntime: true}, p.distinctCopies(name, group))
		m.Write(name+"/pipeline.go", []byte("package "+name+"\n\nvar PipelineOf = (*Guard).airgenPipeline\n"))
	}
	for _, source := range template.Must(template.ParseFS(driverSources, "testdata/*.txt")).Templates() {
		var text bytes.Buffer
		if err := source.Execute(&text, packages); err != nil {
			t.Fatal(err)
		}
		m.Write(strings.TrimSuffix(source.Name(), ".txt"), text.Bytes())
	}
	p.path = filepath.Join(m.Dir, "driver.exe")
	if out, err := m.Go(append([]string{"build", noDebugInfo, "-ldflags=-s -w", "-o", p.path}, flags...)...); err != nil {
		t.Fatalf("generated code does not compile: %v\n%s", err, out)
	}
	return p
}

// distinctCopies returns copies of tools with distinct names, for one package.
func (p *Program) distinctCopies(pkg string, tools []*schema.Tool) []*schema.Tool {
	var copies []*schema.Tool
	taken := map[string]bool{}
	for i, tool := range tools {
		renamed := *tool
		if taken[tool.Name] {
			renamed.Name = fmt.Sprintf("%s_copy%d", tool.Name, i)
		}
		taken[tool.Name] = true
		p.homes[tool] = home{pkg, renamed.Name}
		copies = append(copies, &renamed)
	}
	return copies
}

// start runs the program until the test ends, or until stop is called. A program that was built with coverage writes
// its counters into the folder then.
func (p *Program) start(t testing.TB, counters string) (stop func()) {
	t.Helper()
	cmd := exec.Command(p.path) // it ends when its input does
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOCOVERDIR="+counters), &p.stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	p.cmd, p.requests, p.answers = cmd, gob.NewEncoder(in), gob.NewDecoder(bufio.NewReader(out))
	stop = func() {
		_ = in.Close()
		_ = cmd.Wait() // a failure has been reported with the call that caused it
	}
	t.Cleanup(stop)
	return stop
}

// Run decodes each call as a string and as bytes, then validates and marshals it.
func (p *Program) Run(t testing.TB, tool *schema.Tool, calls ...string) []Answer {
	t.Helper()
	return p.run(t, p.home(t, tool), "decode", Options{}, calls)
}

func (p *Program) home(t testing.TB, tool *schema.Tool) home {
	t.Helper()
	at, ok := p.homes[tool]
	if !ok {
		t.Fatalf("%s is not in the program", tool.Name)
	}
	return at
}

// run gives the driver one of its jobs: decode, guard, ask or keep.
func (p *Program) run(t testing.TB, at home, job string, o Options, calls []string) []Answer {
	t.Helper()
	var answers []Answer
	err := p.requests.Encode(struct {
		Package, Tool string
		Calls         []string
		Job           string
		Options       Options
	}{at.pkg, at.name, calls, job, o})
	if err == nil {
		err = p.answers.Decode(&answers)
	}
	if err != nil {
		exit := p.cmd.Wait()
		t.Fatalf("%s: %v (%v)\n%.3000s", at.name, err, exit, &p.stderr)
	}
	return answers
}
