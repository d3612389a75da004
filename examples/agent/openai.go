package agent

import (
	"context"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

// Chat runs the loop on Chat Completions. The client may be one for Azure.
func Chat(ctx context.Context, client openai.Client, adapter openaiadapter.Adapter, model, prompt string) (string, error) {
	request := openai.ChatCompletionNewParams{
		Model:    model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(prompt)},
		Tools:    adapter.ChatTools(),
	}
	for range maxTurns {
		completion, err := client.Chat.Completions.New(ctx, request)
		if err != nil {
			return "", err
		}
		if len(completion.Choices) == 0 {
			return "", errNoAnswer
		}
		choice := completion.Choices[0]
		replies := adapter.ChatReplies(ctx, choice)
		if len(replies) == 0 {
			return choice.Message.Content, nil
		}
		request.Messages = append(append(request.Messages, choice.Message.ToParam()), replies...)
	}
	return "", errTooLong
}

// Responses runs the loop on the Responses API.
func Responses(ctx context.Context, client openai.Client, adapter openaiadapter.Adapter, model, prompt string) (string, error) {
	request := responses.ResponseNewParams{
		Model: model,
		Input: responses.ResponseNewParamsInputUnion{OfString: openai.String(prompt)},
		Tools: adapter.ResponsesTools(),
	}
	for range maxTurns {
		response, err := client.Responses.New(ctx, request)
		if err != nil {
			return "", err
		}
		replies := adapter.ResponsesReplies(ctx, response)
		if len(replies) == 0 {
			return response.OutputText(), nil
		}
		request.PreviousResponseID = openai.String(response.ID)
		request.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: replies}
	}
	return "", errTooLong
}
