// Command openapi writes the workload's tools as the OpenAPI document that ogen needs.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/airgen/airgen/bench/internal/workload"
	"github.com/airgen/airgen/bench/schemas"
)

type object = map[string]any

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: openapi FILE")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(file string) error {
	paths := object{}
	for _, c := range workload.Cases() {
		definition, err := schemas.Of(c.Tool)
		if err != nil {
			return err
		}
		paths["/"+c.Tool] = object{"post": object{
			"operationId": c.Tool,
			"requestBody": object{"required": true, "content": object{"application/json": object{"schema": definition.InputSchema}}},
			"responses":   object{"204": object{"description": "Done."}},
		}}
	}
	text, err := json.Marshal(object{"openapi": "3.1.0", "info": object{"title": "Tools", "version": "1"}, "paths": paths})
	if err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o644)
}
