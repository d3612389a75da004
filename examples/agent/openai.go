package agent

import (
	"context"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

// Chat runs the loop on Chat Completions. The client may be one for Azure.
func Chat(ctx context.Context, client openai.Client, runner openaiadapter.Runner, model, prompt string) (string, error) {
	request := chatRequest(runner, model, prompt)
	for range maxTurns {
		completion, err := client.Chat.Completions.New(ctx, request)
		if err != nil {
			return "", err
		}
		if len(completion.Choices) == 0 {
			return "", errNoAnswer
		}
		choice := completion.Choices[0]
		replies := runner.ChatReplies(ctx, choice)
		if len(replies) == 0 {
			return choice.Message.Content, nil
		}
		request.Messages = append(append(request.Messages, choice.Message.ToParam()), replies...)
	}
	return "", errTooLong
}

// Responses runs the loop on the Responses API.
func Responses(ctx context.Context, client openai.Client, runner openaiadapter.Runner, model, prompt string) (string, error) {
	request := responsesRequest(runner, model, prompt)
	for range maxTurns {
		response, err := client.Responses.New(ctx, request)
		if err != nil {
			return "", err
		}
		replies := runner.ResponsesReplies(ctx, response)
		if len(replies) == 0 {
			return response.OutputText(), nil
		}
		request.PreviousResponseID = openai.String(response.ID)
		request.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: replies}
	}
	return "", errTooLong
}

func chatRequest(runner openaiadapter.Runner, model, prompt string) openai.ChatCompletionNewParams {
	return openai.ChatCompletionNewParams{
		Model:    model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(prompt)},
		Tools:    runner.ChatTools(),
	}
}

func responsesRequest(runner openaiadapter.Runner, model, prompt string) responses.ResponseNewParams {
	return responses.ResponseNewParams{
		Model: model,
		Input: responses.ResponseNewParamsInputUnion{OfString: openai.String(prompt)},
		Tools: runner.ResponsesTools(),
	}
}
