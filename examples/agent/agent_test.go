package agent_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
)

const blocked, failed = `"status":"blocked"`, `"status":"failed"`

var search = call{tool: "search", arguments: `{"query":"disk"}`}

// A stub answers search and get_order as it is told.
type stub struct {
	ops.Handler
	result any
	err    error
}

func (s stub) Search(context.Context, tools.SearchArgs) (any, error) { return s.result, s.err }

func (stub) GetOrder(context.Context, tools.GetOrderArgs) (tools.GetOrderResult, error) {
	return tools.GetOrderResult{Status: "lost"}, nil
}

func guarded(h tools.Handler) setup { return setup{Guard: &tools.Guard{Handler: h}} }

// recordCodes makes s note the first code of each refusal.
func (s setup) recordCodes() *[]string {
	var codes []string
	s.Guard.OnReject = func(_ context.Context, e *tools.Error) { codes = append(codes, e.Issues[0].Code) }
	return &codes
}

// eachSDK runs test on the SDKs, less those named in except.
func eachSDK(t *testing.T, test func(*testing.T, sdk), except ...string) {
	for _, s := range sdks {
		if !slices.Contains(except, s.name) {
			t.Run(s.name, func(t *testing.T) { test(t, s) })
		}
	}
}

func (s sdk) expect(t *testing.T, got reply, isError bool, parts ...string) {
	t.Helper()
	if s.flagsErrors && got.isError != isError {
		t.Errorf("the error mark is %t on %s", got.isError, got.text)
	}
	for _, part := range parts {
		if !strings.Contains(got.text, part) {
			t.Errorf("got %s, want it to hold %s", got.text, part)
		}
	}
}

func TestABadCallItsCorrectionAndAnApprovedWrite(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		answers := []error{errors.New("the operator is away"), nil}
		config := guarded(ops.Handler{})
		config.Guard.Approve = func(context.Context, tools.Call) (answer error) {
			answer, answers = answers[0], answers[1:]
			return answer
		}
		write := call{tool: "restart_unit", arguments: `{"unit":"app.service","dry_run":false}`}
		replies := s.play(t, config,
			call{tool: "restart_unit", arguments: `{"unit":"app","dry_run":"true"}`},
			call{tool: "restart_unit", arguments: `{"unit":"app.service","dry_run":true}`},
			write, write).replies
		s.expect(t, replies[0], true, blocked, "did you mean", "app.service", "dry_run: expected boolean")
		s.expect(t, replies[1], false, "would restart app.service")
		s.expect(t, replies[2], true, blocked, "approval")
		s.expect(t, replies[3], false, "restarted app.service")
		if strings.Contains(replies[2].text, "operator") || len(answers) > 0 {
			t.Errorf("%d answers are left after %s", len(answers), replies[2].text)
		}
	})
}

func TestSchemasArriveIntact(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		offered := s.play(t, guarded(ops.Handler{})).tools
		order := `"query":{"type":"string","minLength":1,"maxLength":200,"description":"The words to look for."},"limit":`
		switch s.name {
		case "genai":
			order = `"propertyOrdering":["query","limit","offset"]`
		case "eino":
			order = `"query":{"maxLength":200,"minLength":1,"description":"The words to look for.","type":"string"},"limit":`
		}
		want := []string{order, `"additionalProperties":false`, `"oneOf"`, "Does not search the web"}
		if s.isMCP {
			want = append(want, `"title":"Get an order"`, `"readOnlyHint":true`, `"outputSchema":{"type":"object"`)
		}
		s.expect(t, reply{text: offered}, false, want...)
		if strings.Contains(offered, "x-airgen") || strings.Contains(offered, "app.example") || strings.Contains(offered, `"strict":true`) {
			t.Errorf("the model is shown %s", offered)
		}
	})
}

func TestRawBytesReachTheDecoder(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		replies := s.play(t, guarded(ops.Handler{}),
			call{tool: "get_order", arguments: `{"id":12.0}`},
			call{tool: "get_order", arguments: `{"id":1,"id":2}`},
			call{tool: "get_order", arguments: `[12]`}).replies
		s.expect(t, replies[0], true, blocked, "Try: 12")
		if s.name != "bedrock" { // whose SDK keeps the last of a repeated key
			s.expect(t, replies[1], true, blocked)
		}
		s.expect(t, replies[2], true, blocked, "object")
	}, "genai")
}

func TestAbsentArgumentsAreAnEmptyObject(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		config := guarded(ops.Handler{})
		codes := config.recordCodes()
		s.play(t, config, call{tool: "search"}, call{tool: "search", arguments: "null"})
		if !slices.Equal(*codes, []string{"required", "required"}) {
			t.Errorf("got %q", *codes)
		}
	})
}

