package agent_test

import (
	"encoding/json"
	"fmt"
	"testing"

	mcpgoserver "github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/examples/tools/mcpadapter"
	"github.com/airgen/airgen/examples/tools/mcpgoadapter"
)

func playMCP(t *testing.T, s setup, calls ...call) transcript {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	mcpadapter.Adapter(s.plain()).Register(server)
	near, far := mcp.NewInMemoryTransports()
	session, err := server.Connect(t.Context(), far, nil)
	must(t, err)
	defer session.Close()
	connection, err := near.Connect(t.Context())
	must(t, err)
	defer connection.Close()
	return playRPC(t, calls, func(message []byte) []byte {
		request, err := jsonrpc.DecodeMessage(message)
		must(t, err)
		must(t, connection.Write(t.Context(), request))
		for {
			response, err := connection.Read(t.Context())
			must(t, err)
			if _, isResponse := response.(*jsonrpc.Response); isResponse {
				text, err := jsonrpc.EncodeMessage(response)
				must(t, err)
				return text
			}
		}
	})
}

func playMCPGo(t *testing.T, s setup, calls ...call) transcript {
	server := mcpgoserver.NewMCPServer("test", "1")
	mcpgoadapter.Adapter(s.plain()).Register(server)
	return playRPC(t, calls, func(message []byte) []byte {
		text, err := json.Marshal(server.HandleMessage(t.Context(), message))
		must(t, err)
		return text
	})
}

// playRPC speaks MCP as text, so that no client stands between the script and the server.
func playRPC(t *testing.T, calls []call, send func([]byte) []byte) transcript {
	type response struct {
		Error  json.RawMessage
		Result struct {
			Tools, StructuredContent json.RawMessage
			Content                  []struct{ Text string }
			IsError                  bool
		}
	}
	id := 0
	ask := func(method, params string) response {
		id++
		return decode[response](t, send(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params)))
	}
	ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	seen := transcript{tools: string(ask("tools/list", "{}").Result.Tools)}
	for _, c := range calls {
		params := fmt.Sprintf(`{"name":%q}`, c.tool)
		if c.arguments != "" {
			params = fmt.Sprintf(`{"name":%q,"arguments":%s}`, c.tool, c.arguments)
		}
		r := ask("tools/call", params)
		if r.Error != nil {
			seen.replies = append(seen.replies, reply{text: "protocol error " + string(r.Error), isError: true})
			continue
		}
		seen.replies = append(seen.replies, reply{text: r.Result.Content[0].Text, isError: r.Result.IsError, structured: string(r.Result.StructuredContent)})
	}
	return seen
}
