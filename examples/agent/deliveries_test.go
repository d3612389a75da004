package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicsse "github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
	"github.com/openai/openai-go/v3"
	openaisse "github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/examples/internal/suite"
	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
)

// These tests give the SDKs' decoders what the suite's model never sends.

// noting returns a setup that notes the id of each call that runs. The tool purge takes any arguments.
func noting() (suite.Setup, *[]string) {
	ran := new([]string)
	return suite.Setup{
		Guard: &tools.Guard{Handler: ops.Handler{}, Around: func(ctx context.Context, _ tools.Call, next func(context.Context) (any, error)) (any, error) {
			*ran = append(*ran, tools.CallID(ctx))
			return next(ctx)
		}},
		Fallback: func(_ context.Context, tool string, arguments []byte) (any, error) {
			*ran = append(*ran, tool+string(arguments))
			return "purged", nil
		},
	}, ran
}

func decode[T any](t *testing.T, text string) (v T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &v))
	return v
}

func encode(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	must(t, err)
	return string(text)
}

func events(objects ...string) *http.Response {
	var body strings.Builder
	for _, object := range objects {
		var event struct{ Type string }
		if _ = json.Unmarshal([]byte(object), &event); event.Type != "" {
			body.WriteString("event: " + event.Type + "\n")
		}
		body.WriteString("data: " + object + "\n\n")
	}
	return &http.Response{Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: io.NopCloser(strings.NewReader(body.String()))}
}

func chatStream(choices ...string) *openaisse.Stream[openai.ChatCompletionChunk] {
	var chunks []string
	for _, choice := range choices {
		chunks = append(chunks, `{"choices":[`+choice+"]}")
	}
	return openaisse.NewStream[openai.ChatCompletionChunk](openaisse.NewDecoder(events(chunks...)), nil)
}

func TestOddPiecesOfAChatStream(t *testing.T) {
	piece := func(members, name, arguments string) string {
		return fmt.Sprintf(`{"delta":{"tool_calls":[{%s"function":{"name":%q,"arguments":%q}}]}}`, members, name, arguments)
	}
	const a, b, stop, filter = `"index":0,"id":"a",`, `"index":0,"id":"b",`, `{"finish_reason":"stop"}`, `{"finish_reason":"content_filter"}`
	for name, test := range map[string]struct {
		chunks []string
		ran    string
	}{
		"one index for all calls":    {[]string{piece(a, "purge", `{"a":`), piece(a, "purge", "1}"), piece(b, "purge", "{}"), stop}, `purge{"a":1} purge{}`},
		"ids and no index":           {[]string{piece(`"id":"a",`, "purge", `{"a":`), piece(`"id":"b",`, "purge", "{}"), piece(`"id":"a",`, "", "1}"), stop}, `purge{"a":1} purge{}`},
		"one call, no id or index":   {[]string{piece("", "purge", `{"a":`), piece("", "", "1}"), stop}, `purge{"a":1}`},
		"another choice":             {[]string{`{"index":1,` + piece(a, "purge", "{}")[1:], stop}, ""},
		"two calls, no id or index":  {[]string{piece("", "purge", ""), piece("", "purge", `{"a":1}`), stop}, ""},
		"a piece with a new index":   {[]string{piece(a, "purge", ""), piece(`"index":1,`, "", `{"a":1}`), stop}, ""},
		"a new index, the same id":   {[]string{piece(a, "purge", ""), piece(`"index":1,"id":"a",`, "purge", `{"a":1}`), stop}, ""},
		"a new index, the same name": {[]string{piece(a, "purge", ""), piece(`"index":1,`, "purge", `{"a":1}`), stop}, ""},
		"arguments as an object":     {[]string{`{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"purge","arguments":{"a":1}}}]}}`, stop}, ""},
		"a late filter":              {[]string{piece(a, "purge", "{}"), stop, filter}, ""},
		"an early filter":            {[]string{piece(a, "purge", "{}"), filter, stop}, ""},
		"a limit behind OpenRouter":  {[]string{piece(a, "purge", "{}"), `{"finish_reason":"tool_calls","native_finish_reason":"max_output_tokens"}`}, ""},
	} {
		setup, ran := noting()
		seen := 0
		_, _, err := openAIAdapter(setup).ChatStream(t.Context(), chatStream(test.chunks...), func(openai.ChatCompletionChunk) { seen++ })
		if err != nil || strings.Join(*ran, " ") != test.ran || seen != len(test.chunks) {
			t.Errorf("%s: got %v, ran %q and saw %d chunks", name, err, *ran, seen)
		}
	}
}

