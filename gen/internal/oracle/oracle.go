// Package oracle gives the reference verdict on a call, by interpreting the schema model.
//
// It is written to be plainly right rather than fast, and shares no code with generated packages, which are
// tested against it.
package oracle

import (
	"bytes"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Rules says what is asked of a value beyond its schemas.
type Rules uint8

// The sets of rules.
const (
	Standard  Rules = iota // plain JSON Schema
	ToolRules              // objects are closed too, and integers are written as integers
)

// RulesOf returns the rules that a tool's calls follow.
func RulesOf(tool *schema.Tool) Rules {
	if tool.Spec {
		return Standard
	}
	return ToolRules
}

// Admits reports whether all of nodes take v, a value below the root of a call.
func Admits(nodes []*schema.Node, v *jsonval.Value, rules Rules) bool {
	return newEvaluator().admits(instanceOf(nodes, v), rules)
}

// Admitter returns [Admits] as a test of a value.
func Admitter(nodes []*schema.Node, rules Rules) func(*jsonval.Value) bool {
	return func(v *jsonval.Value) bool { return Admits(nodes, v, rules) }
}

// A Verdict says what a decoder must make of a call.
type Verdict uint8

// The verdicts.
const (
	Invalid Verdict = iota
	Valid
	// Unsure is for a call that is valid as written, but perhaps not with one of its numbers in an int64 or a float64,
	// or with a default that only some Go types would hold.
	Unsure
)

func (v Verdict) String() string { return [...]string{"invalid", "valid", "unsure"}[v] }

// Judge returns the verdict on the text of a call, or of an answer.
func Judge(tool *schema.Tool, call []byte) Verdict {
	verdict := judgeAsWritten(tool, call)
	if !tool.Answer {
		return verdict
	}
	switch v, ok := Parse(call); {
	case !ok: // blank text is no answer
		return Invalid
	case verdict == Invalid && len(call) <= tool.MaxBytes && hasNullMember(v):
		return Unsure // it may count as absent
	}
	return verdict
}

func hasNullMember(v *jsonval.Value) bool {
	return slices.ContainsFunc(children(v), func(child *jsonval.Value) bool {
		return v.Kind == jsonval.Object && child.Kind == jsonval.Null || hasNullMember(child)
	})
}

func judgeAsWritten(tool *schema.Tool, call []byte) Verdict {
	if len(call) > tool.MaxBytes {
		return Invalid
	}
	call = bytes.Trim(call, " \t\r\n")
	if !tool.Spec && len(call) == 0 {
		call = []byte("{}")
	}
	v, ok := Parse(call)
	if !ok || !tool.Spec && v.Kind != jsonval.Object {
		return Invalid
	}
	e := newEvaluator()
	root := instanceOf([]*schema.Node{tool.Input}, v)
	root.isRoot = true
	if !e.admits(root, RulesOf(tool)) {
		return Invalid
	}
	verdict := e.judgeNumbers(root, tool.Input)
	if verdict == Invalid || tool.Spec {
		return verdict
	}
	if byDefaults := e.judgeDefaults(root, tool.Input); byDefaults != Valid {
		return byDefaults
	}
	// A key that only a branch with an integer makes known may have an int64 field, which takes no 1.0.
	if verdict == Valid && !e.keysKnown(root, ToolRules) {
		return Unsure
	}
	return verdict
}

func (e *evaluator) admits(in instance, rules Rules) bool {
	return lists.All(in.schemas, func(a applied) bool { return e.valid(a.node, in.value, rules) }) && (rules == Standard || e.keysKnown(in, Standard))
}
