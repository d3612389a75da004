package agent_test

import (
	"context"
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	einomodel "github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	goopenai "github.com/sashabaranov/go-openai"

	"github.com/airgen/airgen/examples/agent"
	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/einoadapter"
)

// A chatModel stands in for one of Eino's model components, which are modules of their own.
type chatModel struct {
	einomodel.BaseChatModel
	client *goopenai.Client
}

func (m chatModel) Generate(ctx context.Context, input []*schema.Message, options ...einomodel.Option) (*schema.Message, error) {
	request := goopenai.ChatCompletionRequest{Model: model}
	for _, info := range einomodel.GetCommonOptions(nil, options...).Tools {
		parameters, err := info.ToJSONSchema()
		if err != nil {
			return nil, err
		}
		request.Tools = append(request.Tools, goopenai.Tool{Function: &goopenai.FunctionDefinition{Name: info.Name, Description: info.Desc, Parameters: parameters}})
	}
	for _, message := range input {
		request.Messages = append(request.Messages, goopenai.ChatCompletionMessage{Content: message.Content, ToolCallID: message.ToolCallID})
	}
	completion, err := m.client.CreateChatCompletion(ctx, request)
	if err != nil {
		return nil, err
	}
	choice := completion.Choices[0]
	message := schema.AssistantMessage(choice.Message.Content, nil)
	message.ResponseMeta = &schema.ResponseMeta{FinishReason: string(choice.FinishReason)}
	for _, use := range choice.Message.ToolCalls {
		message.ToolCalls = append(message.ToolCalls, einoCall(use.ID, use.Function.Name, use.Function.Arguments))
	}
	return message, nil
}

func einoCall(id, tool, arguments string) schema.ToolCall {
	return schema.ToolCall{ID: id, Function: schema.FunctionCall{Name: tool, Arguments: arguments}}
}

func playEino(t *testing.T, s setup, turns ...call) transcript {
	runner := einoadapter.Runner{Adapter: einoadapter.Adapter(s.plain()), Parallel: s.Parallel, Fallback: s.Fallback}
	return chatWire.play(t, turns, func(server *httptest.Server) (string, error) {
		return agent.Eino(t.Context(), chatModel{client: goOpenAIClient(server)}, runner, prompt)
	})
}

type checkpoints map[string][]byte

func (c checkpoints) Get(_ context.Context, id string) ([]byte, bool, error) {
	state, ok := c[id]
	return state, ok, nil
}

func (c checkpoints) Set(_ context.Context, id string, state []byte) error {
	c[id] = state
	return nil
}

// toolsGraph compiles a graph that checks a model's message and runs its calls.
func toolsGraph(t *testing.T, runner einoadapter.Runner, store checkpoints) compose.Runnable[*schema.Message, []*schema.Message] {
	ctx := t.Context()
	offered, err := runner.Tools()
	must(t, err)
	node, err := compose.NewToolNode(ctx, &compose.ToolsNodeConfig{Tools: offered, UnknownToolsHandler: runner.Invoke})
	must(t, err)
	chain := compose.NewChain[*schema.Message, []*schema.Message]()
	chain.AppendLambda(compose.InvokableLambda(einoadapter.CheckTurn)).AppendToolsNode(node)
	graph, err := chain.Compile(ctx, compose.WithCheckPointStore(store))
	must(t, err)
	return graph
}

func questions(t *testing.T, err error) (byCall map[string]string, shown string) {
	t.Helper()
	info, ok := compose.ExtractInterruptInfo(err)
	if !ok {
		t.Fatalf("got %v, want an interrupt", err)
	}
	byCall = map[string]string{}
	for _, interrupt := range info.InterruptContexts {
		question := interrupt.Info.(einoadapter.Question)
		byCall[question.CallID], shown = interrupt.ID, shown+question.Arguments
	}
	return byCall, shown
}

func TestEinoAsksByAnInterrupt(t *testing.T) {
	var mu sync.Mutex
	var ran []string
	guard := &tools.Guard{Handler: ops.Handler{}}
	guard.Around = func(ctx context.Context, _ tools.Call, next func(context.Context) (any, error)) (any, error) {
		mu.Lock()
		defer mu.Unlock()
		ran = append(ran, tools.CallID(ctx))
		return next(ctx)
	}
	store := checkpoints{}
	message := schema.AssistantMessage("", []schema.ToolCall{
		einoCall("read", "search", `{"query":"disk"}`),
		einoCall("yes", "create_user", `{"username":"sam","profile":{"email":"sam@example.com"}}`),
		einoCall("no", "restart_unit", `{"unit":"app.service","dry_run":false}`),
		einoCall("silent", "restart_unit", `{"unit":"nginx.service","dry_run":false}`),
		einoCall("typo", "serch", `{}`),
	})
	invoke := func(ctx context.Context) ([]*schema.Message, error) { // on a new graph each time, as after a restart
		runner := einoadapter.Runner{Adapter: einoadapter.Adapter{Guard: guard}, Interrupt: true}
		return toolsGraph(t, runner, store).Invoke(ctx, message, compose.WithCheckPointID("turn"))
	}
	guard.Require = func(_ context.Context, c tools.Call) bool { return c.ToolName() == "create_user" }

	_, err := invoke(t.Context())
	open, shown := questions(t, err)
	if len(open) != 3 || !strings.Contains(shown, `"role":"viewer"`) || !slices.Equal(ran, []string{"read"}) {
		t.Fatalf("asked %v about %s, and ran %q", open, shown, ran)
	}
	_, err = invoke(compose.ResumeWithData(t.Context(), open["yes"], einoadapter.Answer{Approved: true}))
	open, _ = questions(t, err)
	if len(open) != 2 {
		t.Fatalf("asked %v", open)
	}
	replies, err := invoke(compose.Resume(compose.ResumeWithData(t.Context(), open["no"], einoadapter.Answer{Reason: "Not on a Friday."}), open["silent"]))
	must(t, err)
	for i, want := range []string{"runbooks", `"created":"sam"`, "Not on a Friday.", "not approved", "did you mean"} {
		if !strings.Contains(replies[i].Content, want) {
			t.Errorf("got %s, want %s", replies[i].Content, want)
		}
	}
	if !slices.Equal(ran, []string{"read", "yes"}) {
		t.Errorf("ran %q", ran)
	}
}

func TestEinoGraphRunsNothingFromAFilteredTurn(t *testing.T) {
	config, ran := counted()
	message := schema.AssistantMessage("", []schema.ToolCall{einoCall("a", search.tool, search.arguments)})
	message.ResponseMeta = &schema.ResponseMeta{FinishReason: "content_filter"}
	_, err := toolsGraph(t, einoadapter.Runner{Adapter: einoadapter.Adapter(config.plain())}, checkpoints{}).Invoke(t.Context(), message)
	if !errors.Is(err, einoadapter.ErrUnfinishedTurn) || len(*ran) > 0 {
		t.Errorf("got %v, and ran %q", err, *ran)
	}
}
