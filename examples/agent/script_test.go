package agent_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// A call is one turn of the scripted model. Without a tool it is the closing text.
type call struct {
	tool, arguments string
	namespace       string // or toolset
	extra           string // further members of the provider's object, each after a comma

	// These are about the turn.
	with   []call // its other calls
	cutOff bool   // the model ran out of tokens
	ending string // another stop reason, in the provider's words
	hangs  bool   // the stream stalls after the arguments, until the client closes it
	breaks bool   // the stream ends after the arguments

	id string
}

const closingText = "All done."

// calls returns those of the turn, with their ids.
func (c call) calls() []call {
	if c.tool == "" {
		return nil
	}
	all := append([]call{c}, c.with...)
	for i := range all {
		all[i].id = fmt.Sprint(c.id, "_", i)
	}
	return all
}

// reason picks the turn's stop reason from a provider's three usual ones.
func (c call) reason(text, whole, cutOff string) string {
	switch {
	case c.ending != "":
		return c.ending
	case c.tool == "":
		return text
	case c.cutOff:
		return cutOff
	}
	return whole
}

// pieces cuts the arguments of the turn's calls, and interleaves them.
func (c call) pieces(event func(index int, piece string) string) (events string) {
	const size = 5
	for from, more := 0, true; more; from += size {
		more = false
		for i, c := range c.calls() {
			if from < len(c.arguments) {
				events, more = events+event(i, c.arguments[from:min(from+size, len(c.arguments))]), true
			}
		}
	}
	return events
}

// A reply is what the model was told of a call.
type reply struct {
	id, text   string
	structured string // MCP only
	isError    bool
	isLoose    bool // plain text, which answers no id
}

// A transcript is what reached the model.
type transcript struct {
	tools    string // as JSON
	replies  []reply
	requests []request
	closed   int // streams that the client closed while they stalled
	err      error
}

// A request has the fields of every provider's that the tests look at.
type request struct {
	Tools                     json.RawMessage
	ToolConfig                struct{ Tools json.RawMessage }
	Messages, Input, Contents json.RawMessage
	Stream                    bool
	Previous                  string `json:"previous_response_id"`
}

// A wire speaks one provider's protocol.
type wire struct {
	answer  func(turn call) string
	stream  func(turn call) (arguments, rest string)
	replies func(t *testing.T, r request) []reply // to the last turn
}

// play serves turns on loopback to the agent loop that run starts, and checks that each call is answered in order.
func (w wire) play(t *testing.T, turns []call, run func(*httptest.Server) (string, error)) (seen transcript) {
	t.Helper()
	turns = append(slices.Clone(turns), call{})
	for i := range turns {
		turns[i].id = fmt.Sprint("call_", i)
	}
	var mu sync.Mutex
	var bodies [][]byte
	server := httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(in.Body)
		turn := turns[min(len(bodies), len(turns)-1)]
		bodies = append(bodies, body)
		if w.serve(out, in, body, turn) {
			seen.closed++
		}
	}))
	text, err := run(server)
	server.Close()
	seen.err = err
	if (err != nil || text != closingText) && !turns[0].breaks {
		t.Fatalf("the loop returned %q, %v", text, err)
	}
	for _, body := range bodies {
		seen.requests = append(seen.requests, decode[request](t, body))
	}
	seen.tools = string(seen.requests[0].Tools) + string(seen.requests[0].ToolConfig.Tools)
	for i, r := range seen.requests[1:] {
		replies := w.replies(t, r)
		answers := func(r reply, c call) bool { return r.id == c.id }
		if !slices.EqualFunc(replies, turns[i].calls(), answers) && !slices.ContainsFunc(replies, func(r reply) bool { return r.isLoose }) {
			t.Fatalf("turn %d was answered with %+v", i, replies)
		}
		seen.replies = append(seen.replies, replies...)
	}
	return seen
}

func (w wire) serve(out http.ResponseWriter, in *http.Request, body []byte, turn call) (wasClosed bool) {
	var r request
	_ = json.Unmarshal(body, &r)
	if !r.Stream {
		out.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(out, w.answer(turn))
		return false
	}
	out.Header().Set("Content-Type", "text/event-stream")
	arguments, rest := w.stream(turn)
	_, _ = io.WriteString(out, arguments)
	if turn.hangs {
		_ = http.NewResponseController(out).Flush()
		select {
		case <-in.Context().Done():
			return true
		case <-time.After(20 * time.Second):
		}
	}
	if !turn.breaks {
		_, _ = io.WriteString(out, rest)
	}
	return false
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
