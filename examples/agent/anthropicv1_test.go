package agent_test

import (
	"context"
	"net/http/httptest"
	"testing"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"
	"github.com/anthropics/anthropic-sdk-go/packages/ssestream"

	"github.com/airgen/airgen/examples/tools/anthropicv1adapter"
)

type (
	streamV1 = *ssestream.Stream[anthropic.MessageStreamEventUnion]
	readerV1 = func(context.Context, anthropicv1adapter.Runner, streamV1) (*anthropic.Message, []anthropic.MessageParam, error)
)

func watchV1(ctx context.Context, runner anthropicv1adapter.Runner, stream streamV1) (*anthropic.Message, []anthropic.MessageParam, error) {
	return runner.Stream(ctx, stream, nil)
}

// accumulateV1 reads a stream with the SDK alone.
func accumulateV1(ctx context.Context, runner anthropicv1adapter.Runner, stream streamV1) (*anthropic.Message, []anthropic.MessageParam, error) {
	defer stream.Close()
	var message anthropic.Message
	for stream.Next() {
		if err := message.Accumulate(stream.Current()); err != nil {
			return nil, nil, err
		}
	}
	return &message, runner.Replies(ctx, &message), stream.Err()
}

func playAnthropicV1(read readerV1) player {
	return func(t *testing.T, s setup, turns ...call) transcript {
		runner := anthropicv1adapter.Runner{
			Adapter: anthropicv1adapter.Adapter(s.withStrict()), Parallel: s.Parallel, Fallback: s.Fallback, StopEarly: s.StopEarly, OnText: s.OnText,
		}
		return anthropicWire.play(t, turns, func(server *httptest.Server) (string, error) {
			client := anthropic.NewClient(option.WithoutEnvironmentDefaults(),
				option.WithBaseURL(server.URL), option.WithAPIKey(apiKey), option.WithHTTPClient(server.Client()))
			request := anthropic.MessageNewParams{
				Model: model, MaxTokens: 1024, Tools: runner.Tools(),
				Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(prompt))},
			}
			for {
				message, replies, err := read(t.Context(), runner, client.Messages.NewStreaming(t.Context(), request))
				if err != nil {
					return "", err
				}
				if len(replies) == 0 {
					return message.Content[0].Text, nil
				}
				request.Messages = append(append(request.Messages, message.ToParam()), replies...)
			}
		})
	}
}
