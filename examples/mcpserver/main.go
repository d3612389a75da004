// Mcpserver serves the example tools over standard input and output. Its handlers touch nothing real.
package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
	"github.com/airgen/airgen/examples/tools/mcpadapter"
)

func main() {
	guard := &tools.Guard{Handler: ops.Handler{}}
	server := mcp.NewServer(&mcp.Implementation{Name: "ops", Version: "1.0.0"}, nil)
	mcpadapter.Adapter{Guard: guard}.AskUser(nil).Register(server)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
