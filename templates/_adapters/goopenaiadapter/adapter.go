// Package goopenaiadapter plugs the tools into sashabaranov/go-openai, for Chat Completions.
package goopenaiadapter

import (
	"cmp"
	"context"

	"github.com/sashabaranov/go-openai"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or an [openai.ChatCompletionMessage].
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

// Tools returns the tools of a request.
func (a Adapter) Tools() []openai.Tool {
	var offered []openai.Tool
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
		function := &openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Input, Strict: t.Strict}
		offered = append(offered, openai.Tool{Type: openai.ToolTypeFunction, Function: function})
	}
	return offered
}

// Replies runs the tool calls of a choice in order, and returns the messages that answer them.
func (a Adapter) Replies(ctx context.Context, choice openai.ChatCompletionChoice) []openai.ChatCompletionMessage {
	return Runner{Adapter: a}.Replies(ctx, choice)
}

// Replies runs the tool calls of a choice, and returns the messages that answer them in order.
func (r Runner) Replies(ctx context.Context, choice openai.ChatCompletionChoice) []openai.ChatCompletionMessage {
	var calls []adapt.Call
	for _, use := range choice.Message.ToolCalls {
		if use.Type != "custom" {
			calls = append(calls, callOf(&choice, use))
		}
	}
	return r.answer(ctx, calls)
}

// Reply runs one tool call of a choice, and returns the message that answers it. The choice says whether it may run.
func (r Runner) Reply(ctx context.Context, choice openai.ChatCompletionChoice, use openai.ToolCall) openai.ChatCompletionMessage {
	return r.answer(ctx, []adapt.Call{callOf(&choice, use)})[0]
}

func (r Runner) answer(ctx context.Context, calls []adapt.Call) (replies []openai.ChatCompletionMessage) {
	for i, outcome := range adapt.RunAll[openai.ChatCompletionMessage](ctx, r.settings(), calls) {
		// The SDK leaves empty content out, and the API requires it.
		reply := openai.ChatCompletionMessage{Content: cmp.Or(outcome.Text, `""`)}
		if outcome.Own != nil {
			reply = *outcome.Own
		}
		reply.Role, reply.ToolCallID = openai.ChatMessageRoleTool, calls[i].ID
		replies = append(replies, reply)
	}
	return replies
}

func callOf(choice *openai.ChatCompletionChoice, use openai.ToolCall) adapt.Call {
	ending := adapt.EndingOf(string(choice.FinishReason))
	if choice.Message.Refusal != "" {
		ending = adapt.Discarded
	}
	return ending.MarkText(adapt.Call{ID: use.ID, Tool: use.Function.Name, Arguments: []byte(use.Function.Arguments)})
}
