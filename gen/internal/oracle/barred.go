package oracle

import (
	"cmp"
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A barring is a schema that does not allow a default of an object.
type barring struct {
	node   *schema.Node
	object *jsonval.Value
}

// A defaultSearch finds the barrings in a call. Only a field of a Go struct holds a default, and the oracle does not
// know every Go type. So it tells the barrings that are certain from those that are possible.
type defaultSearch struct {
	*evaluator
	certain, possible map[barring]bool
	fillsLeft         int
}

// maxFills bounds the defaults within one default, which multiply at each level.
const maxFills = 100

// judgeDefaults returns the verdict of the rule on defaults, on a call that meets the other tool rules.
func (e *evaluator) judgeDefaults(root instance, input *schema.Node) Verdict {
	s := defaultSearch{evaluator: e, certain: map[barring]bool{}, possible: map[barring]bool{}}
	s.visit(root, schema.PlaceOf(input), true)
	passes := func(barred map[barring]bool) bool {
		again := newEvaluator()
		again.barred = barred
		return len(barred) == 0 || again.valid(input, root.value, ToolRules)
	}
	switch {
	case passes(s.possible):
		return Valid
	case passes(s.certain):
		return Unsure
	}
	return Invalid
}

// visit searches a value at a place. isTyped says that no raw JSON and no tagged union can lie above it.
func (s *defaultSearch) visit(in instance, at schema.Place, isTyped bool) {
	v := in.value
	if v.Kind < jsonval.Array {
		return
	}
	at.Sure, isTyped = at.Sure.Settled(schema.TypesOf(v.Kind)), isTyped && (in.isRoot || at.Sure.Admitted() != schema.AnyType)
	at = at.Expand()
	schemas := s.applying(in, Standard)
	if v.Kind == jsonval.Object {
		isTyped = isTyped && !mayBeTagged(at, v) && (in.isRoot || at.Sure.Any((*schema.Node).ListsKeys) || len(at.Maybe) == 0)
		s.visitObject(v, at, schemas, isTyped)
	}
	byKey := at.ByKey()
	for i, child := range s.below(schemas, v) {
		switch {
		case child.value.Kind < jsonval.Array:
		case v.Kind == jsonval.Array:
			s.visit(child, at.Item(i), isTyped && at.Sure.TupleLength() == 0)
		default:
			key := v.Members[i].Key
			near := byKey(key)
			s.visit(child, near.Member(key), isTyped && (len(near.Sure.PatternProperties()) == 0 || slices.Contains(near.Sure.Keys(), key)))
		}
	}
}

func (s *defaultSearch) visitObject(v *jsonval.Value, at schema.Place, schemas []applied, isTyped bool) {
	declared := map[string][]*schema.Node{}
	for _, n := range at.All() {
		for _, p := range n.Properties {
			declared[p.Name] = append(declared[p.Name], p.Schema)
		}
		for _, key := range n.Required {
			declared[key] = append(declared[key], nil)
		}
	}
	// Such a schema may give a default to a key that another one names.
	hasRest := at.All().Collect((*schema.Node).OtherMemberSchemas).Any(func(n *schema.Node) bool { return !n.IsTrue() && n.Types != schema.NoType })
	byKey, fields := at.ByKey(), map[string]*absentField{}
	for _, a := range schemas {
		keys := schema.Set{a.node}.Keys()
		if a.node.TakesOtherKeys() {
			keys = at.All().Keys()
		}
		for _, key := range keys {
			rules, given := a.node.MemberSchemas(key), s.member(v, key)
			if given != nil && given.Kind != jsonval.Null || len(rules) == 0 ||
				!hasRest && slices.Equal(rules, declared[key]) && !hasBranchesOfObjects(rules) {
				continue // a default meets its own schema, or is none
			}
			if fields[key] == nil {
				fields[key] = s.absentField(at.Sure, byKey(key).Member(key), given != nil)
			}
			surely := s.bars(rules, fields[key].sure)
			if surely && isTyped {
				s.certain[barring{a.node, v}] = true
			}
			if surely || s.bars(rules, fields[key].possible) {
				s.possible[barring{a.node, v}] = true
			}
		}
	}
}

// An absentField lists what the field of an absent key surely holds, and what it may hold.
type absentField struct{ sure, possible []heldValue }

type heldValue struct {
	value     *jsonval.Value
	isImplied bool // it is no default itself, but an object of the defaults within
}

// absentField describes the field at a place within an object. One that is null holds only its inner defaults.
func (s *defaultSearch) absentField(object schema.Set, at schema.Place, isNull bool) *absentField {
	var f absentField
	add := func(list *[]heldValue, written *jsonval.Value, nodes schema.Set, guessing bool) {
		if written == nil || !isNull {
			s.fillsLeft = maxFills
			*list = append(*list, heldValue{s.filled(cmp.Or(written, jsonval.NewObject()), nodes, guessing), written == nil})
		}
	}
	isRecursive := func() bool { return len(object.Without(slices.Collect(schema.Walk(at.Sure...)))) < len(object) }
	written := sureDefault(at.Sure)
	if written != nil && written.Kind < jsonval.Array || (written != nil || isStruct(at.Sure)) && !isRecursive() {
		add(&f.sure, written, at.Sure, false)
	}
	all := schema.MayApply(at.All()...)
	for _, n := range all {
		if n.Default != nil && n.Default.Kind != jsonval.Null && Admits(schema.Set{n}, n.Default, ToolRules) {
			add(&f.possible, n.Default, nil, false)
			add(&f.possible, n.Default, schema.Set{n}, true)
			add(&f.possible, n.Default, all, true)
		}
		if len(n.Properties) > 0 {
			add(&f.possible, nil, schema.Set{n}, true)
		}
	}
	return &f
}

// bars reports whether rules do not allow one of the values. Only rules about objects count against one that is implied.
func (s *defaultSearch) bars(rules schema.Set, values []heldValue) bool {
	return slices.ContainsFunc(values, func(held heldValue) bool {
		return rules.Any(func(n *schema.Node) bool {
			return (!held.isImplied || n.Admitted()&schema.Object != 0) && !s.allowsDefault(n, held.value)
		})
	})
}

// sureDefault returns the first default that nodes give a field, unless it is null or the schema that gives it refuses it.
func sureDefault(nodes schema.Set) *jsonval.Value {
	for _, own := range nodes {
		for _, n := range schema.Conjuncts(own) {
			if v := n.Default; v != nil {
				return takenAsDefault(v, own, nodes)
			}
		}
	}
	for _, n := range nodes.Settled(schema.AnyType &^ schema.Null) {
		if n.Default != nil && n.Default.Kind != jsonval.Null && Admits(nodes, n.Default, ToolRules) {
			return n.Default
		}
	}
	return nil
}

func takenAsDefault(v *jsonval.Value, own *schema.Node, nodes schema.Set) *jsonval.Value {
	if v.Kind != jsonval.Null && (Admits(nodes, v, ToolRules) || Admits(schema.Present(own), v, ToolRules) && !AllowsDefault(nodes, v)) {
		return v
	}
	return nil
}

// filled returns a default with the defaults within it: those that are certain, or when guessing those of any branch.
func (s *defaultSearch) filled(v *jsonval.Value, nodes schema.Set, guessing bool) *jsonval.Value {
	if v.Kind < jsonval.Array || !guessing && nodes.Admitted() == schema.AnyType {
		return v
	}
	if nodes = nodes.Settled(schema.TypesOf(v.Kind)); guessing {
		nodes = schema.MayApply(nodes...)
	} else if nodes.TupleLength() > 0 || v.Kind == jsonval.Object && !isStruct(nodes) {
		return v
	}
	out := &jsonval.Value{Kind: v.Kind}
	for i, item := range v.Items {
		out.Items = append(out.Items, s.filled(item, nodes.Item(i), guessing))
	}
	for _, m := range v.Members {
		out.Members = append(out.Members, jsonval.Member{Key: m.Key, Value: s.filled(m.Value, nodes.Member(m.Key), guessing)})
	}
	for _, key := range nodes.Keys() {
		if s.fillsLeft--; v.Kind != jsonval.Object || v.Get(key) != nil || s.fillsLeft < 0 {
			continue
		}
		if inner := s.innerDefault(nodes, key, guessing); inner != nil {
			out.Members = append(out.Members, jsonval.Member{Key: key, Value: inner})
		}
	}
	return out
}

func (s *defaultSearch) innerDefault(object schema.Set, key string, guessing bool) *jsonval.Value {
	nodes := object.Member(key)
	written := sureDefault(nodes)
	switch {
	case written != nil && (guessing || !object.Requires(key) && Admits(nodes, written, ToolRules)):
		return s.filled(written, nodes, guessing)
	case written == nil && (guessing || isStruct(nodes)):
		if inner := s.filled(jsonval.NewObject(), nodes, guessing); len(inner.Members) > 0 {
			return inner
		}
	}
	return nil
}

func hasBranchesOfObjects(nodes schema.Set) bool {
	return slices.ContainsFunc(schema.MayApply(nodes...).Unions(), func(union schema.Choice) bool { return len(union.BranchesFor(schema.Object)) > 1 })
}

// isStruct reports that the Go type of nodes is surely a struct, or one that may be null.
func isStruct(nodes schema.Set) bool {
	return nodes.Admitted()&^schema.Null == schema.Object && nodes.Settled(schema.Object).Any((*schema.Node).ListsKeys) && !hasBranchesOfObjects(nodes)
}

// mayBeTagged reports whether a scalar in the object v may pick the variant of a union.
func mayBeTagged(at schema.Place, v *jsonval.Value) bool {
	return hasBranchesOfObjects(at.Sure) && slices.ContainsFunc(v.Members, func(m jsonval.Member) bool {
		return m.Value.Kind < jsonval.Array && schema.MayApply(at.Maybe.Member(m.Key)...).Any(func(n *schema.Node) bool { return n.Enum != nil }) && at.All().Requires(m.Key)
	})
}
