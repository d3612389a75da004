package table

import (
	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// Contract returns what generated code would tell the interpreter of a tool, so that its Judge method runs in this
// process. A user's types take whatever their schemas do, since their code is not here.
func Contract(tool *shape.Tool) *airgenrt.Contract {
	t, def := Of(tool), tool.Def
	c := &airgenrt.Contract{Name: def.Name, MaxBytes: def.MaxBytes, Approval: def.Approval != nil, Unless: Unless(def), Args: t.Name(tool.Args)}
	if def.Answer {
		c.Role = airgenrt.Answer
	}
	c.Table.Schemas, c.Table.Spec, c.Table.Formats = t.Schemas.String(), def.Spec, airgenrt.Formats()
	c.Table.Rules, c.Table.IsMultiple = airgenrt.Rules, airgenrt.IsMultiple
	c.Table.Patterns = lists.Map(t.Patterns, func(n *schema.Node) *airgenrt.Pattern { return n.Pattern.Compiled() })
	return c
}

// Unless returns the JSON object whose members spare a call its approval, or "".
func Unless(def *schema.Tool) string {
	if def.Approval == nil || len(def.Approval.Unless) == 0 {
		return ""
	}
	return jsonval.NewObject(def.Approval.Unless...).String()
}
