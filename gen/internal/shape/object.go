package shape

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An object is a view of objects, with what is known of their keys.
type object struct {
	*view
	branches []*schema.Node // the schemas that apply under some condition
	all      []*schema.Node // those, and the sure ones
	closed   bool           // the tool rules refuse a key that no schema knows
}

func (b *builder) object(v *view, root bool) *Type {
	if t := b.tagged(v); t != nil {
		return t
	}
	o := object{view: v, branches: v.conditional()}
	o.all = slices.Concat(v.nodes, o.branches)
	b.work += len(o.all)
	named := slices.ContainsFunc(v.nodes, (*schema.Node).NamesKeys)
	closedRoot := root && !named && !b.spec && !b.inResult
	o.closed = closedRoot || named && !b.spec

	var check *Check
	if !v.decided() || slices.ContainsFunc(v.nodes, hasRareObjectKeyword) {
		check = v.check()
		check.Root = closedRoot
	}
	key := b.key(v)
	switch {
	case slices.ContainsFunc(v.nodes, listsKeys):
	case root:
		key += " at the root"
	case len(v.unions) > 0:
		return raw(v.nodes)
	case slices.ContainsFunc(o.all, listsKeys):
		return b.container(v, func() *Type { return b.mapOf(o.anyMember(), v, check) })
	case b.admitsOtherKeys(o):
		return b.container(v, func() *Type { return b.mapOf(b.otherMember(o), v, check) })
	}
	return b.declare(key, Struct, v, func(t *Type) {
		t.Check = check
		if b.admitsOtherKeys(o) {
			t.Elem = b.value(b.otherMember(o))
		}
		for _, name := range o.keys() {
			if b.work += len(o.all) / lookupsPerUnit; b.work > maxWork {
				return
			}
			if f := b.field(o, name); f != nil {
				t.Fields = append(t.Fields, f)
			}
		}
	})
}

// mapOf returns a map of members. It drops check if all that v needs it for are limits that a map's decoder has.
func (b *builder) mapOf(members place, v *view, check *Check) *Type {
	unlimited := schema.Range{Max: schema.Unbounded}
	t := &Type{Kind: Map, Check: check, Elem: b.value(members), Rules: Rules{Count: unlimited}}
	count, names := unlimited, []*schema.Node(nil)
	for _, n := range v.nodes {
		if tiesKeysToSchemas(n) {
			return t
		}
		count, names = count.Intersect(n.PropertyCount), append(names, schema.Present(n.PropertyNames)...)
	}
	name := &view{nodes: schema.Conjuncts(names...)}
	key := stringType(name).Rules
	if check == nil || !v.decided() || !name.decided() || len(key.Formats) > 0 || len(key.Patterns) > 1 ||
		slices.ContainsFunc(name.nodes, func(n *schema.Node) bool { return n.Types&schema.String == 0 || len(n.AnyOf)+len(n.OneOf) > 0 }) {
		return t
	}
	if t.Check, t.Count = nil, count; !key.Count.Open() || len(key.Patterns) > 0 {
		t.Key = &key
	}
	return t
}

// keys returns the keys that some schema names, in the order written.
func (o object) keys() (keys []string) {
	seen := map[string]bool{}
	add := func(key string) {
		if !seen[key] {
			seen[key], keys = true, append(keys, key)
		}
	}
	for _, n := range o.all {
		for _, p := range n.Properties {
			add(p.Name)
		}
	}
	for _, n := range o.all {
		for _, key := range n.Required {
			add(key)
		}
	}
	return keys
}

// admitsOtherKeys reports whether a valid object could have a key that no schema names.
func (b *builder) admitsOtherKeys(o object) bool {
	admits := func(n *schema.Node) bool { return n != nil && b.admitted(n) != schema.NoType }
	if slices.ContainsFunc(o.nodes, func(n *schema.Node) bool {
		return n.AdditionalProperties != nil && !admits(n.AdditionalProperties) && len(n.PatternProperties) == 0
	}) {
		return false
	}
	return !o.closed || slices.ContainsFunc(o.all, func(n *schema.Node) bool {
		return len(n.PatternProperties) > 0 || admits(n.AdditionalProperties) || admits(n.UnevaluatedProperties)
	})
}

