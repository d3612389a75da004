// Package openaiadapter plugs the tools into openai-go, for Chat Completions and Responses, at OpenAI or Azure.
package openaiadapter

import (
	"context"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/templates/internal/airgenadapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or the SDK's own type, alone or in its union: an
// [openai.ChatCompletionToolMessageParam] or a [responses.ResponseInputItemFunctionCallOutputParam].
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
		Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms, Strict: a.Strict, Unwrap: unwrap,
	}
}

// ChatTools returns the tools of a Chat Completions request.
func (a Adapter) ChatTools() []openai.ChatCompletionToolUnionParam {
	var offered []openai.ChatCompletionToolUnionParam
	for _, t := range a.settings().Tools() {
		function := openai.FunctionDefinitionParam{Name: t.Name, Parameters: t.Keywords()}
		if t.Description != "" {
			function.Description = openai.String(t.Description)
		}
		if t.Strict {
			function.Strict = openai.Bool(true)
		}
		offered = append(offered, openai.ChatCompletionFunctionTool(function))
	}
	return offered
}

// ChatReplies runs the function calls of a choice in order, and returns the messages that answer them.
func (a Adapter) ChatReplies(ctx context.Context, choice openai.ChatCompletionChoice) []openai.ChatCompletionMessageParamUnion {
	var replies []openai.ChatCompletionMessageParamUnion
	isWhole := choice.FinishReason == "tool_calls" || choice.FinishReason == "stop"
	for _, use := range choice.Message.ToolCalls {
		if use.Type == "custom" {
			continue
		}
		call := airgenadapt.Call{Tool: use.Function.Name, Arguments: []byte(use.Function.Arguments)}
		// The decoder notices every cut but one before the first brace.
		if !isWhole && strings.TrimSpace(use.Function.Arguments) == "" {
			call.Issues = airgenadapt.CutOff()
		}
		outcome := airgenadapt.Run[openai.ChatCompletionToolMessageParam](ctx, a.settings(), call)
		reply := openai.ToolMessage(outcome.Text, use.ID)
		if outcome.Own != nil {
			reply.OfTool, outcome.Own.ToolCallID = outcome.Own, use.ID
		}
		replies = append(replies, reply)
	}
	return replies
}

// ResponsesTools returns the tools of a Responses request.
func (a Adapter) ResponsesTools() []responses.ToolUnionParam {
	var offered []responses.ToolUnionParam
	for _, t := range a.settings().Tools() {
		function := airgenadapt.Envelope[responses.FunctionToolParam](t)
		function.Name, function.Parameters, function.Strict = t.Name, t.Keywords(), openai.Bool(t.Strict)
		if t.Description != "" {
			function.Description = openai.String(t.Description)
		}
		offered = append(offered, responses.ToolUnionParam{OfFunction: &function})
	}
	return offered
}

// ResponsesReplies runs the function calls of a response in order, and returns the items that answer them.
func (a Adapter) ResponsesReplies(ctx context.Context, response *responses.Response) []responses.ResponseInputItemUnionParam {
	var replies []responses.ResponseInputItemUnionParam
	for i, item := range response.Output {
		if item.Type != "function_call" {
			continue
		}
		call := airgenadapt.Call{Tool: item.Name, Arguments: []byte(item.Arguments.OfString)}
		endsEarly := response.Status == responses.ResponseStatusIncomplete && i == len(response.Output)-1
		if item.Status != "completed" && (item.Status != "" || endsEarly) {
			call.Issues = airgenadapt.CutOff()
		}
		outcome := airgenadapt.Run[responses.ResponseInputItemFunctionCallOutputParam](ctx, a.settings(), call)
		reply := responses.ResponseInputItemParamOfFunctionCallOutput(outcome.Text)
		if outcome.Own != nil {
			reply.OfFunctionCallOutput = outcome.Own
		}
		reply.OfFunctionCallOutput.CallID = openai.String(item.CallID)
		replies = append(replies, reply)
	}
	return replies
}

func unwrap(result any) any {
	if message, ok := result.(openai.ChatCompletionMessageParamUnion); ok && message.OfTool != nil {
		return message.OfTool
	}
	if item, ok := result.(responses.ResponseInputItemUnionParam); ok && item.OfFunctionCallOutput != nil {
		return item.OfFunctionCallOutput
	}
	return result
}
