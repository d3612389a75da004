package sample

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An isolation describes a place where, all else in a call being valid, the value alone decides the verdict. The oracle
// can then judge a probe there without the rest of the call, which keeps a wide tool's table linear.
type isolation struct {
	schemas schema.Set // all that apply there
	plain   bool       // only fields, maps and slices lead there, so the Go type of a number is certain
}

// A holder is a valid object or array at an isolated place, and what its schemas make of it.
type holder struct {
	sure      schema.Set // the schemas of the place, and the one branch of each union that the value leaves possible
	undecided schema.Set // conditions, and the branches of other unions
	pinned    map[string]bool
	plain     bool
}

// holding returns nil when the place is not isolated, or some keyword looks at v as a whole.
func (in *isolation) holding(v *jsonval.Value) *holder {
	if in == nil {
		return nil
	}
	h := &holder{sure: schema.Conjuncts(in.schemas...), pinned: map[string]bool{}}
	h.plain = in.plain && h.sure.Types()&^schema.Null == schema.TypeOf(v) && len(h.sure.Unions())+len(h.sure.PatternProperties())+h.sure.TupleLength() == 0
	var pending schema.Set
	for i := 0; i < len(h.sure); i++ { // a decided union adds schemas
		n := h.sure[i]
		pending = slices.Concat(pending, n.Conditionals(), schema.Present(n.Not))
		for _, union := range (schema.Set{n}).Unions() {
			possible := slices.DeleteFunc(slices.Clone(union.Branches()), func(branch *schema.Node) bool { return h.rulesOut(branch, v) })
			if len(possible) == 1 {
				h.sure = append(h.sure, schema.Conjuncts(possible...).Without(h.sure)...)
			} else {
				pending = append(pending, possible...)
			}
		}
	}
	for len(pending) > 0 {
		found := schema.MayApply(pending...).Without(h.undecided)
		h.undecided, pending = append(h.undecided, found...), found.Keyword(func(n *schema.Node) *schema.Node { return n.Not })
	}
	all := slices.Concat(h.sure, h.undecided)
	if all.Any(looksAtWhole) || h.undecided.Any(func(n *schema.Node) bool { return n.UnevaluatedProperties != nil }) {
		return nil
	}
	for _, n := range all {
		h.pinDependencies(n)
	}
	return h
}

func looksAtWhole(n *schema.Node) bool {
	return n.Enum != nil || n.PropertyNames != nil || !n.PropertyCount.Open() || n.UniqueItems || n.Contains != nil || n.UnevaluatedItems != nil
}

// rulesOut reports whether branch refuses v for its type or for one member, whose key it then pins.
func (h *holder) rulesOut(branch *schema.Node, v *jsonval.Value) bool {
	if branch.Admitted()&schema.TypeOf(v) == 0 {
		return true
	}
	parts := schema.Conjuncts(branch)
	for _, m := range v.Members {
		if !oracle.Admits(parts.Member(m.Key), m.Value, oracle.Standard) {
			h.pinned[m.Key] = true
			return true
		}
	}
	return false
}

func (h *holder) pinDependencies(n *schema.Node) {
	for _, d := range n.DependentRequired {
		for _, key := range append([]string{d.Name}, d.Required...) {
			h.pinned[key] = true
		}
	}
	for _, d := range n.DependentSchemas {
		h.pinned[d.Name] = true
	}
}

// member returns the isolation of the value of key, or nil when other keys or conditions have a say in it.
func (h *holder) member(key string) *isolation {
	declares := func(n *schema.Node) bool { return n.Declares(key) }
	if h == nil || h.pinned[key] || !h.sure.Any(declares) ||
		h.undecided.Any(func(n *schema.Node) bool { return n.Knows(key) || n.AdditionalProperties != nil }) ||
		h.sure.Any(func(n *schema.Node) bool { return n.UnevaluatedProperties != nil && !schema.Conjuncts(n).Any(declares) }) {
		return nil
	}
	return &isolation{h.sure.Member(key), h.plain}
}

// item is member for the i'th item.
func (h *holder) item(i int) *isolation {
	if h == nil || len(h.undecided) > 0 {
		return nil
	}
	return &isolation{h.sure.Item(i), h.plain}
}

// judge returns the verdict on a call that has the text of value under key, in an object that lies depth levels down.
func (in *isolation) judge(tool *schema.Tool, depth int, key string, value *jsonval.Value) oracle.Verdict {
	text := printed(jsonval.NewObject(jsonval.Member{Key: key, Value: value}))
	if depth > 0 {
		if _, ok := oracle.Parse([]byte(strings.Repeat("[", depth) + text + strings.Repeat("]", depth))); !ok {
			return oracle.Invalid
		}
	}
	alone := *tool
	alone.Input = schema.Having(func(n *schema.Node) {
		n.Properties = []schema.Property{{Name: key, Schema: schema.Having(func(all *schema.Node) { all.AllOf = in.schemas })}}
		if in.plain {
			n.Types = schema.Object
		}
	})
	return oracle.Judge(&alone, []byte(text))
}
