package openaiadapter

import (
	"context"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/adapt/chat"
)

type chatResult = openai.ChatCompletionToolMessageParam

// ChatTools returns the tools of a Chat Completions request.
func (a Adapter) ChatTools() []openai.ChatCompletionToolUnionParam {
	var offered []openai.ChatCompletionToolUnionParam
	for _, t := range a.settings().Offered() {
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

// A ChatTurn is a choice of a completion, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type ChatTurn = adapt.Exchange[openai.ChatCompletionChoice, openai.ChatCompletionMessageParamUnion]

// ChatTurn runs the function calls of a choice. After an error none has run.
func (a Adapter) ChatTurn(ctx context.Context, choice openai.ChatCompletionChoice) (ChatTurn, error) {
	turn := chatTurnOf(&choice)
	replies, err := adapt.RunTurn[chatResult](ctx, a.settings(), turn)
	if err != nil {
		return ChatTurn{}, err
	}
	return adapt.NewExchange(choice, turn, ownChatMessages(harmlessChat(choice.Message, replies)), adapt.Each(replies, chatMessage)), nil
}

// ChatStreamTurn reads the first choice of a streamed completion, checks its calls as they are written, and closes
// the stream. Then it does what ChatTurn does. Each chunk also goes to see, which may be nil. After an error no call
// has run.
//
// The Response has its calls as the history does. If StopEarly ended the request, it has no finish reason.
func (a Adapter) ChatStreamTurn(ctx context.Context, stream *ssestream.Stream[openai.ChatCompletionChunk],
	see func(openai.ChatCompletionChunk),
) (ChatTurn, error) {
	s := chat.Stream{Watch: adapt.Watch{Settings: a.settings()}}
	err := adapt.Follow(&s.Watch, stream, func(chunk *openai.ChatCompletionChunk) error { return s.Add(ctx, adapt.Fields[chat.Chunk](chunk)) }, see)
	if err != nil {
		return ChatTurn{}, err
	}
	whole, turn, replies, err := chat.RunTurn[chatResult](ctx, &s)
	if err != nil {
		return ChatTurn{}, err
	}
	choice := adapt.Convert[openai.ChatCompletionChoice](whole)
	return adapt.NewExchange(choice, turn, ownChatMessages(choice.Message), adapt.Each(replies, chatMessage)), nil
}

// ChatStream returns the Response and the Replies of ChatStreamTurn.
func (a Adapter) ChatStream(ctx context.Context, stream *ssestream.Stream[openai.ChatCompletionChunk],
	see func(openai.ChatCompletionChunk),
) (openai.ChatCompletionChoice, []openai.ChatCompletionMessageParamUnion, error) {
	turn, err := a.ChatStreamTurn(ctx, stream, see)
	return turn.Response, turn.Replies, err
}

// ChatReplies is ChatTurn for a program that writes the history itself. It returns the messages that answer the calls
// as they came.
func (a Adapter) ChatReplies(ctx context.Context, choice openai.ChatCompletionChoice) []openai.ChatCompletionMessageParamUnion {
	return adapt.Each(adapt.Replies[chatResult](ctx, a.settings(), chatTurnOf(&choice)), chatMessage)
}

// ChatReply runs one function call of a choice, and returns the message that answers it. The choice says whether it
// may run.
func (a Adapter) ChatReply(ctx context.Context, choice openai.ChatCompletionChoice, use openai.ChatCompletionMessageToolCallUnion) openai.ChatCompletionMessageParamUnion {
	return chatMessage(adapt.ReplyTo[chatResult](ctx, a.settings(), chatTurnOf(&choice), chatCall(use)))
}

func chatTurnOf(choice *openai.ChatCompletionChoice) adapt.Turn {
	wire := adapt.Fields[chat.Choice](choice)
	wire.FinishReason, wire.Message.Refusal = choice.FinishReason, choice.Message.Refusal
	turn := adapt.Turn{Ending: wire.Ending()}
	for _, use := range choice.Message.ToolCalls {
		if turn.LastIsWhole = use.Type == "custom"; !turn.LastIsWhole {
			turn.Calls = append(turn.Calls, chatCall(use))
		}
	}
	return turn
}

func chatCall(use openai.ChatCompletionMessageToolCallUnion) adapt.Call {
	call := adapt.Call{ID: use.ID, Tool: use.Function.Name, Arguments: []byte(use.Function.Arguments)}
	if adapt.Fields[chat.ToolCall](use).IsGarbled() {
		call.Standing = adapt.Garbled
	}
	return call
}

// harmlessChat returns message with its function calls as the replies have them.
func harmlessChat(message openai.ChatCompletionMessage, replies []adapt.Reply[chatResult]) openai.ChatCompletionMessage {
	message.ToolCalls = slices.Clone(message.ToolCalls)
	for i := range message.ToolCalls {
		if use := &message.ToolCalls[i]; use.Type != "custom" {
			use.ID, use.Type, use.Function.Name, use.Function.Arguments = replies[0].ID, "function", replies[0].Tool, replies[0].Arguments
			replies = replies[1:]
		}
	}
	return message
}

// ownChatMessages is the SDK's ToParam with the keys that other services need back. An empty message is left out.
func ownChatMessages(message openai.ChatCompletionMessage) []openai.ChatCompletionMessageParamUnion {
	if message.Content == "" && message.Refusal == "" && message.Audio.ID == "" && len(message.ToolCalls) == 0 {
		return nil
	}
	own := message.ToAssistantMessageParam()
	own.SetExtraFields(adapt.Fields[chat.Thoughts](message).Extras())
	for i, use := range message.ToolCalls {
		if use.Type == "custom" {
			continue
		}
		function := &openai.ChatCompletionMessageFunctionToolCallParam{ID: use.ID}
		function.Function.Name, function.Function.Arguments = use.Function.Name, use.Function.Arguments
		function.SetExtraFields(chat.Thoughts{ExtraContent: adapt.Fields[chat.ToolCall](use).ExtraContent}.Extras())
		own.ToolCalls[i] = openai.ChatCompletionMessageToolCallUnionParam{OfFunction: function}
	}
	return []openai.ChatCompletionMessageParamUnion{{OfAssistant: &own}}
}

func chatMessage(reply adapt.Reply[chatResult]) openai.ChatCompletionMessageParamUnion {
	own := reply.Own
	if own == nil {
		return openai.ToolMessage(reply.Words(), reply.ID)
	}
	own.ToolCallID = reply.ID
	if parts := &own.Content.OfArrayOfContentParts; len(*parts) == 0 {
		own.Content.OfString = openai.String(reply.After(own.Content.OfString.Value))
	} else if reply.LeftOut != "" {
		*parts = append(slices.Clip(*parts), openai.ChatCompletionContentPartTextParam{Text: reply.LeftOut})
	}
	return openai.ChatCompletionMessageParamUnion{OfTool: own}
}
