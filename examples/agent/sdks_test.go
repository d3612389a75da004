package agent_test

import (
	"context"
	"net/http/httptest"
	"testing"

	anthropicv1 "github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	mcpgo "github.com/mark3labs/mcp-go/mcp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/azure"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	goopenai "github.com/sashabaranov/go-openai"
	"github.com/tmc/langchaingo/llms"
	langchainopenai "github.com/tmc/langchaingo/llms/openai"
	"google.golang.org/genai"

	"github.com/airgen/airgen/examples/agent"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/anthropicadapter"
	"github.com/airgen/airgen/examples/tools/bedrockadapter"
	"github.com/airgen/airgen/examples/tools/genaiadapter"
	"github.com/airgen/airgen/examples/tools/goopenaiadapter"
	"github.com/airgen/airgen/examples/tools/langchaingoadapter"
	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

// A setup has the fields of every Runner.
type setup struct {
	Guard     *tools.Guard
	Offer     func(tool string) bool
	OnFailure func(ctx context.Context, tool string, err error) string
	Strict    bool

	Parallel  int
	Fallback  func(ctx context.Context, tool string, arguments []byte) (any, error)
	Namespace string
	StopEarly bool
	OnText    func(callID, tool, path, text string)
}

// plain and withStrict convert to each Adapter, as released programs may. A new option belongs in Runner.
func (s setup) plain() genaiadapter.Adapter {
	return genaiadapter.Adapter{Guard: s.Guard, Offer: s.Offer, OnFailure: s.OnFailure}
}

func (s setup) withStrict() openaiadapter.Adapter {
	return openaiadapter.Adapter{Guard: s.Guard, Offer: s.Offer, OnFailure: s.OnFailure, Strict: s.Strict}
}

// An sdk takes scripted calls through a real SDK and its adapter.
type sdk struct {
	name     string
	play     func(t *testing.T, s setup, turns ...call) transcript
	own      []any    // results of the SDK's own types that say ownText
	discards []string // endings after which no call may run

	flagsErrors bool // a reply can be marked as an error
	isMCP       bool
}

const (
	model, prompt, apiKey = "scripted", "Restart the app.", "not-a-key"
	ownText               = "in the SDK's own type"
)

var (
	chatOwn        = openai.ToolMessage(ownText, "")
	responsesOwn   = responses.ResponseInputItemParamOfFunctionCallOutput(ownText)
	anthropicOwn   = anthropic.NewToolResultBlock("", ownText, false)
	anthropicV1Own = anthropicv1.NewToolResultBlock("", ownText, false)
	geminiOwn      = genai.NewPartFromFunctionResponse("", map[string]any{"output": ownText})
	bedrockOwn     = types.ToolResultBlock{Content: []types.ToolResultContentBlock{&types.ToolResultContentBlockMemberText{Value: ownText}}}
	mcpOwn         = &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: ownText}}}

	chatDiscards      = []string{"content_filter", "cancelled", "a_filter_of_tomorrow"}
	responsesDiscards = []string{"incomplete content_filter", "failed", "cancelled", "in_progress"}
	anthropicDiscards = []string{"refusal", "schema_enforcement_failed"}
	bedrockDiscards   = []string{"guardrail_intervened", "content_filtered", "malformed_tool_use", "malformed_model_output"}

	sdks = []sdk{
		{name: "chat", play: playOpenAI(chatWire, openAIClient, agent.Chat), own: []any{chatOwn, chatOwn.OfTool}, discards: chatDiscards},
		{name: "chat stream", play: playOpenAI(chatWire, openAIClient, agent.StreamChat), discards: chatDiscards},
		{name: "azure", play: playOpenAI(chatWire, azureClient, agent.Chat), own: []any{*chatOwn.OfTool}, discards: chatDiscards},
		{
			name: "responses", play: playOpenAI(responsesWire, openAIClient, agent.Responses),
			own: []any{responsesOwn, responsesOwn.OfFunctionCallOutput}, discards: responsesDiscards,
		},
		{name: "responses stream", play: playOpenAI(responsesWire, openAIClient, agent.StreamResponses), discards: responsesDiscards[:2]},
		{
			name: "anthropic", play: playAnthropic(agent.Anthropic),
			own: []any{anthropicOwn, anthropicOwn.OfToolResult}, discards: anthropicDiscards, flagsErrors: true,
		},
		{name: "anthropic stream", play: playAnthropic(agent.StreamAnthropic), discards: anthropicDiscards, flagsErrors: true},
		{name: "anthropicv1", play: playAnthropicV1(accumulateV1), own: []any{anthropicV1Own}, discards: anthropicDiscards, flagsErrors: true},
		{name: "anthropicv1 stream", play: playAnthropicV1(watchV1), discards: anthropicDiscards, flagsErrors: true},
		{
			name: "genai", play: playGemini, own: []any{geminiOwn, *geminiOwn.FunctionResponse},
			discards: []string{"SAFETY", "PROHIBITED_CONTENT", "UNEXPECTED_TOOL_CALL", "OTHER"}, flagsErrors: true,
		},
		{name: "langchaingo", play: playLangChain, own: []any{llms.ToolCallResponse{Content: ownText}}, discards: chatDiscards},
		{name: "goopenai", play: playGoOpenAI, own: []any{goopenai.ChatCompletionMessage{Content: ownText}}, discards: chatDiscards},
		{
			name: "bedrock", play: playBedrock, own: []any{bedrockOwn, &types.ContentBlockMemberToolResult{Value: bedrockOwn}},
			discards: bedrockDiscards, flagsErrors: true,
		},
		{name: "eino", play: playEino, discards: chatDiscards},
		{name: "mcp", play: playMCP, own: []any{mcpOwn}, flagsErrors: true, isMCP: true},
		{name: "mcpgo", play: playMCPGo, own: []any{mcpgo.NewToolResultText(ownText)}, flagsErrors: true, isMCP: true},
	}
)

