package schema

import (
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// metaschema returns the built-in metaschema at address. jsonschema holds them only compiled, so this writes the
// assertions of one back as a document.
func metaschema(address string) (*jsonval.Value, bool) {
	path, ok := standardPath(address)
	if !ok {
		return nil, false
	}
	c := jsonschema.NewCompiler()
	c.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }
	compiled, err := c.Compile(standardSite + path)
	if err != nil {
		return nil, false
	}
	home, _, _ := strings.Cut(compiled.Location, "#")
	w := metaWriter{home: home, definitions: map[string]object{}}
	root := w.write(compiled).(object)
	root["$schema"] = jsonschema.Draft2019.URL()
	if compiled.DynamicAnchor != "" {
		root["$schema"] = jsonschema.Draft2020.URL()
	}
	for key, definitions := range w.definitions {
		root[key] = definitions
	}
	data, err := json.Marshal(root)
	if err != nil {
		return nil, false
	}
	v, err := jsonval.Parse(address, data)
	return v, err == nil
}

type object = map[string]any

// A metaWriter knows the keywords that the metaschemas use, and no others.
type metaWriter struct {
	home        string
	definitions map[string]object // under "$defs" or "definitions"
}

func (w metaWriter) write(s *jsonschema.Schema) any {
	if s.Always != nil {
		return *s.Always
	}
	out := object{}
	put := func(key string, present bool, value any) {
		if present {
			out[key] = value
		}
	}
	put("$dynamicAnchor", s.DynamicAnchor != "", s.DynamicAnchor)
	put("$recursiveAnchor", s.RecursiveAnchor, true)
	put("$recursiveRef", s.RecursiveRef != nil, "#")
	put("$dynamicRef", s.DynamicRef != nil, "#meta")
	put("type", len(s.Types) > 0, s.Types)
	put("enum", len(s.Enum) > 0, s.Enum)
	put("format", slices.Contains(assertedFormats, s.Format), s.Format)
	put("minItems", s.MinItems > 0, s.MinItems)
	put("uniqueItems", s.UniqueItems, true)
	put("dependentRequired", len(s.Dependencies) > 0, s.Dependencies)
	put("pattern", s.Pattern != nil, s.Pattern) // which marshals as its text
	if s.Ref != nil {
		out["$ref"] = w.refer(s.Ref)
	}
	for key, bound := range map[string]*big.Rat{"minimum": s.Minimum, "exclusiveMinimum": s.ExclusiveMinimum} {
		if bound != nil {
			out[key] = bound.Num()
		}
	}
	w.writeSubschemas(s, out)
	return out
}

func (w metaWriter) writeSubschemas(s *jsonschema.Schema, out object) {
	for _, one := range []struct {
		key    string
		schema any
	}{{"items", s.Items}, {"items", s.Items2020}, {"additionalProperties", s.AdditionalProperties}, {"propertyNames", s.PropertyNames}} {
		if sub, _ := one.schema.(*jsonschema.Schema); sub != nil {
			out[one.key] = w.write(sub)
		}
	}
	for key, branches := range map[string][]*jsonschema.Schema{"allOf": s.AllOf, "anyOf": s.AnyOf} {
		var list []any
		for _, branch := range branches {
			list = append(list, w.write(branch))
			out[key] = list
		}
	}
	properties := object{}
	for name, sub := range s.Properties {
		properties[name] = w.write(sub)
		out["properties"] = properties
	}
}

// refer returns the reference to target, and writes target too when it is a definition of this document.
func (w metaWriter) refer(target *jsonschema.Schema) string {
	pointer, local := strings.CutPrefix(target.Location, w.home+"#")
	if !local {
		return target.Location
	}
	if key, name, ok := strings.Cut(strings.TrimPrefix(pointer, "/"), "/"); ok && w.definitions[key][name] == nil {
		definition := w.write(target)
		if w.definitions[key] == nil {
			w.definitions[key] = object{}
		}
		w.definitions[key][name] = definition
	}
	return "#" + pointer
}
