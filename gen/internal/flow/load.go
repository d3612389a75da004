package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/emit"
)

// A program is the packages that were named, in SSA form. Of their imports only the types are read.
type program struct {
	*ssa.Program
	named     []*ssa.Package
	modules   []string        // of the named packages
	generated map[string]bool // files that airgen wrote
	workDir   string

	// accountedFor has the packages that were named, that airgen wrote, or that a warning has been given for.
	accountedFor map[*types.Package]bool
}

func load(dir string, patterns []string, diags *diag.List) *program {
	p := &program{Program: ssa.NewProgram(token.NewFileSet(), ssa.InstantiateGenerics), generated: map[string]bool{}, accountedFor: map[*types.Package]bool{}}
	p.workDir, _ = os.Getwd() // without it, files keep their absolute names
	config := &packages.Config{Dir: dir, Fset: p.Fset, Mode: packages.LoadSyntax | packages.NeedModule}
	loaded, err := packages.Load(config, patterns...)
	switch {
	case err != nil:
		diags.Errorf(diag.Pos{}, "-code: %s", strings.Join(strings.Fields(goListNoise.ReplaceAllString(err.Error(), "")), " "))
		return nil
	case len(loaded) == 0:
		diags.Errorf(diag.Pos{}, "-code: %q matches no Go package", strings.Join(patterns, " "))
		return nil
	case !p.compiles(loaded, diags):
		return nil
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, pkg := range loaded {
		p.add(pkg)
	}
	for _, pkg := range loaded {
		p.addImports(pkg.Types)
	}
	p.Build()
	return p
}

var goListNoise = regexp.MustCompile(`^err: (exit status \d+: )?(stderr: )?`)

func (p *program) add(pkg *packages.Package) {
	p.accountedFor[pkg.Types] = true
	handWritten := false
	for _, file := range pkg.Syntax {
		generated := slices.ContainsFunc(file.Comments, func(c *ast.CommentGroup) bool {
			return c.Pos() < file.Package && c.List[0].Text == emit.Header
		})
		p.generated[p.Fset.File(file.Package).Name()] = generated
		handWritten = handWritten || !generated
	}
	if !handWritten {
		p.CreatePackage(pkg.Types, nil, nil, true)
		return
	}
	p.named = append(p.named, p.CreatePackage(pkg.Types, pkg.Syntax, pkg.TypesInfo, true))
	if pkg.Module != nil && !slices.Contains(p.modules, pkg.Module.Path) {
		p.modules = append(p.modules, pkg.Module.Path)
	}
}

func (p *program) addImports(pkg *types.Package) {
	for _, imported := range pkg.Imports() {
		if p.Package(imported) == nil {
			p.CreatePackage(imported, nil, nil, true)
			p.addImports(imported)
		}
	}
}

var errorPlace = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// compiles reports the faults of the packages and of their imports. A flow could hide behind any of them.
func (p *program) compiles(loaded []*packages.Package, diags *diag.List) bool {
	sound := true
	packages.Visit(loaded, nil, func(pkg *packages.Package) {
		faults := pkg.Errors
		// The go command repeats what the parser and the type checker say, without positions.
		if located := slices.DeleteFunc(slices.Clone(faults), func(e packages.Error) bool { return e.Kind == packages.ListError }); len(located) > 0 {
			faults = located
		}
		for _, fault := range faults {
			var pos diag.Pos
			if m := errorPlace.FindStringSubmatch(fault.Pos); m != nil {
				pos.File = p.shortName(m[1])
				pos.Line, _ = strconv.Atoi(m[2])
				column, _ := strconv.Atoi(m[3])
				pos.Column = max(column, 1)
			}
			what := "does not compile"
			if len(pkg.GoFiles) == 0 {
				what = "cannot be loaded"
			}
			diags.Errorf(pos, "-code: %s %s: %s", pkg.ID, what, strings.Join(strings.Fields(fault.Msg), " "))
			sound = false
		}
	})
	return sound
}

func (p *program) position(pos token.Pos) diag.Pos {
	at := p.Fset.Position(pos)
	return diag.Pos{File: p.shortName(at.Filename), Line: at.Line, Column: at.Column}
}

// shortName names a file from the working directory, as the definitions usually are.
func (p *program) shortName(file string) string {
	if name, err := filepath.Rel(p.workDir, file); err == nil && filepath.IsLocal(name) {
		return name
	}
	return file
}

// follows reports whether a function's body is to be run. What airgen wrote is known by its types alone.
func (p *program) follows(fn *ssa.Function) bool {
	return len(fn.Blocks) > 0 && !p.generated[p.Fset.PositionFor(fn.Pos(), false).Filename]
}
