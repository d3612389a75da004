package infer

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/packages"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/spell"
)

// A program is the packages that the user has named and all that they import, with their syntax.
type program struct {
	fset      *token.FileSet
	requested []*packages.Package
	packages  map[*types.Package]*packages.Package
	workDir   string
}

// loadProgram reads declarations from source, since comments are needed of imported types too. So nothing is compiled,
// and an error elsewhere in a package does no harm.
func loadProgram(requests []request, diags *diag.List) *program {
	var patterns []string
	for _, r := range requests {
		if patterns = append(patterns, r.args.pkg); r.result != nil {
			patterns = append(patterns, r.result.pkg)
		}
	}
	slices.Sort(patterns)
	p := &program{fset: token.NewFileSet(), packages: map[*types.Package]*packages.Package{}}
	var err error
	if p.workDir, err = os.Getwd(); err == nil {
		p.requested, err = packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedTypes |
				packages.NeedSyntax | packages.NeedModule,
			Fset: p.fset, ParseFile: parseDeclarations,
		}, slices.Compact(patterns)...)
	}
	if err != nil {
		diags.Errorf(diag.Pos{}, "the go command cannot load the packages: %s", oneLine(err.Error()))
		return nil
	}
	packages.Visit(p.requested, nil, func(pkg *packages.Package) { p.packages[pkg.Types] = pkg })
	return p
}

func parseDeclarations(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if file != nil {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				f.Body = nil
			}
		}
	}
	return file, err
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (p *program) lookup(name typeName) (*types.TypeName, error) {
	folder, _ := os.Stat(name.pkg)
	i := slices.IndexFunc(p.requested, func(pkg *packages.Package) bool {
		if !strings.HasPrefix(name.pkg, ".") && !filepath.IsAbs(name.pkg) {
			return pkg.PkgPath == name.pkg
		}
		dir, _ := os.Stat(pkg.Dir)
		return os.SameFile(dir, folder)
	})
	if i < 0 || len(p.requested[i].Syntax) == 0 {
		return nil, errors.New("there is no such package in this module or its requirements; give its import path, or its folder as ./app")
	}
	pkg := p.requested[i]
	// After a syntax error a struct may lack fields.
	if i := slices.IndexFunc(pkg.Errors, func(e packages.Error) bool { return e.Kind == packages.ParseError }); i >= 0 {
		return nil, fmt.Errorf("its package does not parse: %s", oneLine(pkg.Errors[i].Error()))
	}
	scope := pkg.Types.Scope()
	if object, ok := scope.Lookup(name.name).(*types.TypeName); ok {
		return object, nil
	}
	typeNames := slices.DeleteFunc(scope.Names(), func(other string) bool {
		_, isType := scope.Lookup(other).(*types.TypeName)
		return !isType
	})
	if near, ok := spell.Nearest(name.name, typeNames); ok {
		return nil, fmt.Errorf("the package has no such type; did you mean %s?", near)
	}
	return nil, errors.New("the package has no such type; one that is declared in a function must move out of it")
}

func (p *program) position(pos token.Pos) diag.Pos {
	at := p.fset.Position(pos)
	if relative, err := filepath.Rel(p.workDir, at.Filename); err == nil && filepath.IsLocal(relative) {
		at.Filename = relative
	}
	return diag.Pos{File: at.Filename, Line: at.Line, Column: at.Column}
}

// declaration returns the syntax around an object's name, innermost first.
func (p *program) declaration(object types.Object) []ast.Node {
	if pkg := p.packages[object.Pkg()]; pkg != nil {
		for _, file := range pkg.Syntax {
			if file.FileStart <= object.Pos() && object.Pos() < file.FileEnd {
				path, _ := astutil.PathEnclosingInterval(file, object.Pos(), object.Pos()+1)
				return path
			}
		}
	}
	return nil
}

func (p *program) isStandard(pkg *types.Package) bool {
	return pkg == nil || p.packages[pkg] == nil || p.packages[pkg].Module == nil
}

// isOutside reports whether a package belongs to the standard library or to a requirement. The generated package can
// then import it without a cycle.
func (p *program) isOutside(pkg *types.Package) bool {
	return p.isStandard(pkg) || !p.packages[pkg].Module.Main
}
