package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// fillsInPlace reports whether a t is read by a decode method, which spares copying it, rather than by an expression.
func fillsInPlace(t *shape.Type) bool {
	return t.Kind == shape.Pointer || t.Named() && t.Kind != shape.Enum
}

// readInto returns the statement that reads one value of type t into a variable that is still zero.
func (p decoders) readInto(variable *jen.Statement, t *shape.Type) jen.Code {
	switch {
	case t.Kind == shape.Pointer:
		return p.fill(jen.Op("&").Add(variable), t)
	case fillsInPlace(t):
		return p.fill(variable, t)
	}
	return variable.Op("=").Add(p.read(t))
}

// fill returns the call that reads a t into what receiver points at.
func (p decoders) fill(receiver *jen.Statement, t *shape.Type) jen.Code {
	if t.Kind == shape.Pointer {
		receiver = p.rt("New").Call(receiver)
	}
	return receiver.Dot("airgenDecode").Call(jen.Id("d"))
}

// read returns the expression that reads one value of type t, which is not filled in place, from the decoder d.
func (p decoders) read(t *shape.Type) *jen.Statement {
	if !t.Named() && t.Shared != "" && !t.HasOwnRules {
		return sharedReader(t).Call(jen.Id("d"))
	}
	return p.converted(t, p.readPlain(t))
}

// readPlain is read for the type that t would be without x-airgen-type and x-airgen-shared.
func (p decoders) readPlain(t *shape.Type) *jen.Statement {
	switch t.Kind {
	case shape.Raw:
		return p.checked(t).Dot("Raw").Call()
	case shape.Bool:
		return p.meeting(t, p.checked(t).Dot("Bool").Call())
	case shape.Int, shape.Float:
		return p.meeting(t, p.readNumber(t))
	case shape.String:
		return p.readString(t)
	case shape.Enum:
		return goType(t).Call(p.readEnum(t))
	case shape.List:
		return p.readList(t)
	case shape.Map:
		return p.readMap(t)
	}
	return p.rt("Nullable").Call(jen.Id("d"), p.reader(t.Elem))
}

// reader returns read as a function. It captures d, where a parameter would make the decoder escape to the heap.
func (p decoders) reader(t *shape.Type) jen.Code {
	if fillsInPlace(t) {
		return jen.Func().Params().Params(jen.Id("item").Add(goType(t))).Block(p.readInto(jen.Id("item"), t), jen.Return(jen.Id("item")))
	}
	if t.Check == nil && t.User == nil && t.Shared == "" {
		plain := map[shape.Kind]string{shape.Raw: "Raw", shape.Bool: "Bool", shape.Int: intMethod(t), shape.Float: "Float", shape.String: "Text"}
		if name, ok := plain[t.Kind]; ok && limits(t) == nil {
			return jen.Id("d").Dot(name)
		}
	}
	return jen.Func().Params().Add(goType(t)).Add(oneLine(jen.Return(p.read(t))))
}

// itemReader returns the function that fills one item of a list, where it stands.
func (p decoders) itemReader(t *shape.Type) jen.Code {
	item := jen.Op("*").Id("item")
	if t.Kind != shape.Pointer && fillsInPlace(t) {
		item = jen.Id("item")
	}
	return jen.Func().Params(jen.Id("item").Op("*").Add(goType(t))).Add(oneLine(p.readInto(item, t)))
}

// checked returns the decoder, once the interpreter has applied those rules of t that need it.
func (p decoders) checked(t *shape.Type) *jen.Statement {
	if t.Check == nil || p.conditionOf(t) != nil {
		return jen.Id("d")
	}
	return jen.Id("d").Dot("Check").Call(contract(p.tool), text(p.tables[p.tool].Name(t)))
}

// meeting returns the scalar value, once it has met the other rules of t.
func (p decoders) meeting(t *shape.Type, value *jen.Statement) *jen.Statement {
	c := p.conditionOf(t)
	if c == nil || c.Is(true) {
		return value
	}
	rule := jen.Func().Params(jen.Id("v").Id(scalarWriters[t.Kind].goType)).Bool().Add(oneLine(jen.Return(p.condition(c, t))))
	return p.rt("Meets").Call(jen.Id("d"), value, rule)
}

