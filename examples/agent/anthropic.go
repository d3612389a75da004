package agent

import (
	"context"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/airgen/airgen/examples/tools/anthropicadapter"
)

// Anthropic runs the loop on the Messages API.
func Anthropic(ctx context.Context, client anthropic.Client, runner anthropicadapter.Runner, model, prompt string) (string, error) {
	request := messageRequest(runner, model, prompt)
	for range maxTurns {
		message, err := client.Messages.New(ctx, request)
		if err != nil {
			return "", err
		}
		replies := runner.Replies(ctx, message)
		if len(replies) == 0 {
			return textOf(message), nil
		}
		request.Messages = append(append(request.Messages, message.ToParam()), replies...)
	}
	return "", errTooLong
}

func messageRequest(runner anthropicadapter.Runner, model, prompt string) anthropic.MessageNewParams {
	return anthropic.MessageNewParams{
		Model:     model,
		MaxTokens: 1024,
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(prompt))},
		Tools:     runner.Tools(),
	}
}

func textOf(message *anthropic.Message) string {
	var text strings.Builder
	for _, block := range message.Content {
		text.WriteString(block.Text)
	}
	return text.String()
}
