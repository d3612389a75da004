package einoadapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/cloudwego/eino/components"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// A judgingModel passes each message of a model through CheckTurn.
type judgingModel struct {
	chat  model.ToolCallingChatModel
	tools []*schema.ToolInfo
}

func (m judgingModel) WithTools(tools []*schema.ToolInfo) (model.ToolCallingChatModel, error) {
	chat, err := m.chat.WithTools(tools)
	return judgingModel{chat, tools}, err
}

// These two keep Eino from calling a model's callbacks twice.

func (m judgingModel) IsCallbacksEnabled() bool { return components.IsCallbacksEnabled(m.chat) }

func (m judgingModel) GetType() string {
	name, _ := components.GetType(m.chat)
	return name
}

func (m judgingModel) Generate(ctx context.Context, history []*schema.Message, options ...model.Option) (*schema.Message, error) {
	message, err := m.chat.Generate(ctx, m.harmless(history, options), options...)
	if err != nil {
		return nil, err
	}
	return CheckTurn(ctx, message)
}

// Stream passes on chunks as they come until the first call, and the rest once the turn has ended.
func (m judgingModel) Stream(ctx context.Context, history []*schema.Message, options ...model.Option) (*schema.StreamReader[*schema.Message], error) {
	chunks, err := m.chat.Stream(ctx, m.harmless(history, options), options...)
	if err != nil {
		return nil, err
	}
	reader, writer := schema.Pipe[*schema.Message](0)
	go func() {
		defer writer.Close()
		defer chunks.Close()
		defer func() {
			if value := recover(); value != nil {
				writer.Send(nil, fmt.Errorf("the model's stream panicked: %v", value))
			}
		}()
		if err := relay(ctx, chunks, writer); err != nil {
			writer.Send(nil, err)
		}
	}()
	return reader, nil
}

// relay sends all the calls in one chunk, judged, where the first of them stood.
func relay(ctx context.Context, chunks *schema.StreamReader[*schema.Message], to *schema.StreamWriter[*schema.Message]) error {
	var held []*schema.Message
	reason := ""
	for {
		chunk, err := chunks.Recv()
		switch {
		case errors.Is(err, io.EOF):
			return sendJudged(ctx, held, reason, to)
		case err != nil:
			return err
		case chunk == nil:
			continue
		}
		reason = adapt.Graver(reason, reasonOf(chunk))
		if held != nil || len(chunk.ToolCalls) > 0 {
			held = append(held, chunk)
		} else if isClosed := to.Send(chunk, nil); isClosed {
			return nil
		}
	}
}

func sendJudged(ctx context.Context, held []*schema.Message, reason string, to *schema.StreamWriter[*schema.Message]) error {
	if held == nil {
		return nil
	}
	if reason == "" {
		return adapt.ErrBrokenOff
	}
	rest, err := schema.ConcatMessages(held)
	if err != nil {
		return err
	}
	rest.ResponseMeta = cmp.Or(rest.ResponseMeta, new(schema.ResponseMeta))
	rest.ResponseMeta.FinishReason = reason
	to.Send(CheckTurn(ctx, rest))
	return nil
}

// harmless returns a copy of history whose calls every provider can read.
func (m judgingModel) harmless(history []*schema.Message, options []model.Option) []*schema.Message {
	offered := model.GetCommonOptions(&model.Options{Tools: m.tools}, options...).Tools
	nameFor := func(name string) string {
		if name == "" || slices.ContainsFunc(offered, func(t *schema.ToolInfo) bool { return t.Name == name }) {
			return name
		}
		return adapt.HarmlessName(name)
	}
	history = slices.Clone(history)
	for i, message := range history {
		edited := *message
		edited.ToolName, edited.ToolCalls = nameFor(message.ToolName), slices.Clone(message.ToolCalls)
		for j, use := range edited.ToolCalls {
			name := cmp.Or(nameFor(use.Function.Name), adapt.HarmlessName(""))
			edited.ToolCalls[j].Function = schema.FunctionCall{Name: name, Arguments: adapt.HarmlessArguments([]byte(use.Function.Arguments))}
		}
		history[i] = &edited
	}
	return history
}
