package suite

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
)

// turnCases are about which calls of a turn run, and what the next request holds.
var turnCases = []testCase{
	{"no call of a discarded turn runs", func(t *trial) {
		t.Fallback = func(context.Context, string, []byte) (any, error) { return nil, errors.New("the fallback ran") }
		turns := []call{}
		for _, ending := range t.Wire.discards {
			turns = append(turns, dryRun.and(search, call{tool: "weather", arguments: "{}"}))
			turns[len(turns)-1].ending = ending
		}
		for i, got := range t.play(turns...).replies {
			if i%3 < 2 || !t.has(noFallback) {
				t.wantReply(got, blocked, "none of its calls ran")
			}
		}
		t.wantRan()
	}},
	{"no call runs beside a refusal", func(t *trial) {
		if t.Wire == Chat && !t.has(hiddenRefusal) {
			turn := dryRun
			turn.extra = `,"refusal":"I cannot help with that."`
			t.wantReply(t.play(turn).replies[0], blocked)
			t.wantRan()
		}
	}},
	{"a paused turn goes on, and runs nothing", func(t *trial) {
		if t.Wire == Anthropic {
			turns := []call{{ending: "pause_turn"}, dryRun}
			if turns[1].ending = "pause_turn"; t.is("fantasy") { // whose agent ends its run at a turn without calls
				turns = turns[1:]
			}
			t.wantReply(t.play(turns...).replies[0], blocked, "paused")
			t.wantRan()
		}
	}},
	{"a limit refuses the last call, however whole it looks", func(t *trial) {
		turn := dryRun.and(search)
		turn.isCut = true
		if t.play(turn); t.Wire == Gemini { // which sends only calls that it has parsed
			t.wantRan("call_0_0", "call_0_1")
			t.wantIn(t.play(call{ending: "MALFORMED_FUNCTION_CALL"}).requests[1], "could not be parsed")
			t.wantRefused("syntax")
			return
		}
		t.wantRan("call_0_0")
		t.wantRefused("truncated")
	}},
	{"broken arguments are refused, and harmless in the history", func(t *trial) {
		if t.needs(failsOnBroken); t.Wire == Gemini || !t.streams() && (t.Wire == Anthropic || t.Wire == Bedrock) {
			return // these send JSON within their own
		}
		seen := t.play(dryRun.and(call{tool: "search", arguments: `{"query":"di`}),
			call{tool: "search", arguments: `{"query":disk}`}, call{tool: "search", arguments: `["disk"]`}, call{tool: "search", arguments: `{"query":"\ud800"}`})
		t.wantRan("call_0_0")
		t.wantRefused("truncated", "syntax", "type", "syntax")
		if !strings.Contains(seen.requests[1], "previous_response_id") {
			t.wantIn(seen.calls[2].arguments, `{"INVALID_JSON":"{\"query\":disk}"}`)
			t.wantIn(seen.calls[4].arguments, "INVALID_JSON")
		}
	}},
	{"a broken name is refused, and harmless in the history", func(t *trial) {
		seen := t.play(call{tool: "search<|channel|>commentary", arguments: "{}"}, call{tool: strings.Repeat("search", 30), arguments: "{}"})
		t.wantRan()
		t.needs(noFallback)
		t.wantReply(seen.replies[0], blocked, "no such tool")
	}},
	{"calls without ids run, and each gets its own result", func(t *trial) {
		turn := dryRun.and(search)
		turn.ids = []string{"", ""}
		replies := t.play(turn).replies
		t.wantReply(replies[0], "would restart")
		t.wantReply(replies[1], "runbooks")
	}},
	{"calls under one id do not run", func(t *trial) {
		turn := dryRun.and(search)
		turn.ids = []string{"same", "same"}
		for _, got := range t.play(turn).replies {
			t.wantReply(got, blocked, "under one id")
		}
		t.wantRan()
	}},
	{"thoughts go back", func(t *trial) {
		turn := search
		turn.thinks = true
		next := t.play(turn).requests[1]
		if strings.Contains(next, "previous_response_id") {
			return
		}
		t.needs(noReasoning)
		t.wantIn(next, thought)
		t.needs(noSignature)
		t.wantIn(next, signature)
	}},
	{"the fallback gets only other names", func(t *trial) {
		t.needs(noFallback)
		t.Guard.Handler, t.Guard.Funcs = nil, tools.Funcs{Search: ops.Handler{}.Search, ReadLog: ops.Handler{}.ReadLog}
		t.Offer = func(tool string) bool { return tool != "read_log" }
		other := &tools.Guard{Handler: ops.Handler{}}
		t.Fallback = func(ctx context.Context, tool string, arguments []byte) (any, error) {
			switch tool {
			case "weather":
				return fmt.Sprintf("%s %d", tools.CallID(ctx), len(arguments)), nil
			case "outage":
				return nil, errors.New("secret")
			case "serch":
				return nil, adapt.ErrUnknownTool
			}
			return other.Call(ctx, tool, arguments)
		}
		replies := t.play(search.and(
			call{tool: "weather", arguments: `{"city":"Oslo"}`}, call{tool: "outage", arguments: "{}"}, call{tool: "serch", arguments: "{}"},
			dryRun, call{tool: "restart_unit", arguments: `{"unit":"app"}`}, call{tool: "read_log", arguments: `{"name":"app.log"}`})).replies
		for i, want := range [][]string{
			{"runbooks"}, {"call_0_1 15"}, {failed, "may have run"}, {blocked, "did you mean"}, {"would restart"}, {blocked, "app.service"}, {blocked, "no such tool"},
		} {
			t.wantReply(replies[i], want...)
		}
	}},
	{"parallel calls keep their order", func(t *trial) {
		if t.is("fantasy") {
			return // its agent has rules of its own
		}
		var running, most atomic.Int32
		firstBegan, lastEnded := make(chan struct{}), make(chan struct{})
		wait := func(event chan struct{}) {
			select {
			case <-event:
			case <-time.After(20 * time.Second):
				t.Error("the calls did not overlap")
			}
		}
		t.Setup.Parallel = 2
		t.Guard.Funcs.Search = func(_ context.Context, args tools.SearchArgs) (any, error) {
			if n := running.Add(1); n > 2 {
				most.Store(n)
			}
			defer running.Add(-1)
			if args.Query == "q0" { // ends only after the others have
				close(firstBegan)
				wait(lastEnded)
			} else if wait(firstBegan); args.Query == "q3" {
				close(lastEnded)
			}
			return args.Query, nil
		}
		query := func(n int) call { return call{tool: "search", arguments: fmt.Sprintf(`{"query":"q%d"}`, n)} }
		for i, got := range t.play(query(0).and(query(1), query(2), query(3))).replies {
			t.wantReply(got, fmt.Sprint("q", i))
		}
		if most.Load() > 0 && !t.is("eino/agent") { // a ToolsNode knows no limit
			t.Errorf("%d calls ran at once", most.Load())
		}
	}},
	{"another namespace is not ours", func(t *trial) {
		if t.Wire != Responses && t.Wire != Anthropic || t.has(noFallback) {
			return
		}
		theirs := search
		theirs.namespace = "crm"
		seen := t.play(theirs)
		t.wantReply(seen.replies[0], blocked, "no such tool", "crm.search")
		if t.Wire == Anthropic && strings.Count(seen.requests[1], `"toolset_name":"crm"`) != 2 {
			t.Errorf("the call and its result do not both name the toolset in %s", seen.requests[1])
		}
		t.Fallback = func(_ context.Context, tool string, _ []byte) (any, error) { return "from " + tool, nil }
		t.wantReply(t.play(theirs).replies[0], "from crm.search")
		if t.wantRan(); t.Wire == Responses {
			t.Namespace = "crm"
			t.play(theirs.and(search))
			t.wantRan("call_0_0")
		}
	}},
	{"a reply names its caller, and a failed response is an error", func(t *trial) {
		if t.Wire != Responses {
			return
		}
		const caller = `"caller":{"type":"program","caller_id":"p1"}`
		turn := search
		turn.extra = "," + caller
		for _, output := range parse([]byte(t.play(turn).requests[1])).at("input").items() {
			if output.at("call_id").exists() && output.at("caller", "caller_id").text() != "p1" {
				t.Errorf("got %s", output.text())
			}
		}
		t.wantRan("call_0_0")
		if turn.ending = "failed"; t.try(turn).err == nil {
			t.Error("the loop went on")
		}
		t.wantRan()
	}},
}
