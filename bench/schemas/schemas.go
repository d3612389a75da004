// Package schemas holds the definitions of the tools that the benchmarks call.
package schemas

import (
	"embed"
	"encoding/json"
	"fmt"
)

//go:embed *.json
var files embed.FS

// Input returns the schema of a tool's arguments.
func Input(tool string) (json.RawMessage, error) {
	text, err := files.ReadFile(tool + ".json")
	if err != nil {
		return nil, err
	}
	var definition struct{ InputSchema json.RawMessage }
	if err := json.Unmarshal(text, &definition); err != nil {
		return nil, fmt.Errorf("%s.json: %w", tool, err)
	}
	return definition.InputSchema, nil
}
