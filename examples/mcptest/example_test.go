package mcptest

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/airgen/airgen/examples/mcptest/tools"
	"github.com/airgen/airgen/examples/mcptest/tools/mcpadapter"
	"github.com/airgen/airgen/examples/mcptest/tools/oteladapter"
)

func Example_oneTool() {
	server, keys := mcp.NewServer(&mcp.Implementation{Name: "vault"}, nil), &vault{}
	guard := &tools.Guard{Funcs: tools.Funcs{ListKeys: keys.ListKeys}}
	tool, err := mcpadapter.Adapter{Guard: guard}.Tool("list_keys")
	if err != nil {
		log.Fatal(err)
	}
	tool.Tool.Description += " Only this team's are listed."
	server.AddTool(tool.Tool, withLogging(tool.Handler))
	fmt.Println(tool.Tool.Description)
	// Output: Lists the names of the keys. Only this team's are listed.
}

func withLogging(next mcp.ToolHandler) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		log.Printf("call to %q", request.Params.Name)
		return next(ctx, request)
	}
}

func Example_replicas() {
	server, guard := mcp.NewServer(&mcp.Implementation{Name: "vault"}, nil), &tools.Guard{Handler: &vault{}}
	db, err := sql.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	mcpadapter.Adapter{Guard: guard}.AskUser(&mcpadapter.AskOptions{
		Key: []byte(os.Getenv("APPROVAL_KEY")),
		Spend: func(ctx context.Context, id string, expires time.Time) (bool, error) {
			result, err := db.ExecContext(ctx, `INSERT INTO answered (id, expires) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING`, id, expires)
			if err != nil {
				return false, err
			}
			added, err := result.RowsAffected()
			return added == 1, err
		},
	}).Register(server)
}

func Example_openTelemetry() {
	guard := &tools.Guard{Handler: &vault{}}
	err := oteladapter.Adapter{Guard: guard}.Instrument()
	fmt.Println(err)
	// Output: <nil>
}
