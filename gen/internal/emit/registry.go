package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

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
	declare(f, jen.Var().Id("airgenCatalog").Op("=").Add(p.rt("Catalog")).Add(lines(
		keyed("Contracts", jen.Index().Op("*").Add(p.rt("Contract")).Add(lines(mapped(pkg.Tools, func(tool *shape.Tool) jen.Code { return contract(tool) })...))),
		keyed("Read", jen.Func().Params(jen.Id("tool").String(), p.decoderParameter()).Add(p.rt("Call")).
			Add(oneLine(jen.Return(jen.Id("readCall").Call(jen.Id("tool"), jen.Id("d")))))),
		keyed("FirstPass", p.firstPass()),
	)))
	fields := []jen.Code{
		keyed("Catalog", jen.Op("&").Id("airgenCatalog")),
		keyed("Encode", jen.Func().Params(jen.Id("c").Add(p.rt("Call")), p.encoderParameter()).
			Add(oneLine(jen.Id("c").Assert(jen.Id("Call")).Dot("encode").Call(jen.Id("e"))))),
	}
	if check := p.checkResult(pkg); check != nil {
		fields = append(fields, keyed("CheckResult", check))
	}
	declare(f, jen.Var().Id("registry").Op("=").Add(p.rt("Registry")).Add(lines(fields...)))
	declare(f, comment("readCall is a switch, because a call through an interface would move d to the heap."), p.readCall(pkg))
	declare(f, hasFunc(pkg, funcs))
	declare(f, p.runHandler(pkg, funcs))
}

func (p *printer) firstPass() jen.Code {
	return jen.Func().Params(jen.Id("tool").String(), jen.Id("raw").Add(p.rt("Text")), jen.Id("l").Add(p.rt("Leniency"))).
		Params(p.rt("Call"), jen.Bool()).Block(
		jen.Var().Id("d").Add(p.rt("Decoder")),
		jen.Id("d").Dot("Start").Call(jen.Id("raw"), jen.Id("l")),
		jen.Return(jen.Id("readCall").Call(jen.Id("tool"), jen.Op("&").Id("d")), jen.Id("d").Dot("Close").Call()),
	)
}

func hasFunc(pkg *shape.Package, funcs string) jen.Code {
	cases := mapped(pkg.Tools, func(tool *shape.Tool) jen.Code {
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
			check := p.rt("Result").Call(contract(tool), jen.Id("result"), encodeFunc(t), p.trialDecode(t))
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
	cases := mapped(pkg.Tools, func(tool *shape.Tool) jen.Code {
		newCall := jen.New(goType(tool.Args))
		if p.isBatched(tool) {
			newCall = batch(tool).Dot("New").Call()
		}
		return jen.Case(text(tool.Def.Name)).Block(
			jen.Id("v").Op(":=").Add(newCall),
			jen.Id("v").Dot("decode").Call(jen.Id("d").Dot("For").Call(contract(tool))),
			jen.Return(jen.Id("v")),
		)
	})
	return jen.Func().Id("readCall").Params(jen.Id("tool").String(), p.decoderParameter()).Id("Call").Block(
		jen.Switch(jen.Id("tool")).Block(cases...),
		jen.Return(jen.Nil()),
	)
}

// isBatched reports whether a tool's calls come from an airgenrt.Batch, which keeps the latest ones in memory.
func (p *printer) isBatched(tool *shape.Tool) bool {
	args := tool.Args
	return args.Kind == shape.Struct && args.Elem == nil && len(args.Fields) > 0 && !p.outlines[tool].hasSecrets() &&
		!slices.ContainsFunc(args.Fields, func(f *shape.Field) bool { return !holdsNoText(f.Type) })
}

// holdsNoText reports whether t is a boolean, a number or an enum, whose strings are constants.
func holdsNoText(t *shape.Type) bool {
	switch t.Kind {
	case shape.Bool, shape.Int, shape.Float, shape.Enum:
		return t.User == nil
	case shape.Nullable:
		return holdsNoText(t.Elem)
	default:
		return false
	}
}

func batch(tool *shape.Tool) *jen.Statement { return jen.Id("airgenBatch" + tool.Name) }

func (p *printer) runHandler(pkg *shape.Package, funcs string) jen.Code {
	cases := mapped(pkg.Tools, func(tool *shape.Tool) jen.Code {
		run := func(owner string) jen.Code {
			return jen.Return(jen.Id(owner).Dot(tool.Name).Call(jen.Id("ctx"), jen.Op("*").Id("c")))
		}
		return jen.Case(jen.Op("*").Add(goType(tool.Args))).Block(jen.If(funcIsSet(tool)).Block(run("f")), run("h"))
	})
	return jen.Func().Id("runHandler").
		Params(jen.Id("ctx").Qual("context", "Context"), jen.Id("h").Id("Handler"), jen.Id("f").Op("*").Id(funcs), jen.Id("c").Any()).
		Params(jen.Any(), jen.Error()).Block(
		jen.Switch(jen.Id("c").Op(":=").Id("c").Assert(jen.Type())).Block(cases...),
		jen.Return(jen.Nil(), jen.Qual("errors", "ErrUnsupported")),
	)
}
