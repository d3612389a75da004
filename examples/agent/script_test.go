package agent_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// A call is one turn of the scripted model. Without a tool it is the closing text.
type call struct {
	tool, arguments string
	cutOff          bool // the model ran out of tokens
}

const closingText = "All done."

// A reply is what the model was told of a call.
type reply struct {
	id, text   string
	structured string // MCP only
	isError    bool
	isLoose    bool // plain text, which answers no id
}

// A transcript is what reached the model.
type transcript struct {
	tools   string // as JSON
	replies []reply
}

// A request has the fields of every provider's that the tests look at.
type request struct {
	Tools                     json.RawMessage
	Messages, Input, Contents json.RawMessage
}

// A wire speaks one provider's protocol.
type wire struct {
	contentType string
	answer      func(id string, c call) string
	lastReply   func(t *testing.T, r request) reply
}

// play serves calls on loopback, one a turn, to the agent loop that run starts.
func (w wire) play(t *testing.T, calls []call, run func(*httptest.Server) (string, error)) transcript {
	t.Helper()
	var mu sync.Mutex
	var bodies []json.RawMessage
	server := httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(in.Body)
		turn, next := len(bodies), call{}
		if bodies = append(bodies, body); turn < len(calls) {
			next = calls[turn]
		}
		out.Header().Set("Content-Type", w.contentType)
		_, _ = io.WriteString(out, w.answer(fmt.Sprint("call_", turn), next))
	}))
	text, err := run(server)
	server.Close()
	if err != nil || text != closingText {
		t.Fatalf("the loop returned %q, %v", text, err)
	}
	seen := transcript{tools: string(decode[request](t, bodies[0]).Tools)}
	for turn, body := range bodies[1:] {
		r := w.lastReply(t, decode[request](t, body))
		if want := fmt.Sprint("call_", turn); r.id != want && !r.isLoose {
			t.Errorf("the reply to %s bears the id %q", want, r.id)
		}
		seen.replies = append(seen.replies, r)
	}
	return seen
}

func decode[T any](t *testing.T, text []byte) T {
	t.Helper()
	var v T
	if err := json.Unmarshal(text, &v); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return v
}

func last[T any](t *testing.T, array []byte) T {
	t.Helper()
	items := decode[[]json.RawMessage](t, array)
	return decode[T](t, items[len(items)-1])
}

func (c call) either(whole, cutOff string) string {
	if c.cutOff {
		return cutOff
	}
	return whole
}

var chatWire = wire{
	contentType: "application/json",
	answer: func(id string, c call) string {
		if c.tool == "" {
			return fmt.Sprintf(`{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":%q}}]}`, closingText)
		}
		return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{"role":"assistant","tool_calls":[
			{"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}]}}]}`, c.either("tool_calls", "length"), id, c.tool, c.arguments)
	},
	lastReply: func(t *testing.T, r request) reply {
		message := last[map[string]string](t, r.Messages)
		return reply{id: message["tool_call_id"], text: message["content"]}
	},
}

var responsesWire = wire{
	contentType: "application/json",
	answer: func(id string, c call) string {
		if c.tool == "" {
			return fmt.Sprintf(`{"id":"r","output":[{"type":"message","content":[{"type":"output_text","text":%q}]}]}`, closingText)
		}
		return fmt.Sprintf(`{"id":"r","output":[{"type":"reasoning"},{"type":"function_call","status":%q,"call_id":%q,"name":%q,"arguments":%q}]}`,
			c.either("completed", "incomplete"), id, c.tool, c.arguments)
	},
	lastReply: func(t *testing.T, r request) reply {
		item := last[map[string]string](t, r.Input)
		return reply{id: item["call_id"], text: item["output"]}
	},
}

var anthropicWire = wire{
	contentType: "text/event-stream",
	answer: func(id string, c call) string {
		block, stop := fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, c.tool), c.either("tool_use", "max_tokens")
		delta := fmt.Sprintf(`{"type":"input_json_delta","partial_json":%q}`, c.arguments)
		if c.tool == "" {
			block, stop, delta = `{"type":"text","text":""}`, "end_turn", fmt.Sprintf(`{"type":"text_delta","text":%q}`, closingText)
		}
		event := func(kind, fields string) string {
			return fmt.Sprintf("event: %s\ndata: {\"type\":%[1]q%s}\n\n", kind, fields)
		}
		return event("message_start", `,"message":{"role":"assistant","content":[]}`) +
			event("content_block_start", `,"index":0,"content_block":`+block) +
			event("content_block_delta", `,"index":0,"delta":`+delta) +
			event("content_block_stop", `,"index":0`) +
			event("message_delta", `,"delta":{"stop_reason":"`+stop+`"}`) +
			event("message_stop", "")
	},
	lastReply: func(t *testing.T, r request) reply {
		result := last[struct {
			Content []struct {
				ID      string `json:"tool_use_id"`
				IsError bool   `json:"is_error"`
				Content []struct{ Text string }
			}
		}](t, r.Messages).Content[0]
		return reply{id: result.ID, text: result.Content[0].Text, isError: result.IsError}
	},
}

var geminiWire = wire{
	contentType: "application/json",
	answer: func(id string, c call) string {
		part := fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q,"args":%s}}`, id, c.tool, c.arguments)
		switch {
		case c.tool == "":
			part = fmt.Sprintf(`{"text":%q}`, closingText)
		case c.cutOff:
			return `{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}`
		case c.arguments == "":
			part = fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q}}`, id, c.tool)
		}
		return `{"candidates":[{"content":{"role":"model","parts":[` + part + `]}}]}`
	},
	lastReply: func(t *testing.T, r request) reply {
		part := last[struct {
			Parts []struct {
				Text             string
				FunctionResponse struct {
					ID       string
					Response struct{ Output, Error json.RawMessage }
				}
			}
		}](t, r.Contents).Parts[0]
		if part.Text != "" {
			return reply{text: part.Text, isLoose: true}
		}
		result := part.FunctionResponse
		text := string(result.Response.Output) + string(result.Response.Error)
		if text[0] == '"' {
			text = decode[string](t, []byte(text))
		}
		return reply{id: result.ID, text: text, isError: result.Response.Error != nil}
	},
}
