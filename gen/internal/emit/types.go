package emit

import (
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// typesFile is what a reviewer reads: each tool's types and constants, and when it needs approval.
func (p *printer) typesFile(f *jen.File, pkg *shape.Package) {
	declare(f, comment("Handler runs the tools. It has one method for each, so a new tool breaks the build until it is handled."),
		jen.Type().Id("Handler").Interface(lists.Map(pkg.Tools, handlerMethod)...))
	for _, tool := range pkg.Owners() {
		declareSharedName(f, tool)
		for _, t := range tool.Types {
			declareType(f, tool, t)
			declareAccessors(f, t)
			if t == tool.Args && tool.Def.Approval != nil {
				declare(f, comment("NeedsApproval reports whether a person must agree before the call runs."), needsApproval(tool))
			}
		}
	}
}

func handlerMethod(tool *shape.Tool) jen.Code {
	signature := jen.Id(tool.Name).Add(handlerSignature(tool))
	if tool.Def.IsDeprecated() {
		return comment(deprecation).Line().Add(signature)
	}
	return signature
}

func handlerSignature(tool *shape.Tool) jen.Code {
	result := jen.Any()
	if tool.Result != nil {
		result = goType(tool.Result)
	}
	return jen.Params(jen.Qual("context", "Context"), goType(tool.Args)).Params(result, jen.Error())
}

func declareType(f *jen.File, tool *shape.Tool, t *shape.Type) {
	name, doc := jen.Type().Id(t.Name), typeDoc(tool, t)
	switch t.Kind {
	case shape.Wrapper:
		declare(f, doc, name.Struct(valueDoc(tool, "", t.Elem), jen.Id("Value").Add(goType(t.Elem))))
	case shape.Struct:
		declare(f, doc, name.Struct(structFields(tool, t)...))
	case shape.Enum:
		declare(f, doc, name.Add(goType(t.Elem)))
		declare(f, jen.Const().DefsFunc(func(g *jen.Group) {
			for _, c := range t.Constants {
				g.Add(markedIf(c.Deprecated, comment(c.Doc)))
				g.Id(c.Name).Id(t.Name).Op("=").Add(literal(t.Elem, c.Value, nil))
			}
		}))
		declareTargets(f, t)
	case shape.Union:
		declare(f, doc, name.StructFunc(func(g *jen.Group) {
			g.Id("Kind").Id(t.KindType)
			for _, v := range t.Variants {
				g.Add(valueDoc(tool, v.Doc, v.Type))
				g.Id(v.Name).Add(goType(v.Type))
			}
		}))
		declareKinds(f, t)
	}
}

func declareKinds(f *jen.File, t *shape.Type) {
	declare(f, comment(t.KindType+" says which field of "+t.Name+" holds the value."), jen.Type().Id(t.KindType).String())
	declare(f, jen.Const().DefsFunc(func(g *jen.Group) {
		for _, v := range t.Variants {
			for i, label := range v.Labels() {
				constant := g.Id(v.Constants[i]).Id(t.KindType).Op("=").Add(text(label))
				if i > 0 {
					constant.Comment("// in the field " + v.Name)
				}
			}
		}
	}))
}

func structFields(tool *shape.Tool, t *shape.Type) (fields []jen.Code) {
	for _, f := range t.Fields {
		if !f.IsTag {
			fields = append(fields, fieldDoc(tool, f), jen.Id(f.Name).Add(fieldType(f)).Add(jsonTag(f.Key)))
		}
	}
	if t.Elem != nil {
		fields = append(fields, valueDoc(tool, "Extra holds the keys that have no field.", t.Elem),
			jen.Id("Extra").Map(jen.String()).Add(goType(t.Elem)).Tag(map[string]string{"json": "-"}))
	}
	return fields
}

// jsonTag shows a reader the key. The methods do not use it, so a key that no tag can spell goes without.
func jsonTag(key string) jen.Code {
	if key == "" || key == "-" || strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.$@:/+[]", r)
	}) {
		return jen.Null()
	}
	return jen.Tag(map[string]string{"json": key})
}

