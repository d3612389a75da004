package schema

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// structuralKeys assert nothing, and yet a value of the wrong type is an error.
var structuralKeys = []string{"$schema", "$id", "$anchor", "$dynamicAnchor", "$defs", "definitions", "nullable"}

// withoutUnset respells, under the tool rules, how serialisers write a keyword that is unset or empty. Go and Python
// write null, PHP writes [] for an empty object, and Lua {} for an empty list. It does not look into subschemas.
func (s settings) withoutUnset(v *jsonval.Value) *jsonval.Value {
	if s.opts.Spec {
		return v
	}
	for _, m := range v.Members {
		switch {
		case isUnset(m):
			v = v.Without(m.Key)
		case wantsObject(m.Key):
			if object := emptyListAsObject(m.Value); object != m.Value {
				v = v.With(m.Key, object)
			}
		}
	}
	return v
}

func isUnset(m jsonval.Member) bool {
	switch v := m.Value; {
	case m.Key == "const", m.Key == "type": // null may be the value, or the type
		return false
	case v.Kind == jsonval.Null:
		return keywords[m.Key].asserts() || slices.Contains(structuralKeys, m.Key)
	case m.Key == "required": // false is how draft 3 says that a property is optional
		return v.Kind == jsonval.Bool && !v.Bool || v.Kind == jsonval.Object && len(v.Members) == 0
	}
	return false
}

// wantsObject leaves out items, where an empty list is an empty tuple.
func wantsObject(key string) bool {
	holds := keywords[key].holds
	return holds == holdsMap || holds == holdsOne && key != "items" || key == "dependentRequired"
}

func emptyListAsObject(v *jsonval.Value) *jsonval.Value {
	if v.Kind == jsonval.Array && len(v.Items) == 0 {
		return &jsonval.Value{Kind: jsonval.Object, Pos: v.Pos}
	}
	return v
}
