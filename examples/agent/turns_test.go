package agent_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

var dryRun = call{tool: "restart_unit", arguments: `{"unit":"app.service","dry_run":true}`}

func (c call) and(others ...call) call {
	c.with = others
	return c
}

func eachModelSDK(t *testing.T, test func(*testing.T, sdk), except ...string) {
	eachSDK(t, test, append(except, "mcp", "mcpgo")...)
}

// only runs test on the SDKs whose names hold one of parts.
func only(t *testing.T, test func(*testing.T, sdk), parts ...string) {
	for _, s := range sdks {
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s.name, part) }) {
			t.Run(s.name, func(t *testing.T) { test(t, s) })
		}
	}
}

// counted returns a setup that notes the id of each call that runs.
func counted() (setup, *[]string) {
	var ran []string
	config := guarded(ops.Handler{})
	config.Guard.Around = func(ctx context.Context, _ tools.Call, next func(context.Context) (any, error)) (any, error) {
		ran = append(ran, tools.CallID(ctx))
		return next(ctx)
	}
	return config, &ran
}

func TestNoCallRunsFromADiscardedTurn(t *testing.T) {
	eachModelSDK(t, func(t *testing.T, s sdk) {
		for _, ending := range s.discards {
			config, ran := counted()
			config.Fallback = func(context.Context, string, []byte) (any, error) {
				t.Errorf("%s: the fallback ran", ending)
				return nil, nil
			}
			codes := config.recordCodes()
			turn := dryRun.and(call{tool: "weather", arguments: "{}"}, search)
			turn.ending = ending
			for _, got := range s.play(t, config, turn).replies {
				s.expect(t, got, true, blocked, "none of its calls ran")
				if strings.Contains(got.text, "invalid") {
					t.Errorf("%s: the arguments are blamed in %s", ending, got.text)
				}
			}
			if len(*ran) > 0 || !slices.Equal(*codes, []string{"discarded", "discarded"}) {
				t.Errorf("%s: ran %q and refused %q", ending, *ran, *codes)
			}
		}
	})
}

func TestNoCallRunsBesideAChatRefusal(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		turn := dryRun
		turn.extra = `,"refusal":"I cannot help with that."`
		s.expect(t, s.play(t, config, turn).replies[0], true, blocked)
		if len(*ran) > 0 {
			t.Errorf("ran %q", *ran)
		}
	}, "chat", "goopenai")
}

func TestALimitSparesTheCallsBeforeIt(t *testing.T) {
	eachModelSDK(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		turn := dryRun.and(call{tool: "search", arguments: `{"query":"di`})
		turn.cutOff = true
		s.expect(t, s.play(t, config, turn).replies[1], true, blocked)
		if !slices.Equal(*ran, []string{"call_0_0"}) {
			t.Errorf("ran %q", *ran)
		}
	}, "genai")
}

func TestAnotherNamespaceIsNotOurs(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		theirs := search
		theirs.namespace = "crm"
		seen := s.play(t, config, theirs)
		s.expect(t, seen.replies[0], true, blocked, "no such tool", "crm.search")
		if result := string(seen.requests[1].Messages); result != "" && strings.Count(result, `"toolset_name":"crm"`) != 2 {
			t.Errorf("the call and its result do not both name the toolset in %s", result)
		}
		config.Fallback = func(_ context.Context, tool string, _ []byte) (any, error) { return "from " + tool, nil }
		s.expect(t, s.play(t, config, theirs).replies[0], false, "from crm.search")
		if len(*ran) > 0 {
			t.Errorf("ran %q", *ran)
		}
	}, "responses", "anthropic")
}

func TestOurOwnNamespace(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		config.Namespace = "ops"
		ours := search
		ours.namespace = "ops"
		s.play(t, config, ours.and(search))
		if !slices.Equal(*ran, []string{"call_0_0"}) {
			t.Errorf("ran %q", *ran)
		}
	}, "responses")
}

func TestTheCallerIsEchoed(t *testing.T) {
	only(t, func(t *testing.T, s sdk) {
		const caller = `"caller":{"type":"program","caller_id":"p1"}`
		for _, handler := range []tools.Handler{ops.Handler{}, stub{result: responsesOwn}, nil} {
			programmed := search
			programmed.extra = "," + caller
			if input := string(s.play(t, guarded(handler), programmed.and(search)).requests[1].Input); strings.Count(input, `"caller"`) != 1 || !strings.Contains(input, caller) {
				t.Errorf("got %s", input)
			}
		}
	}, "responses")
}

func TestAPanicIsThatCallsFailure(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	eachSDK(t, func(t *testing.T, s sdk) {
		log.Reset()
		config := guarded(ops.Handler{})
		config.Parallel = 2
		config.Guard.Funcs.Search = func(context.Context, tools.SearchArgs) (any, error) { panic("secret") }
		turns := []call{search.and(dryRun)}
		if s.isMCP {
			turns = []call{search, dryRun}
		}
		replies := s.play(t, config, turns...).replies
		s.expect(t, replies[0], true, failed, "may have run")
		s.expect(t, replies[1], false, "would restart")
		if strings.Contains(replies[0].text, "secret") || !strings.Contains(log.String(), "turns_test.go") {
			t.Errorf("the model read %s, and the log has %s", replies[0].text, &log)
		}
	})
}

