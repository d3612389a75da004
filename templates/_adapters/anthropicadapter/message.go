package anthropicadapter

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/airgen/airgen/airgenrt/adapt"
)

type result = anthropic.ToolResultBlockParam

func turnOf(message *anthropic.Message) adapt.Turn {
	turn := adapt.Turn{Ending: adapt.StatedEnding(string(message.StopReason))}
	for i := range message.Content {
		block := &message.Content[i]
		if turn.LastIsWhole = block.Type != "tool_use"; !turn.LastIsWhole {
			turn.Calls = append(turn.Calls, callOf(block))
		}
	}
	return turn
}

func callOf(block *anthropic.ContentBlockUnion) adapt.Call {
	toolset := adapt.Fields[struct {
		Name string `json:"toolset_name"`
	}](block)
	return adapt.Call{ID: block.ID, Tool: block.Name, Namespace: toolset.Name, Arguments: adapt.BlankIfEmpty(block.Input)}
}

// harmless returns a copy of message with its calls as the replies have them, and without the blocks that the API
// refuses: blank text, and thinking that was cut off before its signature. In a whole turn, thinking without one is
// that of a compatible service, which wants it back.
func harmless(message *anthropic.Message, ending adapt.Ending, replies []adapt.Reply[result]) *anthropic.Message {
	edited := *message
	edited.Content = nil
	for _, block := range message.Content {
		switch {
		case block.Type == "text" && strings.TrimSpace(block.Text) == "",
			block.Type == "thinking" && block.Signature == "" && ending != adapt.Whole:
			continue
		case block.Type == "tool_use": // decoded anew, since ToParam reads the JSON that a block came from
			fields := adapt.With(adapt.Fields[map[string]any](&block), "type", block.Type)
			fields["id"], fields["name"], fields["input"] = replies[0].ID, replies[0].Tool, json.RawMessage(replies[0].Arguments)
			block, replies = adapt.Convert[anthropic.ContentBlockUnion](fields), replies[1:]
		}
		edited.Content = append(edited.Content, block)
	}
	return &edited
}

func ownMessages(message *anthropic.Message) []anthropic.MessageParam {
	if len(message.Content) == 0 {
		return nil
	}
	return []anthropic.MessageParam{message.ToParam()}
}

func messagesOf(replies []adapt.Reply[result]) []anthropic.MessageParam {
	if len(replies) == 0 {
		return nil
	}
	return []anthropic.MessageParam{anthropic.NewUserMessage(adapt.Each(replies, blockOf)...)}
}

func blockOf(reply adapt.Reply[result]) anthropic.ContentBlockParamUnion {
	block := anthropic.NewToolResultBlock(reply.ID, reply.Words(), reply.IsError)
	if own := reply.Own; own != nil {
		own.ToolUseID, own.Content = reply.ID, slices.Clip(own.Content)
		if reply.LeftOut != "" {
			own.Content = append(own.Content, block.OfToolResult.Content...)
		}
		block.OfToolResult = own
	}
	for _, a := range reply.Attachments {
		var part anthropic.ToolResultBlockParamContentUnion
		if a.MIMEType == adapt.PDF {
			part.OfDocument = anthropic.NewDocumentBlock(anthropic.Base64PDFSourceParam{Data: a.Base64()}).OfDocument
		} else {
			part.OfImage = anthropic.NewImageBlockBase64(a.MIMEType, a.Base64()).OfImage
		}
		block.OfToolResult.Content = append(block.OfToolResult.Content, part)
	}
	if reply.Namespace != "" {
		block.OfToolResult.SetExtraFields(adapt.With(block.OfToolResult.ExtraFields(), "toolset_name", reply.Namespace))
	}
	return block
}

func carries(mimeType string, _ int) bool { return adapt.IsImage(mimeType) || mimeType == adapt.PDF }

func unwrap(result any) any {
	if block, ok := result.(anthropic.ContentBlockParamUnion); ok && block.OfToolResult != nil {
		return block.OfToolResult
	}
	return result
}
