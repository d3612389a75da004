package provider

import (
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/spell"
)

// A Target is one provider's way of listing tools.
type Target struct {
	providerRules
	name        string
	wantsStrict bool

	carried  map[string]bool // the keys of a definition's envelope that it knows
	envelope func(entry) keywords
	format   func(entry) keywords // of an answer; nil when it has no structured output
}

// The targets, with strict mode off.
var (
	OpenAI    = &Target{name: "openai", providerRules: chatRules, envelope: chatEnvelope, format: chatFormat}
	responses = &Target{
		name: "responses", providerRules: responsesRules, envelope: responsesEnvelope, format: responsesFormat,
		carried: setOf("defer_loading allowed_callers async"),
	}
	Anthropic = &Target{
		name: "anthropic", providerRules: anthropicRules, envelope: anthropicEnvelope, format: anthropicFormat,
		carried: setOf("input_examples cache_control defer_loading allowed_callers eager_input_streaming"),
	}
	Gemini  = &Target{name: "gemini", providerRules: geminiRules, envelope: geminiEnvelope, format: geminiFormat, carried: setOf("behavior")}
	MCP     = &Target{name: "mcp", providerRules: mcpRules, envelope: mcpEnvelope, carried: setOf("icons annotations execution _meta")}
	Bedrock = &Target{name: "bedrock", providerRules: bedrockRules, envelope: bedrockEnvelope, format: bedrockFormat}
)

// OpenAISDK is Responses under the SDK's name. Chat takes a part of the same form.
var OpenAISDK = responses.renamed(OpenAI.name)

// Eino is what all of Eino's models pass on unharmed. Only adapters use it, so it has no envelope.
var Eino = &Target{name: "eino", providerRules: einoRules}

// Some backends of these frameworks drop as much of a schema as Eino's do.
var (
	Genkit  = Eino.renamed("genkit")
	Fantasy = Eino.renamed("fantasy")
)

var targets = []*Target{
	OpenAI, OpenAI.inStrictMode(), responses, responses.inStrictMode(), Anthropic, Anthropic.inStrictMode(),
	Gemini, Bedrock, Bedrock.inStrictMode(), MCP,
}

func (t *Target) inStrictMode() *Target {
	strict := t.renamed(t.name + "-strict")
	strict.wantsStrict = true
	return strict
}

func (t *Target) renamed(name string) *Target {
	other := *t
	other.name = name
	return &other
}

// Find returns the target of that name, or reports that there is none and returns nil.
func Find(name string, diags *diag.List) *Target {
	var names []string
	for _, t := range targets {
		if t.name == name {
			return t
		}
		names = append(names, t.name)
	}
	if meant, near := spell.Nearest(name, names); near {
		diags.Errorf(diag.Pos{}, "unknown provider %q; did you mean %q?", name, meant)
	} else {
		diags.Errorf(diag.Pos{}, "unknown provider %q; use one of %s", name, strings.Join(names, ", "))
	}
	return nil
}
