package provider

import (
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/spell"
)

// A Target is one provider's way of listing tools.
type Target struct {
	name     string
	names    nameRule
	maxTools int // in one request; 0 when the provider states no limit

	plainRoot        bool // the root of a schema takes no composition
	ordersProperties bool // the order of properties needs a keyword of its own
	checksHeaders    bool
	strict           *strictMode
	wantsStrict      bool

	carried  map[string]bool // the keys of a definition's envelope that it knows
	envelope func(entry) keywords
}

type nameRule struct {
	pattern *regexp.Regexp
	words   string
}

var (
	shortNames  = nameRule{regexp.MustCompile(`^[\w-]{1,64}$`), `at most 64 of A-Z, a-z, 0-9, "_" and "-"`}
	longNames   = nameRule{regexp.MustCompile(`^[\w-]{1,128}$`), `at most 128 of A-Z, a-z, 0-9, "_" and "-"`}
	mcpNames    = nameRule{regexp.MustCompile(`^[\w.-]{1,128}$`), `at most 128 of A-Z, a-z, 0-9, "_", "." and "-"`}
	geminiNames = nameRule{
		regexp.MustCompile(`^[A-Za-z_][\w.:-]{0,127}$`),
		`at most 128 of A-Z, a-z, 0-9, "_", ".", ":" and "-", with a letter or "_" first`,
	}
)

// The targets, with strict mode off.
var (
	OpenAI    = &Target{name: "openai", names: shortNames, plainRoot: true, strict: openAIStrict, envelope: chatEnvelope}
	responses = &Target{
		name: "responses", names: shortNames, plainRoot: true, strict: openAIStrict, envelope: responsesEnvelope,
		carried: setOf("defer_loading allowed_callers async"),
	}
	Anthropic = &Target{
		name: "anthropic", names: longNames, plainRoot: true, strict: anthropicStrict, envelope: anthropicEnvelope,
		carried: setOf("input_examples cache_control defer_loading allowed_callers eager_input_streaming"),
	}
	Gemini = &Target{
		name: "gemini", names: geminiNames, maxTools: 512, ordersProperties: true, envelope: geminiEnvelope,
		carried: setOf("behavior"),
	}
	MCP = &Target{
		name: "mcp", names: mcpNames, checksHeaders: true, envelope: mcpEnvelope,
		carried: setOf("icons annotations execution _meta"),
	}
	// Bedrock does not say what each of its models takes, so it has the rules of Anthropic's.
	Bedrock = &Target{name: "bedrock", names: shortNames, plainRoot: true, strict: anthropicStrict, envelope: bedrockEnvelope}
)

// OpenAISDK is Responses under the SDK's name. Chat takes a part of the same form.
var OpenAISDK = responses.renamed(OpenAI.name)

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
		names = append(names, t.name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return targets[i]
	}
	if meant, near := spell.Nearest(name, names); near {
		diags.Errorf(diag.Pos{}, "unknown provider %q; did you mean %q?", name, meant)
	} else {
		diags.Errorf(diag.Pos{}, "unknown provider %q; use one of %s", name, strings.Join(names, ", "))
	}
	return nil
}
