package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/table"
)

// A decoders prints the decoding functions of one tool.
type decoders struct {
	*printer
	tool     *shape.Tool
	patterns *patterns
}

func (p *printer) decodeFile(f *jen.File, pkg *shape.Package) {
	for _, tool := range pkg.Owners() {
		d := decoders{p, tool, &patterns{printer: p, owner: tool.Name, names: map[string]string{}}}
		p.tables[tool] = &toolTable{Table: table.Of(tool)}
		switch {
		case tool.Def.Answer:
			declareAnswerDecoder(f, tool)
		case tool.Args != nil:
			declare(f, comment(tool.DecodeFunc+" checks and decodes a call to "+tool.Def.Name+". Any error is an [*Error]."), entryPoint(tool))
			declare(f, p.callReader(tool))
		default:
			d.declareSharedReader(f, tool)
		}
		for _, t := range tool.Types {
			d.declare(f, t)
		}
		p.tables[tool].patterns = lists.Map(p.tables[tool].Patterns, d.patterns.variable)
		for _, pattern := range d.patterns.declared {
			declare(f, pattern)
		}
	}
}

// entryPoint is small enough to be inlined, which spares its caller a copy of the struct.
func entryPoint(tool *shape.Tool) jen.Code {
	return jen.Func().Id(tool.DecodeFunc).Types(textParameter()).
		Params(jen.Id("raw").Id("T")).Params(jen.Id("v").Add(goType(tool.Args)), jen.Err().Error()).Block(
		jen.Err().Op("=").Add(readerName(tool)).Call(jen.Id("raw"), jen.Op("&").Id("v")),
		jen.Return(jen.Id("v"), jen.Err()),
	)
}

// callReader is written out for each tool, because a call through a func value would move the decoder to the heap.
func (p *printer) callReader(tool *shape.Tool) jen.Code {
	d := jen.Op("&").Id("d")
	return jen.Func().Add(readerName(tool)).Types(textParameter()).
		Params(jen.Id("raw").Id("T"), jen.Id("v").Op("*").Add(goType(tool.Args))).Error().Block(
		jen.Var().Id("d").Add(p.rt("Decoder")),
		p.rt("Open").Call(d, jen.Id("raw")),
		jen.If(jen.Id("v").Dot("airgenDecode").Call(jen.Id("d").Dot("For").Call(contract(tool))), jen.Id("d").Dot("Close").Call()).Block(jen.Return(jen.Nil())),
		zeroed(tool.Args),
		jen.Return(contract(tool).Dot("Explain").Call(d)),
	)
}

func textParameter() jen.Code {
	return jen.Id("T").Union(jen.Op("~").String(), jen.Op("~").Index().Byte())
}

func readerName(tool *shape.Tool) *jen.Statement { return jen.Id("airgenRead" + tool.Args.Name) }

func keysVar(t *shape.Type) *jen.Statement { return jen.Id("airgenKeys" + t.Name) }
func tagsVar(t *shape.Type) *jen.Statement { return jen.Id("airgenTags" + t.Name) }
func enumVar(t *shape.Type) *jen.Statement { return jen.Id("airgenEnum" + t.Name) }

func (p decoders) declare(f *jen.File, t *shape.Type) {
	var body []jen.Code
	switch t.Kind {
	case shape.Enum:
		if hasEnumSet(t) {
			declare(f, p.enumSet(t))
		}
		return
	case shape.Wrapper:
		body = []jen.Code{p.readInto(jen.Id("v").Dot("Value"), t.Elem)}
	case shape.Struct:
		declare(f, p.keys(t))
		body = p.structBody(t)
	case shape.Union:
		if t.Tagged && !t.HasLiteralTags {
			var tags []string
			for _, v := range t.Variants {
				tags = append(tags, v.Tags...)
			}
			declare(f, p.table(tagsVar(t), "Tags", keyed("Key", text(t.Tag)), keyed("Values", stringSlice(tags))))
		}
		body = []jen.Code{p.unionSwitch(t)}
	}
	declare(f, jen.Func().Params(jen.Id("v").Op("*").Id(t.Name)).Id("airgenDecode").Params(p.decoderParameter()).Block(body...))
}

