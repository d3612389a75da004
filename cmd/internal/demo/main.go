// Command demo decodes a good and a bad call with the example tools, and prints both outcomes.
package main

import (
	"errors"
	"fmt"

	tools "github.com/airgen/airgen/generated"
)

func main() {
	for _, call := range []string{
		`{"unit": "nginx.service", "dry_run": true}`,
		`{"unit": "nginx", "dry_run": "true", "force": true}`,
	} {
		fmt.Println("call:", call)
		args, err := tools.DecodeRestartUnit(call)
		if refusal, ok := errors.AsType[*tools.Error](err); ok {
			for _, issue := range refusal.Issues {
				fmt.Println("  refused:", issue.Hint)
			}
			continue
		}
		fmt.Printf("  accepted: %+v\n", args)
	}
}
