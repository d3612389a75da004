package shape

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

const (
	// maxWork bounds the schemas that one tool's types may combine, since allOf and anyOf multiply.
	maxWork = 500_000

	// Other steps, in that unit.
	workPerType        = 100
	lookupsPerUnit     = 20  // of a key in a schema
	comparisonsPerUnit = 200 // of a constant with a branch
)

// A builder shapes one schema.
type builder struct {
	spec     bool
	rules    oracle.Rules
	inResult bool
	work     int
	reached  diag.Pos // of the last value that was begun within maxWork

	ids      map[*schema.Node]int
	admits   map[*schema.Node]schema.Types
	naming   map[*schema.Node]bool   // whether a node or one below it says anything of keys
	either   map[string]*schema.Node // the anyOf made up for a set of nodes
	named    map[string]*Type
	unnamed  map[string]bool // lists and maps under construction, since the last named type
	variants []*Type         // unions, for the tags to be dropped once their variants are complete
}

func buildTool(def *schema.Tool, diags *diag.List) *Tool {
	tool := &Tool{Def: def}
	if tool.Args = buildRoot(def, def.Input, diags); tool.Args == nil {
		return nil
	}
	if def.Output != nil {
		if tool.Result = buildRoot(def, def.Output, diags); tool.Result == nil {
			return nil
		}
	}
	tool.Exemptions = exemptions(def.Approval, tool.Args)
	return tool
}

func buildRoot(def *schema.Tool, root *schema.Node, diags *diag.List) *Type {
	b := &builder{
		spec: def.Spec, rules: oracle.RulesOf(def), inResult: root == def.Output,
		ids: map[*schema.Node]int{}, admits: map[*schema.Node]schema.Types{}, naming: map[*schema.Node]bool{},
		either: map[string]*schema.Node{}, named: map[string]*Type{}, unnamed: map[string]bool{},
	}
	b.reached = root.Pos
	t := b.root(root)
	if b.work > maxWork {
		b.reportWork(diags)
		return nil
	}
	for _, union := range b.variants {
		dropTags(union)
	}
	dropOversizedDefaults(t)
	if last := defaultPastLimit(t); last != nil {
		diags.Errorf(last.Pos, "with this one, the schema's defaults hold more than %d other defaults; remove those of its objects and arrays", maxNestedDefaults)
		return nil
	}
	breakCycles(t)
	if large := oversized(t); large != nil {
		diags.Errorf(large.Pos, "the objects in this schema nest into a struct of more than %d fields; use arrays, or split the tool", maxInlineSize)
		return nil
	}
	return t
}

func (b *builder) root(n *schema.Node) *Type {
	p := schema.PlaceOf(n)
	if !b.spec && !b.inResult || b.admitted(n) == schema.Object {
		return b.object(b.narrow(p, schema.Object), true)
	}
	return &Type{Kind: Wrapper, Pos: n.Pos, InResult: b.inResult, Elem: b.value(p)}
}

// value returns the type of a place.
func (b *builder) value(p schema.Place) *Type {
	types := schema.AnyType
	for _, n := range p.Sure {
		types &= b.admitted(n)
	}
	if types == schema.AnyType || b.work > maxWork {
		return raw(p.Sure)
	}
	p.Maybe, b.reached = b.relevant(p), p.Sure[0].Pos

	var views []*view
	for _, kind := range []schema.Types{schema.String, schema.Numeric, schema.Boolean, schema.Array, schema.Object} {
		if kind&types == 0 {
			continue
		}
		if v := b.narrow(p, kind&types); !b.isEmpty(v) {
			views = append(views, v)
		}
	}
	var t *Type
	switch len(views) {
	case 0:
		return raw(p.Sure)
	case 1:
		t = b.single(views[0])
	default:
		t = b.byType(b.narrow(p, types&^schema.Null), views)
	}
	if t.Kind == Raw {
		return raw(p.Sure)
	}
	if types&schema.Null != 0 && oracle.Admits(p.Sure, jsonval.NewNull(), b.rules) {
		return &Type{Kind: Nullable, Elem: t}
	}
	return t
}

// single returns the type of a view of one JSON type.
func (b *builder) single(v *view) *Type {
	switch v.types {
	case schema.Object:
		return b.object(v, false)
	case schema.Array:
		return b.list(v)
	}
	if t := b.enum(v); t != nil {
		return t
	}
	return b.scalar(v)
}

func raw(nodes []*schema.Node) *Type {
	t := &Type{Kind: Raw}
	if nodes = slices.DeleteFunc(slices.Clone(nodes), (*schema.Node).IsTrue); len(nodes) > 0 {
		t.Check = &Check{Nodes: outermost(nodes)}
	}
	return t
}

// outermost drops the nodes that an earlier one includes.
func outermost(nodes []*schema.Node) (kept []*schema.Node) {
	included := map[*schema.Node]bool{}
	for _, n := range nodes {
		if !included[n] {
			kept = append(kept, n)
			for _, part := range schema.Conjuncts(n) {
				included[part] = true
			}
		}
	}
	return kept
}

// declare returns the named type for key, which fill completes the first time. A recursive use gets the same type.
func (b *builder) declare(key string, kind Kind, v *view, fill func(*Type)) *Type {
	if t := b.named[key]; t != nil {
		return t
	}
	t := &Type{Kind: kind, Pos: v.pos(), InResult: b.inResult, definition: b.definition(v)}
	if t.definition != nil {
		t.Doc = t.definition.Description
	}
	b.named[key] = t
	b.work += workPerType
	outer := b.unnamed
	b.unnamed = map[string]bool{}
	fill(t)
	b.unnamed = outer
	return t
}

// container returns the list or map that build makes, or raw JSON for one that holds itself and so has no Go spelling.
func (b *builder) container(v *view, build func() *Type) *Type {
	key := b.key(v)
	if b.unnamed[key] {
		return raw(v.nodes)
	}
	b.unnamed[key] = true
	defer delete(b.unnamed, key)
	return build()
}

func (b *builder) list(v *view) *Type {
	if v.nodes.TupleLength() > 0 {
		return raw(v.nodes)
	}
	bounds, items := v.nodes.Bounds(), v.expanded().AnyItem()
	t := &Type{Kind: List, Rules: Rules{Count: bounds.ItemCount, Unique: bounds.UniqueItems}}
	complete := v.decided() && !v.nodes.Any(func(n *schema.Node) bool { return n.Contains != nil || n.UnevaluatedItems != nil })
	return b.container(v, func() *Type {
		t.Elem = b.value(items)
		if t.Unique && !slices.Contains([]Kind{Bool, Int, String, Enum}, t.Elem.Kind) { // Go's == is not JSON's
			t.Unique, complete = false, false
		}
		if !complete {
			t.Check = v.check()
		}
		return t
	})
}

// exemptions returns the fields that the approval looks at, if Go's == can compare them all.
func exemptions(approval *schema.Approval, args *Type) []Exemption {
	if approval == nil {
		return nil
	}
	var all []Exemption
	for _, m := range approval.Unless {
		f := args.Field(m.Key)
		if f == nil || f.IsTag || !slices.Contains([]Kind{Bool, Int, String, Enum}, f.Type.Kind) || !holds(f.Type, m.Value) {
			return nil
		}
		all = append(all, Exemption{f, m.Value})
	}
	return all
}
