package openaiadapter

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// ChatStream reads the first choice of a streamed completion, checks its calls as they are written, and closes the
// stream. Then it does what ChatReplies does. Append the ToParam of the choice's message, and the replies, to the
// conversation. Each chunk also goes to see, which may be nil. After an error no call has run.
//
// If StopEarly ended the request, the choice has no finish reason and none of its calls has run.
func (r Runner) ChatStream(ctx context.Context, stream *ssestream.Stream[openai.ChatCompletionChunk],
	see func(openai.ChatCompletionChunk),
) (openai.ChatCompletionChoice, []openai.ChatCompletionMessageParamUnion, error) {
	t := chatTurn{watch: r.watch(r.settings()), byIndex: map[int64]*adapt.Streamed{}}
	err := adapt.Follow(&t.watch, stream, func(chunk *openai.ChatCompletionChunk) error {
		for i := range chunk.Choices {
			if chunk.Choices[i].Index == 0 {
				return t.add(ctx, &chunk.Choices[i])
			}
		}
		return nil
	}, see)
	if err == nil && t.finishReason == "" && !t.watch.Stopped() {
		err = adapt.ErrBrokenOff
	}
	if err != nil {
		return openai.ChatCompletionChoice{}, nil, err
	}
	choice := t.choice()
	if !t.watch.Stopped() {
		return choice, r.ChatReplies(ctx, choice), nil
	}
	calls := make([]adapt.Call, len(t.calls))
	for i, call := range t.calls {
		calls[i], choice.Message.ToolCalls[i].Function.Arguments = call.Abandoned(), call.Echo()
	}
	choice.FinishReason = ""
	return choice, r.answerChat(ctx, calls), nil
}

var errCustomCall = errors.New("ChatStream cannot read the call of a custom tool; use ChatReplies")

// A chatTurn is a choice as it arrives. The SDK's accumulator drops a chunk without the completion's id, and Azure
// reports its content filter in one.
type chatTurn struct {
	watch            adapt.Watch
	content, refusal strings.Builder
	finishReason     string
	calls            []*adapt.Streamed
	byIndex          map[int64]*adapt.Streamed
}

func (t *chatTurn) add(ctx context.Context, choice *openai.ChatCompletionChunkChoice) error {
	t.content.WriteString(choice.Delta.Content)
	t.refusal.WriteString(choice.Delta.Refusal)
	if adapt.EndingOf(t.finishReason) != adapt.Discarded {
		t.finishReason = cmp.Or(choice.FinishReason, t.finishReason)
	}
	if t.refusal.Len() > 0 || adapt.EndingOf(t.finishReason) == adapt.Discarded {
		t.watch.MustFinish() // so that the caller learns why
	}
	for _, piece := range choice.Delta.ToolCalls {
		if piece.Type == "custom" {
			return errCustomCall
		}
		call := t.byIndex[piece.Index]
		// Some compatible services give every call the same index.
		if call == nil || piece.ID != "" && call.ID != "" && piece.ID != call.ID && piece.Function.Name != "" {
			call = new(adapt.Streamed)
			t.calls, t.byIndex[piece.Index] = append(t.calls, call), call
		}
		call.ID = cmp.Or(call.ID, piece.ID)
		if piece.Function.Name != call.Tool { // and some repeat the name with each piece
			call.Tool += piece.Function.Name
		}
		t.watch.Write(ctx, call, piece.Function.Arguments)
	}
	return nil
}

func (t *chatTurn) choice() openai.ChatCompletionChoice {
	message := openai.ChatCompletionMessage{Role: "assistant", Content: t.content.String(), Refusal: t.refusal.String()}
	for _, call := range t.calls {
		use := openai.ChatCompletionMessageToolCallUnion{ID: call.ID, Type: "function"}
		use.Function.Name, use.Function.Arguments = call.Tool, string(call.Arguments)
		message.ToolCalls = append(message.ToolCalls, use)
	}
	return openai.ChatCompletionChoice{FinishReason: t.finishReason, Message: message}
}
