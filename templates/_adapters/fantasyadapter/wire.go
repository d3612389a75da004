package fantasyadapter

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"charm.land/fantasy"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/adapt/chat"
)

// HTTPClient returns a copy of client, which may be nil, for a provider's WithHTTPClient. Fantasy's providers for Google
// and for OpenAI's formats say "tool-calls" of any turn that has a call, even one that was filtered or broke off. Through
// this client the adapter reads the response itself. Without it, such a provider's turn is an error and runs nothing.
func HTTPClient(client *http.Client) *http.Client {
	recording := *cmp.Or(client, http.DefaultClient)
	recording.Transport = recorder{cmp.Or(recording.Transport, http.DefaultTransport)}
	return &recording
}

// A recorder copies the body of a response into the buffer that its request's context has under bodyKey.
type recorder struct{ http.RoundTripper }

type bodyKey struct{}

func (r recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := r.RoundTripper.RoundTrip(request)
	if body, ok := request.Context().Value(bodyKey{}).(*bytes.Buffer); ok && err == nil {
		body.Reset() // after a redirect or a retry, the last response counts
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(response.Body, body), response.Body}
	}
	return response, err
}

var errHiddenEnding = errors.New("no call ran, since this provider does not say how a turn ended: " +
	"give it WithHTTPClient(fantasyadapter.HTTPClient(nil))")

// hidesEnding goes by name for a model that the program has wrapped, and by type for one that it has renamed.
func hidesEnding(model fantasy.LanguageModel) bool {
	pkg, _, _ := strings.Cut(strings.TrimPrefix(fmt.Sprintf("%T", model), "*"), ".")
	return pkg == "openai" || pkg == "google" ||
		slices.Contains([]string{"azure", "google", "openai", "openai-compat", "openrouter", "vercel"}, model.Provider())
}

// checked returns the calls of a turn as Fantasy reports it, judged also by the body of its response.
func (m judgingModel) checked(ctx context.Context, turn adapt.Turn, body []byte) ([]adapt.Call, error) {
	if len(turn.Calls) == 0 {
		return nil, nil
	}
	if json.Valid(body) {
		whole := adapt.Convert[event](json.RawMessage(body))
		if len(whole.Choices) > 0 && slices.ContainsFunc(whole.Choices[0].Message.ToolCalls, chat.ToolCall.IsGarbled) {
			turn.Calls[0].Standing = adapt.Garbled
		}
		turn.Ending = max(turn.Ending, whole.ending())
	} else if events := eventsIn(body); events != nil {
		endings := slices.DeleteFunc(adapt.Each(events, (*event).ending), func(e adapt.Ending) bool { return e == adapt.Unstated })
		if len(endings) == 0 {
			return nil, adapt.ErrBrokenOff
		}
		if turn.Ending = max(turn.Ending, slices.Max(endings)); !areAsWritten(ctx, turn.Calls, events) {
			turn.Calls[0].Standing = adapt.Garbled
		}
	} else if hidesEnding(m.LanguageModel) {
		return nil, errHiddenEnding
	}
	return turn.Identified(), nil
}

// An event is a response, or a piece of a streamed one, in any provider's format.
type event struct {
	Choices    []chat.Choice                   // Chat Completions
	Candidates []struct{ FinishReason string } // Gemini

	// Anthropic
	StopReason string `json:"stop_reason"`
	Delta      *event

	// Responses
	Type, Status      string
	IncompleteDetails struct{ Reason string } `json:"incomplete_details"`
	Output            []struct{ Content []struct{ Type string } }
	Response          *event
}

func eventsIn(stream []byte) (events []*event) {
	for line := range bytes.Lines(stream) {
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && json.Valid(data) {
			events = append(events, cmp.Or(adapt.Convert[*event](json.RawMessage(data)), new(event)))
		}
	}
	return events
}

func (e *event) ending() adapt.Ending {
	for _, item := range e.Output {
		if slices.Contains(item.Content, struct{ Type string }{"refusal"}) {
			return adapt.Discarded
		}
	}
	switch {
	case len(e.Choices) > 0:
		choice := e.Choices[0]
		choice.Message.Refusal += choice.Delta.Refusal
		return choice.Ending()
	case len(e.Candidates) > 0:
		return adapt.EndingOf(e.Candidates[0].FinishReason)
	case e.Response != nil && (e.Type == "response.completed" || e.Type == "response.incomplete"):
		e.Response.Status = cmp.Or(e.Response.Status, strings.TrimPrefix(e.Type, "response."))
		return e.Response.ending()
	case e.Type == "" && e.Status != "":
		return adapt.ResponseEnding(e.Status, e.IncompleteDetails.Reason)
	case e.Delta != nil:
		return e.Delta.ending()
	}
	return adapt.EndingOf(e.StopReason)
}

// areAsWritten compares calls with those of a Chat Completions stream. Fantasy drops the pieces of a call that come
// after the next has begun, and joins calls that share an index.
func areAsWritten(ctx context.Context, calls []adapt.Call, events []*event) bool {
	var stream chat.Stream
	for _, e := range events {
		if stream.Add(ctx, chat.Chunk{Choices: e.Choices}) != nil {
			return false
		}
	}
	written := stream.Calls()
	return written == nil || slices.EqualFunc(written, calls, func(w, call adapt.Call) bool {
		return w.Standing == adapt.Sound && w.Tool == call.Tool && bytes.Equal(adapt.BlankIfEmpty(w.Arguments), call.Arguments)
	})
}
