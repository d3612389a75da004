package outline

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/shape"
)

// SecretTypes returns the named types that are a secret or hold one, each with JSON Pointers to the places where it
// does. In those, "*" is any item or any other key. doc is the outline of root, or nil.
func SecretTypes(doc *jsonval.Value, root *shape.Type) map[*shape.Type][]string {
	type visit struct {
		t            *shape.Type
		place        *jsonval.Value
		withinSecret bool
	}
	found, seen := map[*shape.Type][]string{}, map[visit]bool{}
	var walk func(at visit, pointer string)
	walk = func(at visit, pointer string) {
		if ref := at.place.Get("$ref"); ref != nil {
			at.place = doc
			if ref.Text != "#" {
				at.place = doc.Get("$defs").Get(strings.TrimPrefix(ref.Text, "#/$defs/"))
			}
		}
		at.withinSecret = at.withinSecret || at.place.Get("writeOnly") != nil
		if at.withinSecret {
			at.place = nil // all that is below is secret, wherever it stands
		}
		if seen[at] || !at.withinSecret && at.place.Get("holdsSecret") == nil {
			return
		}
		seen[at] = true
		t := at.t
		if t.Named() && t.Kind != shape.Enum && !slices.Contains(found[t], pointer) {
			found[t] = append(found[t], pointer)
		}
		for _, f := range t.Fields {
			walk(visit{f.Type, at.place.Get("properties").Get(f.Key), at.withinSecret}, pointer+"/"+jsonval.EscapePointer(f.Key))
		}
		for _, v := range t.Variants {
			walk(visit{v.Type, at.place, at.withinSecret}, pointer)
		}
		switch {
		case t.Elem == nil:
		case t.Kind == shape.List:
			walk(visit{t.Elem, at.place.Get("items"), at.withinSecret}, pointer+"/*")
		case t.Kind == shape.Map || t.Kind == shape.Struct:
			walk(visit{t.Elem, at.place.Get("additionalProperties"), at.withinSecret}, pointer+"/*")
		default:
			walk(visit{t.Elem, at.place, at.withinSecret}, pointer)
		}
	}
	walk(visit{t: root, place: doc}, "")
	return found
}
