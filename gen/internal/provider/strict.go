package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Bounds on a strict form, in which references are written out and unions multiplied.
const (
	maxStrictSchemas = 20_000
	maxStrictDepth   = 64
)

// A strictBuilder writes a tool's arguments in the subset of JSON Schema that a strict mode takes.
type strictBuilder struct {
	mode      *strictMode
	rules     oracle.Rules
	defs      definitions
	recursive map[*schema.Node]bool
	size      strictSize
	depth     int
	obstacle  *diag.Diagnostic // the first reason why there is no strict form
}

// A branchPlace is a place in a call with a branch picked in some of its unions, which are then settled. All its nodes apply.
type branchPlace struct {
	nodes   schema.Set
	settled []schema.Choice
	isRoot  bool
}

// strictForm returns the strict schema of a tool's arguments and its size, or what stands in the way of one.
func strictForm(tool *schema.Tool, mode *strictMode) (*jsonval.Value, strictSize, *diag.Diagnostic) {
	b := &strictBuilder{mode: mode, rules: oracle.RulesOf(tool), recursive: recursiveSchemas(tool.Input)}
	root := b.plain(branchPlace{nodes: []*schema.Node{tool.Input}, isRoot: true}, schema.Object)
	doc := b.defs.addTo(root, func(n *schema.Node) *jsonval.Value { return b.inline(branchPlace{nodes: []*schema.Node{n}}) })
	if excess := mode.excess(b.size); excess != "" {
		b.giveUp(tool.Pos, "it has %s", excess)
	}
	if callers := jsonval.NewObject(tool.Definition.Others...).Get("allowed_callers"); mode.needsDirectCaller && callers != nil &&
		slices.ContainsFunc(callers.Items, func(caller *jsonval.Value) bool { return caller.Text != "direct" }) {
		b.giveUp(callers.Pos, "code may call it")
	}
	return doc, b.size, b.obstacle
}

// giveUp returns a stand-in, so that the work in progress can end without further checks.
func (b *strictBuilder) giveUp(pos diag.Pos, format string, args ...any) *jsonval.Value {
	if b.obstacle == nil {
		b.obstacle = &diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)}
	}
	return jsonval.NewObject()
}

// value returns the schema of a member or an item. Only a schema that contains itself stays a reference.
func (b *strictBuilder) value(nodes []*schema.Node) *jsonval.Value {
	s := branchPlace{nodes: nodes}
	if len(nodes) > 1 {
		return b.inline(s)
	}
	return b.referTo(nodes[0], s)
}

// referTo returns a reference when n only stands for a recursive schema, and otherwise writes s out.
func (b *strictBuilder) referTo(n *schema.Node, s branchPlace) *jsonval.Value {
	target := n
	for len(target.Refs)+len(target.AllOf) == 1 && asksNothingItself(target, nil) {
		target = slices.Concat(target.Refs, target.AllOf)[0]
	}
	if target == n || !b.recursive[target] {
		return b.inline(s)
	}
	if !b.mode.takesRecursion {
		return b.giveUp(n.Pos, "this schema contains itself")
	}
	ref := single("$ref", b.defs.reference(target))
	if n.Description == "" {
		return ref
	}
	// OpenAI takes no keyword beside $ref.
	return single("description", jsonval.NewString(n.Description)).With("anyOf", jsonval.NewArray(ref))
}

// asksNothingItself reports whether n has no keyword beyond its references, its allOf and its settled unions.
func asksNothingItself(n *schema.Node, settled []schema.Choice) bool {
	own := n.WithoutUnions(settled)
	own.Refs, own.AllOf = nil, nil
	return own.IsTrue()
}

func (b *strictBuilder) inline(s branchPlace) *jsonval.Value {
	b.size.schemas++
	if b.obstacle != nil || b.size.schemas > maxStrictSchemas || b.depth > maxStrictDepth {
		return b.giveUp(s.nodes[0].Pos, "this schema grows too large when its references and unions are written out")
	}
	parts := schema.Conjuncts(s.nodes...)
	if _, isEnum := enumOf(s.nodes); !isEnum {
		for _, u := range parts.Unions(s.settled...) {
			if !onlyConstrains(u, parts) {
				return b.choice(s, u)
			}
		}
	}
	return b.plain(s, s.nodes.Admitted())
}

// onlyConstrains reports whether u merely chooses among the keys of an object that parts describe in full.
func onlyConstrains(u schema.Choice, parts schema.Set) bool {
	keys := parts.Keys()
	untyped := func(key string) bool { return parts.Member(key).Admitted() == schema.AnyType }
	return len(keys) > 0 && !slices.ContainsFunc(keys, untyped) && addsKeys(u.Branches(), keys) == nil
}

