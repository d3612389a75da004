package einoadapter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// Bind returns the model and the tools for an agent or a graph. A ToolsNode shows a tool neither the other calls of a
// message nor how it ended, so the model that Bind returns judges each call, and the tools run no other. It also
// makes the history safe to send. You may add tools of your own to the configuration.
func (a Adapter) Bind(chat model.ToolCallingChatModel) (model.ToolCallingChatModel, compose.ToolsNodeConfig, error) {
	offered, err := a.Tools()
	if err != nil {
		return nil, compose.ToolsNodeConfig{}, err
	}
	return judgingModel{chat: chat}, compose.ToolsNodeConfig{Tools: offered, UnknownToolsHandler: a.Invoke, ExecuteSequentially: a.Parallel <= 1}, nil
}

// Tools returns the tools of [Adapter.Bind]. The Info of each is what a chat model takes.
func (a Adapter) Tools() ([]tool.BaseTool, error) {
	offered, err := a.settings().Tools()
	if err != nil {
		return nil, err
	}
	return adapt.Each(offered, func(t adapt.Tool) tool.BaseTool { return invokable{adapter: a, tool: t} }), nil
}

type invokable struct {
	adapter Adapter
	tool    adapt.Tool
}

func (t invokable) Info(context.Context) (*schema.ToolInfo, error) {
	parameters, err := parseSchema(t.tool.Input)
	if err != nil {
		return nil, fmt.Errorf("the schema of %s: %w", t.tool.Name, err)
	}
	return &schema.ToolInfo{Name: t.tool.Name, Desc: t.tool.Description, ParamsOneOf: schema.NewParamsOneOfByJSONSchema(parameters)}, nil
}

func (t invokable) InvokableRun(ctx context.Context, arguments string, _ ...tool.Option) (string, error) {
	return t.adapter.Invoke(ctx, t.tool.Name, arguments)
}

var errNotJudged = errors.New("the call did not run, since nothing says how its turn ended: " +
	"use the model that einoadapter.Adapter.Bind returns, and leave the arguments as it gives them")

// Invoke answers one call in a ToolsNode. As the node's UnknownToolsHandler, it passes other names to the Fallback, or
// refuses them with a hint. Its error is an interrupt, or says that the call has not been judged.
func (a Adapter) Invoke(ctx context.Context, name, arguments string) (string, error) {
	arguments, standing, isMarked := unmarked(arguments)
	call := adapt.Call{ID: compose.GetToolCallID(ctx), Tool: name, Arguments: []byte(arguments), Standing: standing}
	if isParked, _, _ := tool.GetInterruptState[any](ctx); !isMarked && (!isParked || !a.Interrupt) {
		return "", errNotJudged
	}
	if a.Interrupt {
		return a.runOrInterrupt(ctx, call)
	}
	return adapt.Run[result](ctx, a.settings(), call).Words(), nil
}

// CheckTurn judges the calls of a message as the model of [Adapter.Bind] does. It is for a graph whose message comes
// from elsewhere: put it before the ToolsNode, with [compose.InvokableLambda]. It has no error.
func CheckTurn(_ context.Context, message *schema.Message) (*schema.Message, error) {
	judged := *message
	judged.ToolCalls = slices.Clone(message.ToolCalls)
	for i, call := range turnOf(message).Identified() { // Eino tells calls apart by their ids alone
		judged.ToolCalls[i].ID, judged.ToolCalls[i].Function.Arguments = call.ID, string(call.Arguments)+markOf(call.Standing)
	}
	return &judged, nil
}

// markOf writes a call's standing as white space to follow its arguments. They are all that reaches a tool, also from
// a checkpoint in another process, and to any other reader they stay the same JSON.
func markOf(standing adapt.Standing) string {
	return "\r \r" + strings.Repeat("\t", int(standing)) + "\r"
}

func unmarked(arguments string) (_ string, _ adapt.Standing, isMarked bool) {
	for standing := adapt.Sound; standing <= adapt.OfStoppedTurn; standing++ {
		if text, ok := strings.CutSuffix(arguments, markOf(standing)); ok {
			return text, standing, true
		}
	}
	return arguments, adapt.Sound, false
}
