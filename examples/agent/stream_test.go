package agent_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/examples/agent"
	"github.com/airgen/airgen/examples/tools"
)

// hopeless has a fault in its first key, and no end.
var hopeless = call{tool: "search", arguments: `{"qeury":"` + strings.Repeat("why is the disk full? ", 8)}

func TestAnEarlyRefusalEndsTheRequestAndTheAgentRecovers(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		config.StopEarly = true
		codes := config.recordCodes()
		turn := call{tool: "get_order", arguments: `{"id":7}`}.and(hopeless, dryRun)
		turn.hangs = true
		seen := s.play(t, config, turn, search.and(dryRun))
		s.expect(t, seen.replies[0], true, blocked, "send it again") // it was whole by then
		s.expect(t, seen.replies[1], true, blocked, "did you mean", `"blocked_args":["qeury"]`)
		s.expect(t, seen.replies[2], true, blocked, "send it again")
		s.expect(t, seen.replies[3], false, "runbooks")
		if seen.closed != 1 || !slices.Equal(*ran, []string{"call_1_0", "call_1_1"}) {
			t.Errorf("closed %d streams and ran %q", seen.closed, *ran)
		}
		if want := []string{"discarded", "additionalProperties", "discarded"}; !slices.Equal(*codes, want) {
			t.Errorf("refused %q, want %q", *codes, want)
		}

		next := seen.requests[1]
		history := strings.ReplaceAll(string(next.Messages)+string(next.Input), `\`, "")
		s.expect(t, reply{text: history, isError: true}, true, prompt, `{"id":7}`, `{"INVALID_JSON":"{"qeury"`)
		for _, c := range seen.replies[:3] {
			if strings.Count(history, `"`+c.id+`"`) != 2 {
				t.Errorf("%s is not called and answered in %s", c.id, history)
			}
		}
		if next.Previous != "" || strings.Contains(history, `"rs"`) || strings.Contains(history, `"fc"`) {
			t.Errorf("the stopped response is named in %+v", next)
		}
	}, "stream")
}

func TestAStoppedResponseLeavesTheChainWhereItWas(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, _ := counted()
		config.StopEarly = true
		requests := s.play(t, config, search, hopeless, search).requests
		if requests[2].Previous != "r_call_0" || !strings.Contains(string(requests[2].Input), "runbooks") || requests[3].Previous != "r_call_2" {
			t.Errorf("got %s after %s, and then %s", requests[2].Input, requests[2].Previous, requests[3].Previous)
		}
	}, "responses stream")
}

func TestWatchingAloneShowsTheTextAndStopsNothing(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		long := strings.Repeat("why is the disk full? ", 9)
		config, ran := counted()
		codes := config.recordCodes()
		var screen strings.Builder
		preview, pieces := agent.Preview(&screen), 0
		config.OnText = func(id, tool, path, text string) {
			if id == "call_0_0" && len(*ran) == 0 {
				pieces++
				preview(id, tool, path, text)
			}
		}
		bad := call{tool: "search", arguments: `{"qeury":"disk","limit":0}`}
		replies := s.play(t, config, call{tool: "search", arguments: `{"query":"\u001b` + long + `"}`}.and(bad, dryRun)).replies
		s.expect(t, replies[1], true, blocked, "qeury", "limit")
		if want := "\nsearch /query: \uFFFD" + long; screen.String() != want || pieces < 3 {
			t.Errorf("shown in %d pieces: %q", pieces, &screen)
		}
		if len(*codes) != 1 || !slices.Equal(*ran, []string{"call_0_0", "call_0_2"}) {
			t.Errorf("refused %q and ran %q", *codes, *ran)
		}
	}, "stream")
}

func TestStoppingEarlySparesWhatWouldPass(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, _ := counted()
		config.StopEarly, config.Strict = true, !strings.HasPrefix(s.name, "anthropic")
		config.Fallback = func(context.Context, string, []byte) (any, error) { return "sunny", nil }
		valid := search
		if config.Strict {
			valid.arguments = `{"limit":null,"offset":null,"query":"` + strings.Repeat("disk ", 30) + `"}`
		}
		replies := s.play(t, config, valid.and(call{tool: "weather", arguments: `{"city":"Oslo"}`}, call{tool: "search", arguments: " null"})).replies
		s.expect(t, replies[0], false, "runbooks")
		s.expect(t, replies[1], false, "sunny")
		s.expect(t, replies[2], true, blocked, "query")
	}, "stream")
}

func TestATurnWithAProgramIsNotStopped(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		config.StopEarly = true
		programmed := hopeless
		programmed.extra = `,"caller":{"type":"program","caller_id":"p1"}`
		if seen := s.play(t, config, programmed.and(search)); len(*ran) != 1 || seen.requests[1].Previous == "" {
			t.Errorf("ran %q, and continued %q", *ran, seen.requests[1].Previous)
		}
	}, "responses stream")
}

func TestBrokenInputIsNeverAnEmptyObject(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, _ := counted()
		var issues []tools.Issue
		config.Guard.OnReject = func(_ context.Context, e *tools.Error) { issues = e.Issues }
		seen := s.play(t, config, call{tool: "search", arguments: `{"query":disk}`})
		next := seen.requests[1]
		if len(issues) != 1 || issues[0].Code != "syntax" || next.Messages != nil && !strings.Contains(string(next.Messages), `query\":disk}`) {
			t.Errorf("refused %+v, and sent %s", issues, next.Messages)
		}
	}, "stream")
}

func TestAStreamThatBreaksOffRunsNothing(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		turn := dryRun.and(search)
		turn.breaks = true
		if seen := s.play(t, config, turn); !errors.Is(seen.err, io.ErrUnexpectedEOF) || len(*ran) > 0 {
			t.Errorf("got %v, and ran %q", seen.err, *ran)
		}
	}, "stream")
}
