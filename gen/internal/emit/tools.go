package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// toolsFile ties each tool's name to its type, its handler and what the model is shown.
func (p *printer) toolsFile(f *jen.File, pkg *shape.Package) {
	p.declareRegistry(f, pkg)
	for _, shared := range pkg.Shared {
		p.declareSharedContract(f, shared)
	}
	for _, tool := range pkg.Tools {
		declare(f, jen.Var().Add(contract(tool)).Op("=").Op("&").Add(p.rt("Contract")).Add(lines(p.contractFields(tool)...)))
		if p.isBatched(tool) {
			declare(f, jen.Var().Add(batch(tool)).Add(p.rt("Batch")).Types(goType(tool.Args)))
		}
		declare(f, comment("ToolName implements [Call]."),
			method(tool.Args, "ToolName").Params().String().Add(oneLine(jen.Return(text(tool.Def.Name)))))
		if tool.Def.Approval == nil {
			declare(f, comment("NeedsApproval implements [Call]."), needsApproval(tool))
		}
	}
}

func contract(tool *shape.Tool) *jen.Statement { return jen.Id("contract" + tool.Name) }

func (p *printer) contractFields(tool *shape.Tool) (fields []jen.Code) {
	def := tool.Def
	addText := func(name, value string) {
		if value != "" {
			fields = append(fields, keyed(name, text(value)))
		}
	}
	addJSON := func(name string, value *jsonval.Value) {
		if value != nil && value.Kind != jsonval.Null {
			fields = append(fields, keyed(name, jsonText(value)))
		}
	}
	addText("Name", def.Name)
	addText("Title", def.Title)
	addText("Description", def.Description)
	fields = append(fields, keyed("MaxBytes", jen.Lit(def.MaxBytes)))
	if def.Spec {
		fields = append(fields, keyed("Spec", jen.True()))
	}
	if def.Approval != nil {
		fields = append(fields, keyed("Approval", jen.True()))
		if len(def.Approval.Unless) > 0 {
			addJSON("Unless", jsonval.NewObject(def.Approval.Unless...))
		}
	}
	addText("Digest", schema.Digest(def))
	others := jsonval.NewObject(def.Definition.Others...)
	addJSON("Annotations", others.Get("annotations"))
	addJSON("Meta", others.Get("_meta"))
	addJSON("Icons", others.Get("icons"))
	addJSON("InputSchema", provider.InputSchema(def))
	addJSON("OutputSchema", provider.OutputSchema(def))
	return append(fields, p.outlineFields(tool)...)
}

func (p *printer) outlineFields(tool *shape.Tool) (fields []jen.Code) {
	outline := p.outlines[tool]
	if outline.input != nil {
		fields = append(fields, keyed("Outline", jsonText(outline.input)))
	}
	if outline.keyPatterns != nil {
		fields = append(fields, keyed("KeyPatterns", sliceOrNil(jen.Op("*").Add(p.rt("Pattern")), outline.keyPatterns)))
	}
	if outline.hasSecrets() {
		fields = append(fields, keyed("HasSecrets", jen.True()))
	}
	return fields
}

// jsonText returns compact JSON as a string constant, with each property and definition on a line of its own
// so that a diff shows which one changed.
func jsonText(v *jsonval.Value) jen.Code {
	rest := v.String()
	var pieces []string
	for _, group := range v.Members {
		if group.Key != "properties" && group.Key != "$defs" {
			continue
		}
		for _, m := range group.Value.Members {
			if at := strings.Index(rest[1:], jsonval.NewString(m.Key).String()+":"+m.Value.String()); at >= 0 {
				pieces, rest = append(pieces, rest[:at+1]), rest[at+1:]
			}
		}
	}
	return jen.Custom(jen.Options{Separator: " +\n"}, texts(append(pieces, rest))...)
}
