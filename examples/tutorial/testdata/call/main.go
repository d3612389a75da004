package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ask shows the server's question, and reads the answer from standard input.
func ask(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	fmt.Printf("%s\n\n[y/N]\n", request.Params.Message)
	var answer string
	if _, err := fmt.Scanln(&answer); err == nil && answer == "y" {
		return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}, nil
	}
	return &mcp.ElicitResult{Action: "decline"}, nil
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: call TOOL ARGUMENTS")
	}
	ctx := context.Background()
	client := mcp.NewClient(&mcp.Implementation{Name: "call", Version: "1.0.0"}, &mcp.ClientOptions{ElicitationHandler: ask})
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: exec.Command("./ops")}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: os.Args[1], Arguments: json.RawMessage(os.Args[2])})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
}