func TestACutOffCallIsNamed(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		config := guarded(ops.Handler{})
		codes := config.recordCodes()
		s.play(t, config, call{tool: "search", cutOff: true}, call{tool: "search", arguments: `{"query":"di`, cutOff: true})
		if !slices.Equal(*codes, []string{"truncated", "truncated"}) {
			t.Errorf("got %q", *codes)
		}
	}, "genai", "mcp", "mcpgo")
}

func TestResults(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		expect := func(result any, want string) {
			got := s.play(t, guarded(stub{result: result}), search).replies[0]
			if got.text != want || got.isError || got.structured != "" {
				t.Errorf("%T: got %+v, want %s", result, got, want)
			}
		}
		for want, result := range map[string]any{`a "b"`: `a "b"`, "[1,true]": []any{1, true}, "null": nil} {
			expect(result, want)
		}
		for _, result := range s.own {
			expect(result, ownText)
		}
		got := s.play(t, guarded(ops.Handler{}), call{tool: "get_order", arguments: `{"id":7}`}).replies[0]
		if want := `{"id":7,"status":"shipped","total_cents":4200}`; got.text != want || s.isMCP && got.structured != want {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAFailureIsNoRefusal(t *testing.T) {
	refusal := tools.SearchArgs{}.Validate()
	const notRun, mayHaveRun, ran = "did not run", "may have run", "The call ran."
	tests := []struct {
		name                string
		handler             tools.Handler
		call                call
		shown, want, effect string
	}{
		{"hidden", stub{err: errors.New("secret")}, search, "", "The tool failed.", mayHaveRun},
		{"shown", stub{err: errors.New("secret")}, search, "The index is down.", "The index is down.", mayHaveRun},
		{"a handler's own refusal", stub{err: refusal}, search, "", "The tool failed.", mayHaveRun},
		{"no JSON form", stub{result: func() {}}, search, "", "Do not repeat", ran},
		{"a bad result", stub{}, call{tool: "get_order", arguments: `{"id":7}`}, "", "Do not repeat", ran},
		{"no handler", nil, search, "", "The tool failed.", notRun},
	}
	eachSDK(t, func(t *testing.T, s sdk) {
		for _, test := range tests {
			var reported error
			config := guarded(test.handler)
			codes := config.recordCodes()
			config.OnFailure = func(_ context.Context, _ string, err error) string {
				reported = err
				return test.shown
			}
			got := s.play(t, config, test.call).replies[0]
			s.expect(t, got, true, failed, test.want, test.effect)
			if reported == nil || len(*codes) > 0 || strings.Contains(got.text, "secret") || got.structured != "" {
				t.Errorf("%s: reported %v and refused %q; the model read %+v", test.name, reported, *codes, got)
			}
		}
	})
}

func TestASubset(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		config := guarded(ops.Handler{})
		config.Offer = func(tool string) bool { return tool == "search" }
		codes := config.recordCodes()
		seen := s.play(t, config, search, call{tool: "read_log", arguments: `{"name":"app.log"}`}, call{tool: "read_logs"})
		s.expect(t, seen.replies[0], false, "runbooks")
		if s.isMCP {
			s.expect(t, seen.replies[1], true, "-32602")
		} else {
			s.expect(t, seen.replies[1], true, blocked, "search")
			if !slices.Equal(*codes, []string{"unknownTool", "unknownTool"}) {
				t.Errorf("got %q", *codes)
			}
		}
		if strings.Contains(seen.tools, "read_log") || strings.Contains(seen.replies[2].text, "did you mean") {
			t.Errorf("a hidden tool shows in %s or %s", seen.tools, seen.replies[2].text)
		}
	})
}

func TestStrict(t *testing.T) {
	eachSDK(t, func(t *testing.T, s sdk) {
		config := guarded(ops.Handler{})
		config.Strict = true
		seen := s.play(t, config,
			call{tool: "search", arguments: `{"query":""}`},
			call{tool: "search", arguments: `{"query":"disk","limit":null,"offset":null}`},
			call{tool: "create_user", arguments: `{"username":"sam","role":null,"profile":{"email":"sam@example.com","display_name":null}}`})
		if n := strings.Count(seen.tools, `"strict":true`); n != len(tools.Tools()) || !strings.Contains(seen.tools, "(minLength: 1, maxLength: 200)") {
			t.Errorf("%d strict tools in %s", n, seen.tools)
		}
		s.expect(t, seen.replies[0], true, blocked, "query")
		if s.name == "bedrock" || strings.HasPrefix(s.name, "anthropic") { // it leaves optional properties out
			s.expect(t, seen.replies[1], true, blocked, "limit")
			return
		}
		s.expect(t, seen.replies[1], false, "first 10 runbooks")
		s.expect(t, seen.replies[2], false, `"role":"viewer"`)
		if config.Guard.NullIsAbsent {
			t.Error("the caller's guard was changed")
		}
	}, "genai", "eino", "mcp", "mcpgo")
}
