package emit

import (
	"io/fs"
	"path"
	"strings"

	"github.com/airgen/airgen/templates"
)

const templatesPath = "github.com/airgen/airgen/templates"

// copyTemplate returns a file of package templates as it stands in the target.
func copyTemplate(from, to string, target Target) File {
	source, err := templates.Files.ReadFile(from)
	if err != nil {
		panic(err) // the files are embedded
	}
	text := strings.ReplaceAll(string(source), templatesPath+"/internal/airgen", target.ImportPath+"/internal/airgen")
	if rest, ok := strings.CutPrefix(text, "package tools\n"); ok {
		text = "package " + target.Name + "\n" + rest
	}
	return File{Path: to, Content: []byte(Header + "\n\n" + text)}
}

// copyFolder returns the source files of a folder of package templates, without its tests.
func copyFolder(from, to string, target Target) (files []File) {
	entries, err := fs.ReadDir(templates.Files, from)
	if err != nil {
		panic(err) // the files are embedded
	}
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			files = append(files, copyTemplate(path.Join(from, name), path.Join(to, name), target))
		}
	}
	return files
}
