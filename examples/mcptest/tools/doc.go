// Package tools is airgen's output for tools with a secret, a default and a result that is no object.
package tools

//go:generate go tool airgen generate -runtime module -out . -adapters mcp,mcpgo,otel ../schemas
