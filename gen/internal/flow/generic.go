package flow

import "go/types"

// byType returns what a generic function can make of that type. It knows no way to make a T but from the Ts it gets.
func (c *external) byType(typ types.Type, depth int) (found *value) {
	for i, param := range c.paramTypes() {
		found = join(found, c.partsOfType(c.args[i], param, typ, 0))
	}
	if found != nil || depth > 1 {
		return found
	}
	switch under := typ.Underlying().(type) {
	case *types.Pointer:
		if held := c.byType(under.Elem(), depth+1); held != nil {
			return c.allocate(under.Elem(), held)
		}
	case *types.Slice:
		if held := c.byType(under.Elem(), depth+1); held != nil {
			return c.slice(listOf(repeating(held)))
		}
	case *types.Struct:
		var fields []*value
		for field := range under.Fields() {
			fields = append(fields, unknown)
			if !isScalar(field.Type()) {
				fields[len(fields)-1] = orUnknown(c.byType(field.Type(), depth+1))
			}
		}
		return tuple(fields...)
	}
	return nil
}

func isScalar(typ types.Type) bool {
	_, isBasic := typ.Underlying().(*types.Basic)
	return isBasic && !isText(typ)
}

// partsOfType returns the parts of v, which has the type has, that have the type want.
func (c *external) partsOfType(v *value, has, want types.Type, depth int) (found *value) {
	switch {
	case v == nil || depth > 2 || isScalar(want):
		return nil
	case types.Identical(has, want):
		return v
	}
	switch under := has.Underlying().(type) {
	case *types.Pointer:
		return c.partsOfType(c.load(v), under.Elem(), want, depth+1)
	case *types.Slice:
		return c.partsOfType(c.load(v).anyItem(), under.Elem(), want, depth+1)
	case *types.Map:
		key, held := c.load(v).anyEntry()
		return join(c.partsOfType(key, under.Key(), want, depth+1), c.partsOfType(held, under.Elem(), want, depth+1))
	case *types.Struct:
		for i := range under.NumFields() {
			found = join(found, c.partsOfType(v.field(i), under.Field(i).Type(), want, depth+1))
		}
	case *types.Signature: // a function that maps the items of another argument
		if under.Results().Len() > 0 && types.Identical(under.Results().At(0).Type(), want) && depth == 0 {
			return c.mappedBy(v, under, has)
		}
	}
	return found
}

func (c *external) mappedBy(fn *value, signature *types.Signature, self types.Type) (results *value) {
	var args []*value
	for param := range signature.Params().Variables() {
		var arg *value
		for i, typ := range c.paramTypes() {
			if typ != self {
				arg = join(arg, c.partsOfType(c.args[i], typ, param.Type(), 1))
			}
		}
		args = append(args, orUnknown(arg))
	}
	for _, target := range fn.funcs {
		results = join(results, c.maybeCall(target, args...))
	}
	if results != nil && signature.Results().Len() > 1 {
		return results.field(0)
	}
	return results
}
