package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// declareRegistry prints Funcs, and all that the runtime's pipeline needs to know of the package's types.
func (p *printer) declareRegistry(f *jen.File, pkg *shape.Package) {
	funcs := p.names.of("Funcs")
	declare(f, comment(funcs+" has a function for each tool, for handlers that stand in several packages. See [Guard]."),
		jen.Type().Id(funcs).StructFunc(func(g *jen.Group) {
			for _, tool := range pkg.Tools {
				g.Add(comment(tool.Name + " runs " + tool.Def.Name + "."))
				g.Id(tool.Name).Func().Add(handlerSignature(tool))
			}
		}))
	declare(f, jen.Var().Id("airgenCatalog").Op("=").Add(p.rt("Catalog")).Add(lines(lists.Map(pkg.Tools, func(tool *shape.Tool) jen.Code { return contract(tool) })...)))
	fields := []jen.Code{
		keyed("Catalog", jen.Op("&").Id("airgenCatalog")),
		keyed("Read", jen.Func().Params(jen.Id("tool").String(), p.decoderParameter()).Add(p.rt("Call")).
			Add(oneLine(jen.Return(jen.Id("airgenRead").Call(jen.Id("tool"), jen.Id("d")))))),
		keyed("Encode", jen.Func().Params(jen.Id("c").Add(p.rt("Call")), p.encoderParameter()).
			Add(oneLine(jen.Id("c").Assert(jen.Id("Call")).Dot("airgenEncode").Call(jen.Id("e"))))),
		keyed("Copy", jen.Id("airgenCopy")),
	}
	if check := p.checkResult(pkg); check != nil {
		fields = append(fields, keyed("CheckResult", check))
	}
	declare(f, jen.Var().Id("airgenRegistry").Op("=").Qual(p.runtime+"/guard", "Registry").Add(lines(fields...)))
	declare(f, comment("airgenRead is a switch, because a call through an interface would move d to the heap."), p.readCall(pkg))
	declare(f, p.copyCall(pkg))
	declare(f, hasFunc(pkg, funcs))
	declare(f, p.runHandler(pkg, funcs))
}

func hasFunc(pkg *shape.Package, funcs string) jen.Code {
	cases := lists.Map(pkg.Tools, func(tool *shape.Tool) jen.Code {
		return jen.Case(text(tool.Def.Name)).Block(jen.Return(funcIsSet(tool)))
	})
	return jen.Func().Id("airgenHasFunc").Params(jen.Id("f").Op("*").Id(funcs), jen.Id("tool").String()).Bool().
		Block(jen.Switch(jen.Id("tool")).Block(cases...), jen.Return(jen.False()))
}

func funcIsSet(tool *shape.Tool) jen.Code { return jen.Id("f").Dot(tool.Name).Op("!=").Nil() }

// checkResult returns nil when no tool has an output schema.
func (p *printer) checkResult(pkg *shape.Package) jen.Code {
	var cases []jen.Code
	for _, tool := range pkg.Tools {
		if t := tool.Result; t != nil {
			check := p.rt("Result").Call(p.subject(tool, t), jen.Id("result"), encodeFunc(t), p.trialDecode(t))
			cases = append(cases, jen.Case(text(tool.Def.Name)).Block(jen.Return(check)))
		}
	}
	if cases == nil {
		return nil
	}
	return jen.Func().Params(jen.Id("tool").String(), jen.Id("result").Any()).Params(jen.Index().Byte(), jen.Error()).Block(
		jen.Switch(jen.Id("tool")).Block(cases...),
		jen.Return(jen.Nil(), jen.Nil()),
	)
}

func (p *printer) readCall(pkg *shape.Package) jen.Code {
	cases := lists.Map(pkg.Tools, func(tool *shape.Tool) jen.Code {
		return jen.Case(text(tool.Def.Name)).Block(
			jen.Id("v").Op(":=").New(goType(tool.Args)),
			jen.Id("v").Dot("airgenDecode").Call(jen.Id("d").Dot("For").Call(contract(tool))),
			jen.Return(jen.Id("v")),
		)
	})
	return jen.Func().Id("airgenRead").Params(jen.Id("tool").String(), p.decoderParameter()).Id("Call").Block(
		jen.Switch(jen.Id("tool")).Block(cases...),
		jen.Return(jen.Nil()),
	)
}

func (p *printer) runHandler(pkg *shape.Package, funcs string) jen.Code {
	cases := lists.Map(pkg.Tools, func(tool *shape.Tool) jen.Code {
		run := func(owner string) jen.Code {
			return jen.Return(jen.Id(owner).Dot(tool.Name).Call(jen.Id("ctx"), jen.Op("*").Id("c")))
		}
		return jen.Case(jen.Op("*").Add(goType(tool.Args))).Block(jen.If(funcIsSet(tool)).Block(run("f")), run("h"))
	})
	return jen.Func().Id("airgenRunHandler").
		Params(jen.Id("ctx").Qual("context", "Context"), jen.Id("h").Id("Handler"), jen.Id("f").Op("*").Id(funcs), jen.Id("c").Any()).
		Params(jen.Any(), jen.Error()).Block(
		typeSwitch("c", jen.Id("c"), cases),
		jen.Return(jen.Nil(), jen.Qual("errors", "ErrUnsupported")),
	)
}
