package agent

import (
	"context"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/airgen/airgen/examples/tools/anthropicadapter"
)

// Anthropic runs the loop on the Messages API, streaming.
func Anthropic(ctx context.Context, client anthropic.Client, adapter anthropicadapter.Adapter, model, prompt string) (string, error) {
	request := anthropic.MessageNewParams{
		Model:     model,
		MaxTokens: 1024,
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(prompt))},
		Tools:     adapter.Tools(),
	}
	for range maxTurns {
		message, err := streamMessage(ctx, client, request)
		if err != nil {
			return "", err
		}
		replies := adapter.Replies(ctx, message)
		if len(replies) == 0 {
			var text strings.Builder
			for _, block := range message.Content {
				text.WriteString(block.Text)
			}
			return text.String(), nil
		}
		request.Messages = append(append(request.Messages, message.ToParam()), replies...)
	}
	return "", errTooLong
}

func streamMessage(ctx context.Context, client anthropic.Client, request anthropic.MessageNewParams) (*anthropic.Message, error) {
	stream := client.Messages.NewStreaming(ctx, request)
	defer stream.Close()
	var message anthropic.Message
	for stream.Next() {
		if err := message.Accumulate(stream.Current()); err != nil {
			return nil, err
		}
	}
	return &message, stream.Err()
}
