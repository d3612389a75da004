package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/spell"
)

var typesByName = map[string]Types{
	"null": Null, "boolean": Boolean, "integer": Integer, "number": Numeric, "string": String, "array": Array, "object": Object,
}

// foreignTypes translates the type names of programming languages, for messages only.
var foreignTypes = map[string]string{
	"dict": "object", "map": "object", "hashmap": "object", "list": "array", "tuple": "array", "set": "array", "arraylist": "array",
	"str": "string", "char": "string", "text": "string", "int": "integer", "long": "integer", "int32": "integer", "int64": "integer",
	"float": "number", "double": "number", "decimal": "number", "bool": "boolean", "none": "null", "nil": "null",
}

func (r *reader) readType() {
	if m, ok := r.members["nullable"]; ok && !r.opts.Spec {
		r.expect(m.Key, m.Value, jsonval.Bool)
	}
	v := r.get("type")
	if v == nil {
		return
	}
	names := v.Items
	if len(names) == 0 {
		names = []*jsonval.Value{v}
	}
	r.node.Types = unionOf(names, r.typeNamed)
}

// typeNamed returns AnyType after an error, so that no other follows from it.
func (r *reader) typeNamed(v *jsonval.Value) Types {
	name := v.Text
	if !r.opts.Spec {
		name = strings.ToLower(name)
	}
	if types, ok := typesByName[name]; ok {
		return types
	}
	r.diags.Errorf(v.Pos, "type: %s is no JSON type; %s", describe(v), typeFix(v))
	return AnyType
}

func typeFix(v *jsonval.Value) string {
	name, all := strings.ToLower(v.Text), append(AnyType.Names(), "integer")
	if v.Kind == jsonval.Null {
		return `write "null" in quotes for that type, or remove type if it is unset`
	}
	if name == "any" || name == "type_unspecified" {
		return "remove type to admit any value"
	}
	if meant, ok := foreignTypes[name]; ok {
		return fmt.Sprintf("use %q", meant)
	}
	if near, ok := spell.Nearest(v.Text, all); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "use one or more of " + strings.Join(all, ", ")
}

// readEnum reads enum and const, after type.
func (r *reader) readEnum() {
	n := r.node
	if list := r.getKind("enum", jsonval.Array); list != nil {
		n.Enum = r.distinctValues(list)
		r.warnOfEnum(r.members["enum"])
	}
	if v := r.get("const"); v != nil {
		r.checkNumbers("const", v)
		n.IsConst = n.Enum == nil || n.Lists(v)
		n.Enum = []*jsonval.Value{}
		if n.IsConst {
			n.Enum = append(n.Enum, v)
		}
	}
}

func (r *reader) distinctValues(list *jsonval.Value) []*jsonval.Value {
	values, seen := []*jsonval.Value{}, map[string]bool{}
	// Gemini quotes every number of an enum, so beside a bare one a string is just a string.
	quoted := r.node.Types&String == NoType && r.node.Types&Numeric != NoType &&
		!slices.ContainsFunc(list.Items, func(v *jsonval.Value) bool { return v.Kind == jsonval.Number })
	for _, v := range list.Items {
		if quoted {
			v = r.unquote(v)
		}
		r.checkNumbers("enum", v)
		if key := v.Canonical(); !seen[key] {
			seen[key] = true
			values = append(values, v)
		}
	}
	return values
}

// checkNumbers lets later stages count on exact arithmetic for every number in v.
func (r *reader) checkNumbers(key string, v *jsonval.Value) {
	if v.Kind == jsonval.Number {
		r.exact(key, v)
	}
	for _, item := range v.Items {
		r.checkNumbers(key, item)
	}
	for _, m := range v.Members {
		r.checkNumbers(key, m.Value)
	}
}

func (r *reader) warnOfEnum(m jsonval.Member) {
	types, listed := r.node.Types, unionOf(r.node.Enum, TypeOf)
	if r.node.isNullable() {
		types, listed = types|Null, listed|Null
	}
	switch {
	case listed == NoType:
		r.warnf(m, "enum is empty, so no value passes; list the values, or remove it")
	case types&^Null == Array && listed&Array == NoType:
		r.warnf(m, `enum lists no array, so no array passes; move it under "items"`)
	case listed&^types != NoType:
		i := slices.IndexFunc(r.node.Enum, func(v *jsonval.Value) bool { return TypeOf(v)&types == NoType })
		r.warnf(m, "enum lists %s, which type refuses; remove it, or widen type", describe(r.node.Enum[i]))
	case r.get("type") != nil && types&^listed&Null != NoType:
		r.warnf(m, "type admits null but enum does not, so null is refused; add null to enum, or remove it from type")
	}
}

func (n *Node) isNullable() bool { return isSet(n.Source.Get("nullable")) }

// applyNullable reads "nullable": true as "or null", whichever keywords would refuse it.
func (n *Node) applyNullable() {
	if !n.isNullable() {
		return
	}
	n.Types |= Null
	if n.Enum != nil && unionOf(n.Enum, TypeOf)&Null == NoType {
		n.Enum, n.IsConst = append(slices.Clip(n.Enum), &jsonval.Value{Pos: n.Pos}), false
	}
	if len(n.Refs)+len(n.AllOf)+len(n.OneOf) > 0 || n.Not != nil || n.If != nil {
		inner := n.derive(jsonval.NewObject())
		inner.Refs, inner.AllOf, inner.AnyOf, inner.OneOf = n.Refs, n.AllOf, n.AnyOf, n.OneOf
		inner.Not, inner.If, inner.Then, inner.Else = n.Not, n.If, n.Then, n.Else
		n.Refs, n.AllOf, n.AnyOf, n.OneOf = nil, nil, []*Node{inner}, nil
		n.Not, n.If, n.Then, n.Else = nil, nil, nil, nil
	}
	if len(n.AnyOf) > 0 && !slices.ContainsFunc(n.AnyOf, func(b *Node) bool { return b.Types == Null && len(b.Source.Members) == 1 }) {
		null := n.derive(jsonval.NewObject(jsonval.Member{Key: "type", Value: jsonval.NewString("null")}))
		null.Types = Null
		n.AnyOf = append(slices.Clip(n.AnyOf), null)
	}
}

// derive returns a node that is in no file, with the position of n.
func (n *Node) derive(source *jsonval.Value) *Node {
	d := New()
	d.Pos, d.Pointer, d.Foreign, d.Source = n.Pos, n.Pointer, n.Foreign, source
	return d
}
