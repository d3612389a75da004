package emit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/outline"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A toolOutline is what the runtime is told of a tool's places.
type toolOutline struct {
	input, output *jsonval.Value // nil where the shown schema serves
	keyPatterns   []jen.Code
	secrets       map[*shape.Type][]string // for each type that holds a secret, JSON Pointers to where it stands
}

func outlineOf(tool *shape.Tool, c *checks) toolOutline {
	input, patterns := outline.Of(tool.Def)
	o := toolOutline{input: input, secrets: outline.SecretTypes(input, cmp.Or(tool.Args, tool.Value))}
	if tool.Args == nil && !o.hasSecrets() { // a shared schema needs an outline only for those
		return o
	}
	for _, p := range patterns {
		o.keyPatterns = append(o.keyPatterns, c.pattern(p, tool.Def.Input))
	}
	if tool.Result != nil {
		ofResult := *tool.Def
		ofResult.Input = ofResult.Output
		o.output, _ = outline.Of(&ofResult)
		maps.Copy(o.secrets, outline.SecretTypes(o.output, tool.Result))
	}
	return o
}

func (o toolOutline) hasSecrets() bool { return len(o.secrets) > 0 }

// logValue keeps the secrets of a t out of log/slog.
func (p *printer) logValue(f *jen.File, tool *shape.Tool, t *shape.Type) {
	o := p.outlines[tool]
	if t == tool.Result && o.secrets[t] != nil {
		declare(f, jen.Var().Id("outline"+t.Name).Op("=").Op("&").Add(p.rt("Contract")).Values(keyed("Outline", jsonText(o.output))))
	}
	if o.secrets[t] == nil || p.names.yieldsToHandWritten(t.Name+".LogValue") {
		return
	}
	if slices.ContainsFunc(t.Fields, func(f *shape.Field) bool { return f.Name == "LogValue" }) ||
		slices.ContainsFunc(t.Variants, func(v *shape.Variant) bool { return v.Name == "LogValue" }) {
		p.names.diags.Warnf(t.Pos, "%s has a field LogValue, so log/slog will show its secrets; rename the field with x-airgen-name", t.Name)
		return
	}
	rules := contract(tool)
	if t.InResult {
		rules = jen.Id("outline" + tool.Result.Name)
	}
	declare(f, comment("LogValue implements [log/slog.LogValuer], with the secrets redacted."),
		method(t, "LogValue").Params().Qual("log/slog", "Value").
			Block(jen.Return(jen.Add(rules).Dot("LogValue").Call(append([]jen.Code{jen.Id("v").Dot("encode")}, texts(o.secrets[t])...)...))))
}

// hasLogValuers reports whether the type of some field may implement slog.LogValuer.
func (p *printer) hasLogValuers(target Target) bool {
	for name := range target.Declared {
		if strings.HasSuffix(name, ".LogValue") {
			return true
		}
	}
	return len(target.UserTypes) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(p.outlines)), toolOutline.hasSecrets)
}
