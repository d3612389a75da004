package usertype_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/airgen/airgen/gen"
	"github.com/airgen/airgen/gen/internal/gentest"
)

func newModule(t *testing.T) gentest.Module {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/module.txtar")
	if err != nil {
		t.Fatal(err)
	}
	module := gentest.NewModule(t)
	for _, f := range archive.Files {
		module.Write(f.Name, f.Data)
	}
	return module
}

func generate(module gentest.Module, file string, opts gen.GenerateOptions) ([]gen.Change, []gen.Diagnostic, error) {
	opts.Out = filepath.Join(module.Dir, "tools")
	return gen.Generate([]string{filepath.Join(module.Dir, file)}, opts)
}

func TestFieldsOfTheUsersTypes(t *testing.T) {
	module := newModule(t)
	if _, diags, err := generate(module, "good.json", gen.GenerateOptions{Tests: true}); err != nil {
		t.Fatal(diags)
	}
	if changes, diags, err := generate(module, "good.json", gen.GenerateOptions{Tests: true, Check: true}); len(changes) > 0 || err != nil {
		t.Errorf("once the package compiles, it comes out otherwise: %v %v", changes, diags)
	}
	if out, err := module.Go("test", "-vet=all", "./tools"); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTypesThatCannotServe(t *testing.T) {
	typed := func(name string) string { return fmt.Sprintf(`{"type":"string","x-airgen-type":%q}`, name) }
	addr := typed("net/netip.Addr")
	cases := [][2]string{
		{typed("example.test/app/nowhere.ID"), "no such package"},
		{typed("example.test/app/key.Ordre"), "did you mean Order?"},
		{typed("example.test/app/key.Point"), "cannot hold"},
		{typed("example.test/app/key.Count"), "defined as a Go string"},
		{typed("example.test/app/key.Generic"), "generic"},
		{typed("example.test/app/key/internal/hidden.Name"), "internal"},
		{typed("example.test/app/server.Name"), "cycle"},
		{typed("example.test/app/tools.Guard"), "hand-written"},
		{`{"type":"integer","x-airgen-type":"example.test/app/key.Count","default":300}`, "300 overflows"},
		{typed("Order"), "import path"},
		{typed("-toolexec=x.Order"), "import path"},
		{`{"type":"number","x-airgen-type":"time.Duration"}`, "string or float64"},
		{`{"type":"boolean","x-airgen-type":"time.Duration"}`, "would be ignored"},
		{`{"type":"array","prefixItems":[` + addr + `]}`, "json.RawMessage"},
		{`{"type":"object","propertyNames":` + addr + `}`, "always applies"},
		{`{"allOf":[` + addr + `,` + typed("time.Time") + `]}`, "also given"},
		{`{"enum":["a"],"x-airgen-targets":{"a":"b"},"x-airgen-type":"time.Time"}`, "keep one"},
	}
	var tools []string
	for i, c := range cases {
		tools = append(tools, fmt.Sprintf(`{"name":"t%d","inputSchema":{"properties":{"v":%s}}}`, i, c[0]))
	}
	module := newModule(t)
	module.Write("bad.json", []byte("["+strings.Join(tools, ",\n")+"]"))
	_, diags, _ := generate(module, "bad.json", gen.GenerateOptions{})
	for i, c := range cases {
		if !slices.ContainsFunc(diags, func(d gen.Diagnostic) bool { return d.Line == i+1 && !d.Warning && strings.Contains(d.Message, c[1]) }) {
			t.Errorf("%s: no error says %q", c[0], c[1])
		}
	}
	if t.Failed() {
		t.Log(diags)
	}
}
