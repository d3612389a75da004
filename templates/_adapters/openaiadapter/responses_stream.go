package openaiadapter

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// ResponsesStream reads a streamed response, checks its calls as they are written, and closes the stream. Then it
// does what ResponsesTurn does. Each event also goes to see, which may be nil. After an error, or if StopEarly ended
// the request, no call has run.
func (a Adapter) ResponsesStream(ctx context.Context, stream *ssestream.Stream[responses.ResponseStreamEventUnion],
	see func(responses.ResponseStreamEventUnion),
) (ResponsesTurn, error) {
	s := streamedResponse{watch: adapt.Watch{Settings: a.responsesSettings()}, byIndex: map[int64]*streamedItem{}}
	err := adapt.Follow(&s.watch, stream, func(event *responses.ResponseStreamEventUnion) error { return s.add(ctx, event) }, see)
	switch {
	case err != nil:
		return ResponsesTurn{}, err
	case s.response != nil:
		return a.runResponse(ctx, s.response, s.finished())
	case !s.watch.Stopped():
		return ResponsesTurn{}, adapt.ErrBrokenOff
	}
	response, turn := s.stopped()
	return a.runResponse(ctx, response, turn)
}

// A streamedResponse is a response as it arrives.
type streamedResponse struct {
	watch    adapt.Watch
	items    []*streamedItem
	byIndex  map[int64]*streamedItem
	done     []responses.ResponseOutputItemUnion
	response *responses.Response // once it has ended
}

// A streamedItem is a function call, or the text of a message.
type streamedItem struct {
	call *adapt.Call
	text []byte
}

func (s *streamedResponse) add(ctx context.Context, event *responses.ResponseStreamEventUnion) error {
	item := s.byIndex[event.OutputIndex]
	switch event.Type {
	case "response.output_item.added":
		s.begin(event.OutputIndex, &event.Item)
	case "response.output_item.done":
		s.done = append(s.done, event.Item)
	case "response.function_call_arguments.delta":
		if item != nil && item.call != nil {
			s.watch.Write(ctx, item.call, event.Delta)
		}
	case "response.output_text.delta":
		if item != nil {
			item.text = append(item.text, event.Delta...)
		}
	case "response.refusal.delta":
		s.watch.MustFinish() // so that the caller learns why
	case "response.failed", "response.incomplete": // whatever status the response itself gives
		event.Response.Status = responses.ResponseStatus(strings.TrimPrefix(event.Type, "response."))
		fallthrough
	case "response.completed":
		s.response = &event.Response
	case "error":
		return fmt.Errorf("the response failed: %s: %s", event.Code, event.Message)
	}
	return nil
}

func (s *streamedResponse) begin(index int64, added *responses.ResponseOutputItemUnion) {
	item := new(streamedItem)
	switch added.Type {
	case "message", "reasoning":
	case "function_call":
		call := functionCallOf(added)
		call.Arguments, item.call = nil, &call
		if caller := adapt.Fields[callFields](added).Caller.Type; caller != "" && caller != "direct" {
			s.watch.MustFinish()
		}
	default:
		s.watch.MustFinish()
	}
	s.items, s.byIndex[index] = append(s.items, item), item
}

// finished returns the turn of a response that has ended.
func (s *streamedResponse) finished() adapt.Turn {
	if len(s.response.Output) == 0 { // ChatGPT's service does not repeat the items at the end
		s.response.Output = s.done
	}
	written := map[string][]byte{}
	for _, item := range s.items {
		if item.call != nil {
			written[item.call.ID] = item.call.Arguments
		}
	}
	turn := responseTurnOf(s.response)
	isEmpty := func(arguments []byte) bool { return adapt.HarmlessArguments(arguments) == "{}" }
	for i, call := range turn.Calls {
		if call.Standing == adapt.Sound && call.ID != "" && isEmpty(call.Arguments) && !isEmpty(slices.DeleteFunc(written[call.ID], isSpace)) {
			turn.Calls[i].Standing = adapt.Garbled // what the model wrote is lost
		}
	}
	return turn
}

func isSpace(c byte) bool { return c <= ' ' }

// stopped returns what had been written when the stream was closed. The items have no ids and no reasoning, which the
// provider would look for in a response that it has not stored.
func (s *streamedResponse) stopped() (*responses.Response, adapt.Turn) {
	response, turn := new(responses.Response), adapt.Turn{Ending: adapt.Stopped}
	for _, item := range s.items {
		fields := map[string]string{"type": "message", "role": "assistant", "content": string(item.text)}
		if item.call != nil {
			fields, turn.Calls = map[string]string{"type": "function_call"}, append(turn.Calls, *item.call)
		} else if len(item.text) == 0 {
			continue
		}
		response.Output = append(response.Output, adapt.Convert[responses.ResponseOutputItemUnion](fields))
	}
	return response, turn
}