func TestTheFallbackGetsOnlyOtherNames(t *testing.T) {
	eachModelSDK(t, func(t *testing.T, s sdk) {
		config := setup{Guard: &tools.Guard{Funcs: tools.Funcs{Search: ops.Handler{}.Search, ReadLog: ops.Handler{}.ReadLog}}}
		config.Offer = func(tool string) bool { return tool != "read_log" }
		other := &tools.Guard{Handler: ops.Handler{}}
		config.Fallback = func(ctx context.Context, tool string, arguments []byte) (any, error) {
			switch tool {
			case "weather":
				return fmt.Sprintf("%s %s", tools.CallID(ctx), arguments), nil
			case "outage":
				return nil, errors.New("secret")
			case "serch":
				return nil, openaiadapter.ErrUnknownTool
			}
			return other.Call(ctx, tool, arguments)
		}
		replies := s.play(t, config, search.and(
			call{tool: "weather", arguments: `{"city":"Oslo"}`}, call{tool: "outage"}, call{tool: "serch"},
			dryRun, call{tool: "restart_unit", arguments: `{"unit":"app"}`}, call{tool: "read_log", arguments: `{"name":"app.log"}`})).replies
		s.expect(t, replies[0], false, "runbooks")
		s.expect(t, replies[1], false, `call_0_1 {"city":"Oslo"}`)
		s.expect(t, replies[2], true, failed, "may have run")
		s.expect(t, replies[3], true, blocked, "did you mean")
		s.expect(t, replies[4], false, "would restart")
		s.expect(t, replies[5], true, blocked, "app.service")
		s.expect(t, replies[6], true, blocked, "no such tool")
	})
}

// Call 0 ends only after calls 1 to 3 have, so they must overlap, and the replies must be put in order.
func TestParallelCallsKeepTheirLimitAndOrder(t *testing.T) {
	eachModelSDK(t, func(t *testing.T, s sdk) {
		var mu sync.Mutex
		running, most := 0, 0
		count := func(change int) {
			mu.Lock()
			defer mu.Unlock()
			running += change
			most = max(most, running)
		}
		firstBegan, lastEnded := make(chan struct{}), make(chan struct{})
		wait := func(event chan struct{}) {
			select {
			case <-event:
			case <-time.After(20 * time.Second):
				t.Error("the calls did not overlap")
			}
		}
		config := setup{Guard: new(tools.Guard), Parallel: 2}
		config.Guard.Funcs.Search = func(_ context.Context, args tools.SearchArgs) (any, error) {
			count(1)
			defer count(-1)
			if args.Query == "0" {
				close(firstBegan)
				wait(lastEnded)
			} else {
				wait(firstBegan)
				if args.Query == "3" {
					close(lastEnded)
				}
			}
			return args.Query, nil
		}
		query := func(n int) call { return call{tool: "search", arguments: fmt.Sprintf(`{"query":"%d"}`, n)} }
		for i, got := range s.play(t, config, query(0).and(query(1), query(2), query(3))).replies {
			if got.text != fmt.Sprint(i) {
				t.Errorf("reply %d is %s", i, got.text)
			}
		}
		if most != 2 {
			t.Errorf("%d calls ran at once", most)
		}
	})
}

func TestFuncsAndRestrictNarrowEveryForm(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		for _, strict := range []bool{false, true} {
			config := setup{Strict: strict, Guard: &tools.Guard{
				Funcs: tools.Funcs{ReadLog: ops.Handler{}.ReadLog},
				Restrict: map[string]tools.Restriction{
					"read_log": {Values: map[string][]string{"/name": {"app.log"}}, Hide: []string{"/lines"}},
				},
			}}
			seen := s.play(t, config, call{tool: "read_log", arguments: `{"name":"error.log"}`}, call{tool: "read_log", arguments: `{"name":"app.log"}`})
			s.expect(t, seen.replies[0], true, blocked, "app.log")
			s.expect(t, seen.replies[1], false, "are empty")
			for _, hidden := range []string{"access.log", `"lines"`, "restart_unit"} {
				if strings.Contains(seen.tools, hidden) || !strings.Contains(seen.tools, `"enum":["app.log"]`) {
					t.Errorf("strict is %t, and %s is offered in %s", strict, hidden, seen.tools)
				}
			}
		}
	})
}

func TestABadRestrictIsReportedAndRunsNothing(t *testing.T) {
	eachModelSDK(t, func(t *testing.T, s sdk) {
		config, ran := counted()
		config.Guard.Restrict = map[string]tools.Restriction{"read_logs": {}}
		var reports []string
		config.OnFailure = func(_ context.Context, _ string, err error) string {
			reports = append(reports, err.Error())
			return ""
		}
		seen := s.play(t, config, search)
		s.expect(t, seen.replies[0], true, failed, "did not run")
		if len(*ran) > 0 || strings.Contains(seen.tools, "search") || len(reports) < 2 || !strings.Contains(reports[0], "read_logs") {
			t.Errorf("ran %q, offered %s and reported %q", *ran, seen.tools, reports)
		}
	}, "eino", "bedrock") // the one returns the error, and the other's SDK sends no request without tools
}
