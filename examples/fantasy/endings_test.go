package fantasy_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"charm.land/fantasy"
	"charm.land/fantasy/providers/google"
	"charm.land/fantasy/providers/openai"

	"github.com/airgen/airgen/examples/internal/suite"
	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/fantasyadapter"
)

// A connect returns a provider under a name of the program's own.
type connect func(url string, client *http.Client) (fantasy.Provider, error)

func gemini(url string, client *http.Client) (fantasy.Provider, error) {
	return google.New(google.WithName("ours"), google.WithBaseURL(url), google.WithGeminiAPIKey(suite.APIKey), google.WithHTTPClient(client))
}

func openAI(usesResponses bool) connect {
	return func(url string, client *http.Client) (fantasy.Provider, error) {
		return openai.New(openai.WithName("ours"), openai.WithBaseURL(url), openai.WithAPIKey(suite.APIKey), openai.WithHTTPClient(client),
			openai.WithUseResponsesAPI(), openai.WithResponsesAPIFunc(func(string) bool { return usesResponses }))
	}
}

// oneTurn has an agent take one response, which is a stream if it has events, and counts the calls that run.
func oneTurn(t *testing.T, connect connect, wrap func(*http.Client) *http.Client, body string) (ran int, err error) {
	t.Helper()
	isStream := strings.HasPrefix(body, "data:")
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		if out.Header().Set("Content-Type", "application/json"); isStream {
			out.Header().Set("Content-Type", "text/event-stream")
		}
		_, _ = io.WriteString(out, body)
	}))
	defer server.Close()
	provider, err := connect(server.URL, wrap(server.Client()))
	if err != nil {
		t.Fatal(err)
	}
	model, err := provider.LanguageModel(t.Context(), suite.Model)
	if err != nil {
		t.Fatal(err)
	}
	guard := &tools.Guard{Handler: ops.Handler{}, Around: func(ctx context.Context, _ tools.Call, next func(context.Context) (any, error)) (any, error) {
		ran++
		return next(ctx)
	}}
	agent, err := fantasyadapter.Adapter{Guard: guard}.NewAgent(model, fantasy.WithMaxRetries(0), fantasy.WithStopConditions(fantasy.StepCountIs(1)))
	if err != nil {
		t.Fatal(err)
	}
	if isStream {
		_, err = agent.Stream(t.Context(), fantasy.AgentStreamCall{Prompt: suite.Prompt})
	} else {
		_, err = agent.Generate(t.Context(), fantasy.AgentCall{Prompt: suite.Prompt})
	}
	return ran, err
}

func stream(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

func TestAnEndingThatFantasyHidesIsReadFromTheResponse(t *testing.T) {
	const (
		arguments = `"arguments":"{\"query\":\"disk\"}"`
		candidate = `{"candidates":[{"finishReason":%q,"content":{"role":"model","parts":[{"functionCall":{"name":"search","args":{"query":"disk"}}}]}}],"usageMetadata":{}}`
		choice    = `{"choices":[{"finish_reason":%q,"message":{"tool_calls":[{"id":"a","type":"function","function":{"name":"search",` + arguments + `}}]}}]}`
		item      = `{"type":"function_call","call_id":"a","name":"search",` + arguments + `}`
		response  = `{%s,"output":[` + item + `]}`
	)
	responseStream := stream(`{"type":"response.created","response":{"status":"in_progress","output":[]}}`,
		`{"type":"response.output_item.added","item":`+item+`}`, `{"type":"response.output_item.done","item":`+item+`}`, `{"type":"response.%s}`)
	for name, test := range map[string]struct {
		connect connect
		body    string
		endings []string // only the first is whole
	}{
		"gemini":        {gemini, candidate, []string{"STOP", "SAFETY", "MAX_TOKENS"}},
		"gemini stream": {gemini, stream(candidate), []string{"STOP", "SAFETY", ""}},
		"chat":          {openAI(false), choice, []string{"tool_calls", "content_filter", "length"}},
		"responses": {openAI(true), response, []string{
			`"status":"completed"`, `"status":"incomplete","incomplete_details":{"reason":"content_filter"}`, `"status":"cancelled"`,
		}},
		"responses stream": {openAI(true), responseStream, []string{
			`completed","response":{"status":"completed"}`, `incomplete","response":{}`,
			`completed","response":{"output":[{"type":"message","content":[{"type":"refusal"}]}]}`,
		}},
	} {
		for i, ending := range test.endings {
			if ran, err := oneTurn(t, test.connect, fantasyadapter.HTTPClient, fmt.Sprintf(test.body, ending)); (ran == 1) != (i == 0) {
				t.Errorf("%s, %s: %d calls ran: %v", name, ending, ran, err)
			}
		}
		ran, err := oneTurn(t, test.connect, func(plain *http.Client) *http.Client { return plain }, fmt.Sprintf(test.body, test.endings[0]))
		if ran > 0 || !strings.Contains(fmt.Sprint(err), "fantasyadapter.HTTPClient") {
			t.Errorf("%s, with a plain client: %d calls ran: %v", name, ran, err)
		}
	}
}

func TestACallThatFantasyPutsTogetherWronglyDoesNotRun(t *testing.T) {
	piece := func(members, name, arguments string) string {
		return fmt.Sprintf(`{"choices":[{"delta":{"tool_calls":[{%s,"function":{"name":%q,"arguments":%q}}]}}]}`, members, name, arguments)
	}
	const a, query, end = `"index":0,"id":"a"`, `{"query":"disk"}`, `{"choices":[{"finish_reason":"tool_calls"}]}`
	for body, want := range map[string]int{
		stream(piece(a, "search", ""), piece(a, "", query), piece(`"index":1,"id":"b"`, "search", query), end): 2,
		stream(piece(a, "search", ""), piece(`"index":1,"id":"b"`, "search", query), piece(a, "", query), end): 0,
		stream(piece(a, "search", ""), piece(`"index":0,"id":"b"`, "read_log", query), end):                    0,
	} {
		if ran, err := oneTurn(t, openAI(false), fantasyadapter.HTTPClient, body); ran != want || err != nil {
			t.Errorf("%d calls ran of %s: %v", ran, body, err)
		}
	}
}
