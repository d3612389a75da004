package agent_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	mcpgo "github.com/mark3labs/mcp-go/mcp"
	mcpgoserver "github.com/mark3labs/mcp-go/server"
	"github.com/tmc/langchaingo/llms"
	"google.golang.org/genai"

	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/anthropicadapter"
	"github.com/airgen/airgen/examples/tools/langchaingoadapter"
	"github.com/airgen/airgen/examples/tools/mcpadapter"
	"github.com/airgen/airgen/examples/tools/mcpgoadapter"
)

func TestGeminiRefusesRoundedIntegers(t *testing.T) {
	var issues []string
	config := guarded(ops.Handler{})
	config.Guard.OnReject = func(_ context.Context, e *tools.Error) {
		issues = append(issues, e.Issues[0].Code+" "+e.Issues[0].Path)
	}
	playGemini(t, config,
		call{tool: "get_order", arguments: `{"id":9007199254740993}`},
		call{tool: "get_order", arguments: `{"id":1,"a/b":[-9007199254740992]}`},
		call{tool: "get_order", arguments: `{"id":9007199254740991}`},
		call{tool: "get_order", arguments: `{"id":999999999}`})
	if want := []string{"range /id", "range /a~1b/0", "maximum /id"}; !slices.Equal(issues, want) {
		t.Errorf("got %q, want %q", issues, want)
	}
}

func TestGeminiIsToldOfACallThatWasNotWhole(t *testing.T) {
	config := guarded(ops.Handler{})
	codes := config.recordCodes()
	replies := playGemini(t, config, call{tool: "search", cutOff: true}, search).replies
	if !strings.Contains(replies[0].text, "could not be parsed") || !strings.Contains(replies[1].text, "runbooks") {
		t.Errorf("got %+v", replies)
	}
	streamed := genai.NewContentFromFunctionCall("search", map[string]any{"query": "di"}, genai.RoleModel)
	streamed.Parts[0].FunctionCall.WillContinue = new(true)
	config.plain().Replies(t.Context(), &genai.Candidate{Content: streamed})
	if want := []string{"syntax", "truncated"}; !slices.Equal(*codes, want) {
		t.Errorf("got %q, want %q", *codes, want)
	}
}

func TestLangChainRefusesRoundedIntegersUnlessItHasTheText(t *testing.T) {
	adapter := langchaingoadapter.Adapter{Guard: &tools.Guard{Handler: ops.Handler{}}}
	calls := []llms.ToolCall{{FunctionCall: &llms.FunctionCall{Name: "get_order", Arguments: `{"id":9007199254740992}`}}}
	for stopReason, want := range map[string]string{"tool_calls": "at most 999999999", "tool_use": "rounded"} {
		replies := adapter.Replies(t.Context(), &llms.ContentChoice{StopReason: stopReason, ToolCalls: calls})
		if text := replies[0].Parts[0].(llms.ToolCallResponse).Content; !strings.Contains(text, want) {
			t.Errorf("%s: got %s, want %s", stopReason, text, want)
		}
	}
}

func TestHooksSeeTheMCPRequest(t *testing.T) {
	var seen []string
	config := guarded(ops.Handler{})
	config.Guard.Approve = func(ctx context.Context, _ tools.Call) error {
		if request := mcpadapter.Request(ctx); request != nil {
			seen = append(seen, "client "+request.Session.InitializeParams().ClientInfo.Name)
		}
		if request := mcpgoadapter.Request(ctx); request != nil {
			seen = append(seen, "tool "+request.Params.Name)
		}
		return nil
	}
	write := call{tool: "restart_unit", arguments: `{"unit":"app.service","dry_run":false}`}
	playMCP(t, config, write)
	playMCPGo(t, config, write)
	if want := []string{"client test", "tool restart_unit"}; !slices.Equal(seen, want) {
		t.Errorf("got %q, want %q", seen, want)
	}
}

func twoSearches(t *testing.T, stopReason string) *anthropic.Message {
	message := decode[anthropic.Message](t, []byte(`{"stop_reason":"`+stopReason+`","content":[{"type":"text","text":"Looking."},
		{"type":"tool_use","id":"a","name":"search","input":{"query":"one"}},
		{"type":"tool_use","id":"b","name":"search","input":{"query":"two"}}]}`))
	return &message
}

func TestAnthropicRefusesOnlyTheCallThatWasCutOff(t *testing.T) {
	for stopReason, want := range map[string]bool{"tool_use": false, "max_tokens": true, "stop_sequence": true} {
		replies := anthropicadapter.Adapter{Guard: &tools.Guard{Handler: ops.Handler{}}}.Replies(t.Context(), twoSearches(t, stopReason))
		first, second := replies[0].OfUser.Content[0].OfToolResult, replies[0].OfUser.Content[1].OfToolResult
		if len(replies) != 1 || first.ToolUseID != "a" || first.IsError.Value || second.ToolUseID != "b" || second.IsError.Value != want {
			t.Errorf("%q: got %+v and %+v", stopReason, first, second)
		}
	}
}

func TestAnthropicSendsNoEmptyText(t *testing.T) {
	replies := anthropicadapter.Adapter{Guard: &tools.Guard{Handler: stub{result: ""}}}.Replies(t.Context(), twoSearches(t, "tool_use"))
	if content := replies[0].OfUser.Content[0].OfToolResult.Content; content != nil {
		t.Errorf("got %+v", content)
	}
}

func TestNothingRunsOnceTheContextIsDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cancelled := 0
	adapter := anthropicadapter.Adapter{Guard: &tools.Guard{Handler: ops.Handler{}}}
	adapter.OnFailure = func(_ context.Context, _ string, err error) string {
		if errors.Is(err, context.Canceled) {
			cancelled++
		}
		return ""
	}
	adapter.Replies(ctx, twoSearches(t, "tool_use"))
	if cancelled != 2 {
		t.Errorf("%d calls were cancelled", cancelled)
	}
}

func TestMCPGoTakesARequestBuiltInGo(t *testing.T) {
	server := mcpgoserver.NewMCPServer("test", "1")
	mcpgoadapter.Adapter{Guard: &tools.Guard{Handler: ops.Handler{}}}.Register(server)
	for want, query := range map[string]any{"mentions disk": "disk", "not JSON": func() {}, "rounded": 1e16} {
		request := mcpgo.CallToolRequest{Params: mcpgo.CallToolParams{Name: "search", Arguments: map[string]any{"query": query}}}
		result, err := server.GetTool("search").Handler(t.Context(), request)
		must(t, err)
		if text := mcpgo.GetTextFromContent(result.Content[0]); !strings.Contains(text, want) {
			t.Errorf("got %s, want %s", text, want)
		}
	}
}
