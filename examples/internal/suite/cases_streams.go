package suite

import (
	"context"
	"strings"
)

// hopeless has a fault in its first key, and no end.
var hopeless = call{tool: "search", arguments: `{"qeury":"` + strings.Repeat("why is the disk full? ", 8)}

// streamCases are about turns that come in pieces.
var streamCases = []testCase{
	{"a stream that breaks off runs nothing", func(t *trial) {
		turn := dryRun.and(search)
		if turn.breaks = true; t.try(turn).err == nil && !t.has(failsOnBroken) { // whose plugin makes it a discarded turn
			t.Error("the loop went on")
		}
		t.wantRan()
	}},
	{"an early refusal ends the request, and the agent recovers", func(t *trial) {
		t.needs(noWatch)
		t.StopEarly = true
		turn := call{tool: "get_order", arguments: `{"id":7}`}.and(hopeless, dryRun)
		turn.hangs, turn.interleaves = true, true
		seen := t.play(search, turn, search.and(dryRun))
		t.wantReply(seen.replies[1], blocked, "send it again") // it was whole by then
		t.wantReply(seen.replies[2], blocked, "did you mean", `"blocked_args":["qeury"]`)
		t.wantReply(seen.replies[3], blocked, "send it again")
		t.wantRan("call_0_0", "call_2_0", "call_2_1")
		t.wantRefused("discarded", "additionalProperties", "discarded")
		t.wantIn(seen.calls[2].arguments, `{"INVALID_JSON":"{\"qeury\"`)
		t.wantIn(seen.requests[2], "runbooks")
		if t.wantNotIn(seen.requests[2], "r_call_1"); seen.closed != 1 {
			t.Errorf("%d streams were closed", seen.closed)
		}
	}},
	{"watching alone shows the text, and stops nothing", func(t *trial) {
		t.needs(noWatch)
		long := strings.Repeat("why is the disk full? ", 9)
		var pieces []string
		t.OnText = func(id, tool, path, text string) {
			if id+tool+path == "call_0_0search/query" && len(t.ran) == 0 {
				pieces = append(pieces, text)
			}
		}
		turn := call{tool: "search", arguments: `{"query":"` + long + `"}`}.and(call{tool: "search", arguments: `{"qeury":"disk","limit":0}`}, dryRun)
		turn.interleaves = true
		t.wantReply(t.play(turn).replies[1], blocked, "qeury", "limit")
		if strings.Join(pieces, "") != long || len(pieces) < 3 {
			t.Errorf("shown as %q", pieces)
		}
		t.wantRan("call_0_0", "call_0_2")
		t.wantRefused("additionalProperties")
	}},
	{"stopping early spares what would pass", func(t *trial) {
		t.needs(noWatch)
		t.StopEarly, t.Strict = true, t.Wire == Chat || t.Wire == Responses
		t.Fallback = func(context.Context, string, []byte) (any, error) { return "sunny", nil }
		valid := search
		if t.Strict {
			valid.arguments = `{"limit":null,"offset":null,"query":"` + strings.Repeat("disk ", 30) + `"}`
		}
		replies := t.play(valid.and(call{tool: "weather", arguments: `{"city":"Oslo"}`}, call{tool: "search", arguments: " null"})).replies
		t.wantReply(replies[0], "runbooks")
		t.wantReply(replies[1], "sunny")
		t.wantReply(replies[2], blocked, "query")
	}},
	{"a turn with a program is not stopped", func(t *trial) {
		if t.Wire == Responses {
			t.StopEarly = true
			programmed := hopeless
			programmed.extra = `,"caller":{"type":"program","caller_id":"p1"}`
			t.play(programmed.and(search))
			t.wantRan("call_0_1")
		}
	}},
}
