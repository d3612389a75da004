package shape

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// maxConditionSteps keeps a Condition short enough to read.
const maxConditionSteps = 150

// A conditionBuilder turns the usual rules into a Condition: which keys are present and how many, and tests of scalars.
type conditionBuilder struct {
	spec  bool
	owner *Type // the struct, if it is one
	steps int
}

// Condition returns what the Check of t asks beyond t's own decoder, or nil if only the interpreter can tell.
func (t *Type) Condition(spec bool) *Condition {
	b := conditionBuilder{spec: spec, owner: t}
	var parts []*Condition
	switch sure := schema.Conjuncts(t.Check.Nodes...); t.Kind {
	case Struct:
		// A key that only a branch names is unknown where that branch does not apply.
		if !spec && len(t.Fields) > len(slices.DeleteFunc(sure.Keys(), func(key string) bool { return t.Field(key) == nil })) {
			return nil
		}
		if slices.ContainsFunc(t.Fields, func(f *Field) bool { return f.Barred != nil }) {
			return nil
		}
		for _, n := range t.Check.Rest {
			own := *n
			own.AdditionalProperties = nil // the struct enforces that
			parts = append(parts, b.object(&own, false))
		}
	case String:
		for _, n := range sure {
			own := *n
			own.Refs, own.AllOf, own.Length, own.Pattern, own.Format = nil, nil, schema.New().Length, nil, ""
			parts = append(parts, b.value(&own, t, nil))
		}
	case Bool, Int:
		for _, n := range t.Check.Nodes {
			parts = append(parts, b.value(n, t, nil))
		}
	default:
		return nil
	}
	if b.steps > maxConditionSteps {
		return nil
	}
	return all(parts...)
}

func (b *conditionBuilder) giveUp() *Condition {
	b.steps = maxConditionSteps + 1
	return constant(true)
}

// logic returns the keywords of n that combine other schemas, each of which sub turns into a condition. isTest says
// that such a schema only picks what applies.
func (b *conditionBuilder) logic(n *schema.Node, sub func(n *schema.Node, isTest bool) *Condition) *Condition {
	each := func(nodes []*schema.Node) (args []*Condition) {
		for _, n := range nodes {
			args = append(args, sub(n, false))
		}
		return args
	}
	parts := each(slices.Concat(n.Refs, n.AllOf))
	if n.AnyOf != nil {
		parts = append(parts, either(each(n.AnyOf)...))
	}
	if n.OneOf != nil {
		branches := slices.DeleteFunc(each(n.OneOf), func(c *Condition) bool { return c.Is(false) })
		if len(branches) > 1 {
			branches = []*Condition{{Op: ExactlyOne, Args: branches}}
		}
		parts = append(parts, either(branches...))
	}
	if n.Not != nil {
		parts = append(parts, not(sub(n.Not, true)))
	}
	if n.If != nil {
		test := sub(n.If, true)
		parts = append(parts, either(not(test), sub(n.Then, false)), either(test, sub(n.Else, false)))
	}
	return all(parts...)
}

// object returns the condition that the struct meets n.
func (b *conditionBuilder) object(n *schema.Node, isTest bool) *Condition {
	switch b.steps++; {
	case n == nil || b.steps > maxConditionSteps:
		return constant(true)
	case n.Types&schema.Object == 0:
		return constant(false)
	case n.Enum != nil || n.PatternProperties != nil || n.DecidesOtherKeys() || !n.PropertyNames.IsTrue():
		return b.giveUp()
	}
	var parts []*Condition
	for _, key := range n.Required {
		parts = append(parts, b.given(key))
	}
	for _, p := range n.Properties {
		parts = append(parts, either(not(b.given(p.Name)), b.member(p, isTest)))
	}
	for _, d := range n.DependentRequired {
		for _, other := range d.Required {
			parts = append(parts, either(not(b.given(d.Name)), b.given(other)))
		}
	}
	for _, d := range n.DependentSchemas {
		parts = append(parts, either(not(b.given(d.Name)), b.object(d.Schema, isTest)))
	}
	if !n.PropertyCount.Open() {
		parts = append(parts, &Condition{Op: HasKeyCount, Range: n.PropertyCount})
	}
	return all(append(parts, b.logic(n, func(n *schema.Node, test bool) *Condition { return b.object(n, isTest || test) }))...)
}

func (b *conditionBuilder) given(key string) *Condition {
	b.steps++
	switch f := b.owner.Field(key); {
	case f == nil && b.owner.Elem != nil:
		return b.giveUp()
	case f == nil || f.Required:
		return constant(f != nil)
	default:
		return &Condition{Op: IsGiven, Field: f}
	}
}

