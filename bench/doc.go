// Package bench measures airgen's decoders beside other ways to read a tool
// call. Its generated code is not committed: run go generate here before
// anything else, go mod tidy included.
//
// docs/performance.md describes the method.
package bench

//go:generate go run github.com/airgen/airgen/cmd/airgen generate -runtime module -adapters mcp -out internal/tools schemas
//go:generate go run ./cmd/openapi openapi.json
//go:generate go run github.com/ogen-go/ogen/cmd/ogen -loglevel error -config ogen.yml -clean -package ogen -target internal/ogen openapi.json
//go:generate go run github.com/mailru/easyjson/easyjson -all -no_std_marshalers internal/plain/plain.go
