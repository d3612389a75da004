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

// A run holds what the builders of one package share.
type run struct {
	host   Host
	diags  *diag.List
	groups map[string]*group // by the name that x-airgen-shared gives
}

// A builder shapes one schema: a tool's input or output, or one that is shared.
type builder struct {
	*run
	root       *schema.Node
	owner      string // the shared name, if any
	spec       bool
	rules      oracle.Rules
	inResult   bool
	hasSecrets bool
	work       int
	reached    diag.Pos // of the last value that was begun within maxWork

	ids      map[*schema.Node]int
	admits   map[*schema.Node]schema.Types
	naming   map[*schema.Node]bool   // whether a node or one below it says anything of keys
	either   map[string]*schema.Node // the anyOf made up for a set of nodes
	named    map[string]*Type
	unnamed  map[string]bool          // lists and maps under construction, since the last named type
	variants []*Type                  // unions, for the tags to be dropped once their variants are complete
	honoured map[*schema.Node]bool    // the schemas whose x-airgen-type or x-airgen-shared has given a place its type
	merged   map[*Type][]*schema.Node // the shared schemas that are a part of each struct
}

func (r *run) buildTool(def *schema.Tool) *Tool {
	tool := &Tool{Def: def}
	tool.Args = r.buildRoot(def, def.Input)
	if tool.Args == nil {
		return nil
	}
	if def.Output != nil {
		tool.Result = r.buildRoot(def, def.Output)
		if tool.Result == nil {
			return nil
		}
	}
	tool.Exemptions = exemptions(def.Approval, tool.Args)
	return tool
}

func (r *run) buildRoot(def *schema.Tool, root *schema.Node) *Type {
	b := r.newBuilder(def, root)
	b.inResult = root == def.Output
	t := b.finish(b.rootType())
	if t != nil {
		b.linkShared()
	}
	return t
}

func (r *run) newBuilder(def *schema.Tool, root *schema.Node) *builder {
	return &builder{
		run: r, root: root, spec: def.Spec, rules: oracle.RulesOf(def), reached: root.Pos,
		hasSecrets: schema.Set(slices.Collect(schema.Walk(root))).Any(isSecret),
		ids:        map[*schema.Node]int{}, admits: map[*schema.Node]schema.Types{}, naming: map[*schema.Node]bool{},
		either: map[string]*schema.Node{}, named: map[string]*Type{}, unnamed: map[string]bool{},
		honoured: map[*schema.Node]bool{}, merged: map[*Type][]*schema.Node{},
	}
}

// finish takes the steps that need all the types below t, the type of b's root. It returns nil past a limit.
func (b *builder) finish(t *Type) *Type {
	if b.work > maxWork {
		b.reportWork()
		return nil
	}
	for _, union := range b.variants {
		dropTags(union)
	}
	b.refuseOversizedDefaults(t)
	breakCycles(t)
	if large := oversized(t); large != nil {
		b.diags.Errorf(large.Pos, "the objects in this schema nest into a struct of more than %d fields; use arrays, or split the tool", maxInlineSize)
		return nil
	}
	markDefaults(t)
	if last := defaultPastLimit(t); last != nil {
		b.diags.Errorf(last.Pos, "with this one, the schema's defaults hold more than %d other defaults; remove those of its objects and arrays", maxNestedDefaults)
		return nil
	}
	t.IsSecret = b.isSecret(schema.PlaceOf(b.root))
	b.reportIgnoredUserTypes(t)
	return t
}

func (b *builder) rootType() *Type {
	n := b.root
	p := schema.PlaceOf(n)
	if !b.spec && !b.inResult || b.admitted(n) == schema.Object {
		return b.object(b.narrow(p, schema.Object), true)
	}
	return &Type{Kind: Wrapper, Pos: n.Pos, InResult: b.inResult, Elem: b.value(p)}
}

