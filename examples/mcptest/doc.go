// Package mcptest tests the two MCP adapters with the official Go and TypeScript clients, and the OpenTelemetry
// adapter with the SDK's in-memory exporter.
package mcptest
