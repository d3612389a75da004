package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	mcpgo "github.com/mark3labs/mcp-go/mcp"
	mcpgoserver "github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/azure"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	"github.com/tmc/langchaingo/llms"
	langchainopenai "github.com/tmc/langchaingo/llms/openai"
	"google.golang.org/genai"

	"github.com/airgen/airgen/examples/agent"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/anthropicadapter"
	"github.com/airgen/airgen/examples/tools/genaiadapter"
	"github.com/airgen/airgen/examples/tools/langchaingoadapter"
	"github.com/airgen/airgen/examples/tools/mcpadapter"
	"github.com/airgen/airgen/examples/tools/mcpgoadapter"
	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

// A setup has the fields that all adapters share. That it converts to each of them keeps them alike.
type setup struct {
	Guard     *tools.Guard
	Offer     func(tool string) bool
	OnFailure func(ctx context.Context, tool string, err error) string
}

func (s setup) withStrict(strict bool) openaiadapter.Adapter {
	return openaiadapter.Adapter{Guard: s.Guard, Offer: s.Offer, OnFailure: s.OnFailure, Strict: strict}
}

// An sdk takes scripted calls through a real SDK and its adapter.
type sdk struct {
	name string
	play func(t *testing.T, s setup, strict bool, calls ...call) transcript
	own  []any // results of the SDK's own types that say ownText

	flagsErrors bool // a reply can be marked as an error
	isMCP       bool
}

const (
	model, prompt, apiKey = "scripted", "Restart the app.", "not-a-key"
	ownText               = "in the SDK's own type"
)

var (
	chatOwn      = openai.ToolMessage(ownText, "")
	responsesOwn = responses.ResponseInputItemParamOfFunctionCallOutput(ownText)
	anthropicOwn = anthropic.NewToolResultBlock("", ownText, false)
	geminiOwn    = genai.NewPartFromFunctionResponse("", map[string]any{"output": ownText})
	mcpOwn       = &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: ownText}}}

	sdks = []sdk{
		{name: "chat", play: playChat(openAIClient), own: []any{chatOwn, chatOwn.OfTool}},
		{name: "azure", play: playChat(azureClient), own: []any{*chatOwn.OfTool}},
		{name: "responses", play: playResponses, own: []any{responsesOwn, responsesOwn.OfFunctionCallOutput}},
		{name: "anthropic", play: playAnthropic, own: []any{anthropicOwn, anthropicOwn.OfToolResult}, flagsErrors: true},
		{name: "genai", play: playGemini, own: []any{geminiOwn, *geminiOwn.FunctionResponse}, flagsErrors: true},
		{name: "langchaingo", play: playLangChain, own: []any{llms.ToolCallResponse{Content: ownText}}},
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

func playChat(connect func(*httptest.Server) openai.Client) func(*testing.T, setup, bool, ...call) transcript {
	return func(t *testing.T, s setup, strict bool, calls ...call) transcript {
		return chatWire.play(t, calls, func(server *httptest.Server) (string, error) {
			return agent.Chat(t.Context(), connect(server), s.withStrict(strict), model, prompt)
		})
	}
}

func playResponses(t *testing.T, s setup, strict bool, calls ...call) transcript {
	return responsesWire.play(t, calls, func(server *httptest.Server) (string, error) {
		return agent.Responses(t.Context(), openAIClient(server), s.withStrict(strict), model, prompt)
	})
}

func playAnthropic(t *testing.T, s setup, strict bool, calls ...call) transcript {
	return anthropicWire.play(t, calls, func(server *httptest.Server) (string, error) {
		client := anthropic.NewClient(anthropicoption.WithoutEnvironmentDefaults(),
			anthropicoption.WithBaseURL(server.URL), anthropicoption.WithAPIKey(apiKey), anthropicoption.WithHTTPClient(server.Client()))
		return agent.Anthropic(t.Context(), client, anthropicadapter.Adapter(s.withStrict(strict)), model, prompt)
	})
}

func playGemini(t *testing.T, s setup, _ bool, calls ...call) transcript {
	return geminiWire.play(t, calls, func(server *httptest.Server) (string, error) {
		client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
			Backend: genai.BackendGeminiAPI, APIKey: apiKey, HTTPClient: server.Client(), HTTPOptions: genai.HTTPOptions{BaseURL: server.URL},
		})
		if err != nil {
			return "", err
		}
		return agent.Gemini(t.Context(), client, genaiadapter.Adapter(s), model, prompt)
	})
}

func playLangChain(t *testing.T, s setup, strict bool, calls ...call) transcript {
	return chatWire.play(t, calls, func(server *httptest.Server) (string, error) {
		llm, err := langchainopenai.New(langchainopenai.WithBaseURL(server.URL), langchainopenai.WithToken(apiKey),
			langchainopenai.WithModel(model), langchainopenai.WithHTTPClient(server.Client()))
		if err != nil {
			return "", err
		}
		return agent.LangChain(t.Context(), llm, langchaingoadapter.Adapter(s.withStrict(strict)), prompt)
	})
}

func playMCP(t *testing.T, s setup, _ bool, calls ...call) transcript {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	mcpadapter.Adapter(s).Register(server)
	near, far := mcp.NewInMemoryTransports()
	session, err := server.Connect(t.Context(), far, nil)
	must(t, err)
	defer session.Close()
	connection, err := near.Connect(t.Context())
	must(t, err)
	defer connection.Close()
	return playRPC(t, calls, func(message []byte) []byte {
		request, err := jsonrpc.DecodeMessage(message)
		must(t, err)
		must(t, connection.Write(t.Context(), request))
		for {
			response, err := connection.Read(t.Context())
			must(t, err)
			if _, isResponse := response.(*jsonrpc.Response); isResponse {
				text, err := jsonrpc.EncodeMessage(response)
				must(t, err)
				return text
			}
		}
	})
}

func playMCPGo(t *testing.T, s setup, _ bool, calls ...call) transcript {
	server := mcpgoserver.NewMCPServer("test", "1")
	mcpgoadapter.Adapter(s).Register(server)
	return playRPC(t, calls, func(message []byte) []byte {
		text, err := json.Marshal(server.HandleMessage(t.Context(), message))
		must(t, err)
		return text
	})
}

// playRPC speaks MCP as text, so that no client stands between the script and the server.
func playRPC(t *testing.T, calls []call, send func([]byte) []byte) transcript {
	type response struct {
		Error  json.RawMessage
		Result struct {
			Tools, StructuredContent json.RawMessage
			Content                  []struct{ Text string }
			IsError                  bool
		}
	}
	id := 0
	ask := func(method, params string) response {
		id++
		return decode[response](t, send(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params)))
	}
	ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	seen := transcript{tools: string(ask("tools/list", "{}").Result.Tools)}
	for _, c := range calls {
		params := fmt.Sprintf(`{"name":%q}`, c.tool)
		if c.arguments != "" {
			params = fmt.Sprintf(`{"name":%q,"arguments":%s}`, c.tool, c.arguments)
		}
		r := ask("tools/call", params)
		if r.Error != nil {
			seen.replies = append(seen.replies, reply{text: "protocol error " + string(r.Error), isError: true})
			continue
		}
		seen.replies = append(seen.replies, reply{text: r.Result.Content[0].Text, isError: r.Result.IsError, structured: string(r.Result.StructuredContent)})
	}
	return seen
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
