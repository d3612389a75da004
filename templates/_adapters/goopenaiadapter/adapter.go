// Package goopenaiadapter plugs the tools into sashabaranov/go-openai, for Chat Completions.
package goopenaiadapter

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/sashabaranov/go-openai"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/adapt/chat"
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
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)

	// StopEarly ends a streamed request as soon as one of its calls can no longer pass. No call of that turn runs.
	StopEarly bool
	// OnText gets the next piece of the string at a JSON Pointer, in a call that is being streamed. It is a preview:
	// the call may still be refused.
	OnText func(callID, tool, path, text string)
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

type message = openai.ChatCompletionMessage

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Fallback: a.Fallback, Parallel: a.Parallel, StopEarly: a.StopEarly, OnText: a.OnText,
		Forms: forms, Strict: a.Strict, NullIsAbsent: a.Strict,
	}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []openai.Tool {
	var offered []openai.Tool
	for _, t := range a.settings().Offered() {
		function := &openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Input, Strict: t.Strict}
		offered = append(offered, openai.Tool{Type: openai.ToolTypeFunction, Function: function})
	}
	return offered
}

// A Turn is a choice of a completion, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type Turn = adapt.Exchange[openai.ChatCompletionChoice, openai.ChatCompletionMessage]

// Turn runs the tool calls of a choice. After an error none has run.
func (a Adapter) Turn(ctx context.Context, choice openai.ChatCompletionChoice) (Turn, error) {
	turn := turnOf(&choice)
	replies, err := adapt.RunTurn[message](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	return adapt.NewExchange(choice, turn, ownMessages(choice.Message, replies), adapt.Each(replies, messageOf)), nil
}

// StreamTurn reads the first choice of a streamed completion, checks its calls as they are written, and closes the
// stream. Then it does what Turn does. Each chunk also goes to see, which may be nil. After an error no call has run.
func (a Adapter) StreamTurn(ctx context.Context, stream *openai.ChatCompletionStream, see func(openai.ChatCompletionStreamResponse)) (Turn, error) {
	s := chat.Stream{Watch: adapt.Watch{Settings: a.settings()}}
	add := func(chunk *openai.ChatCompletionStreamResponse) error {
		return s.Add(ctx, adapt.Convert[chat.Chunk](chunk))
	}
	if err := adapt.Follow(&s.Watch, &chunks{ChatCompletionStream: stream}, add, see); err != nil {
		return Turn{}, err
	}
	whole, turn, replies, err := chat.RunTurn[message](ctx, &s)
	if err != nil {
		return Turn{}, err
	}
	choice := adapt.Convert[openai.ChatCompletionChoice](whole)
	return adapt.NewExchange(choice, turn, ownMessages(choice.Message, replies), adapt.Each(replies, messageOf)), nil
}

// chunks is a stream as [adapt.Events].
type chunks struct {
	*openai.ChatCompletionStream
	current openai.ChatCompletionStreamResponse
	err     error
}

func (c *chunks) Next() bool {
	c.current, c.err = c.Recv()
	return c.err == nil
}

func (c *chunks) Current() openai.ChatCompletionStreamResponse { return c.current }

func (c *chunks) Err() error {
	if errors.Is(c.err, io.EOF) {
		return nil
	}
	return c.err
}

// Replies is Turn for a program that writes the history itself. It returns the messages that answer the calls as they
// came.
func (a Adapter) Replies(ctx context.Context, choice openai.ChatCompletionChoice) []openai.ChatCompletionMessage {
	return adapt.Each(adapt.Replies[message](ctx, a.settings(), turnOf(&choice)), messageOf)
}

// Reply runs one tool call of a choice, and returns the message that answers it. The choice says whether it may run.
func (a Adapter) Reply(ctx context.Context, choice openai.ChatCompletionChoice, use openai.ToolCall) openai.ChatCompletionMessage {
	return messageOf(adapt.ReplyTo[message](ctx, a.settings(), turnOf(&choice), callOf(use)))
}

func turnOf(choice *openai.ChatCompletionChoice) adapt.Turn {
	wire := chat.Choice{FinishReason: string(choice.FinishReason), Message: chat.Message{Refusal: choice.Message.Refusal}}
	turn := adapt.Turn{Ending: wire.Ending()}
	for _, use := range choice.Message.ToolCalls {
		if turn.LastIsWhole = use.Type == "custom"; !turn.LastIsWhole {
			turn.Calls = append(turn.Calls, callOf(use))
		}
	}
	return turn
}

func callOf(use openai.ToolCall) adapt.Call {
	return adapt.Call{ID: use.ID, Tool: use.Function.Name, Arguments: []byte(use.Function.Arguments)}
}

// ownMessages returns the model's message with its calls as the replies have them, unless it is empty.
func ownMessages(own message, replies []adapt.Reply[message]) []message {
	if own.Content == "" && own.Refusal == "" && len(own.MultiContent)+len(own.ToolCalls) == 0 {
		return nil
	}
	own.Role, own.ToolCalls = openai.ChatMessageRoleAssistant, slices.Clone(own.ToolCalls)
	for i, use := range own.ToolCalls {
		if use.Type != "custom" {
			function := openai.FunctionCall{Name: replies[0].Tool, Arguments: replies[0].Arguments}
			own.ToolCalls[i], replies = openai.ToolCall{ID: replies[0].ID, Type: openai.ToolTypeFunction, Function: function}, replies[1:]
		}
	}
	return []message{own}
}

func messageOf(reply adapt.Reply[message]) message {
	m := message{Content: reply.Words()}
	if reply.Own != nil {
		if m = *reply.Own; len(m.MultiContent) == 0 {
			m.Content = reply.After(m.Content)
		} else if reply.LeftOut != "" {
			m.MultiContent = append(slices.Clip(m.MultiContent), openai.ChatMessagePart{Type: openai.ChatMessagePartTypeText, Text: reply.LeftOut})
		}
	}
	m.Role, m.ToolCallID = openai.ChatMessageRoleTool, reply.ID
	return m
}
