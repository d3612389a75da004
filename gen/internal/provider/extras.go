package provider

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// extraKinds gives the type of each key that is carried over, and of the keys of MCP's annotations.
var extraKinds = map[string]jsonval.Kind{
	"defer_loading": jsonval.Bool, "async": jsonval.Bool, "eager_input_streaming": jsonval.Bool,
	"allowed_callers": jsonval.Array, "input_examples": jsonval.Array, "icons": jsonval.Array,
	"cache_control": jsonval.Object, "annotations": jsonval.Object, "execution": jsonval.Object, "_meta": jsonval.Object,
	"behavior": jsonval.String, "title": jsonval.String,
	"readOnlyHint": jsonval.Bool, "destructiveHint": jsonval.Bool, "idempotentHint": jsonval.Bool, "openWorldHint": jsonval.Bool,
}

// extras returns the keys of a definition's envelope that the target takes too, less what it would refuse.
func (t *Target) extras(tool *schema.Tool, diags *diag.List) *jsonval.Value {
	var k keywords
	for _, m := range tool.Definition.Others {
		if !t.carried[m.Key] || !wellTyped(m, diags) {
			continue
		}
		value := withoutExtensions(m.Value)
		if m.Key == "input_examples" {
			if value.Items = Examples(tool, diags); len(value.Items) == 0 {
				continue
			}
		}
		if m.Key == "icons" {
			value.Items = slices.DeleteFunc(value.Items, func(icon *jsonval.Value) bool { return !hasSource(icon, diags) })
		}
		for _, inner := range value.Members {
			if m.Key == "annotations" && !wellTyped(inner, diags) {
				value = value.Without(inner.Key)
			}
		}
		k.add(m.Key, value)
	}
	return k.object()
}

func wellTyped(m jsonval.Member, diags *diag.List) bool {
	kind, known := extraKinds[m.Key]
	if known && m.Value.Kind != kind && m.Value.Kind != jsonval.Null {
		diags.Warnf(m.Value.Pos, "%q is left out: it must be a JSON %s", m.Key, kind)
	}
	return !known || m.Value.Kind == kind
}

func hasSource(icon *jsonval.Value, diags *diag.List) bool {
	src := icon.Get("src")
	if src == nil || src.Kind != jsonval.String {
		diags.Warnf(icon.Pos, `this icon is left out: it must be an object with a "src"`)
		return false
	}
	return true
}

// Examples returns those of a tool's input_examples that are valid calls, and warns of the others.
func Examples(tool *schema.Tool, diags *diag.List) (valid []*jsonval.Value) {
	written := jsonval.NewObject(tool.Definition.Others...).Get("input_examples")
	if written == nil {
		return nil
	}
	for _, example := range written.Items {
		if oracle.Judge(tool, []byte(example.String())) != oracle.Invalid {
			valid = append(valid, example)
			continue
		}
		diags.Warnf(example.Pos, "this example is left out, since the schema refuses it%s, and Anthropic would refuse the request; correct it",
			refusedKey(tool, example))
	}
	return valid
}

// refusedKey words which key of a call is to blame, if one plainly is.
func refusedKey(tool *schema.Tool, call *jsonval.Value) string {
	sure := schema.Conjuncts(tool.Input)
	for _, m := range call.Members {
		known := schema.MayApply(tool.Input).Any(func(n *schema.Node) bool { return n.Knows(m.Key) || n.TakesOtherKeys() })
		if !known && !tool.Spec || !oracle.Admits(sure.Member(m.Key), m.Value, oracle.RulesOf(tool)) {
			return fmt.Sprintf(" at %.60q", m.Key)
		}
	}
	if i := slices.IndexFunc(sure.Required(), func(key string) bool { return call.Get(key) == nil }); i >= 0 {
		return fmt.Sprintf(" without %.60q", sure.Required()[i])
	}
	return ""
}
