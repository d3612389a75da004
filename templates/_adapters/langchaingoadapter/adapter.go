// Package langchaingoadapter plugs the tools into the llms package of LangChainGo.
package langchaingoadapter

import (
	"cmp"
	"context"
	"slices"

	"github.com/tmc/langchaingo/llms"

	"github.com/airgen/airgen/airgenrt/adapt"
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

// A Runner is an Adapter with more ways to answer.
type Runner struct {
	Adapter
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

func (r Runner) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(r.Guard), Offer: r.Offer, OnFailure: r.OnFailure,
		Fallback: r.Fallback, Parallel: r.Parallel,
		Forms: forms, Strict: r.Strict, NullIsAbsent: r.Strict,
	}
}

// Tools returns the tools for [llms.WithTools].
func (a Adapter) Tools() []llms.Tool {
	var offered []llms.Tool
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
		function := &llms.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Input, Strict: t.Strict}
		offered = append(offered, llms.Tool{Type: "function", Function: function})
	}
	return offered
}

// Replies runs the tool calls of a choice in order, and returns the messages that answer them.
func (a Adapter) Replies(ctx context.Context, choice *llms.ContentChoice) []llms.MessageContent {
	return Runner{Adapter: a}.Replies(ctx, choice)
}

// Replies runs the tool calls of a choice, and returns the messages that answer them in order.
func (r Runner) Replies(ctx context.Context, choice *llms.ContentChoice) []llms.MessageContent {
	var calls []adapt.Call
	for i, use := range choice.ToolCalls {
		if use.FunctionCall != nil {
			calls = append(calls, callOf(choice, use, i == len(choice.ToolCalls)-1))
		}
	}
	return r.answer(ctx, calls)
}

// Reply runs one tool call of a choice, and returns the message that answers it. The choice says whether it may run.
func (r Runner) Reply(ctx context.Context, choice *llms.ContentChoice, use llms.ToolCall) llms.MessageContent {
	isLast := len(choice.ToolCalls) == 0 || choice.ToolCalls[len(choice.ToolCalls)-1].ID == use.ID
	return r.answer(ctx, []adapt.Call{callOf(choice, use, isLast)})[0]
}

func (r Runner) answer(ctx context.Context, calls []adapt.Call) (replies []llms.MessageContent) {
	for i, outcome := range adapt.RunAll[llms.ToolCallResponse](ctx, r.settings(), calls) {
		reply := llms.ToolCallResponse{Content: outcome.Text}
		if outcome.Own != nil {
			reply = *outcome.Own
		}
		reply.ToolCallID, reply.Name = calls[i].ID, calls[i].Tool
		replies = append(replies, llms.MessageContent{Role: llms.ChatMessageTypeTool, Parts: []llms.ContentPart{reply}})
	}
	return replies
}

// openAIStops mark a choice of the OpenAI backend, which keeps the model's text. Others write it from a map.
var openAIStops = []string{"tool_calls", "stop", "length", "content_filter"}

func callOf(choice *llms.ContentChoice, use llms.ToolCall, isLast bool) adapt.Call {
	function := cmp.Or(use.FunctionCall, new(llms.FunctionCall))
	call := adapt.Call{Tool: function.Name, Arguments: []byte(function.Arguments)}
	if !slices.Contains(openAIStops, choice.StopReason) {
		call = adapt.Reencoded(call.Tool, call.Arguments)
	}
	call.ID = use.ID
	ending := adapt.EndingOf(choice.StopReason)
	return ending.Mark(call, isLast && ending == adapt.Limited) // some backends never give a reason
}
