package openaiadapter

import (
	"context"
	"fmt"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// A ResponsesTurn is a streamed response, with the items that answer its calls.
type ResponsesTurn struct {
	Response *responses.Response // nil if StopEarly ended the request
	// Written is what the model had written by then. No later request can name a response that was stopped, so this
	// goes into the next one's input, before Replies.
	Written []responses.ResponseInputItemUnionParam
	Replies []responses.ResponseInputItemUnionParam
}

// Continue turns the request that gave t into the next one, for responses that are chained by their ids.
func (t ResponsesTurn) Continue(request *responses.ResponseNewParams) {
	if t.Response != nil {
		request.PreviousResponseID = openai.String(t.Response.ID)
		request.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: t.Replies}
		return
	}
	input := request.Input.OfInputItemList
	if prompt := request.Input.OfString; prompt.Valid() {
		input = responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage(prompt.Value, responses.EasyInputMessageRoleUser)}
	}
	request.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: slices.Concat(input, t.Written, t.Replies)}
}

// ResponsesStream reads a streamed response, checks its calls as they are written, and closes the stream. Then it
// does what ResponsesReplies does. Each event also goes to see, which may be nil. After an error, or if StopEarly
// ended the request, no call has run.
func (r Runner) ResponsesStream(ctx context.Context, stream *ssestream.Stream[responses.ResponseStreamEventUnion],
	see func(responses.ResponseStreamEventUnion),
) (ResponsesTurn, error) {
	t := responsesTurn{watch: r.watch(r.responsesSettings()), byIndex: map[int64]*outputItem{}}
	err := adapt.Follow(&t.watch, stream, func(event *responses.ResponseStreamEventUnion) error { return t.add(ctx, event) }, see)
	switch {
	case err != nil:
		return ResponsesTurn{}, err
	case t.response != nil:
		return ResponsesTurn{Response: t.response, Replies: r.ResponsesReplies(ctx, t.response)}, nil
	case !t.watch.Stopped():
		return ResponsesTurn{}, adapt.ErrBrokenOff
	}
	written, calls := t.abandon()
	return ResponsesTurn{Written: written, Replies: r.answerResponses(ctx, calls)}, nil
}

// A responsesTurn is a response as it arrives.
type responsesTurn struct {
	watch    adapt.Watch
	items    []*outputItem
	byIndex  map[int64]*outputItem
	response *responses.Response // once it has ended
}

// An outputItem is a function call, or the text of a message.
type outputItem struct {
	call *adapt.Streamed
	text []byte
}

func (t *responsesTurn) add(ctx context.Context, event *responses.ResponseStreamEventUnion) error {
	item := t.byIndex[event.OutputIndex]
	switch event.Type {
	case "response.output_item.added":
		t.begin(event.OutputIndex, &event.Item)
	case "response.function_call_arguments.delta":
		if item != nil && item.call != nil {
			t.watch.Write(ctx, item.call, event.Delta)
		}
	case "response.output_text.delta":
		if item != nil {
			item.text = append(item.text, event.Delta...)
		}
	case "response.refusal.delta":
		t.watch.MustFinish() // so that the caller learns why
	case "response.completed", "response.incomplete", "response.failed":
		t.response = &event.Response
	case "error":
		return fmt.Errorf("the response failed: %s: %s", event.Code, event.Message)
	}
	return nil
}

func (t *responsesTurn) begin(index int64, added *responses.ResponseOutputItemUnion) {
	item := new(outputItem)
	switch added.Type {
	case "message", "reasoning":
	case "function_call":
		call := functionCallOf(added)
		call.Arguments = nil
		item.call = &adapt.Streamed{Call: call.Call}
		if call.caller != nil && call.caller.Type != "direct" {
			t.watch.MustFinish()
		}
	default:
		t.watch.MustFinish()
	}
	t.items, t.byIndex[index] = append(t.items, item), item
}

// abandon returns the items of a turn that was stopped. They have no ids and no reasoning, which the provider would
// look for in a response that it has not stored.
func (t *responsesTurn) abandon() (written []responses.ResponseInputItemUnionParam, calls []functionCall) {
	for _, item := range t.items {
		if len(item.text) > 0 {
			written = append(written, responses.ResponseInputItemParamOfMessage(string(item.text), responses.EasyInputMessageRoleAssistant))
		}
		if item.call == nil {
			continue
		}
		echo := responses.ResponseInputItemParamOfFunctionCall(item.call.Echo(), item.call.ID, item.call.Tool)
		if item.call.Namespace != "" {
			echo.OfFunctionCall.SetExtraFields(map[string]any{"namespace": item.call.Namespace})
		}
		written, calls = append(written, echo), append(calls, functionCall{Call: item.call.Abandoned()})
	}
	return written, calls
}
