package output

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
)

const twoDirectives = "-- main.go --\n//go:generate a\n//go:generate b\npackage main\n" + `-- t/a.go --
HEADER
wanted
-- t/a_test.go --
HEADER
package t_test
-- t/internal/airgenrt/text/text.go --
HEADER
package text
-- t/internal/airgenrt/text/text_amd64.s --
HEADER
`

// updateAt runs as the directive on a line of main.go, or outside "go generate", and lists what is left below t.
func updateAt(t *testing.T, line string) string {
	t.Helper()
	t.Setenv("GOFILE", "main.go")
	t.Setenv("GOLINE", line)
	var diags diag.List
	Apply("t", Plan("t", wanted("a.go"), &diags), &diags)
	if diags.Errors() > 0 {
		t.Fatal(diags.Sorted())
	}
	for _, change := range Plan("t", wanted("a.go"), &diags) {
		if change.State != Leftover {
			t.Errorf("%s is still %s", change.File, change.State)
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(snapshot(t)))[3:], " ")
}

func TestStubsOutliveTheirRun(t *testing.T) {
	const (
		clean   = "t/a.go"
		stubbed = "t/a.go t/a_test.go t/internal t/internal/airgenrt t/internal/airgenrt/text t/internal/airgenrt/text/text.go"
	)
	for why, next := range map[string]func(*testing.T) string{
		"the same directive":  func(t *testing.T) string { return updateAt(t, "1") },
		"outside go generate": func(t *testing.T) string { return updateAt(t, "") },
		"the directive moved": func(t *testing.T) string {
			if err := os.WriteFile("main.go", []byte("package main\n\n//go:generate a\n"), 0o666); err != nil {
				t.Fatal(err)
			}
			return updateAt(t, "3")
		},
	} {
		t.Run(why, func(t *testing.T) {
			enter(t, twoDirectives)
			for _, line := range []string{"1", "2"} {
				if got := updateAt(t, line); got != stubbed {
					t.Errorf("line %s left %s, want %s", line, got, stubbed)
				}
			}
			if stub := snapshot(t)["t/a_test.go"]; !strings.Contains(stub, "\n//go:build ignore\n") || !strings.HasSuffix(stub, "package t_test\n") {
				t.Errorf("the stub is\n%s", stub)
			}
			if got := next(t); got != clean {
				t.Errorf("the next run left %s, want %s", got, clean)
			}
		})
	}
}
