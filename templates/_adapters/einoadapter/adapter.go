// Package einoadapter plugs the tools into CloudWeGo's Eino.
package einoadapter

import (
	"context"
	"errors"
	"fmt"

	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string or any JSON value.
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
}

// A Runner is an Adapter with more ways to answer.
type Runner struct {
	Adapter
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
	// Interrupt makes a call that needs approval interrupt its graph with a [Question], once Guard.Approve, if there
	// is one, has agreed. Resume it with an [Answer]. It applies to Tools, and not to Replies.
	Interrupt bool
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

func (r Runner) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(r.Guard), Offer: r.Offer, OnFailure: r.OnFailure,
		Fallback: r.Fallback, Parallel: r.Parallel,
		Forms: forms,
	}
}

// Tools returns the tools for a ToolsNode or an agent. The Info of each is what a chat model takes.
func (a Adapter) Tools() ([]tool.BaseTool, error) { return Runner{Adapter: a}.Tools() }

// Tools is [Adapter.Tools] with the Runner's options. Each tool is a [tool.InvokableTool].
func (r Runner) Tools() ([]tool.BaseTool, error) {
	offered, err := r.settings().Tools()
	if err != nil {
		return nil, err
	}
	invokables := make([]tool.BaseTool, len(offered))
	for i, t := range offered {
		invokables[i] = invokable{runner: r, tool: t}
	}
	return invokables, nil
}

type invokable struct {
	runner Runner
	tool   adapt.Tool
}

func (t invokable) Info(context.Context) (*schema.ToolInfo, error) {
	parameters, err := parseSchema(t.tool.Input)
	if err != nil {
		return nil, fmt.Errorf("the schema of %s: %w", t.tool.Name, err)
	}
	return &schema.ToolInfo{Name: t.tool.Name, Desc: t.tool.Description, ParamsOneOf: schema.NewParamsOneOfByJSONSchema(parameters)}, nil
}

func (t invokable) InvokableRun(ctx context.Context, arguments string, _ ...tool.Option) (string, error) {
	return t.runner.Invoke(ctx, t.tool.Name, arguments)
}

// Invoke answers one call in a ToolsNode. As the node's UnknownToolsHandler, it passes other names to the Fallback,
// or refuses them with a hint. Its only error is an interrupt.
func (r Runner) Invoke(ctx context.Context, name, arguments string) (string, error) {
	call := adapt.Call{ID: compose.GetToolCallID(ctx), Tool: name, Arguments: []byte(arguments)}
	if r.Interrupt {
		return r.runOrInterrupt(ctx, call)
	}
	return adapt.Run[string](ctx, r.settings(), call).Text, nil
}

// ErrUnfinishedTurn is the error of [CheckTurn].
var ErrUnfinishedTurn = errors.New("the provider refused, filtered or cut off the message, so its tool calls do not run")

// CheckTurn passes on a model's message unless it has a call that must not run. A ToolsNode does not look at why a
// message ended, so put this before it, with [compose.InvokableLambda].
func CheckTurn(_ context.Context, message *schema.Message) (*schema.Message, error) {
	for _, use := range message.ToolCalls {
		if len(callOf(message, use).Issues) > 0 {
			return nil, ErrUnfinishedTurn
		}
	}
	return message, nil
}

// Replies runs the tool calls of a model's message in order, and returns the messages that answer them.
func (a Adapter) Replies(ctx context.Context, message *schema.Message) []*schema.Message {
	return Runner{Adapter: a}.Replies(ctx, message)
}

// Replies runs the tool calls of a model's message, and returns the messages that answer them in order.
func (r Runner) Replies(ctx context.Context, message *schema.Message) []*schema.Message {
	calls := make([]adapt.Call, len(message.ToolCalls))
	for i, use := range message.ToolCalls {
		calls[i] = callOf(message, use)
	}
	return r.answer(ctx, calls)
}

// Reply runs one tool call of a message, and returns the message that answers it. The model's message
// says whether it may run.
func (r Runner) Reply(ctx context.Context, message *schema.Message, use schema.ToolCall) *schema.Message {
	return r.answer(ctx, []adapt.Call{callOf(message, use)})[0]
}

func (r Runner) answer(ctx context.Context, calls []adapt.Call) (replies []*schema.Message) {
	for i, outcome := range adapt.RunAll[string](ctx, r.settings(), calls) {
		replies = append(replies, schema.ToolMessage(outcome.Text, calls[i].ID, schema.WithToolName(calls[i].Tool)))
	}
	return replies
}

func callOf(message *schema.Message, use schema.ToolCall) adapt.Call {
	call := adapt.Call{ID: use.ID, Tool: use.Function.Name, Arguments: []byte(use.Function.Arguments)}
	if message.ResponseMeta == nil {
		return call
	}
	ending := adapt.EndingOf(message.ResponseMeta.FinishReason)
	// Some models' components turn input that was cut off into {}, and some never give a reason.
	isEmpty := use.Function.Arguments == "" || use.Function.Arguments == "{}"
	return ending.Mark(call, isEmpty && ending == adapt.Limited)
}
