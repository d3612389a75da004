package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
)

const (
	// maxDefaultDepth ends the defaults within defaults, which a recursive type could nest without end.
	maxDefaultDepth = 4
	// maxNestedDefaults bounds how many of those one schema has, since they multiply at each level.
	maxNestedDefaults = 20_000
)

// markDefaults finds the structs that hold defaults without having one, and the defaults that could hold themselves.
func markDefaults(root *Type) {
	holds := map[*Type]bool{}
	var visit func(t *Type) bool // a struct contains no cycle by now
	visit = func(t *Type) bool {
		if t.Kind == Nullable {
			t = t.Elem
		}
		if _, isKnown := holds[t]; !isKnown {
			holds[t] = false
			for _, f := range t.Fields {
				f.IsImplied = f.Default == nil && visit(f.Type)
				f.recurs = f.Default != nil && f.Default.Kind >= jsonval.Array && slices.Contains(Reach(f.Type), t)
				holds[t] = holds[t] || f.IsImplied || f.Default != nil
			}
		}
		return holds[t]
	}
	for _, t := range Reach(root) {
		visit(t)
	}
}

// AbsentWithin returns the value that stands in for f when it is absent from the defaults of the fields outer, or nil.
// It also returns those fields with f.
func (f *Field) AbsentWithin(outer []*Field) (_ *jsonval.Value, within []*Field) {
	switch {
	case f.IsImplied:
		return jsonval.NewObject(), outer
	case f.recurs && (len(outer) >= maxDefaultDepth || slices.Contains(outer, f)):
		return nil, outer
	}
	return f.Default, append(slices.Clip(outer), f)
}

// Absent returns what the field holds when its key is absent, with the defaults within that written out, or nil.
func (f *Field) Absent() *jsonval.Value { return (&holder{fills: true}).absent(f, nil) }

// HeldDefault returns the default as the field's encoder writes it.
func (f *Field) HeldDefault() *jsonval.Value { return new(holder).absent(f, nil) }

// defaultPastLimit counts over all that root leads to, and returns the default that passes the limit, or nil.
func defaultPastLimit(root *Type) *jsonval.Value {
	h := holder{fills: true}
	for _, t := range Reach(root) {
		for _, f := range t.Fields {
			if h.absent(f, nil); h.nested > maxNestedDefaults && f.Default != nil {
				return f.Default
			}
		}
	}
	return nil
}

// A holder makes of a default the value that Go holds of it.
type holder struct {
	fills  bool // with the defaults within it
	nested int  // how many of those it has filled in
}

func (h *holder) absent(f *Field, outer []*Field) *jsonval.Value {
	v, within := f.AbsentWithin(outer)
	if v == nil || h.nested > maxNestedDefaults {
		return nil
	}
	h.nested += min(len(outer), 1)
	return h.value(f.Type, v, within)
}

func (h *holder) value(t *Type, v *jsonval.Value, within []*Field) *jsonval.Value {
	switch {
	case v.Kind == jsonval.Null || t.IsFreeForm:
		return v
	case t.Kind == Float && !t.KeepsDigits():
		return jsonval.NewNumber(NumberLiteral(t, v))
	case t.Kind == Nullable || t.Kind == Pointer:
		return h.value(t.Elem, v, within)
	case t.Kind == Union:
		return h.value(t.Variant(v).Type, v, within)
	case t.Kind != List && t.Kind != Map && t.Kind != Struct:
		return v
	}
	held := &jsonval.Value{Kind: v.Kind}
	for _, item := range v.Items {
		held.Items = append(held.Items, h.value(t.Elem, item, within))
	}
	for _, m := range v.Members {
		held.Members = append(held.Members, jsonval.Member{Key: m.Key, Value: h.value(t.member(m.Key), m.Value, within)})
	}
	for _, f := range t.Fields {
		if h.fills && v.Get(f.Key) == nil {
			if absent := h.absent(f, within); absent != nil {
				held.Members = append(held.Members, jsonval.Member{Key: f.Key, Value: absent})
			}
		}
	}
	return held
}

// refuseOversizedDefaults reports each default that its field cannot hold, since a handler would get a zero in its place.
func (b *builder) refuseOversizedDefaults(root *Type) {
	for _, t := range Reach(root) {
		for _, f := range t.Fields {
			// The tool rules have dropped an integer such as 1e30 already, for its spelling.
			if part := misfit(f.Type, f.written); part != nil && (f.Default != nil || part.Kind == jsonval.Number) {
				b.diags.Errorf(part.Pos, "the default cannot be kept, since %.60s overflows its Go type or is rounded to a value "+
					"that the schema refuses; give a default that fits, or remove it", part)
				f.Default = nil
			}
		}
	}
}

// misfit returns the part of v that t cannot hold, or nil. The schemas of t admit v, which may be nil.
func misfit(t *Type, v *jsonval.Value) *jsonval.Value {
	fits := true
	switch {
	case v == nil || v.Kind == jsonval.Null:
	case t.Kind == Int:
		n, ok := asInt(v)
		fits = ok && (t.User == nil || t.IsParsed() || t.User.Least <= n && n <= t.User.Most)
	case t.Kind == Float:
		f, _ := asFloat(v)
		rounded := floatLiteral(f + 0) // which turns -0 into 0
		fits = !math.IsInf(f, 0) && rounded != t.Above && rounded != t.Below &&
			(t.Check == nil || oracle.Admits(t.Check.Nodes, jsonval.NewNumber(rounded), oracle.Standard))
	case t.Kind == Enum:
		fits = t.Constant(v) != nil
	case t.Kind == Nullable || t.Kind == Pointer:
		return misfit(t.Elem, v)
	case t.Kind == Union:
		if variant := t.Variant(v); variant != nil {
			return misfit(variant.Type, v)
		}
		fits = false
	case t.Kind == List || t.Kind == Map || t.Kind == Struct:
		return misfitWithin(t, v)
	}
	if fits {
		return nil
	}
	return v
}

func misfitWithin(t *Type, v *jsonval.Value) (part *jsonval.Value) {
	for _, item := range v.Items {
		part = cmp.Or(part, misfit(t.Elem, item))
	}
	for _, m := range v.Members {
		member := t.member(m.Key)
		if member == nil {
			return v
		}
		part = cmp.Or(part, misfit(member, m.Value))
	}
	return part
}

// member returns the type of the value of key in a Struct or a Map, or nil.
func (t *Type) member(key string) *Type {
	if f := t.Field(key); f != nil {
		return f.Type
	}
	return t.Elem
}
