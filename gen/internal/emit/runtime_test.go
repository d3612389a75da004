package emit_test

import (
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Under -runtime module, code that one release generated builds against the next. So what the runtime has exported
// stays, and -update only ever adds to the list.
func TestTheRuntimeKeepsItsNames(t *testing.T) {
	const listPath, runtime = "testdata/runtime_api.txt", "github.com/airgen/airgen/airgenrt"
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		runtime, runtime+"/adapt", runtime+"/airgentest", runtime+"/mcpcall", runtime+"/regex")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the runtime", err)
	}
	var today []string
	for _, pkg := range loaded {
		today = append(today, exportsOf(pkg.Types)...)
	}
	text, err := os.ReadFile(listPath)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, today))))
	for _, line := range all {
		if !slices.Contains(today, line) {
			t.Errorf("generated code may need %s", line)
		} else if !slices.Contains(promised, line) && !*update {
			t.Errorf("%s is new; if generated code names it, add a level in airgenrt/version.go, then run with -update", line)
		}
	}
	if *update {
		if err := os.WriteFile(listPath, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// exportsOf returns a line for each exported name, field and method.
func exportsOf(pkg *types.Package) (lines []string) {
	add := func(name string, object types.Object) {
		if object.Exported() {
			lines = append(lines, name+" "+types.TypeString(unnamed(object.Type()), (*types.Package).Name))
		}
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		name = pkg.Name() + "." + name
		add(name, object)
		if _, isType := object.(*types.TypeName); !isType || !object.Exported() {
			continue
		}
		if fields, ok := object.Type().Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				add(name+"."+field.Name(), field)
			}
		}
		receiver := object.Type()
		if !types.IsInterface(receiver) {
			receiver = types.NewPointer(receiver)
		}
		for method := range types.NewMethodSet(receiver).Methods() {
			add(name+"."+method.Obj().Name(), method.Obj())
		}
	}
	return lines
}

// unnamed drops the names of a function's parameters and results, on which no caller depends.
func unnamed(t types.Type) types.Type {
	f, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	typesOf := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, typesOf(f.Params()), typesOf(f.Results()), f.Variadic())
}
