package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// isSharedAsIs reports whether t's rules are all those of a shared type, and so stand at its declaration.
func isSharedAsIs(t *shape.Type) bool { return t.Shared != "" && !t.HasOwnRules }

// declareSharedName declares the name of a shared schema whose type is not one of its own structs, enums or unions.
func declareSharedName(f *jen.File, shared *shape.Tool) {
	name, t := shared.Def.Name, shared.Value
	if t == nil || t.Name == name {
		return
	}
	own := *t
	if own.Shared == name {
		own.Shared = ""
	}
	declaration := jen.Type().Id(name)
	if t.Shared != name || !t.IsDefined() {
		declaration.Op("=")
	}
	declare(f, valueDoc(shared, name+" is a value that tools share.\n\n"+shared.Def.Description, &own), declaration.Add(goType(&own)))
}

// sharedReader is the function that reads a shared type without a decode method.
func sharedReader(t *shape.Type) *jen.Statement { return jen.Id("airgenRead_" + t.Shared) }

func (p decoders) declareSharedReader(f *jen.File, shared *shape.Tool) {
	if t := shared.Value; !t.Named() && t.Shared == shared.Def.Name {
		declare(f, jen.Func().Add(sharedReader(t)).Params(p.decoderParameter()).Add(goType(t)).
			Block(jen.Return(p.converted(t, p.readPlain(t)))))
	}
}

// declareSharedContract gives the types of a shared schema a contract, which has its name for a tool's.
func (p *printer) declareSharedContract(f *jen.File, shared *shape.Tool) {
	if slices.ContainsFunc(shape.Reach(shared.Value), func(t *shape.Type) bool { return t.Check != nil || t.Named() && t.Kind != shape.Enum }) {
		declare(f, jen.Var().Add(contract(shared)).Op("=").Op("&").Add(p.rt("Contract")).Add(lines(keyed("Name", text(shared.Def.Name)), p.tableField(shared))))
	}
}

// declareAccessors gives t a method for each shared struct that it includes.
func declareAccessors(f *jen.File, t *shape.Type) {
	for _, shared := range t.Includes {
		fields := lists.Map(shared.Fields, func(want *shape.Field) jen.Code {
			own := t.Field(want.Key)
			value := jen.Id("v").Dot(own.Name)
			if wrapsInOpt(want) && !wrapsInOpt(own) {
				value = some(own.Type, value)
			}
			return keyed(want.Name, value)
		})
		declare(f, comment(shared.Accessor()+" returns the fields that come from ["+shared.Name+"]."),
			method(t, shared.Accessor()).Params().Id(shared.Name).Block(jen.Return(jen.Id(shared.Name).Add(lines(fields...)))))
	}
}
