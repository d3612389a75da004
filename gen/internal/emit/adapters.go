package emit

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/spell"
)

// adapters gives, for each SDK, the provider whose forms it offers. The code of adapter NAME is the template folder
// _adapters/NAMEadapter.
var adapters = map[string]*provider.Target{
	"mcp":         provider.MCP,
	"mcpgo":       provider.MCP,
	"openai":      provider.OpenAISDK,
	"anthropic":   provider.Anthropic,
	"genai":       provider.Gemini,
	"langchaingo": provider.OpenAI,
}

const adapterSupport = "internal/airgenadapt"

// adapterFiles returns a subpackage for each of the target's adapters, and the package that they share.
func adapterFiles(pkg *shape.Package, target Target, diags *diag.List) []File {
	if len(target.Adapters) == 0 {
		return nil
	}
	files := copyFolder(adapterSupport, adapterSupport, target)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(target.Adapters))) {
		if adapters[name] == nil {
			reportUnknownAdapter(name, diags)
			continue
		}
		folder := name + "adapter"
		subpackage := Target{Name: folder, ImportPath: path.Join(target.ImportPath, folder)}
		files = append(files, copyFolder(path.Join("_adapters", folder), folder, target)...)
		files = append(files, render(path.Join(folder, "forms.go"), subpackage, diags, func(f *jen.File) {
			formsFile(f, pkg, adapters[name], path.Join(target.ImportPath, adapterSupport), diags)
		}))
	}
	return files
}

func reportUnknownAdapter(name string, diags *diag.List) {
	names := slices.Sorted(maps.Keys(adapters))
	if meant, near := spell.Nearest(name, names); near {
		diags.Errorf(diag.Pos{}, "unknown adapter %q; did you mean %q?", name, meant)
	} else {
		diags.Errorf(diag.Pos{}, "unknown adapter %q; the adapters are %s", name, strings.Join(names, ", "))
	}
}

func formsFile(f *jen.File, pkg *shape.Package, to *provider.Target, support string, diags *diag.List) {
	f.ImportName(support, "airgenadapt")
	forms := mapped(pkg.Tools, func(tool *shape.Tool) jen.Code {
		return jen.Lit(tool.Def.Name).Op(":").Add(formLiteral(tool.Def, to, support, diags))
	})
	declare(f, comment("forms holds what this provider needs of each tool beyond its definition."),
		jen.Var().Id("forms").Op("=").Map(jen.String()).Qual(support, "Form").Add(lines(forms...)))
	if budget := to.Budget(); budget != nil {
		declare(f, comment("budget is what the strict tools of one request may cost together."),
			jen.Var().Id("budget").Op("=").Add(costLiteral(*budget, support)))
	}
}

func formLiteral(tool *schema.Tool, to *provider.Target, support string, diags *diag.List) jen.Code {
	var fields []jen.Code
	add := func(name string, value *jsonval.Value) {
		if value != nil {
			fields = append(fields, jen.Id(name).Op(":").Add(text(value.String())))
		}
	}
	form := to.Form(tool, diags)
	if form.Schema.String() != provider.InputSchema(tool).String() {
		add("Schema", form.Schema)
	}
	strict, cost := to.Strict(tool)
	add("Strict", strict)
	if to == provider.MCP { // elsewhere a refusal, which is a result like any other, would break it
		add("Output", form.Output)
	}
	add("Extras", form.Extras)
	if cost != (provider.Cost{}) {
		fields = append(fields, jen.Id("Cost").Op(":").Add(costLiteral(cost, support)))
	}
	return lines(fields...)
}

func costLiteral(c provider.Cost, support string) jen.Code {
	field := func(name string, n int) jen.Code { return jen.Id(name).Op(":").Lit(n) }
	return jen.Qual(support, "Cost").Values(field("Tools", c.Tools), field("Optional", c.Optional), field("Unions", c.Unions))
}
