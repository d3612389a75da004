package schema

import (
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/spell"
)

const (
	nameKey     = "x-airgen-name"
	maxBytesKey = "x-airgen-max-bytes"
	approvalKey = "x-airgen-approval"
	targetsKey  = "x-airgen-targets"
	allowKey    = "x-airgen-allow"
	sharedKey   = "x-airgen-shared"
	typeKey     = "x-airgen-type"
	answerKey   = "x-airgen-answer"
)

var extensionKeys = []string{nameKey, maxBytesKey, approvalKey, targetsKey, allowKey, sharedKey, typeKey, answerKey}

// extensionLocations says where each extension belongs.
var extensionLocations = map[string]string{
	nameKey:     "on the tool or on a schema that is in use",
	allowKey:    "on the tool or on a schema that is in use",
	maxBytesKey: "on the tool, beside its name",
	approvalKey: "on the tool, beside its name",
	answerKey:   "on the tool, beside its name",
	targetsKey:  "beside an enum of strings that describes a value",
	sharedKey:   "on an entry of $defs, or on the root of a file that tools refer to",
	typeKey:     "on a schema whose type is string, integer or number",
}

// isExtension reports whether key is, or was meant to be, one of airgen's. A typo must not switch off an approval.
func isExtension(key string) bool {
	squashed := foldName(key)
	if strings.HasPrefix(squashed, "xairgen") {
		return true
	}
	for _, known := range extensionKeys {
		if prefix, ok := strings.CutSuffix(squashed, foldName(strings.TrimPrefix(known, "x-airgen-"))); ok {
			if _, near := spell.Nearest(prefix, []string{"xairgen"}); near {
				return true
			}
		}
	}
	return false
}

// refuseExtension reports a key that is misspelt, or that means nothing where it stands.
func refuseExtension(m jsonval.Member, diags *diag.List) {
	if home, known := extensionLocations[m.Key]; known {
		diags.Errorf(m.Pos, "%s would be ignored here; put it %s", m.Key, home)
	} else if near, ok := spell.Nearest(m.Key, extensionKeys); ok {
		diags.Errorf(m.Pos, "unknown extension %.60q; did you mean %q?", m.Key, near)
	} else {
		diags.Errorf(m.Pos, "unknown extension %.60q; use one of %s", m.Key, strings.Join(extensionKeys, ", "))
	}
}

func isToolExtension(key string) bool {
	return slices.Contains([]string{nameKey, maxBytesKey, approvalKey, allowKey, answerKey}, key)
}

func readToolExtensions(tool *Tool, diags *diag.List) {
	def := tool.Definition
	members := def.Extensions
	if def.Bare {
		members = slices.DeleteFunc(slices.Clone(def.Input.Members), func(m jsonval.Member) bool { return !isToolExtension(m.Key) })
	}
	seen := map[string]bool{}
	for _, m := range members {
		switch {
		case !isToolExtension(m.Key):
			refuseExtension(m, diags)
		case seen[m.Key]:
			diags.Errorf(m.Pos, "the tool has %s twice; keep one", m.Key)
		case m.Key == nameKey:
			tool.GoName = readGoName(m, diags)
		case m.Key == maxBytesKey:
			tool.MaxBytes = readMaxBytes(m.Value, diags)
		case m.Key == approvalKey:
			tool.Approval = readApproval(m, diags)
		case m.Key == allowKey:
			tool.Allow = readAllow(m.Value, diags)
		case m.Value.Kind != jsonval.Bool || tool.Answer && !m.Value.Bool:
			diags.Errorf(m.Value.Pos, "%s must be true, got %s; correct it or remove it", answerKey, describe(m.Value))
		default:
			tool.Answer = m.Value.Bool
		}
		seen[m.Key] = true
	}
	if tool.Answer && tool.Approval != nil {
		diags.Errorf(tool.Approval.Pos, "%s would be ignored, since nothing runs for an answer; remove it", approvalKey)
	}
	if tool.Answer && def.Output != nil {
		diags.Errorf(def.Output.Pos, "an answer has no result; remove this schema")
	}
	ignoredValue{&document{}, "", jsonval.NewObject(def.Others...)}.refuseExtensions(diags)
}

func (r *reader) readExtensions() {
	for _, m := range r.current.value.Members {
		switch {
		case r.current == r.toolRoot && isToolExtension(m.Key):
		case m.Key == nameKey:
			r.node.GoName = readGoName(m, r.diags)
		case m.Key == allowKey:
			r.node.Allow = readAllow(m.Value, r.diags)
		case m.Key == targetsKey && unionOf(r.node.Enum, TypeOf)&^Null == String:
			r.node.Targets = r.readTargets(m)
		case m.Key == sharedKey && r.node.DefName != "":
			r.node.Shared = r.readShared(m)
		case m.Key == typeKey && slices.Contains([]Types{String, Integer, Numeric, AnyType &^ Null}, r.node.Types&^Null):
			r.node.GoType = r.readGoType(m)
		case isExtension(m.Key):
			refuseExtension(m, r.diags)
		}
	}
}

