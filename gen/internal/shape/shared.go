package shape

import (
	"maps"
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// A group is one name that x-airgen-shared gives. Each tool has its own copy of the schema; the first copy is shaped,
// by a builder of its own, so that its types are the same whichever tools use them.
type group struct {
	*builder
	digest string
	top    *Type // the type that has the name, once it is complete
	value  *Type // of all its values but null
}

// buildShared shapes the shared schemas of tools, and reports whether it could.
func (r *run) buildShared(tools []*schema.Tool) (shared []*Tool, ok bool) {
	r.groups, ok = map[string]*group{}, true
	for _, tool := range tools {
		for _, root := range schema.Present(tool.Input, tool.Output) {
			for n := range schema.Walk(root) {
				ok = r.join(tool, n) && ok
			}
		}
	}
	names := slices.Sorted(maps.Keys(r.groups))
	for _, name := range names {
		r.groups[name].valueType()
	}
	for _, name := range names {
		g := r.groups[name]
		def := &schema.Tool{Name: name, Description: g.root.Description, Pos: g.root.Pos, Input: g.root, Spec: g.spec}
		// No tool's name starts with _, so the unexported names that are made of this one are free.
		shared = append(shared, &Tool{Def: def, Name: "_" + name, Value: g.value})
		ok = ok && g.finish(g.value) != nil
	}
	for _, name := range names {
		r.groups[name].linkShared()
	}
	return shared, ok
}

// join adds n to the group of its name, if it has one. It reports false when the group has another schema.
func (r *run) join(tool *schema.Tool, n *schema.Node) bool {
	if n.Shared == "" {
		return true
	}
	g, digest := r.groups[n.Shared], schema.GoDigest(n)
	switch {
	case g == nil:
		r.groups[n.Shared] = &group{builder: r.newBuilder(tool, n), digest: digest}
		r.groups[n.Shared].owner = n.Shared
	case g.digest != digest:
		r.diags.Errorf(n.Pos, "x-airgen-shared: %s also names a different schema, at %s; make them the same, best by a $ref to one file, "+
			"or rename one", n.Shared, g.root.Pos)
		return false
	}
	return true
}

// valueType returns the type of the group's values other than null. Within a recursive schema, it may lack parts.
func (g *group) valueType() *Type {
	if g.value == nil {
		t := g.builder.value(schema.PlaceOf(g.root))
		if t.Kind == Nullable {
			t = t.Elem
		}
		g.value = t
	}
	return g.value
}

// sharedOr returns the shared type of v if a shared schema is all there is to it, and otherwise what build makes.
func (b *builder) sharedOr(v *view, build func(*builder, *view) *Type) *Type {
	var own *group
	for _, n := range v.nodes {
		if n.Shared == "" || b.admitted(n)&^schema.Null != v.types || !b.isAllOf(v, n) {
			continue
		}
		b.honoured[n] = true
		g := b.groups[n.Shared]
		if g.builder != b || n != g.root {
			return g.sharedOr(g.narrow(schema.PlaceOf(g.root), v.types), build)
		}
		own = g // unless it only refers to another shared schema, which comes next
	}
	if own == nil {
		return build(b, v)
	}
	if own.top == nil {
		t := build(b, v)
		if t.Kind == Raw {
			return t
		}
		t.Shared, t.HasOwnRules, own.top = b.owner, false, t
	}
	return own.top
}

// IsDefined reports whether the shared type t, which is not Named, is declared as a new type rather than an alias.
func (t *Type) IsDefined() bool {
	return (t.Kind == String || t.Kind == Int || t.Kind == Float) && t.User == nil && t.TimeFormat() == ""
}

// withSharedName lets the scalar t keep the name of a shared schema, to which v adds rules.
func (b *builder) withSharedName(t *Type, v *view) *Type {
	for _, n := range v.nodes {
		if n.Shared == "" || n.Shared == b.owner || !t.IsDefined() {
			continue
		}
		if shared := b.groups[n.Shared].valueType(); shared.Kind == t.Kind && shared.IsDefined() {
			t.Shared, t.HasOwnRules, b.honoured[n] = n.Shared, true, true
			break
		}
	}
	return t
}

// sharedFieldType returns the type that a shared struct gives key, if o includes that struct and asks no more of the
// value, whose place is p. Otherwise it returns nil.
func (b *builder) sharedFieldType(o object, key string, p schema.Place) *Type {
	for _, n := range o.nodes {
		if n.Shared == "" || n.Shared == b.owner || len(b.relevant(p)) > 0 ||
			b.setKey(schema.Conjuncts(p.Sure...)) != b.setKey(schema.Conjuncts(schema.Conjuncts(n).Member(key)...)) {
			continue
		}
		if f := b.groups[n.Shared].valueType().Field(key); f != nil && len(p.Sure) > 0 && !f.IsTag {
			for _, member := range p.Sure {
				for below := range schema.Walk(member) {
					b.honoured[below] = true
				}
			}
			return f.Type
		}
	}
	return nil
}

// linkShared records which shared structs each of b's structs includes, and warns of the shared schemas whose type
// no value gets.
func (b *builder) linkShared() {
	linked := map[*schema.Node]bool{}
	for t, nodes := range b.merged {
		for _, n := range nodes {
			if shared := b.groups[n.Shared].value; shared != t && includes(t, shared) {
				linked[n] = true
				if !slices.Contains(t.Includes, shared) {
					t.Includes = append(t.Includes, shared)
				}
			}
		}
	}
	isOwn := func(n *schema.Node) bool { return n.Shared == "" || n == b.root && b.owner != "" }
	for n := range schema.WalkWhere(isOwn, b.root) {
		if !isOwn(n) && !linked[n] && !b.honoured[n] && b.groups[n.Shared].value.Kind != Raw {
			b.diags.Warnf(n.Pos, "x-airgen-shared: no value in the schema at %s has the type %s, since other keywords "+
				"apply wherever it is used; refer to it with $ref alone", b.root.Pos, n.Shared)
		}
	}
}

// includes reports whether the struct t has every field of shared, with the same Go type or as a required one.
func includes(t, shared *Type) bool {
	return shared.Kind == Struct && shared.Elem == nil && !slices.ContainsFunc(shared.Fields, func(want *Field) bool {
		f := t.Field(want.Key)
		return f == nil || f.IsTag || !sameGoType(f.Type, want.Type)
	})
}

func sameGoType(a, b *Type) bool {
	if a == b || a == nil || b == nil || a.Named() || b.Named() {
		return a == b
	}
	userType := func(t *Type) string {
		if t.User == nil {
			return ""
		}
		return t.User.Path + "." + t.User.Name
	}
	return a.Kind == b.Kind && a.IsFreeForm == b.IsFreeForm && a.Shared == b.Shared && userType(a) == userType(b) && a.TimeFormat() == b.TimeFormat() &&
		sameGoType(a.Elem, b.Elem)
}

// Accessor is the name of the method by which a struct that includes the shared struct t returns it.
func (t *Type) Accessor() string { return "As" + t.Shared }
