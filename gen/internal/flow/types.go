package flow

import (
	"go/types"
	"slices"
)

// zero returns the zero value of a type.
func (t *tracer) zero(typ types.Type) *value {
	if v, ok := t.zeros[typ]; ok {
		return v
	}
	v := value{truth: alwaysZero}
	switch under := typ.Underlying().(type) {
	case *types.Basic:
		if under.Info()&types.IsInteger != 0 {
			v = value{number: number{exactly, 0}, truth: undecided}
		}
	case *types.Struct:
		v.truth = undecided
		for field := range under.Fields() {
			v.fields = append(v.fields, t.zero(field.Type()))
		}
	case *types.Array:
		v.truth, v.lists = undecided, []list{{{t.zero(under.Elem()), true}}}
		if under.Len() <= maxItems {
			v.lists = []list{slices.Repeat(list{{value: t.zero(under.Elem())}}, int(under.Len()))}
		}
	case *types.Slice:
		if !isText(typ) {
			v.lists = []list{{}}
		}
	}
	if isText(typ) || isBuilder(typ) {
		v.texts = []text{{}}
	}
	t.zeros[typ] = v.sealed()
	return t.zeros[typ]
}

// isText reports whether typ is a string, or a slice of bytes or runes. Such a slice is followed as if immutable.
func isText(typ types.Type) bool {
	switch under := typ.Underlying().(type) {
	case *types.Basic:
		return under.Info()&types.IsString != 0
	case *types.Slice:
		elem, ok := under.Elem().Underlying().(*types.Basic)
		return ok && (elem.Kind() == types.Byte || elem.Kind() == types.Rune)
	}
	return false
}

func isScalar(typ types.Type) bool {
	_, isBasic := typ.Underlying().(*types.Basic)
	return isBasic && !isText(typ)
}

// isChar reports whether typ is written as byte or rune, and not as uint8 or int32.
func isChar(typ types.Type) bool {
	basic, ok := typ.(*types.Basic)
	return ok && (basic.Name() == "byte" || basic.Name() == "rune")
}

func isBuilder(typ types.Type) bool {
	name := typeName(typ)
	return name == "strings.Builder" || name == "bytes.Buffer"
}

// typeName returns a name such as "os/exec.Cmd", or "" for a type without one.
func typeName(typ types.Type) string {
	if named, ok := types.Unalias(typ).(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Obj().Pkg().Path() + "." + named.Obj().Name()
	}
	return ""
}

// pointee returns what typ points to, or typ itself.
func pointee(typ types.Type) types.Type {
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return typ
}

var errorType = types.Universe.Lookup("error").Type()
