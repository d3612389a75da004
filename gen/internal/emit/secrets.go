package emit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/table"
)

// secretTypes returns, for each of a tool's types that holds a secret, JSON Pointers to where it stands.
func secretTypes(tool *shape.Tool) map[*shape.Type][]string {
	found := table.SecretTypes(cmp.Or(tool.Args, tool.Value), tool.Def.Input)
	if tool.Result != nil {
		maps.Copy(found, table.SecretTypes(tool.Result, tool.Def.Output))
	}
	return found
}

// declareRedacting keeps the secrets of a t, which stands at pointers, out of log/slog and fmt.
func (p *printer) declareRedacting(f *jen.File, tool *shape.Tool, t *shape.Type, pointers []string) {
	root := cmp.Or(tool.Args, tool.Value)
	if t.InResult {
		root = tool.Result
	}
	redacted := jen.Id("v").Dot("airgenRedacted").Call()
	declare(f, method(t, "airgenRedacted").Params().Add(p.rt("Redacted")).
		Block(jen.Return(p.subject(tool, root).Dot("Redact").Call(append([]jen.Code{jen.Id("v").Dot("airgenEncode")}, texts(pointers)...)...))))
	if p.mayDeclare(t, "LogValue") {
		declare(f, comment("LogValue implements [log/slog.LogValuer], with the secrets redacted."),
			method(t, "LogValue").Params().Qual("log/slog", "Value").Add(oneLine(jen.Return(jen.Add(redacted).Dot("LogValue").Call()))))
	}
	name := "Format"
	if hasField(t, name) { // a usual name for a property, and these two serve every verb that suits a struct
		for _, name := range []string{"String", "GoString"} {
			if hasField(t, name) {
				p.names.diags.Errorf(t.Pos, "%s has the fields Format and %s, so fmt would show its secrets; rename one with x-airgen-name", t.Name, name)
			} else if p.mayDeclare(t, name) {
				declare(f, comment(name+" keeps the secrets from package fmt."), method(t, name).Params().String().Add(oneLine(jen.Return(jen.String().Call(redacted)))))
			}
		}
	} else if p.mayDeclare(t, name) {
		declare(f, comment("Format implements [fmt.Formatter], with the secrets redacted."),
			method(t, name).Params(jen.Id("f").Qual("fmt", "State"), jen.Id("verb").Rune()).Add(oneLine(jen.Add(redacted).Dot(name).Call(jen.Id("f"), jen.Id("verb")))))
	}
}

// redactIfLogging returns the first statement of MarshalJSON.
func (p *printer) redactIfLogging(holdsSecret bool) jen.Code {
	if !holdsSecret {
		return jen.Null()
	}
	return jen.If(p.rt("IsLogging").Call()).Block(jen.Return(jen.Index().Byte().Call(jen.Id("v").Dot("airgenRedacted").Call()), jen.Nil()))
}

// mayDeclare reports whether t can have a method that keeps its secrets, and warns if not.
func (p *printer) mayDeclare(t *shape.Type, method string) bool {
	if hasField(t, method) {
		p.names.diags.Warnf(t.Pos, "%s has a field %s, and so no method of that name; rename the field with x-airgen-name", t.Name, method)
		return false
	}
	return !p.names.yieldsToHandWritten(t.Name + "." + method)
}

func hasField(t *shape.Type, name string) bool {
	return slices.ContainsFunc(t.Fields, func(f *shape.Field) bool { return f.Name == name && !f.IsTag }) ||
		slices.ContainsFunc(t.Variants, func(v *shape.Variant) bool { return v.Name == name })
}