func readGoName(m jsonval.Member, diags *diag.List) string {
	v := m.Value
	if v.Kind != jsonval.String || !token.IsIdentifier(v.Text) || !token.IsExported(v.Text) {
		diags.Errorf(v.Pos, `%s must be an exported Go identifier such as "RestartUnit", got %s`, m.Key, describe(v))
	}
	return v.Text
}

func readMaxBytes(v *jsonval.Value, diags *diag.List) int {
	size, err := strconv.ParseFloat(v.Text, 64)
	if v.Kind != jsonval.Number || err != nil || !v.IsWhole() || size < 1 || size > math.MaxInt32 {
		diags.Errorf(v.Pos, "%s must be a whole number of bytes from 1 to %d, got %s", maxBytesKey, math.MaxInt32, describe(v))
		return 0
	}
	return int(size)
}

func readApproval(m jsonval.Member, diags *diag.List) *Approval {
	v, unless := m.Value, m.Value.Get("unless")
	switch {
	case v.Kind == jsonval.Bool && !v.Bool:
		return nil
	case v.Kind == jsonval.Bool:
		return &Approval{Pos: m.Pos}
	case len(v.Members) != 1 || unless == nil || unless.Kind != jsonval.Object:
		diags.Errorf(v.Pos, `%s must be true, or an object with the one key "unless", such as {"unless": {"dry_run": true}}`, approvalKey)
		return nil
	case len(unless.Members) == 0:
		diags.Errorf(unless.Pos, `%s: an empty "unless" would exempt every call; list the values that make a call safe, or write true`, approvalKey)
	}
	for _, condition := range unless.Members {
		if condition.Value.Kind == jsonval.Null {
			diags.Errorf(condition.Value.Pos, `%s: null never exempts a call; give %.60q another value in "unless"`, approvalKey, condition.Key)
		}
	}
	return &Approval{Pos: m.Pos, Unless: unless.Members}
}

func readAllow(v *jsonval.Value, diags *diag.List) map[string]string {
	if v.Kind != jsonval.Object {
		diags.Errorf(v.Pos, `%s must give a reason for each lint rule, such as {"path": "confined to the workspace"}, got %s`, allowKey, describe(v))
	}
	reasons := map[string]string{}
	for _, m := range v.Members {
		if m.Value.Kind != jsonval.String || strings.TrimSpace(m.Value.Text) == "" {
			diags.Errorf(m.Value.Pos, "%s needs a reason for %.60q; say in a string why this is safe", allowKey, m.Key)
		}
		reasons[m.Key] = m.Value.Text
	}
	return reasons
}

func (r *reader) readTargets(m jsonval.Member) map[string]string {
	targets := map[string]string{}
	if !r.expect(targetsKey, m.Value, jsonval.Object) {
		return targets
	}
	for _, entry := range m.Value.Members {
		r.expect("a target in "+targetsKey, entry.Value, jsonval.String)
		targets[entry.Key] = entry.Value.Text
	}
	listed := map[string]bool{}
	for _, v := range r.node.Enum {
		if v.Kind != jsonval.String {
			continue
		}
		listed[v.Text] = true
		if _, ok := targets[v.Text]; !ok {
			r.diags.Errorf(m.Pos, "%s has no entry for the enum value %.60q; add one", targetsKey, v.Text)
		}
	}
	for _, entry := range m.Value.Members {
		if !listed[entry.Key] {
			r.diags.Errorf(entry.Pos, "%s names %.60q, which is not in enum; add it there, or remove the entry", targetsKey, entry.Key)
		}
	}
	return targets
}

// refuseUnreachedTargets finds the targets on enums that only test a value or a key, and so get no Go type.
func (c *compiler) refuseUnreachedTargets(root *Node) {
	describing := breadthFirst([]*Node{root}, func(n *Node) []*Node {
		rest := *n
		rest.Not, rest.If, rest.PropertyNames, rest.Contains = nil, nil, nil, nil
		return rest.children()
	})
	for _, n := range Set(slices.Collect(Walk(root))).Without(describing) {
		if n.Targets != nil {
			refuseExtension(jsonval.Member{Key: targetsKey, Pos: n.Source.Get(targetsKey).Pos}, c.diags)
		}
	}
}

// An ignoredValue is a part of a schema that may not have become a node. An extension there would be silently ignored.
type ignoredValue struct {
	document *document
	pointer  string
	value    *jsonval.Value
}

func (c *compiler) refuseIgnoredExtensions() {
	for _, u := range c.ignored {
		u.refuseExtensions(c.diags)
	}
}

func (u ignoredValue) refuseExtensions(diags *diag.List) {
	if sub := u.document.subschemas[u.pointer]; sub != nil && sub.node != nil {
		return
	}
	descend := func(token string, v *jsonval.Value) {
		if len(v.Members)+len(v.Items) > 0 {
			ignoredValue{u.document, u.pointer + "/" + jsonval.EscapePointer(token), v}.refuseExtensions(diags)
		}
	}
	for i, item := range u.value.Items {
		descend(strconv.Itoa(i), item)
	}
	for _, m := range u.value.Members {
		if strings.HasPrefix(foldName(m.Key), "xairgen") {
			refuseExtension(m, diags)
		}
		descend(m.Key, m.Value)
	}
}
