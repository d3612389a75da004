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
	place  schema.Place // expanded
	all    schema.Set   // the schemas of place
	closed bool         // the tool rules refuse a key that no schema knows

	takesOtherKeys bool // a valid object could have a key that no schema names
}

func (b *builder) object(v *view, root bool) *Type {
	if t := b.tagged(v, false); t != nil {
		return t
	}
	if t := b.tagged(v, true); t != nil {
		return t
	}
	o := object{view: v, place: v.expanded()}
	o.all = o.place.All()
	b.work += len(o.all)
	named := v.nodes.Any((*schema.Node).NamesKeys)
	closedRoot := root && !named && !b.spec && !b.inResult
	o.closed = closedRoot || named && !b.spec
	o.takesOtherKeys = b.admitsOtherKeys(o)

	var check *Check
	if !v.decided() || v.nodes.Any(hasRareObjectKeyword) {
		check = v.check()
		check.Root = closedRoot
	}
	key := b.key(v)
	switch {
	case v.nodes.Any((*schema.Node).ListsKeys):
	case root:
		key += " at the root"
	case len(v.unions) > 0:
		b.warnOfMissedTag(v)
		return raw(v.nodes)
	case o.all.Any((*schema.Node).ListsKeys):
		return b.container(v, func() *Type { return b.mapOf(o.anyMember(), v, check) })
	case o.takesOtherKeys:
		return b.container(v, func() *Type { return b.mapOf(b.otherMember(o), v, check) })
	}
	return b.declare(key, Struct, v, func(t *Type) {
		t.Check = check
		b.merged[t] = slices.DeleteFunc(slices.Clone(v.nodes), func(n *schema.Node) bool { return n.Shared == "" })
		if o.takesOtherKeys {
			b.setElem(t, b.otherMember(o))
		}
		byKey, tests := o.place.ByKey(), schema.MayApply(o.all.Keyword(func(n *schema.Node) *schema.Node { return n.If })...).ByKey()
		for _, name := range o.all.Keys() {
			b.work += len(o.all) / lookupsPerUnit
			if b.work > maxWork {
				return
			}
			if f := b.field(o, property{name, byKey(name), tests(name)}); f != nil {
				t.Fields = append(t.Fields, f)
				if f.Barred != nil && t.Check == nil {
					t.Check = v.check()
				}
			} else {
				t.Fieldless = append(t.Fieldless, name)
			}
		}
	})
}

// mapOf returns a map of members. It drops check if all that v needs it for are limits that a map's decoder has.
func (b *builder) mapOf(members schema.Place, v *view, check *Check) *Type {
	t := &Type{Kind: Map, Check: check, Rules: Rules{Count: schema.Range{Max: schema.Unbounded}}}
	b.setElem(t, members)
	t.IsFreeForm = check == nil && len(members.All()) == 0
	if v.nodes.Any(tiesKeysToSchemas) {
		return t
	}
	name := &view{nodes: schema.Conjuncts(v.nodes.PropertyNames()...)}
	key := stringType(name).Rules
	if check == nil || !v.decided() || !name.decided() || len(key.Formats) > 0 || len(key.Patterns) > 1 ||
		name.nodes.Any(func(n *schema.Node) bool { return n.Types&schema.String == 0 || len(n.AnyOf)+len(n.OneOf) > 0 }) {
		return t
	}
	t.Check, t.Count = nil, v.nodes.Bounds().PropertyCount
	if !key.Count.Open() || len(key.Patterns) > 0 {
		t.Key = &key
	}
	return t
}

func (b *builder) admitsOtherKeys(o object) bool {
	admits := func(n *schema.Node) bool { return n != nil && !b.admitsNothing(n) }
	if o.nodes.Any(func(n *schema.Node) bool {
		return n.AdditionalProperties != nil && !admits(n.AdditionalProperties) && len(n.PatternProperties) == 0
	}) {
		return false
	}
	return !o.closed || o.all.Any(func(n *schema.Node) bool {
		return len(n.PatternProperties) > 0 || admits(n.AdditionalProperties) || admits(n.UnevaluatedProperties)
	})
}