// otherMember is the place of a key that no schema names.
func (b *builder) otherMember(o object) place {
	p := o.unnamedMember()
	// A map whose keys must match a pattern has the values of those patterns.
	if essence := o.essence(); len(p.sure) == 0 && len(essence) == 1 && len(o.branches) == 0 && essence[0].UnevaluatedProperties == nil &&
		len(p.maybe) > 0 && (o.closed || essence[0].AdditionalProperties != nil) {
		return b.oneOrMore(p.maybe)
	}
	return p
}

// anyMember is the place of any key, in a map that has named keys only under some condition.
func (o object) anyMember() place {
	p := o.unnamedMember()
	for _, n := range o.all {
		for _, property := range n.Properties {
			p.maybe = append(p.maybe, property.Schema)
		}
	}
	return p
}

func (o object) unnamedMember() (p place) {
	for _, n := range o.nodes {
		if len(n.PatternProperties) == 0 {
			p.sure = append(p.sure, schema.Present(n.AdditionalProperties)...)
		}
	}
	for _, n := range o.all {
		p.maybe = append(p.maybe, schema.Present(n.AdditionalProperties, n.UnevaluatedProperties)...)
		for _, property := range n.PatternProperties {
			p.maybe = append(p.maybe, property.Schema)
		}
	}
	return p
}

// oneOrMore is the place of a value that is known to match at least one of nodes.
func (b *builder) oneOrMore(nodes []*schema.Node) place {
	if len(nodes) == 1 {
		return place{sure: nodes}
	}
	key := b.setKey(nodes)
	if b.either[key] == nil {
		n := schema.New()
		n.Pos, n.Pointer, n.AnyOf = nodes[0].Pos, nodes[0].Pointer, nodes
		b.either[key] = n
	}
	return place{sure: []*schema.Node{b.either[key]}}
}

func (v *view) memberSchemas(key string) (nodes []*schema.Node) {
	for _, n := range v.nodes {
		nodes = append(nodes, n.MemberSchemas(key)...)
	}
	return nodes
}

func (v *view) requires(key string) bool {
	return slices.ContainsFunc(v.nodes, func(n *schema.Node) bool { return slices.Contains(n.Required, key) })
}

// member is the place of a key that some schema names.
func (b *builder) member(o object, key string) place {
	p := place{sure: o.memberSchemas(key)}
	for _, n := range o.branches {
		p.maybe = append(p.maybe, n.MemberSchemas(key)...)
	}
	for _, n := range o.all {
		if n.Property(key) == nil {
			p.maybe = append(p.maybe, schema.Present(n.UnevaluatedProperties)...)
		}
	}
	if len(p.sure) == 0 && b.knownOnlyWithSchema(o, key) {
		return b.oneOrMore(slices.DeleteFunc(p.maybe, func(n *schema.Node) bool { return b.admitted(n) == schema.NoType }))
	}
	return p
}

// knownOnlyWithSchema reports that key gets in only through a branch that applies and gives it a schema.
func (b *builder) knownOnlyWithSchema(o object, key string) bool {
	if len(o.maybe) > 0 || !o.closed || b.admitsOtherKeys(o) {
		return false
	}
	var conditions []*schema.Node
	declared := false
	for _, n := range o.all {
		conditions = append(conditions, schema.Present(n.If)...)
		property := n.Property(key)
		if property == nil && slices.Contains(n.Required, key) {
			return false
		}
		declared = declared || property != nil && b.admitted(property) != schema.NoType
	}
	return declared && !slices.ContainsFunc(inPlace(conditions), func(n *schema.Node) bool { return len(n.MemberSchemas(key)) > 0 })
}

// field returns nil for a key that can never appear, which the decoder then refuses as unknown.
func (b *builder) field(o object, key string) *Field {
	p := b.member(o, key)
	f := &Field{Key: key, Required: o.requires(key)}
	if !f.Required && !b.admitsOtherKeys(o) && slices.ContainsFunc(p.sure, func(n *schema.Node) bool { return b.admitted(n) == schema.NoType }) {
		return nil
	}
	f.Type = b.value(p)
	for _, n := range o.all {
		if property := n.Property(key); f.named == nil && property != nil && property.GoName != "" {
			f.named = property
		}
	}
	for _, n := range slices.Backward(b.narrow(place{sure: p.sure}, schema.AnyType&^schema.Null).nodes) {
		if n.Description != "" {
			f.Doc = n.Description
		}
		if n.Default != nil && !f.Required {
			f.Default = n.Default
		}
	}
	if f.Default != nil && (f.Default.Kind == jsonval.Null || !oracle.Admits(p.sure, f.Default, b.rules)) {
		f.Default = nil
	}
	return f
}
