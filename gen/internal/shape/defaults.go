package shape

import (
	"math"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

const (
	// maxDefaultDepth ends the defaults within defaults, which a recursive type could nest without end.
	maxDefaultDepth = 4
	// maxNestedDefaults bounds how many of those one schema has, since they multiply at each level.
	maxNestedDefaults = 20_000
)

// A defaultCounter counts the defaults that are filled in within others.
type defaultCounter struct{ count int }

// defaultPastLimit counts over all that root leads to, and returns the default that passes the limit, or nil.
func defaultPastLimit(root *Type) *jsonval.Value {
	var c defaultCounter
	for _, t := range reach(root, (*Type).parts) {
		for _, f := range t.Fields {
			if f.Default != nil {
				c.visit(f.Type, f.Default, []*Field{f})
			}
			if c.count > maxNestedDefaults {
				return f.Default
			}
		}
	}
	return nil
}

func (c *defaultCounter) visit(t *Type, v *jsonval.Value, within []*Field) {
	if c.count > maxNestedDefaults || v.Kind < jsonval.Array {
		return
	}
	switch t.Kind {
	case Nullable, Pointer:
		c.visit(t.Elem, v, within)
	case Union:
		c.visit(t.Variant(v).Type, v, within)
	case List:
		for _, item := range v.Items {
			c.visit(t.Elem, item, within)
		}
	case Map, Struct:
		for _, m := range v.Members {
			if f := t.Field(m.Key); f != nil {
				c.visit(f.Type, m.Value, within)
			} else {
				c.visit(t.Elem, m.Value, within)
			}
		}
		for _, f := range t.Fields {
			if v.Get(f.Key) == nil && f.DefaultsWithin(within) {
				c.count++
				c.visit(f.Type, f.Default, append(slices.Clip(within), f))
			}
		}
	}
}

// DefaultsWithin reports whether f gets its default when it is absent from the defaults of those fields.
func (f *Field) DefaultsWithin(outer []*Field) bool {
	return f.Default != nil && len(outer) < maxDefaultDepth && !slices.Contains(outer, f)
}

// dropOversizedDefaults forgets the defaults that their fields cannot hold.
func dropOversizedDefaults(root *Type) {
	for _, t := range reach(root, (*Type).parts) {
		for _, f := range t.Fields {
			if f.Default != nil && !holds(f.Type, f.Default) {
				f.Default = nil
			}
		}
	}
}

// holds reports whether t can hold v, which its schemas admit. A number may still overflow.
func holds(t *Type, v *jsonval.Value) bool {
	switch t.Kind {
	case Int:
		n, ok := asInt(v)
		return ok && (t.User == nil || t.IsParsed() || t.User.Least <= n && n <= t.User.Most)
	case Float:
		f, _ := asFloat(v)
		return !math.IsInf(f, 0)
	case Nullable, Pointer:
		return v.Kind == jsonval.Null || holds(t.Elem, v)
	case Enum:
		return t.Constant(v) != nil
	case Union:
		variant := t.Variant(v)
		return variant != nil && holds(variant.Type, v)
	case List:
		return !slices.ContainsFunc(v.Items, func(item *jsonval.Value) bool { return !holds(t.Elem, item) })
	case Map, Struct:
		return !slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
			if f := t.Field(m.Key); f != nil {
				return !holds(f.Type, m.Value)
			}
			return t.Elem == nil || !holds(t.Elem, m.Value)
		})
	}
	return true
}
