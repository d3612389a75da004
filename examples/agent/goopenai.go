package agent

import (
	"context"

	"github.com/sashabaranov/go-openai"

	"github.com/airgen/airgen/examples/tools/goopenaiadapter"
)

// GoOpenAI runs the loop on sashabaranov/go-openai.
func GoOpenAI(ctx context.Context, client *openai.Client, runner goopenaiadapter.Runner, model, prompt string) (string, error) {
	request := openai.ChatCompletionRequest{
		Model:    model,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: prompt}},
		Tools:    runner.Tools(),
	}
	for range maxTurns {
		completion, err := client.CreateChatCompletion(ctx, request)
		if err != nil {
			return "", err
		}
		if len(completion.Choices) == 0 {
			return "", errNoAnswer
		}
		choice := completion.Choices[0]
		replies := runner.Replies(ctx, choice)
		if len(replies) == 0 {
			return choice.Message.Content, nil
		}
		request.Messages = append(append(request.Messages, choice.Message), replies...)
	}
	return "", errTooLong
}
