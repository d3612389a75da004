// Package anthropicadapter plugs the tools into Anthropic's Go SDK.
package anthropicadapter

import (
	"context"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/airgen/airgen/templates/internal/airgenadapt"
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

func (a Adapter) settings() airgenadapt.Settings {
	return airgenadapt.Settings{
		Guard: a.Guard,
		Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms, Strict: a.Strict, Budget: budget, Unwrap: unwrap,
	}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []anthropic.ToolUnionParam {
	var offered []anthropic.ToolUnionParam
	for _, t := range a.settings().Tools() {
		tool := airgenadapt.Envelope[anthropic.ToolParam](t)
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
	var results []anthropic.ContentBlockParamUnion
	for i, block := range message.Content {
		if block.Type != "tool_use" {
			continue
		}
		call := airgenadapt.Call{Tool: block.Name, Arguments: block.Input}
		// Message.Accumulate replaces input that was cut off with {}, which many tools would accept.
		if !isWhole(message) && (i == len(message.Content)-1 || string(block.Input) == "{}") {
			call.Issues = airgenadapt.CutOff()
		}
		outcome := airgenadapt.Run[anthropic.ToolResultBlockParam](ctx, a.settings(), call)
		result := anthropic.NewToolResultBlock(block.ID, outcome.Text, outcome.IsError)
		if outcome.Own != nil {
			result.OfToolResult, outcome.Own.ToolUseID = outcome.Own, block.ID
		} else if outcome.Text == "" {
			result.OfToolResult.Content = nil // a text block may not be empty
		}
		results = append(results, result)
	}
	if results == nil {
		return nil
	}
	return []anthropic.MessageParam{anthropic.NewUserMessage(results...)}
}

func unwrap(result any) any {
	if block, ok := result.(anthropic.ContentBlockParamUnion); ok && block.OfToolResult != nil {
		return block.OfToolResult
	}
	return result
}

// isWhole reports whether the model ended a message itself. A stream that broke off leaves no stop reason.
func isWhole(message *anthropic.Message) bool {
	reason := message.StopReason
	return reason == anthropic.StopReasonToolUse || reason == anthropic.StopReasonEndTurn || reason == anthropic.StopReasonPauseTurn
}
