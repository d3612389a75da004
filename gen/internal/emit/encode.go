package emit

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// encodeFile holds the encoders, and the methods that are made of an encoder and a decoder.
func (p *printer) encodeFile(f *jen.File, pkg *shape.Package) {
	var all []*shape.Type
	for _, tool := range pkg.Owners() {
		secrets := secretTypes(tool)
		for _, t := range tool.Types {
			if t.Kind != shape.Enum {
				all = append(all, t)
				pointers, holdsSecret := secrets[t]
				p.jsonMethods(f, tool, t, holdsSecret)
				if holdsSecret {
					p.declareRedacting(f, tool, t, pointers)
				}
				declare(f, jen.Func().Params(encodeReceiver(t)).Id("airgenEncode").Params(p.encoderParameter()).Block(p.encodeBody(t)...))
				if !tool.Def.Answer {
					p.declareUnshare(f, t)
				}
			}
		}
	}
	p.declareTypeSwitches(f, all)
}

// jsonMethods avoids method values and type parameters, each of which is one more function to compile and link.
func (p *printer) jsonMethods(f *jen.File, tool *shape.Tool, t *shape.Type, holdsSecret bool) {
	verdict := func(function string, args ...jen.Code) jen.Code {
		return jen.Return(jen.Id(function).Call(append([]jen.Code{p.subject(tool, t)}, args...)...))
	}
	encoder := p.rt("BorrowEncoder").Call()
	if t.InResult {
		encoder = encoder.Dot("ForResult").Call()
	}
	declare(f, comment("Validate gives the decoder's verdict on a value that was built in Go."),
		method(t, "Validate").Params().Error().Block(
			// In one statement it would be inlined into the method of the pointer, and the closure compiled twice.
			jen.Id("readBack").Op(":=").Add(p.trialDecode(t)),
			verdict("airgenValidate", jen.Op("&").Id("v"), jen.Id("readBack")),
		))
	declare(f, comment("MarshalJSON implements [encoding/json.Marshaler]."),
		method(t, "MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(
			p.redactIfLogging(holdsSecret),
			jen.Id("e").Op(":=").Add(encoder),
			jen.Id("v").Dot("airgenEncode").Call(jen.Id("e")),
			jen.Return(jen.Id("e").Dot("Finish").Call()),
		))
	unmarshal := verdict("airgenUnmarshal", jen.Id("v"), jen.Id("raw"))
	if tool.Def.Answer && t == tool.Args {
		zero := jen.Func().Params().Add(oneLine(zeroed(t)))
		unmarshal = jen.Return(p.rt("UnmarshalAnswer").Call(p.subject(tool, t), jen.Id("raw"), zero, jen.Id("v").Dot("airgenDecode")))
	}
	declare(f, comment("UnmarshalJSON decodes raw with all of the schema's checks."),
		jen.Func().Params(jen.Id("v").Op("*").Id(t.Name)).Id("UnmarshalJSON").Params(jen.Id("raw").Index().Byte()).Error().Block(unmarshal))
}

// subject returns one of a tool's types as the runtime knows it.
func (p *printer) subject(tool *shape.Tool, t *shape.Type) *jen.Statement {
	switch name := text(p.tables[tool].Name(t)); {
	case t == tool.Args:
		return contract(tool).Dot("Call").Call()
	case t.InResult:
		return contract(tool).Dot("Result").Call(name)
	default:
		return contract(tool).Dot("Part").Call(name)
	}
}

// declareTypeSwitches prints what the template api.go needs of each type.
func (p *printer) declareTypeSwitches(f *jen.File, types []*shape.Type) {
	function := func(name string, parameter jen.Code, each func(*shape.Type) jen.Code) jen.Code {
		cases := lists.Map(types, func(t *shape.Type) jen.Code { return jen.Case(jen.Op("*").Id(t.Name)).Block(each(t)) })
		return jen.Func().Id(name).Params(jen.Id("v").Any(), parameter).Block(typeSwitch("v", jen.Id("v"), cases))
	}
	declare(f, comment("airgenEncode is a switch, because a call through an interface would move v to the heap."),
		function("airgenEncode", p.encoderParameter(), func(*shape.Type) jen.Code { return jen.Id("v").Dot("airgenEncode").Call(jen.Id("e")) }))
	declare(f, function("airgenZero", nil, zeroed))
}

