package agent

import (
	"context"

	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"

	"github.com/airgen/airgen/examples/tools/einoadapter"
)

// Eino runs the loop on a chat model of Eino, without a graph.
func Eino(ctx context.Context, chat model.BaseChatModel, runner einoadapter.Runner, prompt string) (string, error) {
	offered, err := runner.Tools()
	if err != nil {
		return "", err
	}
	infos := make([]*schema.ToolInfo, len(offered))
	for i, tool := range offered {
		if infos[i], err = tool.Info(ctx); err != nil {
			return "", err
		}
	}
	messages := []*schema.Message{schema.UserMessage(prompt)}
	for range maxTurns {
		message, err := chat.Generate(ctx, messages, model.WithTools(infos))
		if err != nil {
			return "", err
		}
		replies := runner.Replies(ctx, message)
		if len(replies) == 0 {
			return message.Content, nil
		}
		messages = append(append(messages, message), replies...)
	}
	return "", errTooLong
}
