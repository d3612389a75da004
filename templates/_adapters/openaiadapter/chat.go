package openaiadapter

import (
	"context"

	"github.com/openai/openai-go/v3"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// ChatTools returns the tools of a Chat Completions request.
func (a Adapter) ChatTools() []openai.ChatCompletionToolUnionParam {
	var offered []openai.ChatCompletionToolUnionParam
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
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
	return Runner{Adapter: a}.ChatReplies(ctx, choice)
}

// ChatReplies runs the function calls of a choice, and returns the messages that answer them in order.
func (r Runner) ChatReplies(ctx context.Context, choice openai.ChatCompletionChoice) []openai.ChatCompletionMessageParamUnion {
	var calls []adapt.Call
	for _, use := range choice.Message.ToolCalls {
		if use.Type != "custom" {
			calls = append(calls, chatEnding(&choice).MarkText(chatCall(use)))
		}
	}
	return r.answerChat(ctx, calls)
}

// ChatReply runs one function call of a choice, and returns the message that answers it. The choice says whether it
// may run.
func (r Runner) ChatReply(ctx context.Context, choice openai.ChatCompletionChoice, use openai.ChatCompletionMessageToolCallUnion) openai.ChatCompletionMessageParamUnion {
	return r.answerChat(ctx, []adapt.Call{chatEnding(&choice).MarkText(chatCall(use))})[0]
}

func (r Runner) answerChat(ctx context.Context, calls []adapt.Call) (replies []openai.ChatCompletionMessageParamUnion) {
	for i, outcome := range adapt.RunAll[openai.ChatCompletionToolMessageParam](ctx, r.settings(), calls) {
		reply := openai.ToolMessage(outcome.Text, calls[i].ID)
		if outcome.Own != nil {
			reply.OfTool, outcome.Own.ToolCallID = outcome.Own, calls[i].ID
		}
		replies = append(replies, reply)
	}
	return replies
}

func chatCall(use openai.ChatCompletionMessageToolCallUnion) adapt.Call {
	return adapt.Call{ID: use.ID, Tool: use.Function.Name, Arguments: []byte(use.Function.Arguments)}
}

func chatEnding(choice *openai.ChatCompletionChoice) adapt.Ending {
	if choice.Message.Refusal != "" {
		return adapt.Discarded
	}
	return adapt.EndingOf(choice.FinishReason)
}
