package source

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

const (
	maxFileMiB = 16
	// editorSchema is the published schema of definition files. Naming it in "$schema" selects no dialect.
	editorSchema = "airgen.schema.json"
)

// formats has the parser for each extension that is read in a folder. Any other file is taken for JSON.
var formats = map[string]func(file string, data []byte) (*jsonval.Value, error){
	".json":  jsonval.Parse,
	".jsonc": jsonval.Parse,
	".yaml":  parseYAML,
	".yml":   parseYAML,
}

func readFile(fsys fs.FS, f *file) (*jsonval.Value, error) {
	data, err := readText(fsys, f.path)
	if err != nil {
		return nil, err
	}
	parse := formats[strings.ToLower(path.Ext(f.path))]
	if parse == nil {
		parse = jsonval.Parse
	}
	root, err := parse(f.name, data)
	if path.Base(text(root, "$schema")) == editorSchema {
		root = root.Without("$schema")
	}
	return root, err
}

func readText(fsys fs.FS, name string) ([]byte, error) {
	in, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	decoded := transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxFileMiB<<20+1))
	if len(data) > maxFileMiB<<20 {
		return nil, fmt.Errorf("the file is larger than %d MiB; split it", maxFileMiB)
	}
	return data, err
}

// text returns the string at key, or "" when there is none.
func text(object *jsonval.Value, key string) string {
	if v := object.Get(key); v != nil && v.Kind == jsonval.String {
		return v.Text
	}
	return ""
}