func (p decoders) enumSet(t *shape.Type) jen.Code {
	values := lists.Map(t.Constants, func(c *shape.Constant) jen.Code { return text(c.Value.Text) })
	return p.table(enumVar(t), "Enum", keyed("Values", jen.Index().String().Values(values...)))
}

// table declares a variable of one of the support package's types. A literal needs no code to run at start-up.
func (p decoders) table(variable jen.Code, typeName string, fields ...jen.Code) jen.Code {
	return jen.Var().Add(variable).Op("=").Op("&").Add(p.rt(typeName)).Values(fields...)
}

func stringSlice(items []string) jen.Code { return jen.Index().String().Values(texts(items)...) }

func (p decoders) keys(t *shape.Type) jen.Code {
	var names, required, nullable []string
	for _, f := range t.Fields {
		names = append(names, f.Key)
		if f.Required {
			required = append(required, f.Key)
		} else if f.Type.TakesNull() {
			nullable = append(nullable, f.Key)
		}
	}
	var fields []jen.Code
	add := func(name string, keys []string) {
		if keys != nil {
			fields = append(fields, keyed(name, stringSlice(keys)))
		}
	}
	add("Names", names)
	add("Required", required)
	add("Nullable", nullable)
	if t.Elem != nil {
		fields = append(fields, keyed("Open", jen.True()))
	}
	return p.table(keysVar(t), "Keys", fields...)
}

func (p decoders) structBody(t *shape.Type) []jen.Code {
	var indices, before, cases, after []jen.Code
	members, key := jen.Op("&").Id("o"), jen.Id("key")
	for i, f := range t.Fields {
		index := keyConstant(t, f)
		if i == 0 {
			index.Op("=").Iota()
		}
		indices, cases = append(indices, index), append(cases, jen.Case(keyConstant(t, f)).Block(p.readField(f)))
		if f.Default == nil && (!f.IsImplied || f.Required && f.Type.Kind != shape.Nullable) {
			continue
		}
		assign := jen.Id("v").Dot(f.Name).Dot("Value").Op("=").Add(absentLiteral(f, nil))
		isAbsent := jen.Op("!").Id("v").Dot(f.Name).Dot("Set")
		switch {
		case f.IsImplied && f.Type.Kind == shape.Nullable:
			after = append(after, jen.If(isAbsent.Op("||").Id("v").Dot(f.Name).Dot("Null")).Block(assign))
		case !f.IsImplied && f.Default.Kind < jsonval.Array && f.Type.Kind != shape.Raw && !fillsInPlace(f.Type) && !nonNull(f.Type).IsParsed():
			before = append(before, assign)
		default: // it allocates, or a value would not replace all of it, so it waits until the key is known to be absent
			after = append(after, jen.If(isAbsent).Block(assign))
		}
	}
	if t.Elem != nil {
		cases = append(cases, jen.Default().Block(p.rt("Extra").Call(jen.Id("d"), members, jen.Op("&").Id("v").Dot("Extra"), p.reader(t.Elem))))
	}
	after = append(p.assertions(t), after...)
	first := p.checked(t).Dot("First").Call(members)
	if i := slices.IndexFunc(t.Fields, func(f *shape.Field) bool { return f.IsTag && f.Type.Elem.Kind == shape.String }); i >= 0 {
		first = p.checked(t).Dot("AfterTag").Call(members, keyConstant(t, t.Fields[i]))
	}
	var each jen.Code
	if cases != nil {
		each = jen.Switch(key).Block(cases...)
	}
	switch {
	case len(indices) > 1:
		before = slices.Insert(before, 0, jen.Code(jen.Const().Defs(indices...)))
	case len(indices) == 1:
		before = slices.Insert(before, 0, jen.Code(jen.Const().Add(indices[0])))
	}
	return slices.Concat(before, []jen.Code{
		jen.Id("o").Op(":=").Add(keysVar(t)).Dot("Members").Call(),
		jen.For(
			jen.Add(key).Op(":=").Add(first),
			jen.Add(key).Op(">=").Lit(0),
			jen.Add(key).Op("=").Id("d").Dot("Next").Call(members),
		).Block(each),
	}, after)
}