// otherMember is the place of a key that no schema names.
func (b *builder) otherMember(o object) schema.Place {
	p := o.place.OtherMember()
	// A map whose keys must match a pattern has the values of those patterns.
	if own := o.constraining(); len(p.Sure) == 0 && len(own) == 1 && len(o.place.Maybe) == 0 && own[0].UnevaluatedProperties == nil &&
		len(p.Maybe) > 0 && (o.closed || own[0].AdditionalProperties != nil) {
		return b.oneOrMore(p.Maybe)
	}
	return p
}

// anyMember is the place of any key, in a map that has named keys only under some condition.
func (o object) anyMember() schema.Place {
	p := o.place.OtherMember()
	for _, n := range o.all {
		for _, named := range n.Properties {
			p.Maybe = append(p.Maybe, named.Schema)
		}
	}
	return p
}

// oneOrMore is the place of a value that is known to match at least one of nodes.
func (b *builder) oneOrMore(nodes []*schema.Node) schema.Place {
	if len(nodes) == 1 {
		return schema.Place{Sure: nodes}
	}
	key := b.setKey(nodes)
	if b.either[key] == nil {
		n := schema.New()
		n.Pos, n.Pointer, n.AnyOf = nodes[0].Pos, nodes[0].Pointer, nodes
		b.either[key] = n
	}
	return schema.PlaceOf(b.either[key])
}

// A property is a key that some schema of an object names, with those of the object's schemas that bear on it.
type property struct {
	key    string
	object schema.Place
	tests  schema.Set // those under an if
}

// member is the place of the property's value.
func (b *builder) member(o object, at property) schema.Place {
	p := at.object.Member(at.key)
	if len(p.Sure) == 0 && b.knownOnlyWithSchema(o, at) {
		return b.oneOrMore(slices.DeleteFunc(p.Maybe, b.admitsNothing))
	}
	return p
}

// knownOnlyWithSchema reports that the property gets in only through a branch that applies and gives it a schema.
func (b *builder) knownOnlyWithSchema(o object, at property) bool {
	if len(o.Maybe) > 0 || !o.closed || o.takesOtherKeys {
		return false
	}
	declared := false
	for _, n := range at.object.All() {
		own := n.Property(at.key)
		if own == nil && slices.Contains(n.Required, at.key) {
			return false
		}
		declared = declared || own != nil && !b.admitsNothing(own)
	}
	return declared && len(at.tests.Member(at.key)) == 0
}

// field returns nil for a key that can never appear, which the decoder then refuses as unknown.
func (b *builder) field(o object, at property) *Field {
	key, p := at.key, b.member(o, at)
	f := &Field{Key: key, Required: at.object.Sure.Requires(key)}
	if !f.Required && !o.takesOtherKeys && p.Sure.Any(b.admitsNothing) {
		return nil
	}
	f.Type = b.sharedFieldType(o, key, p)
	if f.Type == nil {
		f.Type = b.value(p)
	}
	f.IsSecret = b.isSecret(p)
	for _, n := range at.object.All() {
		if own := n.Property(key); f.named == nil && own != nil && own.GoName != "" {
			f.named = own
		}
	}
	own := b.narrow(schema.Place{Sure: p.Sure}, schema.AnyType&^schema.Null).nodes
	f.Deprecated = own.IsDeprecated()
	for _, n := range slices.Backward(own) {
		if n.Description != "" {
			f.Doc = n.Description
		}
		if n.Default != nil && !f.Required {
			f.Default = n.Default
		}
	}
	if f.Default != nil && oracle.Admits(p.Sure, f.Default, oracle.Standard) {
		f.written = f.Default
	}
	if f.Default != nil && (f.Default.Kind == jsonval.Null || !oracle.Admits(p.Sure, f.Default, b.rules)) {
		if b.isBarred(f.Default, p.Sure) {
			f.Barred = f.Default
		}
		f.Default = nil
	}
	return f
}

// isBarred reports whether a default meets the schema that gives it, but not another of nodes, such as that of a variant.
func (b *builder) isBarred(v *jsonval.Value, nodes schema.Set) bool {
	return v.Kind != jsonval.Null && !b.spec && !b.inResult && !oracle.AllowsDefault(nodes, v) && nodes.Any(func(own *schema.Node) bool {
		return schema.Conjuncts(own).Any(func(n *schema.Node) bool { return n.Default == v }) && oracle.Admits([]*schema.Node{own}, v, b.rules)
	})
}
