package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A decoders prints the decoding functions of one tool.
type decoders struct {
	*printer
	checks *checks
}

func (p *printer) decodeFile(f *jen.File, pkg *shape.Package) {
	for _, tool := range pkg.Tools {
		d := decoders{p, newChecks(p, tool)}
		declare(f, comment(tool.DecodeFunc+" checks and decodes a call to "+tool.Def.Name+". Any error is an [*Error]."), p.entryPoint(tool))
		for _, t := range tool.Types {
			d.declare(f, t)
		}
		d.checks.declare(f)
	}
}

func (p *printer) entryPoint(tool *shape.Tool) jen.Code {
	raw := jen.Id("raw")
	return jen.Func().Id(tool.DecodeFunc).Types(jen.Id("T").Union(jen.Op("~").String(), jen.Op("~").Index().Byte())).
		Params(jen.Id("raw").Id("T")).Params(goType(tool.Args), jen.Error()).Block(
		jen.Var().Id("d").Add(p.rt("Decoder")),
		p.rt("Open").Call(jen.Op("&").Id("d"), contract(tool), raw),
		jen.If(jen.Id("v").Op(":=").Add(decodeFunc(tool.Args)).Call(jen.Op("&").Id("d")), jen.Id("d").Dot("Close").Call()).
			Block(jen.Return(jen.Id("v"), jen.Nil())),
		jen.Return(goType(tool.Args).Values(), p.rt("Refusal").Call(contract(tool), raw, decodeFunc(tool.Args))),
	)
}

func decodeFunc(t *shape.Type) *jen.Statement { return jen.Id("decode" + t.Name) }
func keysVar(t *shape.Type) *jen.Statement    { return jen.Id("keys" + t.Name) }
func tagsVar(t *shape.Type) *jen.Statement    { return jen.Id("tags" + t.Name) }
func enumVar(t *shape.Type) *jen.Statement    { return jen.Id("enum" + t.Name) }

func (p decoders) declare(f *jen.File, t *shape.Type) {
	var body []jen.Code
	switch t.Kind {
	case shape.Enum:
		if t.Elem.Kind == shape.String && !t.IsConst {
			declare(f, p.enumSet(t))
		}
		return
	case shape.Wrapper:
		body = []jen.Code{jen.Id("v").Dot("Value").Op("=").Add(p.read(t.Elem))}
	case shape.Struct:
		declare(f, p.keys(t))
		body = p.structBody(t)
	case shape.Union:
		if t.Tagged {
			tags := []string{t.Tag}
			for _, v := range t.Variants {
				tags = append(tags, v.Tags...)
			}
			declare(f, jen.Var().Add(tagsVar(t)).Op("=").Add(p.rt("NewTags")).Call(texts(tags)...))
		}
		body = []jen.Code{p.unionSwitch(t)}
	}
	declare(f, jen.Func().Add(decodeFunc(t)).Params(jen.Id("d").Op("*").Add(p.rt("Decoder"))).Params(jen.Id("v").Id(t.Name)).
		Block(append(body, jen.Return(jen.Id("v")))...))
}

func (p decoders) enumSet(t *shape.Type) jen.Code {
	values := mapped(t.Constants, func(c *shape.Constant) jen.Code { return text(c.Value.Text) })
	declared := t.Declared
	if declared != schema.AnyType {
		declared = schema.String
	}
	return jen.Var().Add(enumVar(t)).Op("=").Add(p.rt("NewEnum")).Call(append([]jen.Code{p.jsonTypes(declared)}, values...)...)
}

// requiredFirst orders t's fields as its Keys lists them.
func requiredFirst(t *shape.Type) (fields []*shape.Field, required int) {
	fields = slices.DeleteFunc(slices.Clone(t.Fields), func(f *shape.Field) bool { return !f.Required })
	return append(fields, slices.DeleteFunc(slices.Clone(t.Fields), func(f *shape.Field) bool { return f.Required })...), len(fields)
}

func (p decoders) keys(t *shape.Type) jen.Code {
	fields, required := requiredFirst(t)
	constructor := "NewKeys"
	if t.Elem != nil {
		constructor = "NewOpenKeys"
	}
	names := mapped(fields, func(f *shape.Field) jen.Code { return text(f.Key) })
	return jen.Var().Add(keysVar(t)).Op("=").Add(p.rt(constructor)).Call(append([]jen.Code{jen.Lit(required)}, names...)...)
}

func (p decoders) structBody(t *shape.Type) []jen.Code {
	var before, cases, after []jen.Code
	members := jen.Op("&").Id("o")
	fields, _ := requiredFirst(t)
	for i, f := range fields {
		cases = append(cases, jen.Case(jen.Lit(i)).Comment("// "+strconv.Quote(f.Key)), p.readField(f))
		if f.Default == nil {
			continue
		}
		assign := jen.Id("v").Dot(f.Name).Dot("Value").Op("=").Add(defaultLiteral(f, nil))
		if f.Default.Kind < jsonval.Array && f.Type.Kind != shape.Raw {
			before = append(before, assign)
		} else { // it allocates, so it waits until the key is known to be absent
			after = append(after, jen.If(jen.Op("!").Id("v").Dot(f.Name).Dot("Set")).Block(assign))
		}
	}
	if t.Elem != nil {
		cases = append(cases, jen.Default().Block(p.rt("Extra").Call(jen.Id("d"), members, jen.Op("&").Id("v").Dot("Extra"), p.reader(t.Elem))))
	}
	var each jen.Code
	if cases != nil {
		each = jen.Switch(jen.Id("o").Dot("Index")).Block(cases...)
	}
	return slices.Concat(before, []jen.Code{
		jen.Var().Id("o").Add(p.rt("Members")),
		jen.For(p.checked(t).Dot("Object").Call(members, keysVar(t)), jen.Id("d").Dot("Next").Call(members), jen.Empty()).Block(each),
	}, after)
}

func (p decoders) readField(f *shape.Field) jen.Code {
	if f.IsTag {
		return jen.Id("d").Dot("Tagged").Call(text(f.Type.Constants[0].Value.Text))
	}
	value := p.read(f.Type)
	switch {
	case wrapsInOpt(f) && f.Type.Kind == shape.Raw:
		value = p.rt("SomeRaw").Call(value)
	case wrapsInOpt(f):
		value = p.rt("Some").Call(value)
	}
	return jen.Id("v").Dot(f.Name).Op("=").Add(value)
}

func (p decoders) unionSwitch(t *shape.Type) jen.Code {
	var types schema.Types
	cases := mapped(t.Variants, func(v *shape.Variant) jen.Code {
		labels := texts(v.Tags)
		if types |= v.JSONType; !t.Tagged {
			labels = []jen.Code{p.jsonTypes(v.JSONType)}
		}
		return jen.Case(labels...).Block(
			jen.List(jen.Id("v").Dot("Kind"), jen.Id("v").Dot(v.Name)).Op("=").List(jen.Id(v.Constant), p.read(v.Type)))
	})
	if t.Tagged {
		return jen.Switch(jen.Id("d").Dot("Tag").Call(tagsVar(t))).Block(cases...)
	}
	return jen.Switch(jen.Id("d").Dot("Kind").Call(p.jsonTypes(types))).Block(cases...)
}
