package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/shape"
)

// encodeFile holds the encoders, and the methods that are made of an encoder and a decoder.
func (p *printer) encodeFile(f *jen.File, pkg *shape.Package) {
	for _, tool := range pkg.Owners() {
		for _, t := range tool.Types {
			if t.Kind != shape.Enum {
				p.jsonMethods(f, tool, t)
				p.logValue(f, tool, t)
				declare(f, method(t, "encode").Params(jen.Id("e").Op("*").Add(p.rt("Encoder"))).Block(p.encodeBody(t)...))
			}
		}
	}
}

func (p *printer) jsonMethods(f *jen.File, tool *shape.Tool, t *shape.Type) {
	encode := jen.Id("v").Dot("encode")
	// verdict calls a function of the support package that judges a value of type t.
	verdict := func(function string, args ...jen.Code) jen.Code {
		rules := contract(tool)
		if t != tool.Args {
			rules = rules.Dot("Part").Call()
		}
		call := p.rt(function).Call(append(append([]jen.Code{rules}, args...), decodeFunc(t))...)
		if t.InResult {
			call = p.rt("AsResultError").Call(call)
		}
		return jen.Return(call)
	}
	declare(f, comment("Validate gives the decoder's verdict on a value that was built in Go."),
		method(t, "Validate").Params().Error().Block(verdict("Validate", encode)))
	declare(f, comment("MarshalJSON implements [encoding/json.Marshaler]."),
		method(t, "MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Add(oneLine(jen.Return(p.rt("Marshal").Call(encode)))))
	declare(f, comment("UnmarshalJSON decodes raw with all of the schema's checks."),
		jen.Func().Params(jen.Id("v").Op("*").Id(t.Name)).Id("UnmarshalJSON").Params(jen.Id("raw").Index().Byte()).Error().
			Block(verdict("Unmarshal", jen.Id("raw"), jen.Id("v"))))
}

func (p *printer) encodeBody(t *shape.Type) []jen.Code {
	e := jen.Id("e")
	switch t.Kind {
	case shape.Wrapper:
		return []jen.Code{p.write(t.Elem, "Value")}
	case shape.Union:
		cases := mapped(t.Variants, func(v *shape.Variant) jen.Code { return p.writeVariant(t, v) })
		otherwise := jen.Default().Block(jen.Id("e").Dot("NoVariant").Call(jen.String().Call(jen.Id("v").Dot("Kind"))))
		return []jen.Code{jen.Switch(jen.Id("v").Dot("Kind")).Block(append(cases, otherwise)...)}
	}
	body := []jen.Code{jen.Id("e").Dot("Open").Call()}
	for _, f := range t.Fields {
		function, value, t := "Field", jen.Id("v").Dot(f.Name), f.Type
		if f.IsTag {
			value, t = text(t.Constants[0].Value.Text), t.Elem
		} else if !f.Required || t.Kind == shape.Nullable {
			function, t = "OptField", nonNull(t)
		}
		if f.Default != nil {
			function = "DefaultField"
		}
		body = append(body, p.rt(function).Call(e, text(f.Key), value, p.writer(t, false)))
	}
	if t.Elem != nil {
		body = append(body, p.rt("ExtraFields").Call(e, keysVar(t), jen.Id("v").Dot("Extra"), p.writer(t.Elem, false)))
	}
	return append(body, jen.Id("e").Dot("Close").Call())
}

// writeVariant returns the case of a union's encoder for one variant. Where that has a field for the tag, the field
// and Kind must agree.
func (p *printer) writeVariant(union *shape.Type, v *shape.Variant) jen.Code {
	kinds := jen.Case(mapped(v.Constants, func(name string) jen.Code { return jen.Id(name) })...)
	kind := func() jen.Code { return jen.Id("v").Dot("Kind") }
	body := mapped(union.TagFields(v), func(path []string) jen.Code {
		field := jen.Op("&").Id("v").Dot(strings.Join(path, "."))
		return p.rt("SettleTag").Call(jen.Id("e"), field, kind(), jen.Id(v.Constants[0]))
	})
	return kinds.Block(append(body, p.write(v.Type, v.Name))...)
}

// write returns the statement that writes a field of v as the whole value.
func (p *printer) write(t *shape.Type, field string) jen.Code {
	if t.Named() && t.Kind != shape.Enum {
		return jen.Id("v").Dot(field).Dot("encode").Call(jen.Id("e"))
	}
	return p.writer(t, false).Call(jen.Id("v").Dot(field), jen.Id("e"))
}

// writer returns the function that writes a t. When it is nested in another, Go cannot infer its type argument.
func (p *printer) writer(t *shape.Type, nested bool) *jen.Statement {
	if name := userWriter(t); name != "" {
		return p.rt(name).Types(goType(t))
	}
	kind := t.Kind
	if kind == shape.Enum {
		kind = t.Elem.Kind
	}
	switch name := writerNames[kind]; kind {
	case shape.Raw, shape.Bool:
		return p.rt(name)
	case shape.String, shape.Int, shape.Float:
		if nested {
			return p.rt(name).Types(goType(t))
		}
		return p.rt(name)
	case shape.List, shape.Map, shape.Nullable, shape.Pointer:
		return p.rt(name).Call(p.writer(t.Elem, true))
	}
	return goType(t).Dot("encode")
}

var writerNames = map[shape.Kind]string{
	shape.Raw: "PutRaw", shape.Bool: "PutBool", shape.String: "PutText", shape.Int: "PutInt", shape.Float: "PutFloat",
	shape.List: "PutList", shape.Map: "PutMap", shape.Nullable: "PutOpt", shape.Pointer: "PutPtr",
}