func TestReasoningDetailsAreJoined(t *testing.T) {
	detail := func(members string) string { return `{"delta":{"reasoning_details":[{` + members + `}]}}` }
	setup, _ := noting()
	turn, err := openAIAdapter(setup).ChatStreamTurn(t.Context(), chatStream(
		detail(`"type":"reasoning.text","text":"One ","signature":""`), detail(`"type":"reasoning.text","text":"two.","signature":"s"`),
		detail(`"type":"reasoning.encrypted","data":"d"`), `{"delta":{"content":"Hello."},"finish_reason":"stop"}`), nil)
	must(t, err)
	const want = `"reasoning_details":[{"signature":"s","text":"One two.","type":"reasoning.text"},{"data":"d","type":"reasoning.encrypted"}]`
	if got := encode(t, turn.Messages); !strings.Contains(got, want) || !turn.Done {
		t.Errorf("got %s", got)
	}
}

func TestArgumentsThatAreNoTextRunNothing(t *testing.T) {
	setup, ran := noting()
	adapter := openAIAdapter(setup)
	replies := encode(t, adapter.ChatReplies(t.Context(), decode[openai.ChatCompletionChoice](t,
		`{"finish_reason":"tool_calls","message":{"tool_calls":[{"id":"a","function":{"name":"purge","arguments":{"a":1}}}]}}`)))
	replies += encode(t, adapter.ResponsesReplies(t.Context(), decode[*responses.Response](t,
		`{"status":"completed","output":[{"type":"function_call","call_id":"a","name":"purge","arguments":{"a":1}}]}`)))
	if len(*ran) > 0 || strings.Count(replies, "garbled") != 2 {
		t.Errorf("ran %q, and answered %s", *ran, replies)
	}
}

func TestOddEventsOfAResponse(t *testing.T) {
	const (
		item  = `{"type":"function_call","call_id":"a","name":"purge","arguments":""}`
		added = `{"type":"response.output_item.added","item":` + item + `}`
		delta = `{"type":"response.function_call_arguments.delta","delta":"{\"a\":1}"}`
	)
	for want, last := range map[string]string{
		"overloaded":   `{"type":"error","code":"server_error","message":"overloaded"}`,
		"no quota":     `{"type":"response.failed","response":{"error":{"message":"no quota"},"output":[` + item + `]}}`,
		"ended before": `{"type":"response.incomplete","response":{"output":[` + strings.Replace(item, `""`, `"{\"a\":1}"`, 1) + `]}}`,
		"garbled":      `{"type":"response.completed","response":{"output":[` + item + `]}}`,
	} {
		setup, ran := noting()
		stream := openaisse.NewStream[responses.ResponseStreamEventUnion](openaisse.NewDecoder(events(added, delta, last)), nil)
		turn, err := openAIAdapter(setup).ResponsesStream(t.Context(), stream, nil)
		if got := fmt.Sprint(err, encode(t, turn.Replies)); !strings.Contains(got, want) || len(*ran) > 0 {
			t.Errorf("got %s, want %s, and ran %q", got, want, *ran)
		}
	}
}

func TestContinueLeavesAConversationAlone(t *testing.T) {
	setup, ran := noting()
	ours := responses.ResponseOutputItemUnion{Type: "function_call", CallID: "built in Go", Name: "search"}
	ours.Arguments.OfString = `{"query":"disk"}`
	turn, err := openAIAdapter(setup).ResponsesTurn(t.Context(), &responses.Response{ID: "r", Output: []responses.ResponseOutputItemUnion{ours}})
	must(t, err)
	var request responses.ResponseNewParams
	request.Conversation.OfString = openai.String("c")
	if turn.Continue(&request); request.PreviousResponseID.Valid() || len(request.Input.OfInputItemList) != 1 || len(*ran) != 1 {
		t.Errorf("ran %q, and went on with %s", *ran, encode(t, request))
	}
}

func TestAnthropicFinishesATurnWithAServerTool(t *testing.T) {
	for block, want := range map[string]anthropic.StopReason{
		`{"type":"thinking","thinking":""}`:                                  "",
		`{"type":"server_tool_use","id":"s","name":"web_search","input":{}}`: "tool_use",
	} {
		setup, ran := noting()
		setup.StopEarly = true
		decoder := anthropicsse.NewDecoder(events(`{"type":"message_start","message":{"role":"assistant","content":[]}}`,
			`{"type":"content_block_start","index":0,"content_block":`+block+`}`,
			`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"a","name":"search","input":{}}}`,
			`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"qeury\":1,`+strings.Repeat(" ", 200)+`"}}`,
			`{"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"b","name":"purge","input":{}}}`,
			`{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`))
		message, _, err := anthropicAdapter(setup).Stream(t.Context(), anthropicsse.NewStream[anthropic.MessageStreamEventUnion](decoder, nil), nil)
		must(t, err)
		// A turn that is stopped runs nothing, and loses its unsigned thinking.
		if isWhole := want != ""; message.StopReason != want || (len(*ran) == 1) != isWhole || (message.Content[0].Type != "tool_use") != isWhole {
			t.Errorf("%s: ran %q from %s", block, *ran, message.RawJSON())
		}
	}
}
