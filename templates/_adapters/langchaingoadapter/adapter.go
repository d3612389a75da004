// Package langchaingoadapter plugs the tools into the llms package of LangChainGo.
package langchaingoadapter

import (
	"cmp"
	"context"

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
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

type result = llms.ToolCallResponse

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Fallback: a.Fallback, Parallel: a.Parallel, Forms: forms, Strict: a.Strict, NullIsAbsent: a.Strict,
	}
}

// Tools returns the tools for [llms.WithTools].
func (a Adapter) Tools() []llms.Tool {
	var offered []llms.Tool
	for _, t := range a.settings().Offered() {
		function := &llms.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Input, Strict: t.Strict}
		offered = append(offered, llms.Tool{Type: "function", Function: function})
	}
	return offered
}

// A Turn is a choice of the model, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type Turn = adapt.Exchange[*llms.ContentChoice, llms.MessageContent]

// Turn runs the tool calls of a choice. After an error none has run.
func (a Adapter) Turn(ctx context.Context, choice *llms.ContentChoice) (Turn, error) {
	turn := turnOf(choice)
	replies, err := adapt.RunTurn[result](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	var parts []llms.ContentPart
	if choice.Content != "" {
		parts = append(parts, llms.TextPart(choice.Content))
	}
	for _, reply := range replies {
		parts = append(parts, llms.ToolCall{ID: reply.ID, Type: "function", FunctionCall: &llms.FunctionCall{Name: reply.Tool, Arguments: reply.Arguments}})
	}
	var own []llms.MessageContent
	if parts != nil {
		own = append(own, llms.MessageContent{Role: llms.ChatMessageTypeAI, Parts: parts})
	}
	return adapt.NewExchange(choice, turn, own, adapt.Each(replies, messageOf)), nil
}

// Replies is Turn for a program that writes the history itself. It returns the messages that answer the calls as they
// came.
func (a Adapter) Replies(ctx context.Context, choice *llms.ContentChoice) []llms.MessageContent {
	return adapt.Each(adapt.Replies[result](ctx, a.settings(), turnOf(choice)), messageOf)
}

// Reply runs one tool call of a choice, and returns the message that answers it. The choice says whether it may run.
func (a Adapter) Reply(ctx context.Context, choice *llms.ContentChoice, use llms.ToolCall) llms.MessageContent {
	return messageOf(adapt.ReplyTo[result](ctx, a.settings(), turnOf(choice), callOf(choice, use)))
}

func turnOf(choice *llms.ContentChoice) adapt.Turn {
	turn := adapt.Turn{Ending: adapt.EndingOf(choice.StopReason)}
	for _, use := range choice.ToolCalls {
		if use.FunctionCall != nil {
			turn.Calls = append(turn.Calls, callOf(choice, use))
		}
	}
	return turn
}

func callOf(choice *llms.ContentChoice, use llms.ToolCall) adapt.Call {
	function := cmp.Or(use.FunctionCall, new(llms.FunctionCall))
	return adapt.Relayed(use.ID, function.Name, function.Arguments, choice.StopReason)
}

func messageOf(reply adapt.Reply[result]) llms.MessageContent {
	response := result{ToolCallID: reply.ID, Name: reply.Tool, Content: reply.Words()}
	if reply.Own != nil {
		response.Content = reply.After(reply.Own.Content)
	}
	return llms.MessageContent{Role: llms.ChatMessageTypeTool, Parts: []llms.ContentPart{response}}
}