func (b *conditionBuilder) member(p schema.Property, isTest bool) *Condition {
	f := b.owner.Field(p.Name)
	switch {
	case f == nil || p.Schema.IsTrue():
		return constant(true)
	case p.Schema.Admitted() == schema.NoType:
		return constant(false)
	case f.Default != nil && !isTest && !b.spec && !oracle.Admits([]*schema.Node{p.Schema}, f.Default, oracle.Standard):
		return b.giveUp() // the call must then state a value
	case f.IsTag:
		return constant(oracle.Admits([]*schema.Node{p.Schema}, f.Type.Constants[0].Value, oracle.Standard))
	case f.Type.Kind != Nullable:
		return b.value(p.Schema, f.Type, f)
	}
	isNull, value := &Condition{Op: IsNull, Field: f}, b.value(p.Schema, f.Type.Elem, f)
	if oracle.Admits([]*schema.Node{p.Schema}, jsonval.NewNull(), oracle.Standard) {
		return either(isNull, value)
	}
	return all(not(isNull), value)
}

// value returns the condition that a value of type t, in the field f if that is not nil, meets n.
func (b *conditionBuilder) value(n *schema.Node, t *Type, f *Field) *Condition {
	b.steps++
	base := t
	if t.Kind == Enum {
		base = t.Elem
	}
	types := map[Kind]schema.Types{Bool: schema.Boolean, String: schema.String, Int: schema.Integer, List: schema.Array}[base.Kind]
	switch {
	case n == nil || b.steps > maxConditionSteps:
		return constant(true)
	case types == schema.NoType || t.User != nil || base.AnySpelling && !b.spec: // the Go value has lost what decides
		return b.giveUp()
	case t.Kind == Enum || t.Kind == Bool:
		return b.listed(n, t, f)
	case n.Types&types == 0:
		return constant(false)
	}
	parts := []*Condition{b.keywords(n, t, f), b.logic(n, func(n *schema.Node, _ bool) *Condition { return b.value(n, t, f) })}
	if n.Enum != nil {
		var values []*Condition
		for _, v := range n.Enum {
			b.steps++
			if whole, isInt := asInt(v); isInt && t.Kind == Int {
				values = append(values, &Condition{Op: Equals, Field: f, Value: jsonval.NewInt(whole)})
			} else if v.Kind == jsonval.String && t.Kind == String {
				values = append(values, &Condition{Op: Equals, Field: f, Value: v})
			}
		}
		parts = append(parts, either(values...))
	}
	return all(parts...)
}

// listed is value for a type whose values are few enough to judge now.
func (b *conditionBuilder) listed(n *schema.Node, t *Type, f *Field) *Condition {
	admits := oracle.Admitter(schema.Set{n}, oracle.Standard)
	if t.Kind == Bool {
		isTrue := &Condition{Op: Equals, Field: f, Value: jsonval.NewBool(true)}
		return either(all(isTrue, constant(admits(jsonval.NewBool(true)))), all(not(isTrue), constant(admits(jsonval.NewBool(false)))))
	}
	var in, out []*Condition
	for _, c := range t.Constants {
		if equals := (&Condition{Op: Equals, Field: f, Value: c.Value}); admits(c.Value) {
			in = append(in, equals)
		} else {
			out = append(out, equals)
		}
	}
	if b.steps += min(len(in), len(out)); b.steps > maxConditionSteps {
		return constant(true)
	}
	if len(in) <= len(out) {
		return either(in...)
	}
	return not(either(out...))
}

// keywords returns the keywords of n about the strings, integers or lists of t.
func (b *conditionBuilder) keywords(n *schema.Node, t *Type, f *Field) *Condition {
	var parts []*Condition
	add := func(applies bool, c Condition) {
		if c.Field = f; applies {
			parts = append(parts, &c)
		}
	}
	switch t.Kind {
	case String:
		add(!n.Length.Open(), Condition{Op: HasLength, Range: n.Length})
		add(n.Format != "", Condition{Op: HasFormat, Node: n})
		add(n.Pattern != nil, Condition{Op: Matches, Node: n})
	case Int:
		own, isComplete := intType(&view{nodes: schema.Set{n}})
		if !isComplete || n.MultipleOf != nil {
			return b.giveUp()
		}
		add(own.Least != "", Condition{Op: AtLeast, Value: jsonval.NewNumber(own.Least)})
		add(own.Most != "", Condition{Op: AtMost, Value: jsonval.NewNumber(own.Most)})
		if own.Above != "" {
			parts = append(parts, not(&Condition{Op: AtMost, Field: f, Value: jsonval.NewNumber(own.Above)}))
		}
		if own.Below != "" {
			parts = append(parts, not(&Condition{Op: AtLeast, Field: f, Value: jsonval.NewNumber(own.Below)}))
		}
	default:
		others := *n
		others.ItemCount, others.Not, others.If = schema.New().ItemCount, nil, nil
		if constrains(&others, schema.Array) {
			return b.giveUp()
		}
		add(!n.ItemCount.Open(), Condition{Op: HasItemCount, Range: n.ItemCount})
	}
	return all(parts...)
}
