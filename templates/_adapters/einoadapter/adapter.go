// Package einoadapter plugs the tools into CloudWeGo's Eino.
package einoadapter

import (
	"context"
	"slices"

	"github.com/cloudwego/eino/schema"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string or any JSON value. For an agent or a graph, see [Adapter.Bind].
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
	// Interrupt makes a call that needs approval interrupt its graph with a [Question], once Guard.Approve, if there
	// is one, has agreed. Resume it with an [Answer]. It applies to a ToolsNode, and not to Turn.
	Interrupt bool
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

// result stands for the SDK's own type of result, which Eino lacks.
type result struct{}

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Fallback: a.Fallback, Parallel: a.Parallel, Forms: forms,
	}
}

// A Turn is a message of the model, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type Turn = adapt.Exchange[*schema.Message, *schema.Message]

// Turn runs the tool calls of a model's message, without a graph. After an error none has run.
func (a Adapter) Turn(ctx context.Context, message *schema.Message) (Turn, error) {
	turn := turnOf(message)
	replies, err := adapt.RunTurn[result](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	edited := *message
	edited.ToolCalls = slices.Clone(message.ToolCalls)
	for i, reply := range replies {
		edited.ToolCalls[i].ID, edited.ToolCalls[i].Function = reply.ID, schema.FunctionCall{Name: reply.Tool, Arguments: reply.Arguments}
	}
	var own []*schema.Message
	if edited.Content != "" || len(edited.ToolCalls)+len(edited.AssistantGenMultiContent) > 0 {
		own = append(own, &edited)
	}
	return adapt.NewExchange(message, turn, own, adapt.Each(replies, messageOf)), nil
}

// Replies is Turn for a program that writes the history itself. It returns the messages that answer the calls as they
// came.
func (a Adapter) Replies(ctx context.Context, message *schema.Message) []*schema.Message {
	return adapt.Each(adapt.Replies[result](ctx, a.settings(), turnOf(message)), messageOf)
}

// Reply runs one tool call of a message, and returns the message that answers it. The model's message says whether
// it may run.
func (a Adapter) Reply(ctx context.Context, message *schema.Message, use schema.ToolCall) *schema.Message {
	return messageOf(adapt.ReplyTo[result](ctx, a.settings(), turnOf(message), callOf(message, use)))
}

func reasonOf(message *schema.Message) string {
	if message.ResponseMeta == nil {
		return ""
	}
	return message.ResponseMeta.FinishReason
}

func turnOf(message *schema.Message) adapt.Turn {
	turn := adapt.Turn{Ending: adapt.EndingOf(reasonOf(message))}
	for _, use := range message.ToolCalls {
		turn.Calls = append(turn.Calls, callOf(message, use))
	}
	return turn
}

func callOf(message *schema.Message, use schema.ToolCall) adapt.Call {
	arguments, standing, _ := unmarked(use.Function.Arguments)
	call := adapt.Relayed(use.ID, use.Function.Name, arguments, reasonOf(message))
	call.Standing = max(call.Standing, standing) // a call that is judged twice keeps the graver standing
	return call
}

func messageOf(reply adapt.Reply[result]) *schema.Message {
	return schema.ToolMessage(reply.Words(), reply.ID, schema.WithToolName(reply.Tool))
}
