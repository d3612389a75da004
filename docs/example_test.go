package docs_test

import (
	"context"
	"fmt"

	tools "github.com/airgen/airgen/generated"
)

func Example_check() {
	guard := &tools.Guard{}
	guard.Check = func(_ context.Context, call tools.Call) []tools.Issue {
		if args, ok := call.(*tools.CreateUserArgs); ok && args.Username == "root" {
			return []tools.Issue{{Path: "/username", Code: "taken", Hint: "username: this name is taken; choose another"}}
		}
		return nil
	}
	_, err := guard.Decode(context.Background(), "create_user", []byte(`{"username": "root", "profile": {"email": "ops@example.com"}}`))
	fmt.Println(err)
	// Output: create_user: call refused: username: this name is taken; choose another
}
