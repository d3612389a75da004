package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/shape"
)

func declareAnswerDecoder(f *jen.File, answer *shape.Tool) {
	declare(f, comment(answer.DecodeFunc+" checks and decodes the answer "+answer.Def.Name+". Null for an optional property counts as absent. "+
		"Any error is an [*Error], whose Response asks the model to answer again."),
		jen.Func().Id(answer.DecodeFunc).Types(textParameter()).Params(jen.Id("raw").Id("T")).Params(jen.Id("v").Add(goType(answer.Args)), jen.Err().Error()).Block(
			jen.Err().Op("=").Id("v").Dot("UnmarshalJSON").Call(jen.Index().Byte().Call(jen.Id("raw"))),
			jen.Return(jen.Id("v"), jen.Err()),
		))
}

func (p *printer) declareAnswerContract(f *jen.File, answer *shape.Tool) {
	declare(f, jen.Var().Add(contract(answer)).Op("=").Op("&").Add(p.rt("Contract")).Add(lines(
		keyed("Name", text(answer.Def.Name)), keyed("MaxBytes", jen.Lit(answer.Def.MaxBytes)), keyed("Role", p.rt("Answer")),
		keyed("Args", text(p.tables[answer].Name(answer.Args))), p.tableField(answer),
	)))
}

// declareAnswerForms prints what an adapter's provider is told of each answer. tools is the import path of their types.
func (a adapter) declareAnswerForms(f *jen.File, pkg *shape.Package, tools, support string, diags *diag.List) {
	f.ImportAlias(tools, "tools")
	typeOf := func(answer *shape.Tool) jen.Code { return jen.Qual(tools, answer.Args.Name) }
	constraint := jen.Custom(jen.Options{Separator: " |\n"}, lists.Map(pkg.Answers, typeOf)...)
	if len(pkg.Answers) == 0 {
		constraint = jen.Id("noDefinitionIsAnAnswer").Params()
	}
	declare(f, comment("AnswerType is any of the package's answers."), jen.Type().Id("AnswerType").Interface(constraint))
	forms := lists.Map(pkg.Answers, func(answer *shape.Tool) jen.Code {
		form := a.provider.Answer(answer.Def, diags)
		fields := []jen.Code{keyed("Name", text(answer.Def.Name))}
		if answer.Def.Description != "" {
			fields = append(fields, keyed("Description", text(answer.Def.Description)))
		}
		fields = append(fields, keyed("Schema", text(form.Schema.String())))
		if form.IsStrict {
			fields = append(fields, keyed("Strict", jen.True()))
		}
		if form.Cost != (provider.Cost{}) {
			fields = append(fields, keyed("Cost", costLiteral(form.Cost, support)))
		}
		return jen.Parens(jen.Op("*").Add(typeOf(answer))).Parens(jen.Nil()).Op(":").Add(lines(fields...))
	})
	declare(f, comment("answers holds the form of each answer, under a nil pointer to its type."),
		jen.Var().Id("answers").Op("=").Map(jen.Any()).Qual(support, "AnswerForm").Add(lines(forms...)))
}
