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

// A container is a valid object or array at an isolated place. It tells which of its members or items are isolated too.
type container struct {
	sure      schema.Set      // the schemas of the place, and the one branch of each union that the value leaves possible
	undecided schema.Set      // conditions, and the branches of other unions
	pinned    map[string]bool // the keys that decide a branch or a dependency
	plain     bool
}

// containerOf returns nil when the place is not isolated, or some keyword looks at v as a whole.
func (in *isolation) containerOf(v *jsonval.Value) *container {
	if in == nil {
		return nil
	}
	c := &container{sure: schema.Conjuncts(in.schemas...), pinned: map[string]bool{}}
	c.plain = in.plain && c.sure.Types()&^schema.Null == schema.TypeOf(v) && len(c.sure.Unions())+len(c.sure.PatternProperties())+c.sure.TupleLength() == 0
	var pending schema.Set
	for i := 0; i < len(c.sure); i++ { // a decided union adds schemas
		n := c.sure[i]
		pending = append(append(pending, n.Conditionals()...), n.Not)
		for _, union := range (schema.Set{n}).Unions() {
			possible := slices.DeleteFunc(slices.Clone(union.Branches()), func(branch *schema.Node) bool { return c.rulesOut(branch, v) })
			if len(possible) == 1 {
				c.sure = append(c.sure, schema.Conjuncts(possible...).Without(c.sure)...)
			} else {
				pending = append(pending, possible...)
			}
		}
	}
	c.undecided = schema.OnSameValue(pending...)
	all := slices.Concat(c.sure, c.undecided)
	if all.Any(looksAtWhole) || c.undecided.Any(func(n *schema.Node) bool { return n.UnevaluatedProperties != nil }) {
		return nil
	}
	for _, n := range all {
		for _, key := range n.DependencyKeys() {
			c.pinned[key] = true
		}
	}
	return c
}

func looksAtWhole(n *schema.Node) bool {
	return n.Enum != nil || n.PropertyNames != nil || !n.PropertyCount.Open() || n.UniqueItems || n.Contains != nil || n.UnevaluatedItems != nil
}

// rulesOut reports whether branch refuses v for its type or for one member, whose key it then pins.
func (c *container) rulesOut(branch *schema.Node, v *jsonval.Value) bool {
	if branch.Admitted()&schema.TypeOf(v) == 0 {
		return true
	}
	parts := schema.Conjuncts(branch)
	for _, m := range v.Members {
		if !oracle.Admits(parts.Member(m.Key), m.Value, oracle.Standard) {
			c.pinned[m.Key] = true
			return true
		}
	}
	return false
}

// member returns the isolation of the value of key, or nil when other keys or conditions have a say in it.
func (c *container) member(key string) *isolation {
	declares := func(n *schema.Node) bool { return n.Declares(key) }
	if c == nil || c.pinned[key] || !c.sure.Any(declares) ||
		c.undecided.Any(func(n *schema.Node) bool { return n.Knows(key) || n.AdditionalProperties != nil }) ||
		c.sure.Any(func(n *schema.Node) bool { return n.UnevaluatedProperties != nil && !schema.Conjuncts(n).Any(declares) }) {
		return nil
	}
	return &isolation{c.sure.Member(key), c.plain}
}

// item is member for the i'th item.
func (c *container) item(i int) *isolation {
	if c == nil || len(c.undecided) > 0 {
		return nil
	}
	return &isolation{c.sure.Item(i), c.plain}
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
		n.Types = schema.Object
	})
	if !in.plain { // under a branch, the oracle is sure of no Go type
		alone.Input = schema.Having(func(n *schema.Node) { n.AnyOf = []*schema.Node{alone.Input, alone.Input} })
	}
	return oracle.Judge(&alone, []byte(text))
}