// zeroed returns the statement that clears the t at v.
func zeroed(t *shape.Type) jen.Code { return jen.Op("*").Id("v").Op("=").Id(t.Name).Values() }

// trialDecode returns a function that decodes a t only for the verdict.
func (p *printer) trialDecode(t *shape.Type) jen.Code {
	return jen.Func().Params(p.decoderParameter()).Add(oneLine(jen.New(jen.Id(t.Name)).Dot("airgenDecode").Call(jen.Id("d"))))
}

// encodeReceiver is a pointer, which spares a copy, unless the encoder fills in a variant's tag.
func encodeReceiver(t *shape.Type) jen.Code {
	if slices.ContainsFunc(t.Variants, func(v *shape.Variant) bool { return t.TagFields(v) != nil }) {
		return jen.Id("v").Id(t.Name)
	}
	return jen.Id("v").Op("*").Id(t.Name)
}

func (p *printer) encoderParameter() jen.Code { return jen.Id("e").Op("*").Add(p.rt("Encoder")) }

func (p *printer) decoderParameter() jen.Code { return jen.Id("d").Op("*").Add(p.rt("Decoder")) }

func encodeFunc(t *shape.Type) *jen.Statement {
	return jen.Parens(jen.Op("*").Id(t.Name)).Dot("airgenEncode")
}

func (p *printer) encodeBody(t *shape.Type) []jen.Code {
	switch t.Kind {
	case shape.Wrapper:
		return []jen.Code{p.write(jen.Id("e"), t.Elem, jen.Id("v").Dot("Value"))}
	case shape.Union:
		cases := lists.Map(t.Variants, func(v *shape.Variant) jen.Code { return p.writeVariant(t, v) })
		otherwise := jen.Default().Block(jen.Id("e").Dot("NoVariant").Call(jen.String().Call(jen.Id("v").Dot("Kind"))))
		return []jen.Code{
			jen.Id("e").Dot("Variant").Call(jen.String().Call(jen.Id("v").Dot("Kind"))),
			jen.Switch(jen.Id("v").Dot("Kind")).Block(append(cases, otherwise)...),
		}
	}
	body := append([]jen.Code{jen.Id("e").Dot("Open").Call(jen.LitRune('{'))}, lists.Map(t.Fields, p.writeField)...)
	if t.Elem != nil {
		body = append(body, p.rt("ExtraFields").Call(jen.Id("e"), keysVar(t), jen.Id("v").Dot("Extra"), p.itemWriter(t.Elem)))
	}
	return append(body, jen.Id("e").Dot("Close").Call(jen.LitRune('}')))
}

func (p *printer) writeField(f *shape.Field) jen.Code {
	key := text(quoteMinimally(f.Key) + ":")
	field := func() *jen.Statement { return jen.Id("v").Dot(f.Name) }
	switch {
	case f.IsTag && f.Type.Elem.Kind != shape.String:
		return jen.Id("e").Dot("Tag").Call(text(quoteMinimally(f.Key) + ":" + f.Type.Constants[0].Value.String()))
	case f.IsTag:
		return jen.Id("e").Dot("Tag").Call(text(quoteMinimally(f.Key) + ":" + quoteMinimally(f.Type.Constants[0].Value.Text)))
	case f.Required && f.Type.Kind != shape.Nullable:
		return p.write(jen.Id("e").Dot("Key").Call(key), f.Type, field())
	}
	start, args := "Opt", []jen.Code{key}
	switch {
	case f.Required:
		start = "Nullable"
	case f.Default != nil && slices.ContainsFunc(shape.Reach(f.Type), (*shape.Type).IsParsed):
		start, args = "Defaulted", append(args, text(""))
	case f.Default != nil:
		start, args = "Defaulted", append(args, text(f.HeldDefault().String()))
	}
	return p.write(jen.Id("e").Dot(start).Call(append(args, field().Dot("Set"), field().Dot("Null"))...), nonNull(f.Type), field().Dot("Value"))
}

