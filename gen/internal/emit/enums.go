package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// declareEnumMethods lets each enum type list and test its values. They only repeat the constants, so they stay out of
// the file that is reviewed.
func (p *printer) declareEnumMethods(f *jen.File, pkg *shape.Package) {
	for _, owner := range pkg.Owners() {
		for _, t := range owner.Types {
			if t.Kind != shape.Enum {
				continue
			}
			values, valid := p.enumMethodResults(t)
			if !p.names.yieldsToHandWritten(t.Name + ".Values") {
				declare(f, comment("Values returns all the constants, in the order of the schema."),
					jen.Func().Params(jen.Id(t.Name)).Id("Values").Params().Index().Id(t.Name).Add(oneLine(jen.Return(values))))
			}
			if !p.names.yieldsToHandWritten(t.Name + ".Valid") {
				declare(f, comment("Valid reports whether v is one of the constants."), method(t, "Valid").Params().Bool().Add(oneLine(jen.Return(valid))))
			}
		}
	}
}

// enumMethodResults takes the values from the decoder's set if there is one, which leaves little to compile.
func (p *printer) enumMethodResults(t *shape.Type) (values, valid jen.Code) {
	if hasEnumSet(t) {
		return p.rt("Constants").Types(jen.Id(t.Name)).Call(enumVar(t)), p.rt("IsAmong").Call(jen.String().Call(jen.Id("v")), enumVar(t))
	}
	constants := lists.Map(t.Constants, func(c *shape.Constant) jen.Code { return jen.Id(c.Name) })
	tests := lists.Map(constants, func(c jen.Code) jen.Code { return jen.Id("v").Op("==").Add(c) })
	return jen.Index().Id(t.Name).Values(constants...), jen.Custom(jen.Options{Separator: " || "}, tests...)
}

func hasEnumSet(t *shape.Type) bool { return t.Elem.Kind == shape.String && !t.IsConst }
