package agent

import (
	"context"

	"github.com/tmc/langchaingo/llms"

	"github.com/airgen/airgen/examples/tools/langchaingoadapter"
)

// LangChain runs the loop on a model of LangChainGo.
func LangChain(ctx context.Context, model llms.Model, runner langchaingoadapter.Runner, prompt string) (string, error) {
	messages := []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeHuman, prompt)}
	for range maxTurns {
		response, err := model.GenerateContent(ctx, messages, llms.WithTools(runner.Tools()))
		if err != nil {
			return "", err
		}
		if len(response.Choices) == 0 {
			return "", errNoAnswer
		}
		choice := response.Choices[0]
		replies := runner.Replies(ctx, choice)
		if len(replies) == 0 {
			return choice.Content, nil
		}
		calls := llms.MessageContent{Role: llms.ChatMessageTypeAI}
		for _, call := range choice.ToolCalls {
			calls.Parts = append(calls.Parts, call)
		}
		messages = append(append(messages, calls), replies...)
	}
	return "", errTooLong
}
