package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/ops/tools"
	"example.com/ops/tools/mcpadapter"
)

//go:generate go tool airgen generate -out tools -runtime module -tests -adapters mcp schemas

type handler struct{}

func (handler) RestartUnit(_ context.Context, args tools.RestartUnitArgs) (any, error) {
	if args.DryRun {
		return "would restart " + string(args.Unit), nil
	}
	return "restarted " + string(args.Unit), nil // the real work goes here
}

func main() {
	guard := &tools.Guard{Handler: handler{}}
	server := mcp.NewServer(&mcp.Implementation{Name: "ops", Version: "1.0.0"}, nil)
	mcpadapter.Adapter{Guard: guard}.AskUser(nil).Register(server)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