func declareTargets(f *jen.File, t *shape.Type) {
	var cases []jen.Code
	for _, c := range t.Constants {
		if c.Target != nil {
			cases = append(cases, jen.Case(jen.Id(c.Name)).Block(jen.Return(text(*c.Target))))
		}
	}
	if cases != nil {
		declare(f, comment("Target returns what the name stands for, which the model never sees."),
			method(t, "Target").Params().String().Block(jen.Switch(jen.Id("v")).Block(cases...), jen.Return(jen.Lit(""))))
	}
}

func needsApproval(tool *shape.Tool) jen.Code {
	var answer jen.Code
	switch approval := tool.Def.Approval; {
	case approval == nil || len(approval.Unless) == 0:
		answer = jen.Lit(approval != nil)
	case tool.Exemptions == nil:
		answer = contract(tool).Dot("NeedsApproval").Call(jen.Id("v").Dot("airgenEncode"))
	default:
		answer = jen.Custom(jen.Options{Separator: " || "}, lists.Map(tool.Exemptions, lacks)...)
	}
	return method(tool.Args, "NeedsApproval").Params().Bool().Add(oneLine(jen.Return(answer)))
}

// lacks is the condition under which a call does not itself carry an exempting value.
func lacks(e shape.Exemption) jen.Code {
	field, want := jen.Id("v").Dot(e.Field.Name), literal(e.Field.Type, e.Value, nil)
	switch {
	case !e.Field.Required:
		return field.Op("!=").Parens(some(e.Field.Type, want))
	case e.Value.Kind != jsonval.Bool:
		return field.Op("!=").Add(want)
	case e.Value.Bool:
		return jen.Op("!").Add(field)
	}
	return field
}

// method starts the declaration of a method on the value v.
func method(t *shape.Type, name string) *jen.Statement {
	return jen.Func().Params(jen.Id("v").Id(t.Name)).Id(name)
}

func goType(t *shape.Type) *jen.Statement {
	if t.Shared != "" {
		return jen.Id(t.Shared)
	}
	return underlyingType(t)
}

// underlyingType is goType without the name that x-airgen-shared gives.
func underlyingType(t *shape.Type) *jen.Statement {
	if t.User != nil {
		return jen.Qual(t.User.Path, t.User.Name)
	}
	switch t.Kind {
	case shape.Raw:
		return jen.Qual("encoding/json", "RawMessage")
	case shape.Bool:
		return jen.Bool()
	case shape.Int:
		return jen.Int64()
	case shape.Float:
		return jen.Float64()
	case shape.String:
		return jen.Id(stringType(t))
	case shape.List:
		return jen.Index().Add(goType(t.Elem))
	case shape.Map:
		if t.IsFreeForm {
			return jen.Qual("encoding/json", "RawMessage")
		}
		return jen.Map(jen.String()).Add(goType(t.Elem))
	case shape.Nullable:
		return opt(t.Elem)
	case shape.Pointer:
		return jen.Op("*").Add(goType(t.Elem))
	}
	return jen.Id(t.Name)
}

func stringType(t *shape.Type) string {
	if format := t.TimeFormat(); format != "" {
		return formatNames[format]
	}
	return "string"
}

func opt(t *shape.Type) *jen.Statement { return jen.Id("Opt").Types(goType(t)) }

// wrapsInOpt reports that f needs an Opt only because it may be absent.
func wrapsInOpt(f *shape.Field) bool { return !f.Required && f.Type.Kind != shape.Nullable }

func fieldType(f *shape.Field) *jen.Statement {
	if wrapsInOpt(f) {
		return opt(f.Type)
	}
	return goType(f.Type)
}

// nonNull returns the type of t's values other than null.
func nonNull(t *shape.Type) *shape.Type {
	if t.Kind == shape.Nullable {
		return t.Elem
	}
	return t
}
