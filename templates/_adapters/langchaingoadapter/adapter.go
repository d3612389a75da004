// Package langchaingoadapter plugs the tools into the llms package of LangChainGo.
package langchaingoadapter

import (
	"context"
	"slices"
	"strings"

	"github.com/tmc/langchaingo/llms"

	"github.com/airgen/airgen/templates/internal/airgenadapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or an [llms.ToolCallResponse].
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
	// Strict asks for OpenAI's strict mode, for each tool that has such a form, and reads its nulls as absent.
	Strict bool
}

func (a Adapter) settings() airgenadapt.Settings {
	return airgenadapt.Settings{
		Guard: airgenadapt.NullIsAbsent(a.Guard, a.Strict),
		Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms, Strict: a.Strict,
	}
}

// Tools returns the tools for [llms.WithTools].
func (a Adapter) Tools() []llms.Tool {
	var offered []llms.Tool
	for _, t := range a.settings().Tools() {
		function := &llms.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Input, Strict: t.Strict}
		offered = append(offered, llms.Tool{Type: "function", Function: function})
	}
	return offered
}

var (
	// earlyStops are the backends' words for a reply that was cut off.
	earlyStops = []string{"length", "content_filter", "max_tokens", "model_context_window_exceeded", "refusal"}
	// openAIStops mark a choice of the OpenAI backend, which keeps the model's text. Others write it from a map.
	openAIStops = []string{"tool_calls", "stop", "length", "content_filter"}
)

// Replies runs the tool calls of a choice in order, and returns the messages that answer them.
func (a Adapter) Replies(ctx context.Context, choice *llms.ContentChoice) []llms.MessageContent {
	var replies []llms.MessageContent
	for i, use := range choice.ToolCalls {
		if use.FunctionCall == nil {
			continue
		}
		call := airgenadapt.Call{Tool: use.FunctionCall.Name, Arguments: []byte(use.FunctionCall.Arguments)}
		if !slices.Contains(openAIStops, choice.StopReason) {
			call = airgenadapt.Reencoded(call.Tool, call.Arguments)
		}
		if i == len(choice.ToolCalls)-1 && slices.Contains(earlyStops, strings.ToLower(choice.StopReason)) {
			call.Issues = airgenadapt.CutOff()
		}
		outcome := airgenadapt.Run[llms.ToolCallResponse](ctx, a.settings(), call)
		reply := llms.ToolCallResponse{Content: outcome.Text}
		if outcome.Own != nil {
			reply = *outcome.Own
		}
		reply.ToolCallID, reply.Name = use.ID, call.Tool
		replies = append(replies, llms.MessageContent{Role: llms.ChatMessageTypeTool, Parts: []llms.ContentPart{reply}})
	}
	return replies
}
