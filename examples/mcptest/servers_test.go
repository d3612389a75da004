package mcptest

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	mcpgo "github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/examples/mcptest/tools"
	"github.com/airgen/airgen/examples/mcptest/tools/mcpadapter"
	"github.com/airgen/airgen/examples/mcptest/tools/mcpgoadapter"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler)) // the tests provoke errors and panics
	m.Run()
}

// A vault handles the tools, and remembers what ran.
type vault struct {
	mu  sync.Mutex
	set []tools.SetKeyArgs
}

func (v *vault) SetKey(_ context.Context, args tools.SetKeyArgs) (any, error) {
	if args.Name == "panic" {
		panic("at /srv/vault")
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.set = append(v.set, args)
	return map[string]string{"stored": args.Name}, nil
}

func (*vault) ListKeys(context.Context, tools.ListKeysArgs) (tools.ListKeysResult, error) {
	return tools.ListKeysResult{Value: []string{"deploy"}}, nil
}

// ran returns the calls since it was last called.
func (v *vault) ran() []tools.SetKeyArgs {
	v.mu.Lock()
	defer v.mu.Unlock()
	set := v.set
	v.set = nil
	return set
}

// A server serves a guard's tools over HTTP, and asks the client's user.
type server func(guard *tools.Guard, options *mcpadapter.AskOptions, revision string) http.Handler

var servers = map[string]server{
	"go-sdk": func(guard *tools.Guard, options *mcpadapter.AskOptions, revision string) http.Handler {
		s := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
		mcpadapter.Adapter{Guard: guard}.AskUser(options).Register(s)
		return serveOfficial(s, revision)
	},
	"mcp-go": func(guard *tools.Guard, options *mcpadapter.AskOptions, _ string) http.Handler {
		s := mcpgo.NewMCPServer("test", "1")
		mcpgoadapter.Adapter{Guard: guard}.AskUser(options).Register(s)
		return mcpgo.NewStreamableHTTPServer(s)
	},
}

func serveOfficial(s *mcp.Server, revision string) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, &mcp.StreamableHTTPOptions{Stateless: revision == current})
}

func listen(t *testing.T, handler http.Handler) string {
	s := httptest.NewServer(handler)
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s.URL
}

// A pairing is one server, one client and one revision.
type pairing struct {
	*testing.T
	vault
	revision string
	serve    server
	connect  connector
}

func eachPairing(t *testing.T, revisions []string, test func(*pairing)) {
	for serverName, serve := range servers {
		for clientName, connect := range connectors {
			for _, revision := range revisions {
				t.Run(serverName+"/"+clientName+"/"+revision, func(t *testing.T) {
					test(&pairing{T: t, revision: revision, serve: serve, connect: connect})
				})
			}
		}
	}
}

// start returns a client of a new server.
func (p *pairing) start(options *mcpadapter.AskOptions, canAsk bool) client {
	return p.connect(p.T, listen(p.T, p.serve(&tools.Guard{Handler: &p.vault}, options, p.revision)), p.revision, canAsk)
}

func (p *pairing) wantRefused(what string, r reply, hint string) {
	p.Helper()
	if ran := p.ran(); len(ran) > 0 || !r.IsError || !strings.Contains(r.text(), "did not run") || !strings.Contains(r.text(), hint) {
		p.Errorf("%s: %d calls ran, and the reply is %+v", what, len(ran), r)
	}
}

func (p *pairing) wantRan(what string, r reply) {
	p.Helper()
	ran := p.ran()
	if len(ran) != 1 || ran[0].Value != secret || ran[0].Days.Value != 30 || r.IsError || !strings.Contains(string(r.StructuredContent), "stored") {
		p.Errorf("%s: %d calls ran, and the reply is %+v", what, len(ran), r)
	}
}

const secret = "correct-horse-battery"

func setKey(name string) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: "set_key", Arguments: map[string]string{"name": name, "value": secret}}
}

func call(tool, arguments string) step {
	return step{Params: &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}}
}
