// Package anthropicadapter plugs the tools into Anthropic's Go SDK.
package anthropicadapter

import (
	"context"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or an [anthropic.ToolResultBlockParam], alone or in its union.
// The Fallback knows a tool of a toolset as "toolset.name".
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
	// Strict asks for strict mode, for each tool that has such a form, as far as the limits of one request allow.
	Strict bool
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
	// TextOnly leaves attachments out and says so, for a model that takes none in a result.
	TextOnly bool

	// StopEarly ends a streamed request as soon as one of its calls can no longer pass. No call of that turn runs.
	StopEarly bool
	// OnText gets the next piece of the string at a JSON Pointer, in a call that is being streamed. It is a preview:
	// the call may still be refused.
	OnText func(callID, tool, path, text string)
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Fallback: a.Fallback, Parallel: a.Parallel, StopEarly: a.StopEarly, OnText: a.OnText,
		Forms: forms, Strict: a.Strict, Budget: budget, Unwrap: unwrap, Carries: carries, TextOnly: a.TextOnly,
	}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []anthropic.ToolUnionParam {
	var offered []anthropic.ToolUnionParam
	for _, t := range a.settings().Offered() {
		tool := adapt.Envelope[anthropic.ToolParam](t)
		tool.Name, tool.InputSchema = t.Name, param.Override[anthropic.ToolInputSchemaParam](t.Input)
		if t.Description != "" {
			tool.Description = anthropic.String(t.Description)
		}
		if t.Strict {
			tool.Strict = anthropic.Bool(true)
		}
		offered = append(offered, anthropic.ToolUnionParam{OfTool: &tool})
	}
	return offered
}

// A Turn is a message of the model, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type Turn = adapt.Exchange[*anthropic.Message, anthropic.MessageParam]

// Turn runs the tool calls of a message. After an error none has run.
func (a Adapter) Turn(ctx context.Context, message *anthropic.Message) (Turn, error) {
	turn := turnOf(message)
	replies, err := adapt.RunTurn[result](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	return adapt.NewExchange(message, turn, ownMessages(harmless(message, turn.Ending, replies)), messagesOf(replies)), nil
}

// Replies is Turn for a program that writes the history itself. It returns the one message that answers the calls
// as they came, or none.
func (a Adapter) Replies(ctx context.Context, message *anthropic.Message) []anthropic.MessageParam {
	return messagesOf(adapt.Replies[result](ctx, a.settings(), turnOf(message)))
}

// Reply runs one tool_use block of a message, and returns its result. The message says whether it may run.
func (a Adapter) Reply(ctx context.Context, message *anthropic.Message, block anthropic.ContentBlockUnion) anthropic.ContentBlockParamUnion {
	return blockOf(adapt.ReplyTo[result](ctx, a.settings(), turnOf(message), callOf(&block)))
}
