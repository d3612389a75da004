package agent

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/airgen/airgen/examples/tools/bedrockadapter"
)

// Bedrock runs the loop on the Converse API.
func Bedrock(ctx context.Context, client *bedrockruntime.Client, runner bedrockadapter.Runner, model, prompt string) (string, error) {
	question := types.Message{Role: types.ConversationRoleUser, Content: []types.ContentBlock{&types.ContentBlockMemberText{Value: prompt}}}
	request := &bedrockruntime.ConverseInput{
		ModelId:    &model,
		Messages:   []types.Message{question},
		ToolConfig: &types.ToolConfiguration{Tools: runner.Tools()},
	}
	for range maxTurns {
		output, err := client.Converse(ctx, request)
		if err != nil {
			return "", err
		}
		message, ok := output.Output.(*types.ConverseOutputMemberMessage)
		if !ok {
			return "", errNoAnswer
		}
		replies := runner.Replies(ctx, output)
		if len(replies) == 0 {
			var text strings.Builder
			for _, block := range message.Value.Content {
				if block, ok := block.(*types.ContentBlockMemberText); ok {
					text.WriteString(block.Value)
				}
			}
			return text.String(), nil
		}
		request.Messages = append(append(request.Messages, message.Value), replies...)
	}
	return "", errTooLong
}
