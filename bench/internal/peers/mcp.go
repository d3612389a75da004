package peers

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/bench/schemas"
)

func registerTyped[Args any](server *mcp.Server, tool *mcp.Tool) {
	mcp.AddTool(server, tool, func(context.Context, *mcp.CallToolRequest, Args) (*mcp.CallToolResult, any, error) {
		return nil, nil, nil
	})
}

// servedByMCP calls an empty typed handler of the MCP Go SDK. It enters the
// server where middleware does, so the transport and JSON-RPC are not timed.
func servedByMCP(tool string) (Decoder, error) {
	schema, err := schemas.Input(tool)
	if err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "bench"}, nil)
	bindings[tool].register(server, &mcp.Tool{Name: tool, InputSchema: schema})
	var handle mcp.MethodHandler
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		handle = next
		return next
	})

	ctx := context.Background()
	transport, _ := mcp.NewInMemoryTransports()
	session, err := server.Connect(ctx, transport, nil)
	if err != nil {
		return nil, err
	}
	request := &mcp.CallToolRequest{Session: session, Params: &mcp.CallToolParamsRaw{Name: tool}}
	return func(call []byte) error {
		request.Params.Arguments = call
		reply, err := handle(ctx, "tools/call", request)
		if err != nil {
			return err
		}
		result, ok := reply.(*mcp.CallToolResult)
		if !ok {
			return fmt.Errorf("tools/call returned a %T", reply)
		}
		return result.GetError()
	}, nil
}
