package source

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

const (
	maxFileMiB = 16
	// editorSchema is the published schema of definition files. Naming it in "$schema" selects no dialect.
	editorSchema = "airgen.schema.json"
)

// formats has the parser for each extension that is read in a folder. Any other file is taken for JSON.
var formats = map[string]func(file string, data []byte, warnings *diag.List) (*jsonval.Value, error){
	".json":  parseJSON,
	".jsonc": parseJSON,
	".yaml":  parseYAML,
	".yml":   parseYAML,
}

func parseJSON(file string, data []byte, _ *diag.List) (*jsonval.Value, error) {
	return jsonval.Parse(file, data)
}

func readFile(fsys fs.FS, f *file) (*jsonval.Value, error) {
	data, err := readText(fsys, f.path)
	if err != nil {
		return nil, err
	}
	parse := formats[strings.ToLower(path.Ext(f.path))]
	if parse == nil {
		parse = parseJSON
	}
	root, err := parse(f.name, data, &f.warnings)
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
