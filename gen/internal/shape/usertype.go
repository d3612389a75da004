package shape

import (
	"math"
	"slices"

	"github.com/airgen/airgen/gen/internal/schema"
)

// A UserType is a Go type that x-airgen-type names.
type UserType struct {
	Path, Package, Name string

	Underlying  schema.Types // String, Integer, Numeric for float64, or none
	Least, Most int64        // of an integer, as far as an int64 reaches

	Unmarshals, Marshals bool // it has UnmarshalText; it has MarshalText
}

// IsParsed reports whether a t is made by the UnmarshalText method of a user's type.
func (t *Type) IsParsed() bool {
	return t.User != nil && t.User.Unmarshals && (t.Kind != Int || t.User.Underlying != schema.Integer)
}

// KeepsDigits reports whether a t is a number whose user's type gets its text as it was written.
func (t *Type) KeepsDigits() bool {
	return t.Kind == Float && t.User != nil && (t.User.Unmarshals || t.User.Underlying == schema.String)
}

// userTyped returns the type of v if x-airgen-type gives it one, and otherwise nil.
func (b *builder) userTyped(v *view) *Type {
	typed := slices.DeleteFunc(slices.Clone(v.nodes), func(n *schema.Node) bool { return n.GoType == "" })
	if len(typed) == 0 || v.types == schema.Boolean {
		return nil
	}
	first := typed[0]
	for _, n := range typed {
		b.honoured[n] = true
		if n.GoType != first.GoType {
			b.diags.Errorf(first.Pos, "x-airgen-type: this value is also given the type %s, at %s; keep one", n.GoType, n.Pos)
		}
	}
	if v.nodes.Any(func(n *schema.Node) bool { return n.Targets != nil }) {
		b.diags.Errorf(first.Pos, "x-airgen-targets needs a generated type for its Target method, and x-airgen-type replaces that; keep one")
	}
	t := b.scalar(v)
	wanted := map[Kind]schema.Types{String: schema.String, Int: schema.Integer, Float: schema.Numeric}[t.Kind]
	t.User = b.host.UserTypes[first.GoType]
	if t.User == nil {
		path, name := schema.SplitGoType(first.GoType)
		t.User = &UserType{Path: path, Name: name, Underlying: wanted, Least: math.MinInt64, Most: math.MaxInt64}
	}
	converts, words := t.User.Underlying == wanted, wanted.Names()[0]
	if t.Kind == Float { // what UnmarshalText makes of the digits, only MarshalText can write
		converts, words = !t.User.Unmarshals && (converts || t.User.Underlying == schema.String), "string or float64"
	}
	if !converts && (!t.User.Unmarshals || !t.User.Marshals) {
		b.diags.Errorf(first.Pos, "x-airgen-type: %s cannot hold this schema's values; name a type that is defined as a Go %s, "+
			"or one with both UnmarshalText and MarshalText", first.GoType, words)
	}
	return t
}

// reportIgnoredUserTypes reports each x-airgen-type that gives some value no type, since what that type refuses
// would pass.
func (b *builder) reportIgnoredUserTypes(root *Type) {
	var raws []*schema.Node
	for _, t := range Reach(root) {
		if t.Kind == Raw && t.Check != nil {
			raws = append(raws, t.Check.Nodes...)
		}
	}
	inRaw := map[*schema.Node]bool{}
	for n := range schema.Walk(raws...) {
		if inRaw[n] = true; n.GoType != "" {
			b.diags.Errorf(n.Pos, "x-airgen-type would be ignored here, in a value that is kept as json.RawMessage; "+
				"give the schemas around it a Go type, or remove it")
		}
	}
	// A shared schema that has given a place its type has a builder of its own, which looks below it.
	isOwn := func(n *schema.Node) bool { return n.Shared == "" || n == b.root || !b.honoured[n] }
	for n := range schema.WalkWhere(isOwn, b.root) {
		if n.GoType != "" && !b.honoured[n] && !inRaw[n] {
			b.diags.Errorf(n.Pos, "x-airgen-type would be ignored here; put it on a string, integer or number schema that always "+
				"applies to a property, an item or a map's value")
		}
	}
}

// HoldsUserTypes reports whether a t can hold a value of a user's type, which may refuse what its schema admits.
func (t *Type) HoldsUserTypes() bool {
	return slices.ContainsFunc(Reach(t), func(part *Type) bool { return part.User != nil })
}
