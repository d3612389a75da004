package einoadapter

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/eino-contrib/jsonschema"
)

// parseSchema fills Eino's type for a schema, which has no raw form.
func parseSchema(text []byte) (*jsonschema.Schema, error) {
	parsed := new(jsonschema.Schema)
	if err := json.Unmarshal(text, parsed); err != nil {
		return nil, err
	}
	keepEmptyObjects(parsed)
	return parsed, nil
}

// keepEmptyObjects stops the type from writing {} as true, which some providers refuse. It does that to a schema that
// equals its zero value, and an empty map is not a nil one.
func keepEmptyObjects(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	s.Extras = map[string]any{}
	below := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, s.PrefixItems,
		[]*jsonschema.Schema{s.Items, s.Contains, s.Not, s.If, s.Then, s.Else, s.PropertyNames, s.AdditionalProperties})
	for _, named := range []map[string]*jsonschema.Schema{s.Definitions, s.PatternProperties, s.DependentSchemas} {
		below = slices.AppendSeq(below, maps.Values(named))
	}
	if s.Properties != nil {
		for property := s.Properties.Oldest(); property != nil; property = property.Next() {
			below = append(below, property.Value)
		}
	}
	for _, subschema := range below {
		keepEmptyObjects(subschema)
	}
}
