package diff

import (
	"fmt"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// The prover knows nothing of the tool rule by which a call must state a value whose default it may not have. So its
// proofs stand only where each definition bars every default that the other does, in the same calls.

// A barring is a rule that does not allow the default of a field.
type barring struct {
	way
	rule  *schema.Node
	value *jsonval.Value
}

// A way leads from the root of a call to a schema that may apply there or below.
type way struct {
	label string         // of the place
	keys  []string       // that lead to it, through any items
	steps string         // equal for ways that apply to the same values of the calls that meet the tests
	tests []*schema.Node // one for each condition on the way
}

func (w way) under(step string) way {
	w.steps += step + ";"
	return w
}

func (w way) when(test *schema.Node) way {
	w.tests = append(slices.Clip(w.tests), test)
	return w.under("if")
}

func (w way) to(c child) way {
	if w.label += c.label(w.label == ""); !c.isClass {
		w.keys = append(slices.Clip(w.keys), c.Key)
	}
	return w.under(c.label(false))
}

// compareBarrings lists the defaults that a call may now leave to a key, and those that it may no longer.
func (w *walker) compareBarrings(before, after *schema.Tool, oldArgs, newArgs *shape.Type) (found []*finding) {
	olds, news := findBarrings(w.meaning, before, oldArgs), findBarrings(w.meaning, after, newArgs)
	report := func(barrings, others []barring, otherArgs *shape.Type, v Verdict, message string) {
		byLabel := map[string]*finding{}
		for _, b := range barrings {
			if isRequired(otherArgs, b.keys) || slices.ContainsFunc(others, func(other barring) bool { return w.barsWherever(other, b) }) {
				continue
			}
			f := memo(byLabel, b.label, func() *finding {
				at := position{label: b.label, pointer: b.rule.Pointer, pos: after.Input.Pos}
				found = append(found, at.finding(v, fmt.Sprintf(message, excerptOf(b.value)), "barred", v.String()).aboutCalls(nil).breaking(v == Narrower))
				return found[len(found)-1]
			})
			f.idParts = append(f.idParts, b.steps, digest(lists.Map(b.tests, w.meaning.node)...))
			for _, other := range lists.Filter(others, func(other barring) bool { return other.label == b.label }) {
				f.idParts = append(f.idParts, other.steps, digest(lists.Map(other.tests, w.meaning.node)...))
			}
		}
	}
	report(olds, news, newArgs, Unproven, "a call that had to state it, since the default %s was not allowed, may now leave it out")
	report(news, olds, oldArgs, Narrower, "some calls must now state it, since its default %s is not allowed in them")
	return found
}

func excerptOf(v *jsonval.Value) string {
	if v.Kind >= jsonval.Array {
		return v.Kind.String()
	}
	return spelling(v)
}

// barsWherever proves that outer applies to each value to which inner does.
func (w *walker) barsWherever(outer, inner barring) bool {
	return outer.steps == inner.steps && slices.EqualFunc(outer.tests, inner.tests, func(outer, inner *schema.Node) bool {
		return w.covers(valuesOf(standardOnly, outer), valuesOf(standardOnly, inner))
	})
}

// isRequired reports that every object at the place which keys lead to has the last of them.
func isRequired(t *shape.Type, keys []string) bool {
	for t = unwrapped(t); t != nil && t.Kind == shape.List; {
		t = unwrapped(t.Elem)
	}
	if t == nil || keys == nil || t.Field(keys[0]) == nil {
		return false
	}
	f := t.Field(keys[0])
	return len(keys) == 1 && f.Required && !f.IsImplied || len(keys) > 1 && isRequired(f.Type, keys[1:])
}

// A barringSearch goes down a tool's Go types and its schemas side by side.
type barringSearch struct {
	meaning *fingerprinter
	found   []barring
	first   map[typedSchema]string // the steps to each pair that may lead to a barring; "" for one that does not
	repeats []string               // the later ways to those pairs
}

type typedSchema struct {
	t *shape.Type
	n *schema.Node
}

func findBarrings(meaning *fingerprinter, tool *schema.Tool, args *shape.Type) []barring {
	if tool.Spec || args == nil {
		return nil
	}
	s := barringSearch{meaning: meaning, first: map[typedSchema]string{}}
	s.visit(args, tool.Input, way{steps: ";"})
	repeats := digest(sortedSet(s.repeats)...)
	for i := range s.found {
		if s.found[i].steps += repeats; s.repeats != nil {
			s.found[i].keys = nil // it has other places too
		}
	}
	return s.found
}

func (s *barringSearch) visit(t *shape.Type, n *schema.Node, at way) {
	if t = unwrapped(t); t == nil || n == nil || !holdsKeys(t) && t.Kind != shape.List && t.Kind != shape.Union {
		return
	}
	pair := typedSchema{t, n}
	if first, isKnown := s.first[pair]; isKnown {
		if first != "" {
			s.repeats = append(s.repeats, digest(append(lists.Map(at.tests, s.meaning.node), first, at.steps)...))
		}
		return
	}
	s.first[pair] = digest(append(lists.Map(at.tests, s.meaning.node), at.steps)...)
	mark := len(s.found) + len(s.repeats)
	for _, v := range t.Variants {
		s.visit(v.Type, n, at.under(fmt.Sprintf("%q", sortedSet(v.Tags))))
	}
	if t.Kind != shape.Union {
		s.visitInPlace(t, n, at)
		s.visitBelow(t, n, at)
	}
	if len(s.found)+len(s.repeats) == mark {
		s.first[pair] = ""
	}
}

func (s *barringSearch) visitInPlace(t *shape.Type, n *schema.Node, at way) {
	for _, part := range slices.Concat(n.Refs, n.AllOf) {
		s.visit(t, part, at)
	}
	for _, d := range n.DependentSchemas {
		s.visit(t, d.Schema, at.under(quote(d.Name)))
	}
	if n.If != nil {
		s.visit(t, n.Then, at.when(n.If))
		s.visit(t, n.Else, at.when(schema.Negation(n.If)))
	}
	for _, union := range (schema.Set{n}).Unions() {
		branches := lists.Filter(union.Branches(), func(branch *schema.Node) bool { return mayMatch(t, branch) })
		among := digest(sortedSet(lists.Map(branches, s.meaning.node))...)
		for _, branch := range branches {
			if len(branches) == 1 {
				s.visit(t, branch, at)
			} else {
				s.visit(t, branch, at.under(string(union.Kind)+among+s.meaning.node(branch)))
			}
		}
	}
}

// mayMatch is false for a branch of another JSON type than t, or for another tag.
func mayMatch(t *shape.Type, branch *schema.Node) bool {
	if t.Kind == shape.List {
		return branch.Admitted()&schema.Array != 0
	}
	parts := schema.Conjuncts(branch)
	return branch.Admitted()&schema.Object != 0 && !slices.ContainsFunc(t.Fields, func(f *shape.Field) bool {
		return f.Required && f.Type.Kind == shape.Enum && !slices.ContainsFunc(f.Type.Constants, func(c *shape.Constant) bool {
			return oracle.Admits(parts.Member(f.Key), c.Value, oracle.Standard)
		})
	})
}

func (s *barringSearch) visitBelow(t *shape.Type, n *schema.Node, at way) {
	// Which values a rare keyword reaches depends on the rest of its schema.
	rarely := func(t *shape.Type, at way, subs ...*schema.Node) {
		for _, sub := range schema.Present(subs...) {
			s.visit(t, sub, at.under(s.meaning.node(n)+s.meaning.node(sub)))
		}
	}
	if t.Kind == shape.List {
		at = at.to(child{Step: sample.Step{IsItem: true}, isClass: true})
		s.visit(t.Elem, n.Items, at.under(fmt.Sprint(len(n.PrefixItems))))
		rarely(t.Elem, at, slices.Concat(n.PrefixItems, []*schema.Node{n.Contains, n.UnevaluatedItems})...)
		return
	}
	fields := indexBy(t.Fields, func(f *shape.Field) string { return f.Key })
	keys := sortedSet(lists.Map(n.Properties, func(p schema.Property) string { return p.Name }))
	if n.OtherMemberSchemas() != nil {
		keys = sortedKeys(fields)
	}
	for _, key := range lists.Filter(keys, func(key string) bool { return fields[key] != nil }) {
		f, member := fields[key], at.to(keyChild(key))
		for _, rule := range n.MemberSchemas(key) {
			if held := barredBy(rule, f); held != nil {
				s.found = append(s.found, barring{member.under(fmt.Sprint(f.IsImplied, f.Required)), rule, held})
			}
			s.visit(f.Type, rule, member)
		}
		rarely(f.Type, member, n.UnevaluatedProperties)
	}
	other := at.to(child{isClass: true}).under(fmt.Sprintf("%q", sortedKeys(fields)))
	other.keys = append(slices.Clip(other.keys), "\xff") // no field has that key
	if named := lists.Filter(n.Properties, func(p schema.Property) bool { return fields[p.Name] == nil }); len(named)+len(n.PatternProperties) == 0 && n.UnevaluatedProperties == nil {
		s.visit(t.Elem, n.AdditionalProperties, other)
	} else {
		rarely(t.Elem, other, append(n.OtherMemberSchemas(), lists.Map(named, func(p schema.Property) *schema.Node { return p.Schema })...)...)
	}
}

// barredBy returns what f holds when its key is absent, if rule does not allow that.
func barredBy(rule *schema.Node, f *shape.Field) *jsonval.Value {
	held := f.Barred
	if held == nil && (f.Default != nil || f.IsImplied && (!f.Required || f.Type.Kind == shape.Nullable) && rule.Admitted()&schema.Object != 0) {
		held = f.Absent()
	}
	if held == nil || oracle.AllowsDefault([]*schema.Node{rule}, held) {
		return nil
	}
	return held
}
