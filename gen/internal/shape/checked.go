package shape

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
)

// UnderCheck returns the types whose values a Check may judge: their own, or that of a type around them.
func (t *Tool) UnderCheck() map[*Type]bool {
	under := map[*Type]bool{}
	if t.Value != nil { // any tool that shares these may have a Check around them
		for _, shared := range t.Types {
			under[shared] = true
		}
	}
	for _, root := range []*Type{t.Args, t.Result} {
		if root == nil {
			continue
		}
		for _, checked := range reach(root, (*Type).parts) {
			if checked.Check != nil && !under[checked] {
				for _, part := range reach(checked, (*Type).parts) {
					under[part] = true
				}
			}
		}
	}
	return under
}

// TakesNull reports whether null is a valid t.
func (t *Type) TakesNull() bool {
	return t.Kind == Nullable || t.Kind == Raw && (t.Check == nil || oracle.Admits(t.Check.Nodes, jsonval.NewNull(), oracle.Standard))
}

// WithDefaults returns the value v of a default, with the defaults that it gets in turn written out. within lists the
// fields whose defaults are being written.
func WithDefaults(t *Type, v *jsonval.Value, within []*Field) *jsonval.Value {
	if full := filled(t, v, within); t.admits(full) {
		return full
	}
	return v
}

func (t *Type) admits(v *jsonval.Value) bool {
	return t.Check == nil || v.Kind < jsonval.Array || oracle.Admits(t.Check.Nodes, v, oracle.Standard)
}

// DefaultsAllowed returns within, or a list so long that v gets no defaults if t's Check would refuse it with them.
func DefaultsAllowed(t *Type, v *jsonval.Value, within []*Field) []*Field {
	if t.Check == nil || t.admits(filled(t, v, within)) {
		return within
	}
	return make([]*Field, maxDefaultDepth)
}

func filled(t *Type, v *jsonval.Value, within []*Field) *jsonval.Value {
	if v.Kind < jsonval.Array {
		return v
	}
	switch t.Kind {
	case Nullable, Pointer:
		return WithDefaults(t.Elem, v, within)
	case Union:
		return WithDefaults(t.Variant(v).Type, v, within)
	case List:
		items := make([]*jsonval.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = WithDefaults(t.Elem, item, within)
		}
		return jsonval.NewArray(items...)
	case Map, Struct:
		members := slices.Clone(v.Members)
		for i, m := range members {
			member := t.Elem
			if f := t.Field(m.Key); f != nil {
				member = f.Type
			}
			members[i].Value = WithDefaults(member, m.Value, within)
		}
		for _, f := range t.Fields {
			if v.Get(f.Key) == nil && f.DefaultsWithin(within) {
				members = append(members, jsonval.Member{Key: f.Key, Value: WithDefaults(f.Type, f.Default, append(slices.Clip(within), f))})
			}
		}
		return jsonval.NewObject(members...)
	}
	return v
}
