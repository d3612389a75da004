package provider

import (
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Subschema returns one of a tool's schemas in the words that a model is shown, for quoting. It closes no object,
// and the targets of its references are left out.
func Subschema(tool *schema.Tool, n *schema.Node) *jsonval.Value {
	return (&renderer{rules: oracle.RulesOf(tool)}).schema(n)
}
