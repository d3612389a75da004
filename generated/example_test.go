package generated_test

import (
	"context"
	"errors"
	"fmt"

	tools "github.com/airgen/airgen/generated"
)

// ops handles two of the tools. A real handler would have all the methods, and so would not embed the interface.
type ops struct{ tools.Handler }

func (ops) RestartUnit(_ context.Context, args tools.RestartUnitArgs) (any, error) {
	return fmt.Sprintf("restarted %s", args.Unit), nil
}

func (ops) FetchURL(_ context.Context, args tools.FetchURLArgs) (any, error) {
	return "GET " + args.Name.Target(), nil
}

func ExampleDecodeSearch() {
	args, err := tools.DecodeSearch(`{"query": "disk full", "offset": 20}`)
	fmt.Println(args.Query, args.Limit.Value, args.Limit.Set, args.Offset.Value, args.Offset.Set, err)
	// Output: disk full 10 false 20 true <nil>
}

func ExampleDecodeUpdateAlert() {
	args, _ := tools.DecodeUpdateAlert(`{"alert_id": 7, "action": {"minutes": 30, "op": "silence"}}`)
	switch args.Action.Kind {
	case tools.UpdateAlertActionKindSilence:
		fmt.Println("silent for", args.Action.Silence.Minutes)
	case tools.UpdateAlertActionKindAssign:
		fmt.Println("assigned to", args.Action.Assign.Team)
	}
	// Output: silent for 30
}

func ExampleError() {
	_, err := tools.DecodeSearch(`{"qurey": "disk full", "limit": "12"}`)
	if refusal, ok := errors.AsType[*tools.Error](err); ok {
		for _, issue := range refusal.Issues {
			fmt.Println(issue.Path, issue.Code, "|", issue.Hint)
		}
	}
	// Output:
	// /qurey additionalProperties | qurey: unknown argument; did you mean "query"? Allowed: query, limit, offset
	// /limit type | limit: expected integer, got string "12". Try: 12
	// /query required | query: required but missing; add it (string)
}

func ExampleGuard() {
	guard := &tools.Guard{Handler: ops{}}
	result, err := guard.Call(context.Background(), "fetch_url", []byte(`{"name": "app_health", "force": true}`))
	if refusal, ok := errors.AsType[*tools.Error](err); ok {
		result = refusal.Response() // the model reads this, and tries again
	}
	fmt.Println(result)
	// Output: {"status":"blocked","error":"fetch_url did not run: its arguments are invalid. Fix them and call it again","fix_hints":["force: unknown argument; remove it. Allowed: name"],"blocked_args":["force"]}
}

func ExampleGuard_approval() {
	guard := &tools.Guard{
		Handler: ops{},
		Approve: func(_ context.Context, call tools.Call) error {
			if args, ok := call.(*tools.RestartUnitArgs); ok && args.Unit == tools.RestartUnitUnitAppService {
				return nil // ask a person here
			}
			return errors.New("declined")
		},
	}
	fmt.Println(guard.Call(context.Background(), "restart_unit", []byte(`{"unit": "app.service", "dry_run": false}`)))
	fmt.Println(guard.Call(context.Background(), "restart_unit", []byte(`{"unit": "nginx.service", "dry_run": false}`)))
	// Output:
	// restarted app.service <nil>
	// <nil> restart_unit: call refused: this call needs a person's approval, which it did not get; do not send it again, but tell the user
}

func ExampleGuard_stripUnknown() {
	guard := &tools.Guard{
		Handler:      ops{},
		StripUnknown: true,
		OnStrip:      func(_ context.Context, tool string, paths []string) { fmt.Println("stripped", tool, paths) },
	}
	fmt.Println(guard.Call(context.Background(), "fetch_url", []byte(`{"name": "app_health", "force": true}`)))
	// Output:
	// stripped fetch_url [/force]
	// GET https://app.example/health <nil>
}

func ExampleGuard_restrict() {
	guard := &tools.Guard{
		Funcs: tools.Funcs{RestartUnit: ops{}.RestartUnit},
		Restrict: map[string]tools.Restriction{
			"restart_unit": {Values: map[string][]string{"/unit": {"app.service"}}},
		},
	}
	fmt.Println(guard.Call(context.Background(), "restart_unit", []byte(`{"unit": "nginx.service", "dry_run": true}`)))
	// Output: <nil> restart_unit: call refused: unit: "nginx.service" is not allowed. Use "app.service"
}

func ExampleGuard_Resume() {
	var waiting tools.Ticket // a real program keeps it in a database
	guard := &tools.Guard{
		Handler: ops{},
		Approve: func(ctx context.Context, call tools.Call) (err error) {
			if waiting, err = tools.Park(ctx, call); err != nil {
				return err
			}
			return tools.ErrPending
		},
	}
	_, err := guard.Call(context.Background(), "restart_unit", []byte(`{"unit": "app.service", "dry_run": false}`))
	fmt.Println(errors.Is(err, tools.ErrPending))
	fmt.Println(guard.Resume(context.Background(), waiting)) // once a person has said yes
	// Output:
	// true
	// restarted app.service <nil>
}

func ExampleGuard_Stream() {
	guard, ctx := &tools.Guard{Handler: ops{}}, context.Background()
	pieces := []string{`{"username": "Root!", "prof`, `ile": {"display_name": "`, "and so on, for a long time"}

	stream := guard.Stream(ctx, "create_user")
	for _, piece := range pieces { // as the provider sends them
		if _, err := stream.Write([]byte(piece)); err != nil {
			fmt.Println(err) // no ending could mend this call: stop the model, and send it the hints
			return
		}
	}
	fmt.Println(guard.Call(ctx, "create_user", stream.Bytes()))
	// Output: create_user: call refused: username: expected a string that matches ^[a-z][a-z0-9_]{2,31}$, got "Root!"
}
