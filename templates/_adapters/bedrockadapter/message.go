package bedrockadapter

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/airgen/airgen/airgenrt/adapt"
)

type result = types.ToolResultBlock

// A rawDocument is sent as it is written. The SDK's own documents would sort a schema's properties.
type rawDocument struct {
	document.Interface // for its unexported method
	text               []byte
}

func documentOf(text []byte) rawDocument { return rawDocument{document.NewLazyDocument(nil), text} }

func (d rawDocument) MarshalSmithyDocument() ([]byte, error) { return d.text, nil }

func (d rawDocument) UnmarshalSmithyDocument(v any) error { return json.Unmarshal(d.text, v) }

func blocksOf(output *bedrockruntime.ConverseOutput) []types.ContentBlock {
	if message, ok := output.Output.(*types.ConverseOutputMemberMessage); ok {
		return message.Value.Content
	}
	return nil
}

// useIn returns the call in a block, unless there is none or the provider runs it.
func useIn(block types.ContentBlock) *types.ToolUseBlock {
	if use, ok := block.(*types.ContentBlockMemberToolUse); ok && use.Value.Type != "server_tool_use" {
		return &use.Value
	}
	return nil
}

func turnOf(output *bedrockruntime.ConverseOutput) adapt.Turn {
	turn := adapt.Turn{Ending: adapt.StatedEnding(string(output.StopReason))}
	for _, block := range blocksOf(output) {
		use := useIn(block)
		if turn.LastIsWhole = use == nil; use != nil {
			turn.Calls = append(turn.Calls, callOf(*use))
		}
	}
	return turn
}

func callOf(use types.ToolUseBlock) adapt.Call {
	call := adapt.Call{ID: aws.ToString(use.ToolUseId), Tool: aws.ToString(use.Name)}
	if use.Input != nil {
		text, err := use.Input.MarshalSmithyDocument()
		if call.Arguments = adapt.BlankIfEmpty(text); err != nil {
			call.Standing = adapt.Garbled
		}
	}
	return call
}

// ownMessages returns the model's message with its calls as the replies have them, and without blank text, which the
// API refuses.
func ownMessages(output *bedrockruntime.ConverseOutput, replies []adapt.Reply[result]) []types.Message {
	var blocks []types.ContentBlock
	for _, block := range blocksOf(output) {
		if text, ok := block.(*types.ContentBlockMemberText); ok && strings.TrimSpace(text.Value) == "" {
			continue
		}
		if use := useIn(block); use != nil {
			edited := *use
			edited.ToolUseId, edited.Name, edited.Input = &replies[0].ID, &replies[0].Tool, documentOf([]byte(replies[0].Arguments))
			block, replies = &types.ContentBlockMemberToolUse{Value: edited}, replies[1:]
		}
		blocks = append(blocks, block)
	}
	return messages(types.ConversationRoleAssistant, blocks)
}

func (a Adapter) messagesOf(replies []adapt.Reply[result]) []types.Message {
	return messages(types.ConversationRoleUser, adapt.Each(replies, a.blockOf))
}

func messages(role types.ConversationRole, blocks []types.ContentBlock) []types.Message {
	if blocks == nil {
		return nil
	}
	return []types.Message{{Role: role, Content: blocks}}
}

func (a Adapter) blockOf(reply adapt.Reply[result]) types.ContentBlock {
	var r result
	if reply.Own != nil {
		r = *reply.Own
	} else if reply.IsError && !a.OmitStatus {
		r.Status = types.ToolResultStatusError
	}
	r.ToolUseId, r.Content = aws.String(reply.ID), slices.Clip(r.Content)
	if len(r.Content) == 0 || reply.LeftOut != "" {
		r.Content = append(r.Content, &types.ToolResultContentBlockMemberText{Value: reply.Words()})
	}
	for _, attachment := range reply.Attachments {
		r.Content = append(r.Content, contentOf(attachment))
	}
	return &types.ContentBlockMemberToolResult{Value: r}
}

var documentFormats = map[string]types.DocumentFormat{
	adapt.PDF: "pdf", "text/csv": "csv", "text/html": "html", "text/markdown": "md", "text/plain": "txt",
}

func carries(mimeType string, _ int) bool {
	return adapt.IsImage(mimeType) || documentFormats[mimeType] != ""
}

func contentOf(a adapt.Attachment) types.ToolResultContentBlock {
	if format, isImage := strings.CutPrefix(a.MIMEType, "image/"); isImage {
		image := types.ImageBlock{Format: types.ImageFormat(format), Source: &types.ImageSourceMemberBytes{Value: a.Data}}
		return &types.ToolResultContentBlockMemberImage{Value: image}
	}
	name := "attachment " + adapt.NewID() // no two documents of a conversation may share one
	file := types.DocumentBlock{Name: &name, Format: documentFormats[a.MIMEType], Source: &types.DocumentSourceMemberBytes{Value: a.Data}}
	return &types.ToolResultContentBlockMemberDocument{Value: file}
}

func unwrap(result any) any {
	if block, ok := result.(*types.ContentBlockMemberToolResult); ok && block != nil {
		return block.Value
	}
	return result
}
