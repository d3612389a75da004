package oracle

import (
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An evaluator remembers what each schema made of each value, so that nested unions cost no more than their size.
type evaluator struct {
	verdicts map[question]bool
	marks    map[question][]bool
	indexes  map[*jsonval.Value]map[string]int // of each object, the position of each key
	barred   map[barring]bool                  // these fail under the tool rules
}

type question struct {
	node  *schema.Node
	value *jsonval.Value
	rules Rules
}

func newEvaluator() *evaluator {
	return &evaluator{verdicts: map[question]bool{}, marks: map[question][]bool{}, indexes: map[*jsonval.Value]map[string]int{}}
}

// matches is the standard verdict, which alone picks branches.
func (e *evaluator) matches(n *schema.Node, v *jsonval.Value) bool { return e.valid(n, v, Standard) }

// valid is the standard verdict and, under the tool rules, those on how integers are written and on defaults.
func (e *evaluator) valid(n *schema.Node, v *jsonval.Value, rules Rules) bool {
	if n == nil {
		return true
	}
	if !hasType(n, v, rules) || n.Enum != nil && !n.Lists(v) {
		return false
	}
	q := question{n, v, rules}
	ok, known := e.verdicts[q]
	if !known {
		ok = e.validOfKind(n, v, rules) && e.validInPlace(n, v, rules)
		e.verdicts[q] = ok
	}
	return ok
}

func hasType(n *schema.Node, v *jsonval.Value, rules Rules) bool {
	switch {
	case n.Types&schema.TypesOf(v.Kind) == 0:
		return false
	case v.Kind != jsonval.Number || n.Types&schema.Fraction != 0:
		return true
	case rules == ToolRules:
		return v.IsIntegerLiteral()
	}
	return v.IsWhole()
}

func (e *evaluator) validOfKind(n *schema.Node, v *jsonval.Value, rules Rules) bool {
	switch v.Kind {
	case jsonval.Number:
		return validNumber(n, v.Text)
	case jsonval.String:
		return n.Length.Has(utf8.RuneCountInString(v.Text)) && HasForm(n, v.Text)
	case jsonval.Array:
		return n.ItemCount.Has(len(v.Items)) && (!n.UniqueItems || distinct(v.Items)) &&
			e.containsEnough(n, v, rules) && e.validChildren(n, v, rules)
	case jsonval.Object:
		return n.PropertyCount.Has(len(v.Members)) && e.validKeys(n, v) && e.validChildren(n, v, rules) &&
			(rules == Standard || !e.barred[barring{n, v}])
	}
	return true
}

// HasForm reports whether text meets the pattern and the format of n.
func HasForm(n *schema.Node, text string) bool {
	return (n.Pattern == nil || n.Pattern.Match(text)) && HasFormat(n.Format, text)
}

func distinct(items []*jsonval.Value) bool {
	seen := map[string]bool{}
	for _, item := range items {
		seen[item.Canonical()] = true
	}
	return len(seen) == len(items)
}

func (e *evaluator) containsEnough(n *schema.Node, v *jsonval.Value, rules Rules) bool {
	if n.Contains == nil {
		return true
	}
	matching := count(v.Items, func(item *jsonval.Value) bool { return e.matches(n.Contains, item) })
	taken := count(v.Items, func(item *jsonval.Value) bool { return e.valid(n.Contains, item, rules) })
	return n.ContainsCount.Has(matching) && taken >= n.ContainsCount.Min
}

func (e *evaluator) validKeys(n *schema.Node, v *jsonval.Value) bool {
	has := func(key string) bool { return e.member(v, key) != nil }
	return lists.All(n.Required, has) &&
		lists.All(n.DependentRequired, func(d schema.Dependency) bool { return !has(d.Name) || lists.All(d.Required, has) }) &&
		(n.PropertyNames == nil || lists.All(v.Members, func(m jsonval.Member) bool { return e.matches(n.PropertyNames, jsonval.NewString(m.Key)) }))
}

func (e *evaluator) validChildren(n *schema.Node, v *jsonval.Value, rules Rules) bool {
	for i, child := range e.reached(n, v) {
		if !lists.All(e.childSchemas(n, v, i), func(sub *schema.Node) bool { return e.valid(sub, child, rules) }) {
			return false
		}
	}
	return true
}

func (e *evaluator) validInPlace(n *schema.Node, v *jsonval.Value, rules Rules) bool {
	matches := func(sub *schema.Node) bool { return e.matches(sub, v) }
	takes := func(sub *schema.Node) bool { return e.valid(sub, v, rules) }
	return lists.All(e.mandatory(n, v), takes) &&
		(n.AnyOf == nil || slices.ContainsFunc(n.AnyOf, takes)) &&
		(n.OneOf == nil || count(n.OneOf, matches) == 1 && slices.ContainsFunc(n.OneOf, takes)) &&
		(n.Not == nil || !matches(n.Not))
}

// mandatory returns the subschemas of n that v must meet: all but the branches of unions, and the test of an if.
func (e *evaluator) mandatory(n *schema.Node, v *jsonval.Value) []*schema.Node {
	nodes := slices.Concat(n.Refs, n.AllOf)
	for _, d := range n.DependentSchemas {
		if e.member(v, d.Name) != nil {
			nodes = append(nodes, d.Schema)
		}
	}
	if n.If == nil {
		return nodes
	}
	if e.matches(n.If, v) {
		return append(nodes, schema.Present(n.Then)...)
	}
	return append(nodes, schema.Present(n.Else)...)
}

// childSchemas returns the subschemas of n that the i'th item or member of v must meet.
func (e *evaluator) childSchemas(n *schema.Node, v *jsonval.Value, i int) []*schema.Node {
	if rest := unevaluated(n, v); rest != nil && !e.evaluated(n, v)[i] {
		return []*schema.Node{rest}
	}
	return declaredSchemas(n, v, i)
}

func declaredSchemas(n *schema.Node, v *jsonval.Value, i int) []*schema.Node {
	switch {
	case v.Kind == jsonval.Object:
		return n.MemberSchemas(v.Members[i].Key)
	case i < len(n.PrefixItems):
		return schema.Present(n.PrefixItems[i])
	}
	return schema.Present(n.Items)
}

func unevaluated(n *schema.Node, v *jsonval.Value) *schema.Node {
	if v.Kind == jsonval.Object {
		return n.UnevaluatedProperties
	}
	return n.UnevaluatedItems
}

// evaluated marks the items or members of v that n evaluates, its own unevaluated* keyword aside.
func (e *evaluator) evaluated(n *schema.Node, v *jsonval.Value) []bool {
	q := question{node: n, value: v}
	if marks, known := e.marks[q]; known {
		return marks
	}
	var marks []bool
	for i, child := range children(v) {
		marks = append(marks, len(declaredSchemas(n, v, i)) > 0 || !n.ContainsIsSilent && e.contained(n, v, child))
	}
	for _, sub := range slices.Concat(e.mandatory(n, v), n.AnyOf, n.OneOf, schema.Present(n.If)) {
		if !e.matches(sub, v) {
			continue
		}
		for i, marked := range e.evaluated(sub, v) {
			marks[i] = marks[i] || marked || unevaluated(sub, v) != nil
		}
	}
	e.marks[q] = marks
	return marks
}

// contained reports whether child is an item of v that matches the contains keyword of n.
func (e *evaluator) contained(n *schema.Node, v, child *jsonval.Value) bool {
	return v.Kind == jsonval.Array && n.Contains != nil && e.matches(n.Contains, child)
}

// children returns the items of an array or the values of an object.
func children(v *jsonval.Value) []*jsonval.Value {
	if v.Kind != jsonval.Object {
		return v.Items
	}
	values := make([]*jsonval.Value, len(v.Members))
	for i, m := range v.Members {
		values[i] = m.Value
	}
	return values
}

// reached yields, each with its position, the children of v to which n may give a schema. Many small rules on one
// wide object thus cost no more than their size.
func (e *evaluator) reached(n *schema.Node, v *jsonval.Value) iter.Seq2[int, *jsonval.Value] {
	if len(n.Properties) >= len(v.Members) || len(n.OtherMemberSchemas()) > 0 {
		return slices.All(children(v))
	}
	return func(yield func(int, *jsonval.Value) bool) {
		for _, p := range n.Properties {
			if i, has := e.indexOf(v)[p.Name]; has && !yield(i, v.Members[i].Value) {
				return
			}
		}
	}
}

// member is v.Get(key), without a search.
func (e *evaluator) member(v *jsonval.Value, key string) *jsonval.Value {
	if i, has := e.indexOf(v)[key]; has {
		return v.Members[i].Value
	}
	return nil
}

func (e *evaluator) indexOf(v *jsonval.Value) map[string]int {
	if e.indexes[v] == nil {
		e.indexes[v] = make(map[string]int, len(v.Members))
		for i, m := range v.Members {
			e.indexes[v][m.Key] = i
		}
	}
	return e.indexes[v]
}

func count[T any](list []T, test func(T) bool) int {
	n := 0
	for _, x := range list {
		if test(x) {
			n++
		}
	}
	return n
}
