package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/examples/tools"
)

var script = []struct {
	tool, arguments, want string
	isError               bool
}{
	{"restart_unit", `{"unit":"nginx","dry_run":true}`, `did you mean`, true},
	{"restart_unit", `{"unit":"nginx.service","dry_run":true}`, "would restart nginx.service", false},
	{"restart_unit", `{"unit":"nginx.service","dry_run":false}`, "approval", true},
	{"search", `{"query":"disk","limit":"2"}`, "Try: 2", true},
	{"search", `{"query":"disk","limit":2}`, "disk", false},
	{"get_order", `{"id":7}`, `"status":"shipped"`, false},
	{"get_order", `{"id":0}`, `"status":"blocked"`, true},
}

// A session is what a client got from the server.
type session struct {
	Tools   []*mcp.Tool
	Results []*mcp.CallToolResult
}

func TestServer(t *testing.T) {
	server := filepath.Join(t.TempDir(), "mcpserver.exe")
	run(t, ".", "go", "build", "-o", server, ".")
	var calls []*mcp.CallToolParams
	for _, step := range script {
		calls = append(calls, &mcp.CallToolParams{Name: step.tool, Arguments: json.RawMessage(step.arguments)})
	}
	check(t, goSession(t, server, calls))
}

func goSession(t *testing.T, server string, calls []*mcp.CallToolParams) session {
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1.0.0"}, nil)
	connection, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: exec.CommandContext(t.Context(), server)}, nil)
	must(t, err)
	defer connection.Close()
	list, err := connection.ListTools(t.Context(), nil)
	must(t, err)
	s := session{Tools: list.Tools}
	for _, call := range calls {
		result, err := connection.CallTool(t.Context(), call)
		must(t, err)
		s.Results = append(s.Results, result)
	}
	return s
}

func check(t *testing.T, s session) {
	t.Helper()
	want := tools.Tools()
	if len(s.Tools) != len(want) || len(s.Results) != len(script) {
		t.Fatalf("got %d tools and %d results", len(s.Tools), len(s.Results))
	}
	for i, got := range s.Tools {
		if w := want[i]; got.Name != w.Name || got.Title != w.Title || got.Description != w.Description ||
			(got.OutputSchema == nil) != (w.OutputSchema == nil) || (got.Annotations == nil) != (w.Annotations == nil) {
			t.Errorf("%s is listed as %+v", w.Name, got)
		}
	}
	for i, step := range script {
		result := s.Results[i]
		if text := result.Content[0].(*mcp.TextContent).Text; result.IsError != step.isError || !strings.Contains(text, step.want) {
			t.Errorf("%s %s: got %s with isError %t", step.tool, step.arguments, text, result.IsError)
		}
	}
}

func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, os.Stderr
	output, err := command.Output()
	must(t, err)
	return output
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
