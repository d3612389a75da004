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
}

// A Runner is an Adapter with more ways to answer. Its Fallback knows a tool of a toolset as "toolset.name".
type Runner struct {
	Adapter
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

func (r Runner) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(r.Guard), Offer: r.Offer, OnFailure: r.OnFailure,
		Fallback: r.Fallback, Parallel: r.Parallel,
		Forms: forms, Strict: r.Strict, Budget: budget, Unwrap: unwrap,
	}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []anthropic.ToolUnionParam {
	var offered []anthropic.ToolUnionParam
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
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

// Replies runs the tool calls of a message in order, and returns the one message that answers them, or none.
func (a Adapter) Replies(ctx context.Context, message *anthropic.Message) []anthropic.MessageParam {
	return Runner{Adapter: a}.Replies(ctx, message)
}

// Replies runs the tool calls of a message, and returns the one message that answers them in order, or none.
func (r Runner) Replies(ctx context.Context, message *anthropic.Message) []anthropic.MessageParam {
	var calls []adapt.Call
	for i := range message.Content {
		if block := &message.Content[i]; block.Type == "tool_use" {
			calls = append(calls, markedCall(message, block))
		}
	}
	return r.answer(ctx, calls)
}

// Reply runs one tool_use block of a message, and returns its result. The message says whether it may run.
func (r Runner) Reply(ctx context.Context, message *anthropic.Message, block anthropic.ContentBlockUnion) anthropic.ContentBlockParamUnion {
	call := markedCall(message, &block)
	return resultOf(call, adapt.Run[anthropic.ToolResultBlockParam](ctx, r.settings(), call))
}

func (r Runner) answer(ctx context.Context, calls []adapt.Call) []anthropic.MessageParam {
	if len(calls) == 0 {
		return nil
	}
	results := make([]anthropic.ContentBlockParamUnion, len(calls))
	for i, outcome := range adapt.RunAll[anthropic.ToolResultBlockParam](ctx, r.settings(), calls) {
		results[i] = resultOf(calls[i], outcome)
	}
	return []anthropic.MessageParam{anthropic.NewUserMessage(results...)}
}

func callOf(block *anthropic.ContentBlockUnion) adapt.Call {
	toolset := adapt.Fields[struct {
		Name string `json:"toolset_name"`
	}](block)
	return adapt.Call{ID: block.ID, Tool: block.Name, Namespace: toolset.Name, Arguments: block.Input}
}

func markedCall(message *anthropic.Message, block *anthropic.ContentBlockUnion) adapt.Call {
	isLast := len(message.Content) == 0 || message.Content[len(message.Content)-1].ID == block.ID
	// Message.Accumulate replaces input that was cut off with {}, which many tools would accept.
	return endingOf(message).Mark(callOf(block), isLast || string(block.Input) == "{}")
}

func endingOf(message *anthropic.Message) adapt.Ending {
	if message.StopReason == "" { // the stream broke off, perhaps just before a refusal
		return adapt.Discarded
	}
	return adapt.EndingOf(string(message.StopReason))
}

func resultOf(call adapt.Call, outcome adapt.Outcome[anthropic.ToolResultBlockParam]) anthropic.ContentBlockParamUnion {
	result := anthropic.NewToolResultBlock(call.ID, outcome.Text, outcome.IsError)
	if outcome.Own != nil {
		result.OfToolResult, outcome.Own.ToolUseID = outcome.Own, call.ID
	} else if outcome.Text == "" {
		result.OfToolResult.Content = nil // a text block may not be empty
	}
	if call.Namespace != "" {
		result.OfToolResult.SetExtraFields(adapt.With(result.OfToolResult.ExtraFields(), "toolset_name", call.Namespace))
	}
	return result
}

func unwrap(result any) any {
	if block, ok := result.(anthropic.ContentBlockParamUnion); ok && block.OfToolResult != nil {
		return block.OfToolResult
	}
	return result
}