func openAIClient(server *httptest.Server) openai.Client {
	return openai.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey(apiKey), option.WithHTTPClient(server.Client()))
}

func azureClient(server *httptest.Server) openai.Client {
	return openai.NewClient(azure.WithEndpoint(server.URL, "2024-10-21"), azure.WithAPIKey(apiKey), option.WithHTTPClient(server.Client()))
}

type (
	player                   = func(*testing.T, setup, ...call) transcript
	loop[Client, Runner any] = func(ctx context.Context, client Client, runner Runner, model, prompt string) (string, error)
)

func playOpenAI(w wire, connect func(*httptest.Server) openai.Client, run loop[openai.Client, openaiadapter.Runner]) player {
	return func(t *testing.T, s setup, turns ...call) transcript {
		runner := openaiadapter.Runner{
			Adapter: s.withStrict(), Parallel: s.Parallel, Fallback: s.Fallback, Namespace: s.Namespace, StopEarly: s.StopEarly, OnText: s.OnText,
		}
		return w.play(t, turns, func(server *httptest.Server) (string, error) {
			return run(t.Context(), connect(server), runner, model, prompt)
		})
	}
}

func (s setup) anthropic() anthropicadapter.Runner {
	return anthropicadapter.Runner{
		Adapter: anthropicadapter.Adapter(s.withStrict()), Parallel: s.Parallel, Fallback: s.Fallback, StopEarly: s.StopEarly, OnText: s.OnText,
	}
}

func playAnthropic(run loop[anthropic.Client, anthropicadapter.Runner]) player {
	return func(t *testing.T, s setup, turns ...call) transcript {
		return anthropicWire.play(t, turns, func(server *httptest.Server) (string, error) {
			client := anthropic.NewClient(anthropicoption.WithoutEnvironmentDefaults(),
				anthropicoption.WithBaseURL(server.URL), anthropicoption.WithAPIKey(apiKey), anthropicoption.WithHTTPClient(server.Client()))
			return run(t.Context(), client, s.anthropic(), model, prompt)
		})
	}
}

func playGemini(t *testing.T, s setup, turns ...call) transcript {
	return geminiWire.play(t, turns, func(server *httptest.Server) (string, error) {
		client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
			Backend: genai.BackendGeminiAPI, APIKey: apiKey, HTTPClient: server.Client(), HTTPOptions: genai.HTTPOptions{BaseURL: server.URL},
		})
		if err != nil {
			return "", err
		}
		return agent.Gemini(t.Context(), client, genaiadapter.Runner{Adapter: s.plain(), Parallel: s.Parallel, Fallback: s.Fallback}, model, prompt)
	})
}

func playLangChain(t *testing.T, s setup, turns ...call) transcript {
	runner := langchaingoadapter.Runner{Adapter: langchaingoadapter.Adapter(s.withStrict()), Parallel: s.Parallel, Fallback: s.Fallback}
	return chatWire.play(t, turns, func(server *httptest.Server) (string, error) {
		llm, err := langchainopenai.New(langchainopenai.WithBaseURL(server.URL), langchainopenai.WithToken(apiKey),
			langchainopenai.WithModel(model), langchainopenai.WithHTTPClient(server.Client()))
		if err != nil {
			return "", err
		}
		return agent.LangChain(t.Context(), llm, runner, prompt)
	})
}

func goOpenAIClient(server *httptest.Server) *goopenai.Client {
	config := goopenai.DefaultConfig(apiKey)
	config.BaseURL, config.HTTPClient = server.URL, server.Client()
	return goopenai.NewClientWithConfig(config)
}

func playGoOpenAI(t *testing.T, s setup, turns ...call) transcript {
	runner := goopenaiadapter.Runner{Adapter: goopenaiadapter.Adapter(s.withStrict()), Parallel: s.Parallel, Fallback: s.Fallback}
	return chatWire.play(t, turns, func(server *httptest.Server) (string, error) {
		return agent.GoOpenAI(t.Context(), goOpenAIClient(server), runner, model, prompt)
	})
}

// playBedrock builds its client from options alone, so that the SDK looks nowhere for settings or credentials.
func playBedrock(t *testing.T, s setup, turns ...call) transcript {
	runner := bedrockadapter.Runner{Adapter: bedrockadapter.Adapter(s.withStrict()), Parallel: s.Parallel, Fallback: s.Fallback}
	return bedrockWire.play(t, turns, func(server *httptest.Server) (string, error) {
		client := bedrockruntime.New(bedrockruntime.Options{
			Region: "us-east-1", BaseEndpoint: &server.URL, HTTPClient: server.Client(),
			Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
				return aws.Credentials{AccessKeyID: apiKey, SecretAccessKey: apiKey}, nil
			}),
		})
		return agent.Bedrock(t.Context(), client, runner, model, prompt)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
