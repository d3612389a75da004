package openaiadapter

import (
	"context"
	"fmt"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/airgenrt/adapt"
)

func (a Adapter) responsesSettings() adapt.Settings {
	s := a.settings()
	s.Namespace = a.Namespace
	s.Carries = func(mimeType string, _ int) bool { return adapt.IsImage(mimeType) || mimeType == adapt.PDF }
	return s
}

// ResponsesTools returns the tools of a Responses request.
func (a Adapter) ResponsesTools() []responses.ToolUnionParam {
	var offered []responses.ToolUnionParam
	for _, t := range a.settings().Offered() {
		function := adapt.Envelope[responses.FunctionToolParam](t)
		function.Name, function.Parameters, function.Strict = t.Name, t.Keywords(), openai.Bool(t.Strict)
		if t.Description != "" {
			function.Description = openai.String(t.Description)
		}
		offered = append(offered, responses.ToolUnionParam{OfFunction: &function})
	}
	return offered
}

// A ResponsesTurn is a response, answered.
type ResponsesTurn struct {
	Response *responses.Response // nil if StopEarly ended the request
	// Messages are to append to a history that you keep: the model's own items, ready to send, and then Replies.
	Messages []responses.ResponseInputItemUnionParam
	Replies  []responses.ResponseInputItemUnionParam
	// Written is the model's own items if no later request can name the response: it was stopped, or a call had to
	// be given an id. Otherwise it is empty.
	Written []responses.ResponseInputItemUnionParam
	Done    bool // the model waits for nothing from the adapter
}

// Continue turns the request that gave t into the next one. It leaves the history to the provider where it can: in the
// request's conversation, or else behind the response's id.
func (t ResponsesTurn) Continue(request *responses.ResponseNewParams) {
	input := t.Replies
	switch {
	case t.Response == nil || len(t.Written) > 0 || !request.Store.Or(true):
		input = request.Input.OfInputItemList
		if prompt := request.Input.OfString; prompt.Valid() {
			input = responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage(prompt.Value, responses.EasyInputMessageRoleUser)}
		}
		input = slices.Concat(input, t.Messages)
	case !request.Conversation.OfString.Valid() && request.Conversation.OfConversationObject == nil:
		request.PreviousResponseID = openai.String(t.Response.ID)
	}
	request.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: input}
}

// ResponsesTurn runs the function calls of a response. One that failed is an error, and after an error no call has run.
func (a Adapter) ResponsesTurn(ctx context.Context, response *responses.Response) (ResponsesTurn, error) {
	return a.runResponse(ctx, response, responseTurnOf(response))
}

func (a Adapter) runResponse(ctx context.Context, response *responses.Response, turn adapt.Turn) (ResponsesTurn, error) {
	if response.Status == responses.ResponseStatusFailed {
		return ResponsesTurn{}, fmt.Errorf("the response failed: %s: %s", response.Error.Code, response.Error.Message)
	}
	replies, err := adapt.RunTurn[responsesResult](ctx, a.responsesSettings(), turn)
	if err != nil {
		return ResponsesTurn{}, err
	}
	own := ownItems(response, replies)
	done := adapt.NewExchange(response, turn, own, outputsOf(response, replies))
	answered := ResponsesTurn{Response: response, Messages: done.Messages, Replies: done.Replies, Done: done.Done}
	if turn.Ending == adapt.Stopped {
		answered.Response = nil
	}
	keptID := func(call adapt.Call, reply adapt.Reply[responsesResult]) bool { return call.ID == reply.ID }
	if answered.Response == nil || !slices.EqualFunc(turn.Calls, replies, keptID) {
		answered.Written = own
	}
	return answered, nil
}

// ResponsesReplies is ResponsesTurn for a program that writes the history itself. It returns the items that answer
// the calls as they came.
func (a Adapter) ResponsesReplies(ctx context.Context, response *responses.Response) []responses.ResponseInputItemUnionParam {
	return outputsOf(response, adapt.Replies[responsesResult](ctx, a.responsesSettings(), responseTurnOf(response)))
}

// ResponsesReply runs one function call of a response, and returns the item that answers it. The response says
// whether it may run.
func (a Adapter) ResponsesReply(ctx context.Context, response *responses.Response, item responses.ResponseOutputItemUnion) responses.ResponseInputItemUnionParam {
	return outputOf(&item, adapt.ReplyTo[responsesResult](ctx, a.responsesSettings(), responseTurnOf(response), functionCallOf(&item)))
}
