package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/table"
)

// toolsFile ties each tool's name to its type, its handler and what the model is shown.
func (p *printer) toolsFile(f *jen.File, pkg *shape.Package) {
	p.declareRegistry(f, pkg)
	for _, shared := range pkg.Shared {
		p.declareSharedContract(f, shared)
	}
	for _, answer := range pkg.Answers {
		p.declareAnswerContract(f, answer)
	}
	for _, tool := range pkg.Tools {
		declare(f, jen.Var().Add(contract(tool)).Op("=").Op("&").Add(p.rt("Contract")).Add(lines(p.contractFields(tool)...)))
		declare(f, comment("ToolName implements [Call]."),
			method(tool.Args, "ToolName").Params().String().Add(oneLine(jen.Return(text(tool.Def.Name)))))
		if tool.Def.Approval == nil {
			declare(f, comment("NeedsApproval implements [Call]."), needsApproval(tool))
		}
	}
}

func contract(tool *shape.Tool) *jen.Statement { return jen.Id("airgenContract" + tool.Name) }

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
	if def.Approval != nil {
		fields = append(fields, keyed("Approval", jen.True()))
	}
	addText("Unless", table.Unless(def))
	addText("Digest", schema.Digest(def))
	others := jsonval.NewObject(def.Definition.Others...)
	addJSON("Annotations", others.Get("annotations"))
	addJSON("Meta", others.Get("_meta"))
	addJSON("Icons", others.Get("icons"))
	addJSON("InputSchema", p.shown.of(def))
	addJSON("OutputSchema", provider.OutputSchema(def))
	addText("Args", p.tables[tool].Name(tool.Args))
	return append(fields, p.tableField(tool))
}

// A toolTable is a tool's table, with the variables of its patterns.
type toolTable struct {
	*table.Table
	patterns []jen.Code
}

func (p *printer) tableField(tool *shape.Tool) jen.Code {
	t := p.tables[tool]
	fields := []jen.Code{keyed("Schemas", tableText(t.Schemas))}
	if tool.Def.Spec {
		fields = append(fields, keyed("Spec", jen.True()))
	}
	if t.HasRules {
		fields = append(fields, keyed("Rules", p.rt("Rules")))
	}
	if t.HasMultiples {
		fields = append(fields, keyed("IsMultiple", p.rt("IsMultiple")))
	}
	if len(t.patterns) > 0 {
		fields = append(fields, keyed("Patterns", jen.Index().Op("*").Add(p.rt("Pattern")).Values(t.patterns...)))
	}
	if len(t.Formats) > 0 {
		fields = append(fields, keyed("Formats", jen.Index().Op("*").Add(p.rt("Format")).Values(lists.Map(t.Formats, func(name string) jen.Code { return p.rt(formatNames[name]) })...)))
	}
	if len(t.UserTypes) > 0 {
		fields = append(fields, keyed("Types", jen.Map(jen.String()).Add(p.rt("UserType")).Add(lines(lists.Map(t.UserTypes, p.userVerdict)...))))
	}
	return keyed("Table", p.rt("Table").Add(lines(fields...)))
}

// jsonText returns a schema as a string constant, with each property and definition on a line of its own so that a
// diff shows which one changed.
func jsonText(v *jsonval.Value) jen.Code {
	var starts []jsonval.Member
	for _, group := range v.Members {
		if group.Key == "properties" || group.Key == "$defs" {
			starts = append(starts, group.Value.Members...)
		}
	}
	return brokenAt(v, starts)
}

// tableText is jsonText for a table.
func tableText(v *jsonval.Value) jen.Code {
	var starts []jsonval.Member
	for i, named := range v.Members {
		if i > 0 {
			starts = append(starts, named)
		}
		if properties := named.Value.Get("properties"); properties != nil {
			starts = append(starts, properties.Members...)
		}
	}
	return brokenAt(v, starts)
}

// brokenAt returns compact JSON with a new line at each of some members, which are in order.
func brokenAt(v *jsonval.Value, starts []jsonval.Member) jen.Code {
	rest := v.String()
	var pieces []string
	for _, m := range starts {
		if at := strings.Index(rest[1:], jsonval.NewString(m.Key).String()+":"+m.Value.String()); at >= 0 {
			pieces, rest = append(pieces, rest[:at+1]), rest[at+1:]
		}
	}
	return jen.Custom(jen.Options{Separator: " +\n"}, texts(append(pieces, rest))...)
}
