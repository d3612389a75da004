package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// literal returns the Go value that decoding v would give. within lists the fields whose defaults are being written.
func literal(t *shape.Type, v *jsonval.Value, within []*shape.Field) *jen.Statement {
	if t.IsParsed() {
		return parsedLiteral(t, v)
	}
	if t.KeepsDigits() {
		return text(v.Text)
	}
	switch t.Kind {
	case shape.Bool:
		return jen.Lit(v.Bool)
	case shape.Int, shape.Float:
		return jen.Id(shape.NumberLiteral(t, v))
	case shape.String:
		return text(v.Text)
	case shape.Enum:
		return jen.Id(t.Constant(v).Name)
	case shape.Nullable:
		if v.Kind == jsonval.Null {
			return goType(t).Values(keyed("Set", jen.True()), keyed("Null", jen.True()))
		}
		return some(t.Elem, literal(t.Elem, v, within))
	case shape.Pointer:
		return jen.Op("&").Add(literal(t.Elem, v, within))
	case shape.List:
		return goType(t).Values(lists.Map(v.Items, func(item *jsonval.Value) jen.Code { return literal(t.Elem, item, within) })...)
	case shape.Map:
		if !t.IsFreeForm {
			return mapLiteral(t.Elem, v.Members, within)
		}
	case shape.Union:
		variant := t.Variant(v)
		return goType(t).Values(keyed("Kind", jen.Id(t.KindOf(v))), keyed(variant.Name, literal(variant.Type, v, within)))
	case shape.Struct:
		return structLiteral(t, v, within)
	}
	return goType(t).Call(text(v.String()))
}

func keyed(name string, value jen.Code) jen.Code { return jen.Id(name).Op(":").Add(value) }

func some(t *shape.Type, value jen.Code) *jen.Statement {
	return opt(t).Values(keyed("Value", value), keyed("Set", jen.True()))
}

func mapLiteral(elem *shape.Type, members []jsonval.Member, within []*shape.Field) *jen.Statement {
	return jen.Map(jen.String()).Add(goType(elem)).Values(lists.Map(members, func(m jsonval.Member) jen.Code {
		return text(m.Key).Op(":").Add(literal(elem, m.Value, within))
	})...)
}

func structLiteral(t *shape.Type, v *jsonval.Value, within []*shape.Field) *jen.Statement {
	var fields []jen.Code
	for _, f := range t.Fields {
		absent, _ := f.AbsentWithin(within)
		switch given := v.Get(f.Key); {
		case f.IsTag, given == nil && absent == nil:
		case given != nil && wrapsInOpt(f):
			fields = append(fields, keyed(f.Name, some(f.Type, literal(f.Type, given, within))))
		case given != nil:
			fields = append(fields, keyed(f.Name, literal(f.Type, given, within)))
		case f.Required && f.Type.Kind != shape.Nullable: // of a struct that is absent itself
			fields = append(fields, keyed(f.Name, absentLiteral(f, within)))
		default:
			fields = append(fields, keyed(f.Name, fieldType(f).Values(keyed("Value", absentLiteral(f, within)))))
		}
	}
	extra := slices.DeleteFunc(slices.Clone(v.Members), func(m jsonval.Member) bool { return t.Field(m.Key) != nil })
	if len(extra) > 0 {
		fields = append(fields, keyed("Extra", mapLiteral(t.Elem, extra, within)))
	}
	return goType(t).Values(fields...)
}

// absentLiteral returns what f holds when its key is absent.
func absentLiteral(f *shape.Field, outer []*shape.Field) *jen.Statement {
	value, within := f.AbsentWithin(outer)
	return literal(nonNull(f.Type), value, within)
}