// choice writes u as an anyOf, with all else that applies at s merged into each branch.
func (b *strictBuilder) choice(s branchPlace, u schema.Choice) *jsonval.Value {
	settled := append(slices.Clip(s.settled), u)
	around := schema.Conjuncts(s.nodes...)
	standsAlone := lists.All(around, func(n *schema.Node) bool { return asksNothingItself(n, settled) })
	options, nullsBefore := jsonval.NewArray(), b.size.absentNulls
	for _, branch := range u.Branches() {
		inner := branchPlace{nodes: append([]*schema.Node{branch}, s.nodes...), settled: settled}
		switch {
		case admitNothing(inner.nodes):
		case standsAlone && len(s.settled) == 0:
			options.Items = append(options.Items, b.referTo(branch, inner))
		default:
			options.Items = append(options.Items, b.inline(inner))
		}
	}
	if len(options.Items) == 0 {
		return b.giveUp(u.Owner.Pos, "no value meets this schema")
	}
	if b.size.absentNulls > nullsBefore && hasOverlap(u, plainlyExclusive) {
		return b.giveUp(u.Owner.Pos, "the branches of this %s have optional properties and no required tag that tells them apart", u.Kind)
	}
	b.size.unions++
	var notes keywords
	if u.Kind == schema.OneOf && (hasOverlap(u, exclusive) || scalarsOverlap(u.Branches())) {
		notes.add("matches", jsonval.NewString("exactly one of anyOf"))
	}
	return b.described(keywords{{Key: "anyOf", Value: options}}, s.own(), notes)
}

// own returns the schemas whose annotations belong at s: inside a union, the others' stand on the union.
func (s branchPlace) own() []*schema.Node {
	if len(s.settled) > 0 {
		return schema.Conjuncts(s.nodes[0])
	}
	return schema.Conjuncts(s.nodes...)
}

func hasOverlap(u schema.Choice, apart tagTest) bool {
	found := false
	var p pairing
	p.overlapping(u.Owner, u.Branches(), apart, func(_, _ *schema.Node) { found = true })
	return found || p.exhausted()
}

// scalarsOverlap reports whether two branches admit the same type of scalar.
func scalarsOverlap(branches []*schema.Node) bool {
	seen := schema.NoType
	for _, branch := range branches {
		types := branch.Admitted() &^ (schema.Object | schema.Array)
		if seen&types != 0 {
			return true
		}
		seen |= types
	}
	return false
}

// plain writes a place that has no union left to choose from.
func (b *strictBuilder) plain(s branchPlace, types schema.Types) *jsonval.Value {
	parts := schema.Conjuncts(s.nodes...)
	if values, isEnum := enumOf(s.nodes); isEnum {
		return b.enum(s, values)
	}
	if types == schema.AnyType {
		return b.giveUp(s.nodes[0].Pos, "this schema has no type")
	}
	k := keywords{{Key: "type", Value: typeKeyword(types)}}
	if len(types.Names()) > 1 {
		b.size.unions++
	}
	kept, notes := b.constraints(s, parts, types)
	if types&(schema.Object|schema.Array) != 0 {
		b.depth++
		defer func() { b.depth-- }()
		b.size.depth = max(b.size.depth, b.depth)
	}
	if types&schema.Object != 0 {
		k = append(k, b.members(s, parts)...)
	}
	if types&schema.Array != 0 {
		k.add("items", b.items(parts))
	}
	return b.described(append(k, kept...), s.own(), notes)
}

func (b *strictBuilder) enum(s branchPlace, values []*jsonval.Value) *jsonval.Value {
	types := schema.NoType
	for _, v := range values {
		types |= schema.TypeOf(v)
	}
	if s.isRoot || types == schema.NoType || types&(schema.Object|schema.Array) != 0 {
		return b.giveUp(s.nodes[0].Pos, "this enum does not list strings, numbers or booleans alone")
	}
	if types&schema.Fraction != 0 {
		types |= schema.Integer
	}
	if len(types.Names()) > 1 {
		b.size.unions++
	}
	k := keywords{{Key: "type", Value: typeKeyword(types)}, {Key: "enum", Value: jsonval.NewArray(values...)}}
	if slices.ContainsFunc(values, func(v *jsonval.Value) bool { return strings.ContainsAny(v.Text, b.mode.refusedInText) }) {
		return b.described(k[:1:1], s.own(), k[1:])
	}
	b.size.addEnum(values)
	if b.mode.enumHasOneType && len(types.Names()) > 1 {
		k = keywords{{Key: "anyOf", Value: enumByType(values, types)}}
	}
	return b.described(k, s.own(), nil)
}

// enumByType returns a schema for each of types, with the values that have it.
func enumByType(values []*jsonval.Value, types schema.Types) *jsonval.Value {
	branches := jsonval.NewArray()
	for _, kind := range []jsonval.Kind{jsonval.String, jsonval.Number, jsonval.Bool, jsonval.Null} {
		own := slices.DeleteFunc(slices.Clone(values), func(v *jsonval.Value) bool { return v.Kind != kind })
		if len(own) == 0 {
			continue
		}
		branch := single("type", typeKeyword(types&schema.TypesOf(kind)))
		if kind != jsonval.Null {
			branch = branch.With("enum", jsonval.NewArray(own...))
		}
		branches.Items = append(branches.Items, branch)
	}
	return branches
}

func (b *strictBuilder) items(parts schema.Set) *jsonval.Value {
	var nodes []*schema.Node
	for _, n := range parts {
		if len(n.PrefixItems) > 0 || n.UnevaluatedItems != nil {
			return b.giveUp(n.Pos, "this array is a tuple")
		}
		nodes = append(nodes, schema.Present(n.Items)...)
	}
	if len(nodes) == 0 || admitNothing(nodes) {
		return b.giveUp(parts[0].Pos, "this array does not say what its items are")
	}
	return b.value(nodes)
}
