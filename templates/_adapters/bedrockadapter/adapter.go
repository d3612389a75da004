// Package bedrockadapter plugs the tools into the Converse API of Amazon Bedrock.
package bedrockadapter

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or a [types.ToolResultBlock], alone or in its content block.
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

// A Runner is an Adapter with more ways to answer.
type Runner struct {
	Adapter
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
	// OmitStatus leaves the error mark off refusals and failures, for a model that does not take it.
	OmitStatus bool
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

// Tools returns the tools of a request's ToolConfig.
func (a Adapter) Tools() []types.Tool {
	var offered []types.Tool
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
		schema := rawDocument{Interface: document.NewLazyDocument(nil), text: t.Input}
		spec := types.ToolSpecification{Name: aws.String(t.Name), InputSchema: &types.ToolInputSchemaMemberJson{Value: schema}}
		if t.Description != "" {
			spec.Description = aws.String(t.Description)
		}
		if t.Strict {
			spec.Strict = aws.Bool(true)
		}
		offered = append(offered, &types.ToolMemberToolSpec{Value: spec})
	}
	return offered
}

// A rawDocument is sent as it is written. The SDK's own documents would sort a schema's properties.
type rawDocument struct {
	document.Interface // for its unexported method
	text               []byte
}

func (d rawDocument) MarshalSmithyDocument() ([]byte, error) { return d.text, nil }

func (d rawDocument) UnmarshalSmithyDocument(v any) error { return json.Unmarshal(d.text, v) }

// Replies runs the tool calls of an output in order, and returns the one message that answers them, or none.
func (a Adapter) Replies(ctx context.Context, output *bedrockruntime.ConverseOutput) []types.Message {
	return Runner{Adapter: a}.Replies(ctx, output)
}

// Replies runs the tool calls of an output, and returns the one message that answers them in order, or none.
func (r Runner) Replies(ctx context.Context, output *bedrockruntime.ConverseOutput) []types.Message {
	var calls []adapt.Call
	for _, block := range blocksOf(output) {
		if use, ok := block.(*types.ContentBlockMemberToolUse); ok && use.Value.Type != "server_tool_use" {
			calls = append(calls, callOf(output, use.Value))
		}
	}
	if calls == nil {
		return nil
	}
	return []types.Message{{Role: types.ConversationRoleUser, Content: r.answer(ctx, calls)}}
}

// Reply runs one tool call of an output, and returns the block that answers it. The output says whether it may run.
func (r Runner) Reply(ctx context.Context, output *bedrockruntime.ConverseOutput, use types.ToolUseBlock) types.ContentBlock {
	return r.answer(ctx, []adapt.Call{callOf(output, use)})[0]
}

func (r Runner) answer(ctx context.Context, calls []adapt.Call) (blocks []types.ContentBlock) {
	for i, outcome := range adapt.RunAll[types.ToolResultBlock](ctx, r.settings(), calls) {
		text := &types.ToolResultContentBlockMemberText{Value: cmp.Or(outcome.Text, `""`)} // it may not be empty
		result := types.ToolResultBlock{Content: []types.ToolResultContentBlock{text}}
		if outcome.Own != nil {
			result = *outcome.Own
		} else if outcome.IsError && !r.OmitStatus {
			result.Status = types.ToolResultStatusError
		}
		result.ToolUseId = aws.String(calls[i].ID)
		blocks = append(blocks, &types.ContentBlockMemberToolResult{Value: result})
	}
	return blocks
}

func blocksOf(output *bedrockruntime.ConverseOutput) []types.ContentBlock {
	if message, ok := output.Output.(*types.ConverseOutputMemberMessage); ok {
		return message.Value.Content
	}
	return nil
}

func callOf(output *bedrockruntime.ConverseOutput, use types.ToolUseBlock) adapt.Call {
	call := adapt.Call{ID: aws.ToString(use.ToolUseId), Tool: aws.ToString(use.Name)}
	if use.Input != nil {
		var err error
		if call.Arguments, err = use.Input.MarshalSmithyDocument(); err != nil {
			call.Issues = adapt.NotJSON()
		}
	}
	ending := adapt.EndingOf(string(output.StopReason))
	if ending == adapt.Unstated { // a stream broke off, perhaps just before a guardrail spoke
		ending = adapt.Discarded
	}
	return ending.Mark(call, isLast(blocksOf(output), call.ID) || string(call.Arguments) == "{}")
}

func isLast(blocks []types.ContentBlock, id string) bool {
	if len(blocks) == 0 {
		return true
	}
	last, ok := blocks[len(blocks)-1].(*types.ContentBlockMemberToolUse)
	return ok && aws.ToString(last.Value.ToolUseId) == id
}

func unwrap(result any) any {
	if block, ok := result.(*types.ContentBlockMemberToolResult); ok && block != nil {
		return block.Value
	}
	return result
}
