package anthropicadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// Stream reads a streamed message, checks its tool calls as they are written, and closes the stream. Then it does
// what Replies does, with the input as it came. Append the message's ToParam and the replies to the conversation.
// Each event also goes to see, which may be nil. After an error no call has run.
//
// If StopEarly ended the request, the message has no stop reason and none of its calls has run.
func (r Runner) Stream(ctx context.Context, stream *ssestream.Stream[anthropic.MessageStreamEventUnion],
	see func(anthropic.MessageStreamEventUnion),
) (*anthropic.Message, []anthropic.MessageParam, error) {
	t := turn{watch: adapt.Watch{Settings: r.settings(), StopEarly: r.StopEarly, OnText: r.OnText}, calls: map[int]*adapt.Streamed{}}
	err := adapt.Follow(&t.watch, stream, func(event *anthropic.MessageStreamEventUnion) error { return t.add(ctx, event) }, see)
	if err != nil {
		return nil, nil, err
	}
	if t.message.StopReason == "" && !t.watch.Stopped() {
		return nil, nil, adapt.ErrBrokenOff
	}
	calls := t.markedCalls()
	if err := t.finishMessage(); err != nil {
		return nil, nil, err
	}
	return &t.message, r.answer(ctx, calls), nil
}

// A turn is a message as it arrives. The input of its calls is kept from Message.Accumulate, which turns broken
// input into {}.
type turn struct {
	watch   adapt.Watch
	message anthropic.Message
	calls   map[int]*adapt.Streamed // by the index of their block
}

func (t *turn) add(ctx context.Context, event *anthropic.MessageStreamEventUnion) error {
	if call := t.calls[int(event.Index)]; call != nil && event.Type == "content_block_delta" {
		t.watch.Write(ctx, call, event.Delta.PartialJSON)
		return nil
	}
	if err := t.message.Accumulate(*event); err != nil || event.Type != "content_block_start" {
		return err
	}
	if int(event.Index) != len(t.message.Content)-1 {
		return fmt.Errorf("content block %d began out of order", event.Index)
	}
	switch block := &t.message.Content[event.Index]; block.Type {
	case "text", "thinking", "redacted_thinking":
	case "tool_use":
		call := callOf(block)
		call.Arguments = nil // the block's own input stands only if no piece follows
		t.calls[int(event.Index)] = &adapt.Streamed{Call: call}
	default:
		t.watch.MustFinish()
	}
	return nil
}

func (t *turn) markedCalls() (calls []adapt.Call) {
	for i := range t.message.Content {
		block := &t.message.Content[i]
		if block.Type != "tool_use" {
			continue
		}
		call := t.calls[i]
		if call == nil { // it came whole, with the start of the message
			call = &adapt.Streamed{Call: callOf(block)}
		}
		isEmpty := len(call.Arguments) == 0
		if isEmpty {
			call.Arguments = block.Input
		}
		if t.watch.Stopped() {
			calls = append(calls, call.Abandoned())
		} else {
			calls = append(calls, endingOf(&t.message).Mark(call.Call, isEmpty || i == len(t.message.Content)-1))
		}
	}
	return calls
}

// finishMessage gives each call its input, and leaves out the blocks that an early stop left empty or unsigned.
func (t *turn) finishMessage() error {
	for i := range t.message.Content {
		if call := t.calls[i]; call != nil && t.message.Content[i].Type == "tool_use" {
			if err := setInput(&t.message.Content[i], call.Echo()); err != nil {
				return err
			}
		}
	}
	if t.watch.Stopped() {
		t.message.Content = slices.DeleteFunc(t.message.Content, func(block anthropic.ContentBlockUnion) bool {
			return block.Type == "text" && strings.TrimSpace(block.Text) == "" || block.Type == "thinking" && block.Signature == ""
		})
	}
	var stop anthropic.MessageStreamEventUnion // on which the SDK brings the message's own JSON up to date
	if err := stop.UnmarshalJSON([]byte(`{"type":"message_stop"}`)); err != nil {
		return err
	}
	return t.message.Accumulate(stop)
}

// setInput decodes the block anew, since ToParam reads the JSON that it came from.
func setInput(block *anthropic.ContentBlockUnion, input string) error {
	fields := adapt.Fields[map[string]json.RawMessage](block)
	fields["input"] = json.RawMessage(input)
	text, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	*block = anthropic.ContentBlockUnion{}
	return block.UnmarshalJSON(text)
}
