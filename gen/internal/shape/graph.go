package shape

import (
	"math"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// maxInlineSize bounds the fields of a struct and of all that it holds by value, which can double at each level.
const maxInlineSize = 50_000

// parts returns the types that t is made of.
func (t *Type) parts() (parts []*Type) {
	for _, f := range t.Fields {
		if !f.IsTag {
			parts = append(parts, f.Type)
		}
	}
	for _, v := range t.Variants {
		parts = append(parts, v.Type)
	}
	if t.Elem != nil {
		parts = append(parts, t.Elem)
	}
	return parts
}

// inlineParts returns the parts that lie within t's own memory.
func (t *Type) inlineParts() []*Type {
	switch parts := t.parts(); {
	case t.Kind == List || t.Kind == Map || t.Kind == Pointer:
		return nil
	case t.Kind == Struct && t.Elem != nil:
		return parts[:len(parts)-1]
	default:
		return parts
	}
}

// reach returns root and all that next leads to, parents first.
func reach(root *Type, next func(*Type) []*Type) (all []*Type) {
	seen := map[*Type]bool{}
	var visit func(*Type)
	visit = func(t *Type) {
		if !seen[t] {
			seen[t], all = true, append(all, t)
			for _, part := range next(t) {
				visit(part)
			}
		}
	}
	visit(root)
	return all
}

// breakCycles makes a pointer of each field through which a struct would contain itself.
func breakCycles(root *Type) {
	var cyclic []*Field
	for _, t := range reach(root, (*Type).parts) {
		for _, f := range t.Fields {
			if slices.Contains(reach(f.Type, (*Type).inlineParts), t) {
				cyclic = append(cyclic, f)
			}
		}
	}
	for _, f := range cyclic {
		if f.Type.Kind == Nullable {
			f.Type = &Type{Kind: Nullable, Elem: &Type{Kind: Pointer, Elem: f.Type.Elem}}
		} else {
			f.Type = &Type{Kind: Pointer, Elem: f.Type}
		}
	}
}

// inlineSize returns the size of the largest type that root leads to, in fields.
func inlineSize(root *Type) (largest int) {
	sizes := map[*Type]int{}
	var size func(*Type) int
	size = func(t *Type) int {
		if sizes[t] == 0 {
			sizes[t] = 1
			for _, part := range t.inlineParts() {
				sizes[t] = min(sizes[t]+size(part), maxInlineSize+1)
			}
		}
		return sizes[t]
	}
	for _, t := range reach(root, (*Type).parts) {
		largest = max(largest, size(t))
	}
	return largest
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
		_, ok := asInt(v)
		return ok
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
