package emit

import (
	"go/format"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/airgen/airgen"
)

// The import paths that the sources use, and a copy replaces.
const (
	modulePath       = "github.com/airgen/airgen"
	moduleRuntime    = modulePath + "/airgenrt"
	templateToolsPkg = modulePath + "/templates/internal/tools"
)

// must is for what cannot fail on the embedded sources, which are compiled and tested in place.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func source(name string) string { return string(must(airgen.Sources.ReadFile(name))) }

// sourceFiles lists the files of an embedded package, without its tests.
func sourceFiles(folder string) (names []string) {
	for _, entry := range must(fs.ReadDir(airgen.Sources, folder)) {
		if !entry.IsDir() && !strings.HasSuffix(entry.Name(), "_test.go") {
			names = append(names, path.Join(folder, entry.Name()))
		}
	}
	return names
}

// relocated returns a source as it stands in the target: with its header, and the target's import paths.
func relocated(text, to string, target Target) File {
	toolsImport := strconv.Quote(target.ImportPath)
	if target.Name != "tools" {
		toolsImport = "tools " + toolsImport
	}
	text = Header + "\n\n" + strings.NewReplacer(
		`"`+moduleRuntime, `"`+target.runtimePath(),
		strconv.Quote(templateToolsPkg), toolsImport,
		modulePath+"/templates/internal/airgen", target.ImportPath+"/internal/airgen",
	).Replace(text)
	if path.Ext(to) != ".go" {
		return File{Path: to, Content: []byte(text)}
	}
	return File{Path: to, Content: must(format.Source([]byte(text)))} // the new imports may sort differently
}

// copyTemplate returns a file of the template package tools as a part of the target.
func copyTemplate(name, to string, target Target, names *yielding) File {
	text := strings.Replace(names.apply(source("templates/internal/tools/"+name)), "package tools\n", "package "+target.Name+"\n", 1)
	return relocated(text, to, target)
}

// copyFolder returns the files of a template folder.
func copyFolder(from, to string, target Target) (files []File) {
	for _, name := range sourceFiles(path.Join("templates", from)) {
		files = append(files, relocated(source(name), path.Join(to, path.Base(name)), target))
	}
	return files
}
