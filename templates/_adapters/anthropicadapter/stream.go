package anthropicadapter

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// StreamTurn reads a streamed message, checks its tool calls as they are written, and closes the stream. Then it does
// what Turn does. Each event also goes to see, which may be nil. After an error no call has run.
//
// The Response has its calls as the history does. If StopEarly ended the request, it has no stop reason.
func (a Adapter) StreamTurn(ctx context.Context, stream *ssestream.Stream[anthropic.MessageStreamEventUnion],
	see func(anthropic.MessageStreamEventUnion),
) (Turn, error) {
	s := streamed{watch: adapt.Watch{Settings: a.settings()}, calls: map[int]*adapt.Call{}}
	err := adapt.Follow(&s.watch, stream, func(event *anthropic.MessageStreamEventUnion) error { return s.add(ctx, event) }, see)
	if err != nil {
		return Turn{}, err
	}
	turn, err := s.turn()
	if err != nil {
		return Turn{}, err
	}
	replies, err := adapt.RunTurn[result](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	message := harmless(&s.message, turn.Ending, replies)
	// On this event, which has no way to fail, the SDK brings the message's own JSON up to date.
	_ = message.Accumulate(adapt.Convert[anthropic.MessageStreamEventUnion](json.RawMessage(`{"type":"message_stop"}`)))
	return adapt.NewExchange(message, turn, ownMessages(message), messagesOf(replies)), nil
}

// Stream returns the Response and the Replies of StreamTurn.
func (a Adapter) Stream(ctx context.Context, stream *ssestream.Stream[anthropic.MessageStreamEventUnion],
	see func(anthropic.MessageStreamEventUnion),
) (*anthropic.Message, []anthropic.MessageParam, error) {
	turn, err := a.StreamTurn(ctx, stream, see)
	return turn.Response, turn.Replies, err
}

// streamed is a message as it arrives. The input of its calls is kept from Message.Accumulate, which turns broken
// input into {}.
type streamed struct {
	watch   adapt.Watch
	message anthropic.Message
	calls   map[int]*adapt.Call // by the index of their block
}

func (s *streamed) add(ctx context.Context, event *anthropic.MessageStreamEventUnion) error {
	index := int(event.Index)
	if event.Type == "content_block_delta" && event.Delta.Type == "input_json_delta" {
		if call := s.calls[index]; call != nil {
			s.watch.Write(ctx, call, event.Delta.PartialJSON)
			return nil
		}
		if index < 0 || index >= len(s.message.Content) || s.message.Content[index].Name == "" {
			return fmt.Errorf("content block %d got a piece of input, and is no call", index)
		}
	}
	if err := s.message.Accumulate(*event); err != nil || event.Type != "content_block_start" {
		return err
	}
	if index != len(s.message.Content)-1 {
		return fmt.Errorf("content block %d began out of order", index)
	}
	switch block := &s.message.Content[index]; block.Type {
	case "text", "thinking", "redacted_thinking":
	case "tool_use":
		call := callOf(block)
		call.Arguments = nil // the block's own input stands only if no piece follows
		s.calls[index] = &call
	default:
		s.watch.MustFinish()
	}
	return nil
}

func (s *streamed) turn() (turn adapt.Turn, err error) {
	turn = turnOf(&s.message)
	next := 0
	for i := range s.message.Content {
		if s.message.Content[i].Type != "tool_use" {
			continue
		}
		if call := s.calls[i]; call != nil && len(call.Arguments) > 0 {
			turn.Calls[next] = *call
		}
		next++
	}
	turn.Ending, err = s.watch.Ending(string(s.message.StopReason))
	return turn, err
}
