package infer

import (
	"fmt"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

// maxDepth stops a generic type that grows with each level, which the compiler would refuse.
const maxDepth = 200

// A converter gives Go types their schemas.
type converter struct {
	*program
	opts  Options
	diags *diag.List

	definitions typeutil.Map   // of *definition
	open        []*types.Named // being converted, outermost first
	gaveUp      bool           // at maxDepth
}

// A site is the field, or the tool's type, at which a problem is reported.
type site struct {
	name string
	pos  diag.Pos
}

func (c *converter) errorf(at site, format string, args ...any) {
	c.diags.Errorf(at.pos, "%s: %s", at.name, fmt.Sprintf(format, args...))
}

func (c *converter) warnf(at site, format string, args ...any) {
	c.diags.Warnf(at.pos, "%s: %s", at.name, fmt.Sprintf(format, args...))
}

// refuse reports a type without a schema, and returns a stand-in.
func (c *converter) refuse(t types.Type, at site, why string) *node {
	c.errorf(at, `%s has no schema, since %s; change the type, leave the field out with json:"-", or say what it is with jsonschema:"type=..."`,
		typeString(t), why)
	return newNode("", at)
}

func typeString(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

func (c *converter) convert(t types.Type, at site) *node {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return c.namedType(t, at)
	case *types.Pointer:
		n := c.convert(t.Elem(), at)
		n.nullable = true
		return n
	case *types.Basic:
		return c.basic(t, at)
	case *types.Struct:
		return c.object(t, at)
	case *types.Map:
		n := newNode("object", at)
		n.keys, n.values = c.mapKeys(t, at), c.convert(t.Elem(), at)
		return n
	case *types.Slice:
		if basicKind(t.Elem()) == types.Uint8 && !isMarshaler(t.Elem()) {
			return newNode("string", at).set("contentEncoding", jsonval.NewString("base64")).set("pattern", jsonval.NewString(base64Pattern))
		}
		return c.list(t.Elem(), at)
	case *types.Array:
		return c.list(t.Elem(), at).set("minItems", jsonval.NewInt(t.Len())).set("maxItems", jsonval.NewInt(t.Len()))
	case *types.Interface:
		if t.Empty() {
			return newNode("", at)
		}
		return c.refuse(t, at, "JSON does not say which type implements it")
	}
	return c.refuse(t, at, "JSON cannot hold it")
}

func (c *converter) list(item types.Type, at site) *node {
	n := newNode("array", at)
	n.items = c.convert(item, at)
	return n
}

func basicKind(t types.Type) types.BasicKind {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Kind()
	}
	return types.Invalid
}

// is reports whether t is a basic type with one of these properties.
func is(t types.Type, info types.BasicInfo) bool { return types.Typ[basicKind(t)].Info()&info != 0 }

// sizedIntegers have the ranges that an int64 exceeds.
var sizedIntegers = map[types.BasicKind][2]int64{
	types.Int8: {math.MinInt8, math.MaxInt8}, types.Uint8: {0, math.MaxUint8},
	types.Int16: {math.MinInt16, math.MaxInt16}, types.Uint16: {0, math.MaxUint16},
	types.Int32: {math.MinInt32, math.MaxInt32}, types.Uint32: {0, math.MaxUint32},
}

func (c *converter) basic(t *types.Basic, at site) *node {
	switch limits, isSized := sizedIntegers[t.Kind()]; {
	case isSized:
		return newNode("integer", at).set("minimum", jsonval.NewInt(limits[0])).set("maximum", jsonval.NewInt(limits[1]))
	case is(t, types.IsUnsigned):
		return newNode("integer", at).set("minimum", jsonval.NewInt(0))
	case is(t, types.IsInteger):
		return newNode("integer", at)
	case is(t, types.IsFloat):
		return newNode("number", at)
	case is(t, types.IsString):
		return newNode("string", at)
	case is(t, types.IsBoolean):
		return newNode("boolean", at)
	case t.Kind() == types.Invalid:
		c.errorf(at, `its type does not compile; see what "go build" says`)
		return newNode("", at)
	}
	return c.refuse(t, at, "JSON cannot hold it")
}

const (
	base64Pattern   = `^[A-Za-z0-9+/]*={0,2}$`
	signedPattern   = `^-?(0|[1-9][0-9]*)$`
	unsignedPattern = `^(0|[1-9][0-9]*)$`
	numberPattern   = `^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`
)

// quoted returns the schema of a number or a boolean that is written in a string.
func quoted(t types.Type, at site) *node {
	pattern := numberPattern
	switch {
	case is(t, types.IsBoolean):
		pattern = `^(true|false)$`
	case is(t, types.IsUnsigned):
		pattern = unsignedPattern
	case is(t, types.IsInteger):
		pattern = signedPattern
	}
	return newNode("string", at).set("pattern", jsonval.NewString(pattern))
}

// mapKeys returns nil when any key will do.
func (c *converter) mapKeys(t *types.Map, at site) *node {
	key := types.Unalias(t.Key())
	switch {
	case hasMethod(key, textMethods...):
	case is(key, types.IsString):
		if named, ok := key.(*types.Named); ok {
			return c.enum(named, at)
		}
	case is(key, types.IsInteger):
		return quoted(key, at)
	default:
		c.refuse(t, at, "a key in JSON is a string")
	}
	return nil
}

func (c *converter) namedType(t *types.Named, at site) *node {
	if n := c.marshaler(t, at); n != nil {
		return n
	}
	if i, ok := t.Underlying().(*types.Interface); ok && !i.Empty() {
		return c.refuse(t, at, "JSON does not say which type implements it")
	}
	if c.gaveUp {
		return newNode("", at)
	}
	if c.gaveUp = len(c.open) > maxDepth; c.gaveUp {
		return c.refuse(t.Origin(), at, "it is nested without end")
	}
	if def, ok := c.definitions.At(t).(*definition); ok {
		return reference(def, at)
	}
	isOpen := c.isOpen(t)
	c.open = append(c.open, t)
	defer func() { c.open = c.open[:len(c.open)-1] }()

	_, isStruct := t.Underlying().(*types.Struct)
	body := c.enum(t, at)
	if body == nil && !isStruct && !isOpen {
		return c.convert(t.Underlying(), at)
	}
	def := &definition{goType: t, body: newNode(kindOf(t), at)} // a stand-in, for the references within it
	c.definitions.Set(t, def)
	if body == nil {
		body = c.convert(t.Underlying(), at)
	}
	if body.def != nil {
		return c.refuse(t, at, "it only points to itself")
	}
	def.body, body.description, body.pos = body, c.comment(t.Obj()), c.position(t.Obj().Pos())
	return reference(def, at)
}

func (c *converter) isOpen(t *types.Named) bool {
	return slices.ContainsFunc(c.open, func(outer *types.Named) bool { return types.Identical(outer, t) })
}

// kindOf returns the JSON type of a struct, a map or a list.
func kindOf(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Map:
		return "object"
	}
	return "array"
}

func reference(def *definition, at site) *node {
	n := newNode(def.body.kind, at)
	n.def = def
	return n
}