// value returns the type of a place.
func (b *builder) value(p schema.Place) *Type {
	types := b.admitted(p.Sure...)
	if types == schema.AnyType || b.work > maxWork {
		b.warnOfUntypedUnion(p)
		return raw(p.Sure)
	}
	p.Maybe, b.reached = b.relevant(p), p.Sure[0].Pos

	var t *Type
	switch views := b.viewsByType(p, types); len(views) {
	case 0:
		return raw(p.Sure)
	case 1:
		t = b.sharedOr(views[0], (*builder).single)
	default:
		t = b.sharedOr(b.narrow(p, types&^schema.Null), (*builder).byType)
	}
	if t.Kind == Raw {
		return raw(p.Sure)
	}
	if types&schema.Null != 0 && oracle.Admits(p.Sure, jsonval.NewNull(), b.rules) {
		return &Type{Kind: Nullable, Elem: t, ListsNull: schema.Conjuncts(p.Sure...).Any(func(n *schema.Node) bool { return n.Enum != nil })}
	}
	return t
}

// setElem gives t the type of a place for its items or other members.
func (b *builder) setElem(t *Type, p schema.Place) {
	t.Elem = b.value(p)
	t.ElemIsSecret = b.isSecret(p)
}

// isSecret reports whether the values at p are secret whatever branch applies.
func (b *builder) isSecret(p schema.Place) bool {
	return b.hasSecrets && b.narrow(schema.Place{Sure: p.Sure}, schema.AnyType&^schema.Null).nodes.Any(isSecret)
}

func isSecret(n *schema.Node) bool { return n.Secret }

// viewsByType returns a view of p for each of types, null aside, of which it may admit a value.
func (b *builder) viewsByType(p schema.Place, types schema.Types) (views []*view) {
	for _, kind := range []schema.Types{schema.String, schema.Numeric, schema.Boolean, schema.Array, schema.Object} {
		if kind&types == 0 {
			continue
		}
		if v := b.narrow(p, kind&types); !b.isEmpty(v) {
			views = append(views, v)
		}
	}
	return views
}

// single returns the type of a view of one JSON type.
func (b *builder) single(v *view) *Type {
	switch v.types {
	case schema.Object:
		return b.object(v, false)
	case schema.Array:
		return b.list(v)
	}
	t := b.userTyped(v)
	if t == nil {
		t = b.enum(v)
	}
	if t == nil {
		t = b.withSharedName(b.scalar(v), v)
	}
	// Only the interpreter can tell whether the branch that a value meets is the secret one.
	if b.hasSecrets && t.Check == nil && !v.nodes.Any(isSecret) && schema.MayApply(v.nodes...).Any(isSecret) {
		t.Check = wholeCheck(v.nodes)
	}
	return t
}

func raw(nodes []*schema.Node) *Type {
	t := &Type{Kind: Raw}
	nodes = slices.DeleteFunc(slices.Clone(nodes), (*schema.Node).IsTrue)
	if len(nodes) > 0 {
		t.Check = wholeCheck(nodes)
	}
	return t
}

// declare returns the named type for key, which fill completes the first time. A recursive use gets the same type.
func (b *builder) declare(key string, kind Kind, v *view, fill func(*Type)) *Type {
	if t := b.named[key]; t != nil {
		return t
	}
	t := &Type{Kind: kind, Pos: v.pos(), InResult: b.inResult, owner: b.owner, definition: b.definition(v)}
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
		b.setElem(t, items)
		if t.Unique && !t.Elem.comparesAsJSON() {
			t.Unique, complete = false, false
		}
		if !complete {
			t.Check = v.check()
		}
		return t
	})
}

// comparesAsJSON reports whether Go's == on values of t is JSON's equality.
func (t *Type) comparesAsJSON() bool {
	return slices.Contains([]Kind{Bool, Int, String, Enum}, t.Kind) && !t.IsParsed()
}

// TakesNull reports whether null is a valid t.
func (t *Type) TakesNull() bool {
	return t.Kind == Nullable || t.Kind == Raw && (t.Check == nil || oracle.Admits(t.Check.Nodes, jsonval.NewNull(), oracle.Standard))
}

// exemptions returns the fields that the approval looks at, if Go's == can compare them all.
func exemptions(approval *schema.Approval, args *Type) []Exemption {
	if approval == nil {
		return nil
	}
	var all []Exemption
	for _, m := range approval.Unless {
		f := args.Field(m.Key)
		if f == nil || f.IsTag || !f.Type.comparesAsJSON() || misfit(f.Type, m.Value) != nil {
			return nil
		}
		all = append(all, Exemption{f, m.Value})
	}
	return all
}
