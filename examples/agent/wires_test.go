package agent_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// each joins what format makes of the turn's calls, or gives closing for a turn without any.
func (c call) each(closing string, format func(c call) string) string {
	var parts []string
	for _, c := range c.calls() {
		parts = append(parts, format(c))
	}
	return cmp.Or(strings.Join(parts, ","), closing)
}

// members returns the call's further members, with its namespace under key.
func (c call) members(key string) string {
	if c.namespace == "" {
		return c.extra
	}
	return fmt.Sprintf(`,%q:%q%s`, key, c.namespace, c.extra)
}

func event(kind, members string) string {
	return fmt.Sprintf("event: %s\ndata: {\"type\":%[1]q%s}\n\n", kind, members)
}

// trailing returns the replies at the end of a list of messages or items.
func trailing(t *testing.T, list []byte, idKey, textKey string) (replies []reply) {
	for _, item := range decode[[]map[string]any](t, list) {
		id, _ := item[idKey].(string)
		if text, ok := item[textKey].(string); ok && id != "" {
			replies = append(replies, reply{id: id, text: text})
		} else {
			replies = nil
		}
	}
	return replies
}

var chatWire = wire{
	answer: func(turn call) string {
		message := fmt.Sprintf(`"content":%q`, closingText)
		if turn.tool != "" {
			message = `"tool_calls":[` + turn.each("", func(c call) string {
				return fmt.Sprintf(`{"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}`, c.id, c.tool, c.arguments)
			}) + "]"
		}
		return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{"role":"assistant",%s%s}}]}`, turn.reason("stop", "tool_calls", "length"), message, turn.extra)
	},
	stream: func(turn call) (arguments, rest string) {
		chunk := func(choice string) string { return `data: {"id":"c","choices":[{"index":0,` + choice + "}]}\n\n" }
		arguments = chunk(`"delta":{"role":"assistant"` + turn.extra + "}")
		if turn.tool == "" {
			arguments += chunk(fmt.Sprintf(`"delta":{"content":%q}`, closingText))
		}
		for i, c := range turn.calls() {
			arguments += chunk(fmt.Sprintf(`"delta":{"tool_calls":[{"index":%d,"id":%q,"type":"function","function":{"name":%q}}]}`, i, c.id, c.tool))
		}
		arguments += turn.pieces(func(i int, piece string) string {
			return chunk(fmt.Sprintf(`"delta":{"tool_calls":[{"index":%d,"function":{"arguments":%q}}]}`, i, piece))
		})
		const annotation = `data: {"id":"","choices":[{"index":0,"finish_reason":null}]}` + "\n\n" // as Azure sends
		return arguments, chunk(fmt.Sprintf(`"delta":{},"finish_reason":%q`, turn.reason("stop", "tool_calls", "length"))) + annotation + "data: [DONE]\n\n"
	},
	replies: func(t *testing.T, r request) []reply { return trailing(t, r.Messages, "tool_call_id", "content") },
}

func functionCall(c call, status, arguments string) string {
	return fmt.Sprintf(`{"type":"function_call","id":"fc","status":%q,"call_id":%q,"name":%q,"arguments":%q%s}`, status, c.id, c.tool, arguments, c.members("namespace"))
}

// response reads the turn's ending as a status, or as "incomplete" and its reason.
func response(turn call) string {
	status, why, _ := strings.Cut(turn.reason("completed", "completed", "incomplete max_output_tokens"), " ")
	output := turn.each(fmt.Sprintf(`{"type":"message","content":[{"type":"output_text","text":%q}]}`, closingText), func(c call) string {
		if turn.cutOff && c.id == turn.calls()[len(turn.with)].id {
			return functionCall(c, "incomplete", c.arguments)
		}
		return functionCall(c, "completed", c.arguments)
	})
	return fmt.Sprintf(`{"id":"r_%s","status":%q,"incomplete_details":{"reason":%q},"output":[{"type":"reasoning"},%s]}`, turn.id, status, why, output)
}

var responsesWire = wire{
	answer: response,
	stream: func(turn call) (arguments, rest string) {
		arguments = event("response.output_item.added", `,"output_index":0,"item":{"type":"reasoning","id":"rs"}`) +
			event("response.output_item.added", `,"output_index":1,"item":{"type":"message"}`) +
			event("response.output_text.delta", `,"output_index":1,"delta":"Looking."`)
		for i, c := range turn.calls() {
			arguments += event("response.output_item.added", fmt.Sprintf(`,"output_index":%d,"item":%s`, i+2, functionCall(c, "in_progress", "")))
		}
		arguments += turn.pieces(func(i int, piece string) string {
			return event("response.function_call_arguments.delta", fmt.Sprintf(`,"output_index":%d,"delta":%q`, i+2, piece))
		})
		status, _, _ := strings.Cut(turn.reason("completed", "completed", "incomplete"), " ")
		return arguments, event("response."+status, `,"response":`+response(turn))
	},
	replies: func(t *testing.T, r request) []reply { return trailing(t, r.Input, "call_id", "output") },
}

func toolUse(c call, input string) string {
	return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s%s}`, c.id, c.tool, input, c.members("toolset_name"))
}

// parsed returns the arguments of a provider that sends them as JSON within its own, and so never broken.
func (c call) parsed() string {
	if !json.Valid([]byte(c.arguments)) || c.arguments == "null" {
		return "{}"
	}
	return c.arguments
}

var anthropicWire = wire{
	answer: func(turn call) string {
		content := turn.each(fmt.Sprintf(`{"type":"text","text":%q}`, closingText), func(c call) string { return toolUse(c, c.parsed()) })
		return fmt.Sprintf(`{"role":"assistant","stop_reason":%q,"content":[%s]}`, turn.reason("end_turn", "tool_use", "max_tokens"), content)
	},
	stream: func(turn call) (arguments, rest string) {
		text := "Looking."
		if turn.tool == "" {
			text = closingText
		}
		arguments = event("message_start", `,"message":{"role":"assistant","content":[]}`) +
			event("content_block_start", `,"index":0,"content_block":{"type":"text","text":""}`) +
			event("content_block_delta", fmt.Sprintf(`,"index":0,"delta":{"type":"text_delta","text":%q}`, text)) +
			event("content_block_stop", `,"index":0`)
		for i, c := range turn.calls() {
			arguments += event("content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, i+1, toolUse(c, "{}")))
			rest += event("content_block_stop", fmt.Sprintf(`,"index":%d`, i+1))
		}
		arguments += turn.pieces(func(i int, piece string) string {
			return event("content_block_delta", fmt.Sprintf(`,"index":%d,"delta":{"type":"input_json_delta","partial_json":%q}`, i+1, piece))
		})
		return arguments, rest + event("message_delta", fmt.Sprintf(`,"delta":{"stop_reason":%q}`, turn.reason("end_turn", "tool_use", "max_tokens"))) +
			event("message_stop", "")
	},
	replies: func(t *testing.T, r request) (replies []reply) {
		for _, result := range last[struct {
			Content []struct {
				ID      string `json:"tool_use_id"`
				IsError bool   `json:"is_error"`
				Content []struct{ Text string }
			}
		}](t, r.Messages).Content {
			replies = append(replies, reply{id: result.ID, text: result.Content[0].Text, isError: result.IsError})
		}
		return replies
	},
}

var bedrockWire = wire{
	answer: func(turn call) string {
		content := turn.each(fmt.Sprintf(`{"text":%q}`, closingText), func(c call) string {
			return fmt.Sprintf(`{"toolUse":{"toolUseId":%q,"name":%q,"input":%s}}`, c.id, c.tool, c.parsed())
		})
		return fmt.Sprintf(`{"stopReason":%q,"output":{"message":{"role":"assistant","content":[%s]}}}`, turn.reason("end_turn", "tool_use", "max_tokens"), content)
	},
	replies: func(t *testing.T, r request) (replies []reply) {
		for _, block := range last[struct {
			Content []struct {
				ToolResult struct {
					ToolUseID, Status string
					Content           []struct{ Text string }
				}
			}
		}](t, r.Messages).Content {
			result := block.ToolResult
			replies = append(replies, reply{id: result.ToolUseID, text: result.Content[0].Text, isError: result.Status == "error"})
		}
		return replies
	},
}

var geminiWire = wire{
	answer: func(turn call) string {
		if turn.cutOff {
			return `{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}`
		}
		parts := turn.each(fmt.Sprintf(`{"text":%q}`, closingText), func(c call) string {
			if c.arguments == "" {
				return fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q}}`, c.id, c.tool)
			}
			return fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q,"args":%s}}`, c.id, c.tool, c.arguments)
		})
		return fmt.Sprintf(`{"candidates":[{"finishReason":%q,"content":{"role":"model","parts":[%s]}}]}`, cmp.Or(turn.ending, "STOP"), parts)
	},
	replies: func(t *testing.T, r request) (replies []reply) {
		for _, part := range last[struct {
			Parts []struct {
				Text             string
				FunctionResponse struct {
					ID       string
					Response struct{ Output, Error json.RawMessage }
				}
			}
		}](t, r.Contents).Parts {
			if part.Text != "" {
				replies = append(replies, reply{text: part.Text, isLoose: true})
				continue
			}
			result := part.FunctionResponse
			text := string(result.Response.Output) + string(result.Response.Error)
			if text[0] == '"' {
				text = decode[string](t, []byte(text))
			}
			replies = append(replies, reply{id: result.ID, text: text, isError: result.Response.Error != nil})
		}
		return replies
	},
}
