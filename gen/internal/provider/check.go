package provider

import (
	"cmp"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/schema"
)

// check reports the rules that a tool breaks however it is spelled.
func (t *Target) check(tool *schema.Tool, form Form, diags *diag.List) {
	if !t.names.pattern.MatchString(tool.Name) {
		diags.Errorf(tool.Pos, "%s refuses the tool name %q; use %s", t.name, tool.Name, t.names.words)
	}
	if tool.Input.Admitted()&schema.Object == 0 {
		diags.Errorf(tool.Input.Pos, "%s takes arguments only as an object; put this schema under \"properties\"", t.name)
	}
	if t.rootKeys != nil {
		t.checkRootKeys(tool.Input, diags)
	}
	if t.needsItems {
		t.checkItems(tool.Input, diags)
	}
	if t.refusesRequiredLoops {
		t.checkLoops(tool.Input, diags)
		if form.Output != nil {
			t.checkLoops(tool.Output, diags)
		}
	}
	if t.checksHeaders {
		checkHeaders(tool.Input, form.Schema, diags)
	}
}

func (t *Target) checkRootKeys(root *schema.Node, diags *diag.List) {
	possible := schema.MayApply(root)
	declared := map[string]diag.Pos{}
	for _, n := range slices.Backward(possible) {
		for _, p := range n.Properties {
			declared[p.Name] = p.Pos
		}
	}
	for _, key := range possible.Keys() {
		if !t.rootKeys.pattern.MatchString(key) {
			diags.Warnf(cmp.Or(declared[key], root.Pos), "%s refuses a request with the argument %q; name it with %s", t.name, key, t.rootKeys.words)
		}
	}
}

// checkItems reports the arrays to which the renderer could add no items.
func (t *Target) checkItems(root *schema.Node, diags *diag.List) {
	if !tracksItems(root) {
		return
	}
	for n := range schema.Walk(root) {
		if lacksItems(n) {
			diags.Warnf(n.Pos, `an array without "items" fails the request with OpenAI and in VS Code, and here unevaluatedItems keeps airgen from adding it; write "items" instead`)
		}
	}
}

// checkLoops reports each schema that leads back to itself with no optional property or empty array on the way.
func (t *Target) checkLoops(root *schema.Node, diags *diag.List) {
	const entered, left = 1, 2
	state := map[*schema.Node]int{}
	var visit func(n *schema.Node)
	visit = func(n *schema.Node) {
		state[n] = entered
		for _, next := range unavoidable(n) {
			switch state[next] {
			case 0:
				visit(next)
			case entered:
				diags.Warnf(n.Pos, "%s refuses a request with this loop of references through required properties, "+
					"even inside anyOf; make one of them optional", t.name)
			}
		}
		state[n] = left
	}
	for n := range schema.Walk(root) {
		if state[n] == 0 {
			visit(n)
		}
	}
}

// unavoidable returns the subschemas of n that Gemini expands without end.
func unavoidable(n *schema.Node) []*schema.Node {
	parts := schema.Conjuncts(n)
	next := n.InPlace()
	for _, key := range parts.Required() {
		next = append(next, parts.Member(key)...)
	}
	for i := range min(parts.Bounds().ItemCount.Min, parts.TupleLength()+1) {
		next = append(next, parts.Item(i)...)
	}
	return next
}
