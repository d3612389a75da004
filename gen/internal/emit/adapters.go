package emit

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"
	"golang.org/x/mod/semver"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/spell"
)

// An adapter is the subpackage for one SDK.
type adapter struct {
	provider   *provider.Target // whose forms it offers
	hasAnswers bool             // it asks for answers, and reads them
	noStrict   bool             // the SDK cannot ask for the provider's strict mode
	// The SDK's module, and the oldest version of it that the adapter builds with.
	module, oldest string
	// sameAs names the adapter whose source this one has, with another module. Otherwise the source of adapter NAME
	// is the template folder _adapters/NAMEadapter.
	sameAs string
}

var adapters = map[string]adapter{
	"mcp":         {provider: provider.MCP, module: "github.com/modelcontextprotocol/go-sdk", oldest: "v1.0.0"},
	"mcpgo":       {provider: provider.MCP, module: "github.com/mark3labs/mcp-go", oldest: "v0.44.0"},
	"openai":      {provider: provider.OpenAISDK, hasAnswers: true, module: "github.com/openai/openai-go/v3", oldest: "v3.1.0"},
	"anthropic":   {provider: provider.Anthropic, hasAnswers: true, module: "github.com/anthropics/anthropic-sdk-go/v2", oldest: "v2.0.0"},
	"anthropicv1": {provider: provider.Anthropic, hasAnswers: true, module: "github.com/anthropics/anthropic-sdk-go", oldest: "v1.20.0", sameAs: "anthropic"},
	"genai":       {provider: provider.Gemini, hasAnswers: true, module: "google.golang.org/genai", oldest: "v1.36.0"},
	"langchaingo": {provider: provider.OpenAI, module: "github.com/tmc/langchaingo", oldest: "v0.1.13"},
	"goopenai":    {provider: provider.OpenAI, module: "github.com/sashabaranov/go-openai", oldest: "v1.32.0"},
	"bedrock":     {provider: provider.Bedrock, module: "github.com/aws/aws-sdk-go-v2/service/bedrockruntime", oldest: "v1.49.0"},
	"eino":        {provider: provider.Eino, module: "github.com/cloudwego/eino", oldest: "v0.7.36", noStrict: true},
	"genkit":      {provider: provider.Genkit, module: "github.com/firebase/genkit/go", oldest: "v1.4.0", noStrict: true},
	"fantasy":     {provider: provider.Fantasy, module: "charm.land/fantasy", oldest: "v0.41.2", noStrict: true},
	"otel":        {module: "go.opentelemetry.io/otel", oldest: "v1.20.0"},
}

// adapterFiles returns a subpackage for each of the target's adapters.
func adapterFiles(pkg *shape.Package, shown inputSchemas, target Target, diags *diag.List) (files []File) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(target.Adapters))) {
		a, exists := adapters[name]
		if !exists {
			reportUnknownAdapter(name, diags)
			continue
		}
		a.checkVersion(name, target, diags)
		folder := name + "adapter"
		files = append(files, a.sources(folder, target)...)
		if a.provider == nil {
			continue
		}
		subpackage := Target{Name: folder, ImportPath: path.Join(target.ImportPath, folder)}
		files = append(files, render(path.Join(folder, "forms.go"), subpackage, diags, func(f *jen.File) {
			support := path.Join(target.runtimePath(), "adapt")
			a.formsFile(f, pkg, shown, support, diags)
			if a.hasAnswers {
				a.declareAnswerForms(f, pkg, target.ImportPath, support, diags)
			}
		}))
	}
	return files
}

func (a adapter) sources(folder string, target Target) (files []File) {
	if a.sameAs == "" {
		return copyFolder(path.Join("_adapters", folder), folder, target)
	}
	original := a.sameAs + "adapter"
	renamer := strings.NewReplacer(original, folder, adapters[a.sameAs].module, a.module)
	for _, name := range sourceFiles(path.Join("templates/_adapters", original)) {
		files = append(files, relocated(renamer.Replace(source(name)), path.Join(folder, path.Base(name)), target))
	}
	return files
}

// checkVersion only warns, since a workspace may select a later version than go.mod names.
func (a adapter) checkVersion(name string, target Target, diags *diag.List) {
	if pinned := target.Requires[a.module]; pinned != "" && semver.Compare(pinned, a.oldest) < 0 {
		diags.Warnf(diag.Pos{File: target.GoMod}, "the %s adapter needs %s %s or later, and this requires %s; run go get %[2]s@%[3]s",
			name, a.module, a.oldest, pinned)
	}
}

func reportUnknownAdapter(name string, diags *diag.List) {
	names := slices.Sorted(maps.Keys(adapters))
	if meant, near := spell.Nearest(name, names); near {
		diags.Errorf(diag.Pos{}, "unknown adapter %q; did you mean %q?", name, meant)
	} else {
		diags.Errorf(diag.Pos{}, "unknown adapter %q; the adapters are %s", name, strings.Join(names, ", "))
	}
}

func (a adapter) formsFile(f *jen.File, pkg *shape.Package, shown inputSchemas, support string, diags *diag.List) {
	f.ImportName(support, "adapt")
	forms := lists.Map(pkg.Tools, func(tool *shape.Tool) jen.Code {
		return jen.Lit(tool.Def.Name).Op(":").Add(a.formLiteral(tool.Def, shown, support, diags))
	})
	declare(f, comment("forms holds what this provider needs of each tool beyond its definition."),
		jen.Var().Id("forms").Op("=").Map(jen.String()).Qual(support, "Form").Add(lines(forms...)))
	if budget := a.provider.Budget(); budget != nil {
		declare(f, comment("budget is what the strict tools of one request may cost together."),
			jen.Var().Id("budget").Op("=").Add(costLiteral(*budget, support)))
	}
}

func (a adapter) formLiteral(tool *schema.Tool, shown inputSchemas, support string, diags *diag.List) jen.Code {
	var fields []jen.Code
	add := func(name string, value *jsonval.Value) {
		if value != nil {
			fields = append(fields, jen.Id(name).Op(":").Add(text(value.String())))
		}
	}
	form := a.provider.Form(tool, diags)
	if form.Schema.String() != shown.of(tool).String() {
		add("Schema", form.Schema)
	}
	strict, cost := a.provider.Strict(tool)
	if !a.noStrict {
		add("Strict", strict)
	}
	if a.provider == provider.MCP { // elsewhere a refusal, which is a result like any other, would break it
		add("Output", form.Output)
	}
	add("Extras", form.Extras)
	if isRepeatable(tool) {
		fields = append(fields, jen.Id("IsRepeatable").Op(":").True())
	}
	if cost != (provider.Cost{}) {
		fields = append(fields, jen.Id("Cost").Op(":").Add(costLiteral(cost, support)))
	}
	return lines(fields...)
}

// isRepeatable reports whether a tool is marked as one that a second call does no harm by.
func isRepeatable(tool *schema.Tool) bool {
	annotations := jsonval.NewObject(tool.Definition.Others...).Get("annotations")
	return slices.ContainsFunc([]string{"readOnlyHint", "idempotentHint"}, func(key string) bool {
		hint := annotations.Get(key)
		return hint != nil && hint.Bool
	})
}

func costLiteral(c provider.Cost, support string) jen.Code {
	field := func(name string, n int) jen.Code { return jen.Id(name).Op(":").Lit(n) }
	return jen.Qual(support, "Cost").Values(field("Tools", c.Tools), field("Optional", c.Optional), field("Unions", c.Unions))
}
