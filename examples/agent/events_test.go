package agent_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicsse "github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
	"github.com/openai/openai-go/v3"
	openaisse "github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

// These tests give the SDKs' decoders events that the scripted model never sends.

func eventStream(events string) *http.Response {
	return &http.Response{Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: io.NopCloser(strings.NewReader(events))}
}

func chatChunks(choices ...string) *openaisse.Stream[openai.ChatCompletionChunk] {
	var events strings.Builder
	for _, choice := range choices {
		events.WriteString(`data: {"choices":[` + choice + "]}\n\n")
	}
	return openaisse.NewStream[openai.ChatCompletionChunk](openaisse.NewDecoder(eventStream(events.String())), nil)
}

func TestChatStreamOfACompatibleService(t *testing.T) {
	const (
		first  = `{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"search","arguments":"{\"query\":"}}]}}`
		again  = `{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"search","arguments":"\"disk\"}"}}]}}`
		second = `{"delta":{"tool_calls":[{"index":0,"id":"b","function":{"name":"get_order","arguments":"{\"id\":7}"}}]}}`
		other  = `{"index":1,"delta":{"tool_calls":[{"index":0,"id":"c","function":{"name":"get_order","arguments":"{\"id\":8}"}}]}}`
		stop   = `{"finish_reason":"stop"}`
		filter = `{"finish_reason":"content_filter"}`
	)
	for name, test := range map[string]struct{ chunks, ran []string }{
		"one index for all calls": {[]string{first, again, second, other, stop}, []string{"a", "b"}},
		"a late filter":           {[]string{second, stop, filter}, nil},
		"an early filter":         {[]string{second, filter, stop}, nil},
	} {
		config, ran := counted()
		seen := 0
		runner := openaiadapter.Runner{Adapter: config.withStrict(), StopEarly: true}
		_, _, err := runner.ChatStream(t.Context(), chatChunks(test.chunks...), func(openai.ChatCompletionChunk) { seen++ })
		if err != nil || !slices.Equal(*ran, test.ran) || seen != len(test.chunks) {
			t.Errorf("%s: got %v, ran %q and saw %d chunks", name, err, *ran, seen)
		}
	}
}

func TestAnErrorEventRunsNothing(t *testing.T) {
	config, ran := counted()
	arguments, _ := responsesWire.stream(dryRun)
	decoder := openaisse.NewDecoder(eventStream(arguments + event("error", `,"code":"server_error","message":"overloaded"`)))
	stream := openaisse.NewStream[responses.ResponseStreamEventUnion](decoder, nil)
	if _, err := (openaiadapter.Runner{Adapter: config.withStrict()}).ResponsesStream(t.Context(), stream, nil); err == nil ||
		!strings.Contains(err.Error(), "overloaded") || len(*ran) > 0 {
		t.Errorf("got %v, and ran %q", err, *ran)
	}
}

func TestAnthropicFinishesATurnWithAServerTool(t *testing.T) {
	arguments, rest := anthropicWire.stream(hopeless.and(search))
	for block, want := range map[string]anthropic.StopReason{
		`{"type":"thinking","thinking":""}`:                                  "",
		`{"type":"server_tool_use","id":"s","name":"web_search","input":{}}`: "tool_use",
	} {
		config, ran := counted()
		config.StopEarly = true
		decoder := anthropicsse.NewDecoder(eventStream(strings.Replace(arguments, `{"type":"text","text":""}`, block, 1) + rest))
		message, _, err := config.anthropic().Stream(t.Context(), anthropicsse.NewStream[anthropic.MessageStreamEventUnion](decoder, nil), nil)
		must(t, err)
		// A turn that is stopped runs nothing, and loses its unsigned thinking.
		if isWhole := want != ""; message.StopReason != want || (len(*ran) == 1) != isWhole || (len(message.Content) == 3) != isWhole {
			t.Errorf("%s: ran %q from %s", block, *ran, message.RawJSON())
		}
	}
}
