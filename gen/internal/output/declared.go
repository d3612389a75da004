package output

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/airgen/airgen/gen/internal/diag"
)

// contents are the Go files already in the output folder.
type contents struct {
	fset        *token.FileSet
	handWritten []*ast.File
	name        string   // of the package, or ""
	clause      diag.Pos // where a hand-written file gives that name, if one does
}

// parseFiles also reads tests and the files of other platforms, whose names would clash just the same.
func parseFiles(dir string, found *packages.Package) *contents {
	c := &contents{fset: token.NewFileSet()}
	entries, _ := os.ReadDir(dir) // a new folder holds nothing, and Plan reports an unreadable one
	for _, entry := range entries {
		base := entry.Name()
		if filepath.Ext(base) != ".go" || base[0] == '.' || base[0] == '_' {
			continue
		}
		name := filepath.Join(dir, base)
		text, err := readRegular(name)
		if err != nil {
			continue
		}
		built := slices.ContainsFunc(found.GoFiles, func(file string) bool { return filepath.Base(file) == base })
		c.add(name, text, built)
	}
	return c
}

func (c *contents) add(name string, text []byte, built bool) {
	mode := parser.SkipObjectResolution
	if isGenerated(text) {
		mode |= parser.PackageClauseOnly
	}
	file, _ := parser.ParseFile(c.fset, name, text, mode) // a file with syntax errors still declares what parses
	if !token.IsIdentifier(file.Name.Name) {
		return
	}
	if !isGenerated(text) {
		c.handWritten = append(c.handWritten, file)
	}
	if !built || strings.HasSuffix(name, "_test.go") || c.clause != (diag.Pos{}) {
		return
	}
	c.name = file.Name.Name
	if !isGenerated(text) {
		c.clause = c.pos(file.Name)
	}
}

func (c *contents) pos(name *ast.Ident) diag.Pos {
	p := c.fset.PositionFor(name.Pos(), false)
	return diag.Pos{File: p.Filename, Line: p.Line, Column: p.Column}
}

// declarations returns the hand-written top-level names of the package, and its methods as "Type.Method".
func (c *contents) declarations(packageName string) map[string]diag.Pos {
	declared := map[string]diag.Pos{}
	for _, file := range c.handWritten {
		if file.Name.Name != packageName {
			continue
		}
		for _, decl := range file.Decls {
			prefix, names := declaredBy(decl)
			for _, name := range names {
				declared[prefix+name.Name] = c.pos(name)
			}
		}
	}
	delete(declared, "_")
	delete(declared, "init")
	return declared
}

func declaredBy(decl ast.Decl) (prefix string, names []*ast.Ident) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() > 0 {
			prefix = firstName(decl.Recv.List[0].Type) + "."
		}
		names = append(names, decl.Name)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return prefix, names
}

// firstName finds the T in a receiver such as *T[K].
func firstName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