var mustEscape = regexp.MustCompile(`["\\\x00-\x1f]`)

// quoteMinimally escapes only what JSON must, so that a call never grows past its size cap by being encoded.
func quoteMinimally(s string) string {
	return `"` + mustEscape.ReplaceAllStringFunc(s, func(c string) string {
		quoted := must(json.Marshal(c))
		return string(quoted[1 : len(quoted)-1])
	}) + `"`
}

// writeVariant returns the case of a union's encoder for one variant. Where that has a field for the tag, the field
// and Kind must agree.
func (p *printer) writeVariant(union *shape.Type, v *shape.Variant) jen.Code {
	kinds := jen.Case(lists.Map(v.Constants, func(name string) jen.Code { return jen.Id(name) })...)
	kind := func() jen.Code { return jen.Id("v").Dot("Kind") }
	body := lists.Map(union.TagFields(v), func(path []string) jen.Code {
		field, settle := jen.Id("v").Dot(strings.Join(path, ".")), "SettleTag"
		switch tag := v.TagValues[0]; {
		case tag.Kind == jsonval.Bool && len(v.Tags) > 1:
			return jen.Null()
		case tag.Kind == jsonval.Bool:
			return field.Op("=").Lit(tag.Bool)
		case tag.Kind == jsonval.Number:
			settle = "SettleNumberTag"
		}
		return p.rt(settle).Call(jen.Id("e"), jen.Op("&").Add(field), kind(), jen.Id(v.Constants[0]))
	})
	return kinds.Block(append(body, p.write(jen.Id("e"), v.Type, jen.Id("v").Dot(v.Name)))...)
}

// write returns the statement that gives a value of type t to the encoder e.
func (p *printer) write(e *jen.Statement, t *shape.Type, value *jen.Statement) jen.Code {
	if name := userWriter(t); name != "" {
		return p.rt(name).Call(e, value)
	}
	switch t.Kind {
	case shape.Raw:
		return e.Dot("Raw").Call(value)
	case shape.List:
		return p.rt("PutList").Call(e, value, p.itemWriter(t.Elem))
	case shape.Map:
		if t.IsFreeForm {
			return e.Dot("RawObject").Call(value)
		}
		return p.rt("PutMap").Call(e, value, p.itemWriter(t.Elem))
	case shape.Pointer:
		return p.rt("PutPtr").Call(e, value, p.itemWriter(t.Elem))
	case shape.Nullable:
		return p.write(e.Dot("Nullable").Call(text(""), jen.Add(value).Dot("Set"), jen.Add(value).Dot("Null")), t.Elem, jen.Add(value).Dot("Value"))
	case shape.Struct, shape.Union, shape.Wrapper:
		return value.Dot("airgenEncode").Call(e)
	}
	scalar := scalarWriters[t.Kind]
	if t.Kind == shape.Enum {
		scalar = scalarWriters[t.Elem.Kind]
	}
	if !isPredeclared(t) {
		value = jen.Id(scalar.goType).Call(value)
	}
	return e.Dot(scalar.method).Call(value)
}

var scalarWriters = map[shape.Kind]struct{ method, goType string }{
	shape.Bool: {"Bool", "bool"}, shape.String: {"Text", "string"}, shape.Int: {"Int", "int64"}, shape.Float: {"Float", "float64"},
}

// isPredeclared reports whether the scalar t is one of Go's own types.
func isPredeclared(t *shape.Type) bool {
	return t.Kind != shape.Enum && t.Shared == "" && t.User == nil && t.TimeFormat() == ""
}

// itemWriter returns the function that writes a t, given a pointer to it.
func (p *printer) itemWriter(t *shape.Type) jen.Code {
	item := jen.Op("*").Id("item")
	switch {
	case t.Named() && t.Kind != shape.Enum:
		return encodeFunc(t)
	case t.Kind == shape.String && isPredeclared(t):
		return p.rt("PutText")
	case t.Kind == shape.Nullable:
		item = jen.Id("item")
	}
	return jen.Func().Params(jen.Id("item").Op("*").Add(goType(t)), p.encoderParameter()).Add(oneLine(p.write(jen.Id("e"), t, item)))
}