// assertions returns the statements that check the rules of a struct once it is read, if it needs no interpreter.
func (p decoders) assertions(t *shape.Type) []jen.Code {
	c := p.conditionOf(t)
	if c == nil {
		return nil
	}
	parts := []*shape.Condition{c}
	if c.Op == shape.All {
		parts = c.Args
	}
	return lists.Map(parts, func(part *shape.Condition) jen.Code { return jen.Id("d").Dot("Assert").Call(p.condition(part, t)) })
}

func (p decoders) conditionOf(t *shape.Type) *shape.Condition {
	if t.Check == nil {
		return nil
	}
	return t.Condition(p.tool.Def.Spec)
}

// keyConstant names the index of a key, so that a new property renumbers no line.
func keyConstant(t *shape.Type, f *shape.Field) *jen.Statement {
	if !f.IsTag {
		return jen.Id("key" + f.Name)
	}
	// A struct has several tags if it is a variant of several unions.
	tags := slices.DeleteFunc(slices.Clone(t.Fields), func(f *shape.Field) bool { return !f.IsTag })
	if i := slices.Index(tags, f); i > 0 {
		return jen.Id("tagKey" + strconv.Itoa(i+1))
	}
	return jen.Id("tagKey")
}

func (p decoders) readField(f *shape.Field) jen.Code {
	if f.IsTag {
		return p.readTag(f.Type)
	}
	field := jen.Id("v").Dot(f.Name)
	switch {
	case !wrapsInOpt(f):
		return p.readInto(field, f.Type)
	case fillsInPlace(f.Type):
		return p.fill(p.rt("Fill").Call(jen.Op("&").Add(field)), f.Type)
	case f.Type.Kind == shape.Raw:
		return field.Op("=").Add(p.rt("SomeRaw").Call(p.read(f.Type)))
	}
	// Some would be compiled once for each enum.
	return jen.List(jen.Add(field).Dot("Value"), jen.Add(field).Dot("Set")).Op("=").List(p.read(f.Type), jen.True())
}

// readTag returns the statement that reads the one value of the enum t.
func (p decoders) readTag(t *shape.Type) jen.Code {
	switch tag := t.Constants[0].Value; tag.Kind {
	case jsonval.String:
		return jen.Id("d").Dot("Tagged").Call(text(tag.Text))
	case jsonval.Bool:
		return jen.Id("d").Dot("Assert").Call(jen.Op(map[bool]string{false: "!"}[tag.Bool]).Id("d").Dot("Bool").Call())
	}
	return p.readEnum(t)
}

func (p decoders) unionSwitch(t *shape.Type) jen.Code {
	var types schema.Types
	cases := lists.Map(t.Variants, func(v *shape.Variant) jen.Code {
		labels := texts(v.Tags)
		types |= v.JSONType
		if !t.Tagged {
			labels = []jen.Code{p.jsonTypes(v.JSONType)}
		}
		kind := jen.Id(v.Constants[0])
		if len(v.Tags) > 1 {
			kind = jen.Id(t.KindType).Call(jen.Id("tag"))
		}
		return jen.Case(labels...).Block(jen.Id("v").Dot("Kind").Op("=").Add(kind), p.readInto(jen.Id("v").Dot(v.Name), v.Type))
	})
	if t.HasLiteralTags {
		cases = append(cases, jen.Default().Block(jen.Id("d").Dot("Fail").Call()))
		return jen.Switch(jen.Id("tag").Op(":=").Id("d").Dot("LiteralTag").Call(text(t.Tag)), jen.Id("tag")).Block(cases...)
	}
	if t.Tagged {
		return jen.Switch(jen.Id("tag").Op(":=").Id("d").Dot("Tag").Call(tagsVar(t)), jen.Id("tag")).Block(cases...)
	}
	return jen.Switch(jen.Id("d").Dot("Kind").Call(p.jsonTypes(types))).Block(cases...)
}
