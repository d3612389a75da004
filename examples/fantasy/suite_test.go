package fantasy_test

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"

	"charm.land/fantasy"
	"charm.land/fantasy/providers/anthropic"
	"charm.land/fantasy/providers/openaicompat"

	"github.com/airgen/airgen/examples/internal/suite"
	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/fantasyadapter"
)

func modelOf(ctx context.Context, wire *suite.Wire, server *httptest.Server) (fantasy.LanguageModel, error) {
	client := fantasyadapter.HTTPClient(server.Client())
	provider, err := openaicompat.New(openaicompat.WithBaseURL(server.URL), openaicompat.WithAPIKey(suite.APIKey), openaicompat.WithHTTPClient(client))
	if wire == suite.Anthropic {
		provider, err = anthropic.New(anthropic.WithBaseURL(server.URL), anthropic.WithAPIKey(suite.APIKey), anthropic.WithHTTPClient(client))
	}
	if err != nil {
		return nil, err
	}
	return provider.LanguageModel(ctx, suite.Model)
}

func sdk(name string, wire *suite.Wire) suite.SDK {
	talk := func(ctx context.Context, s suite.Setup, server *httptest.Server) (string, error) {
		model, err := modelOf(ctx, wire, server)
		if err != nil {
			return "", err
		}
		adapter := fantasyadapter.Adapter{Guard: s.Guard, Offer: s.Offer, OnFailure: s.OnFailure, TextOnly: s.TextOnly}
		agent, err := adapter.NewAgent(model, fantasy.WithMaxOutputTokens(suite.MaxTokens), fantasy.WithMaxRetries(0))
		if err != nil {
			return "", err
		}
		// Fantasy ends its run at a limit or a refusal. The suite looks at the next request, so this goes on.
		messages := []fantasy.Message{fantasy.NewUserMessage(suite.Prompt)}
		for {
			var result *fantasy.AgentResult
			if strings.HasSuffix(name, "/stream") {
				result, err = agent.Stream(ctx, fantasy.AgentStreamCall{Messages: messages})
			} else {
				result, err = agent.Generate(ctx, fantasy.AgentCall{Messages: messages})
			}
			if err != nil {
				return "", err
			}
			if last := result.Steps[len(result.Steps)-1].Content; len(last.ToolCalls()) == 0 {
				return last.Text(), nil
			}
			for _, step := range result.Steps {
				messages = append(messages, step.Messages...)
			}
		}
	}
	return suite.SDK{Name: name, Wire: wire, Talk: talk, Own: []any{fantasy.NewTextResponse(suite.OwnText)}}
}

func eachSDK(t *testing.T, run func(*testing.T, suite.SDK)) {
	for _, s := range []suite.SDK{
		sdk("fantasy/anthropic/whole", suite.Anthropic), sdk("fantasy/anthropic/stream", suite.Anthropic),
		sdk("fantasy/openai/whole", suite.Chat), sdk("fantasy/openai/stream", suite.Chat),
	} {
		t.Run(s.Name, func(t *testing.T) { run(t, s) })
	}
}

func TestSuite(t *testing.T) { eachSDK(t, suite.Run) }

func TestRecordedResponses(t *testing.T) { eachSDK(t, suite.Replay) }

// A searcher is a model that only ever makes one call.
type searcher struct{ fantasy.LanguageModel }

func (searcher) Provider() string { return "test" }

func (searcher) Generate(context.Context, fantasy.Call) (*fantasy.Response, error) {
	use := fantasy.ToolCallContent{ToolCallID: "a", ToolName: "search", Input: `{"query":"disk"}`}
	return &fantasy.Response{FinishReason: fantasy.FinishReasonStop, Content: fantasy.ResponseContent{use}}, nil
}

func TestAModelThatIsSwappedInMustBeWrapped(t *testing.T) {
	for model, wantRun := range map[fantasy.LanguageModel]bool{searcher{}: false, fantasyadapter.Model(searcher{}): true} {
		agent, err := fantasyadapter.Adapter{Guard: &tools.Guard{Handler: ops.Handler{}}}.NewAgent(searcher{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := agent.Generate(t.Context(), fantasy.AgentCall{Prompt: suite.Prompt, ModelProvider: func() fantasy.LanguageModel { return model }})
		if ran := err == nil && len(result.Steps[0].Content.ToolResults()) == 1; ran != wantRun {
			t.Errorf("%T: got %+v, %v", model, result, err)
		}
	}
}
