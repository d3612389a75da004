// Package schemas holds the definitions of the tools that the benchmarks call.
package schemas

import (
	"embed"
	"encoding/json"
	"fmt"
)

//go:embed *.json
var files embed.FS

// A Definition holds the schemas of a tool.
type Definition struct{ InputSchema, OutputSchema json.RawMessage }

// Of returns the definition of a tool.
func Of(tool string) (definition Definition, err error) {
	text, err := files.ReadFile(tool + ".json")
	if err != nil {
		return definition, err
	}
	if err := json.Unmarshal(text, &definition); err != nil {
		return definition, fmt.Errorf("%s.json: %w", tool, err)
	}
	return definition, nil
}