func (p decoders) readString(t *shape.Type) *jen.Statement {
	value := p.checked(t).Dot("Text").Call()
	if !t.Count.Open() {
		value = p.checked(t).Dot("TextIn").Call(p.span(t.Count)...)
	}
	for _, format := range t.Formats {
		value = jen.Id("d").Dot("Format").Call(p.rt(formatNames[format]), value)
	}
	for _, n := range t.Patterns {
		value = jen.Id("d").Dot("Match").Call(p.patterns.variable(n), value)
	}
	if value = p.meeting(t, value); t.User == nil && stringType(t) != "string" {
		return jen.Id(stringType(t)).Call(value)
	}
	return value
}

func intMethod(t *shape.Type) string {
	if t.AnySpelling {
		return "Whole"
	}
	return "Int"
}

// bounds returns the inclusive bounds of a number, which are those of its Go type where the schema has none.
func bounds(t *shape.Type) (least, most *jen.Statement) {
	least, most = jen.Qual("math", "MinInt64"), jen.Qual("math", "MaxInt64")
	if t.Kind == shape.Float {
		least, most = jen.Op("-").Qual("math", "MaxFloat64"), jen.Qual("math", "MaxFloat64")
	}
	if t.Least != "" {
		least = jen.Id(t.Least)
	}
	if t.Most != "" {
		most = jen.Id(t.Most)
	}
	return least, most
}

func (p decoders) readNumber(t *shape.Type) *jen.Statement {
	name := intMethod(t)
	if t.Kind == shape.Float {
		name = "Float"
	}
	value := p.checked(t).Dot(name).Call()
	if t.Least+t.Most != "" {
		least, most := bounds(t)
		value = p.checked(t).Dot(name+"In").Call(least, most)
	}
	if t.Above != "" {
		value = p.rt("Above").Call(jen.Id("d"), jen.Id(t.Above), value)
	}
	if t.Below != "" {
		value = p.rt("Below").Call(jen.Id("d"), jen.Id(t.Below), value)
	}
	for _, divisor := range t.MultipleOf {
		value = p.rt("MultipleOf").Call(jen.Id("d"), jen.Lit(divisor), value)
	}
	return value
}

func (p decoders) readEnum(t *shape.Type) jen.Code {
	switch {
	case t.Elem.Kind != shape.String:
		values := lists.Map(t.Constants, func(c *shape.Constant) jen.Code { return literal(t.Elem, c.Value, nil) })
		return p.rt("Among").Call(slices.Concat([]jen.Code{jen.Id("d"), p.read(t.Elem)}, values)...)
	case t.IsConst:
		return jen.Id("d").Dot("Const").Call(text(t.Constants[0].Value.Text))
	}
	return jen.Id("d").Dot("Enum").Call(enumVar(t))
}

func (p decoders) readList(t *shape.Type) *jen.Statement {
	value := p.rt("List").Call(p.checked(t), p.itemReader(t.Elem))
	if !t.Count.Open() {
		value = p.rt("ListIn").Call(slices.Concat([]jen.Code{p.checked(t)}, p.span(t.Count), []jen.Code{p.itemReader(t.Elem)})...)
	}
	if item := t.Elem; item.Kind == shape.Float && isPredeclared(item) && item.Check == nil && item.Above+item.Below == "" && item.MultipleOf == nil {
		least, most := bounds(item)
		value = p.checked(t).Dot("Floats").Call(append(p.span(t.Count), least, most)...)
	}
	if item := t.Elem; item.Kind == shape.String && isPredeclared(item) && item.Check == nil && len(item.Formats)+len(item.Patterns) == 0 {
		value = p.checked(t).Dot("Texts").Call(append(p.span(t.Count), p.span(item.Count)...)...)
	}
	if t.Unique {
		return p.rt("Unique").Call(jen.Id("d"), value)
	}
	return value
}

func (p decoders) readMap(t *shape.Type) *jen.Statement {
	if t.IsFreeForm {
		return jen.Id("d").Dot("RawObject").Call()
	}
	if t.Count.Open() && t.Key == nil {
		return p.rt("Map").Call(p.checked(t), p.reader(t.Elem))
	}
	rule := jen.Nil()
	if t.Key != nil {
		span := p.span(t.Key.Count)
		fields := []jen.Code{jen.Id("MinLen").Op(":").Add(span[0]), jen.Id("MaxLen").Op(":").Add(span[1])}
		for _, n := range t.Key.Patterns {
			fields = append(fields, jen.Id("Pattern").Op(":").Add(p.patterns.variable(n)))
		}
		rule = jen.Op("&").Add(p.rt("KeyRule")).Values(fields...)
	}
	return p.rt("MapIn").Call(slices.Concat([]jen.Code{p.checked(t)}, p.span(t.Count), []jen.Code{rule, p.reader(t.Elem)})...)
}
