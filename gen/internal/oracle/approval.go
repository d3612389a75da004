package oracle

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/spell"
)

// NeedsApproval reports whether a valid call must wait for a person.
func NeedsApproval(tool *schema.Tool, text []byte) bool {
	if tool.Approval == nil {
		return false
	}
	call, _ := Parse(text) // nil for blank text, which carries nothing
	carried := func(m jsonval.Member) bool { return call.Get(m.Key) != nil && jsonval.Equal(call.Get(m.Key), m.Value) }
	unless := tool.Approval.Unless
	return len(unless) == 0 || !lists.All(unless, carried)
}

// CheckTool reports each exemption from approval that no valid call can carry.
func CheckTool(tool *schema.Tool, diags *diag.List) {
	if tool.Approval == nil {
		return
	}
	schemas := schema.MayApply(tool.Input)
	for _, m := range tool.Approval.Unless {
		switch {
		case !mayHaveKey(tool, schemas, m.Key):
			diags.Errorf(m.Pos, "x-airgen-approval: the schema refuses the key %q; %s", m.Key, keyAdvice(schemas, m.Key))
		case !mayHaveValue(tool, schemas, m):
			diags.Errorf(m.Value.Pos, "x-airgen-approval: the schema refuses this value for %q; give one that a valid call can carry", m.Key)
		}
	}
}

func mayHaveKey(tool *schema.Tool, schemas []*schema.Node, key string) bool {
	admitsSome := func(n *schema.Node) bool { return n != nil && n.Admitted() != schema.NoType }
	known := slices.ContainsFunc(schemas, func(n *schema.Node) bool {
		return n.Knows(key) || admitsSome(n.AdditionalProperties) || admitsSome(n.UnevaluatedProperties)
	})
	return (known || tool.Spec) && mayPass(tool.Input, func(n *schema.Node) bool {
		return lists.All(n.MemberSchemas(key), admitsSome) && Admits(schema.Present(n.PropertyNames), jsonval.NewString(key), Standard)
	})
}

func mayHaveValue(tool *schema.Tool, schemas schema.Set, m jsonval.Member) bool {
	e := newEvaluator()
	everywhere := schemas.Member(m.Key)
	var rest *schema.Node
	if len(everywhere) == 0 {
		rest = tool.Input.UnevaluatedProperties
	}
	takes := func(n *schema.Node) bool { return e.valid(n, m.Value, RulesOf(tool)) }
	return takes(rest) && (tool.Spec || e.keysKnown(instanceOf(everywhere, m.Value), Standard)) &&
		mayPass(tool.Input, func(n *schema.Node) bool { return lists.All(n.MemberSchemas(m.Key), takes) })
}

// mayPass reports whether test holds for root, for all that it always brings in, and for a branch of each choice.
func mayPass(root *schema.Node, test func(*schema.Node) bool) bool {
	known := map[*schema.Node]bool{nil: true}
	var passes func(*schema.Node) bool
	passes = func(n *schema.Node) bool {
		ok, done := known[n]
		if !done {
			ok = test(n) && lists.All(slices.Concat(n.Refs, n.AllOf), passes) &&
				(n.AnyOf == nil || slices.ContainsFunc(n.AnyOf, passes)) &&
				(n.OneOf == nil || slices.ContainsFunc(n.OneOf, passes)) &&
				(passes(n.Then) || passes(n.Else))
			known[n] = ok
		}
		return ok
	}
	return passes(root)
}

func keyAdvice(schemas schema.Set, key string) string {
	names := slices.DeleteFunc(schemas.Keys(), func(name string) bool { return name == key })
	if near, ok := spell.Nearest(key, names); ok {
		return "did you mean " + jsonval.NewString(near).String() + "?"
	}
	return "name one of the tool's arguments"
}
