package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Work is counted in schemas looked at. The limit stops unions that multiply without end.
const (
	maxWork   = 10_000_000
	visitWork = 50
)

type walker struct {
	visit func(*argument)
	seen  map[string]bool
	work  int
}

// walk visits every argument of a tool, and reports whether it could.
func walk(tool *schema.Tool, allowed ruleSet, visit func(*argument)) bool {
	w := &walker{visit: visit, seen: map[string]bool{}}
	root := argument{tool: tool, types: schema.Object, allowed: allowed, pos: tool.Input.Pos}
	if tool.Spec {
		root.types = schema.AnyType
	}
	w.place(root, tool.Input)
	return w.spend(0)
}

// spend reports whether the walk may go on.
func (w *walker) spend(work int) bool {
	w.work += work
	return w.work <= maxWork
}

// place visits the value that the schemas apply to, and all below it.
func (w *walker) place(at argument, schemas ...*schema.Node) {
	if !w.spend(1+len(schemas)) || !w.firstTime(&at, schemas) {
		return
	}
	if len(schemas) > 0 {
		at.pos = schemas[0].Pos
		if !schemas[0].Foreign { // else the pointer stays at the reference that left the tool's schema
			at.pointer = schemas[0].Pointer
		}
	}
	for _, nodes := range w.combinations(schemas...) {
		a := at
		a.nodes = nodes
		for _, n := range nodes {
			a.types &= n.Types
			a.allowed |= allowedBy(n.Allow)
		}
		if a.types == schema.NoType || !w.spend(visitWork+len(nodes)) {
			continue
		}
		a.language = recognise(&a)
		w.visit(&a)
		if a.free(schema.Object) {
			w.members(&a)
		}
		if a.free(schema.Array) {
			w.items(&a)
		}
	}
}

// firstTime ends recursion, and spares shared definitions a visit for each use.
func (w *walker) firstTime(at *argument, schemas []*schema.Node) bool {
	var key strings.Builder
	fmt.Fprintf(&key, "%q %q %v %v %v", at.name, at.about, at.isKey, at.optional, at.allowed)
	for _, n := range schemas {
		fmt.Fprintf(&key, " %p", n)
	}
	if len(schemas) == 0 {
		fmt.Fprint(&key, at.pos)
	}
	first := !w.seen[key.String()]
	w.seen[key.String()] = true
	return first
}

// inside returns the place of an item or a map's value, which is what its container says it is.
func (a *argument) inside(suffix string, step sample.Step) argument {
	return argument{
		tool: a.tool, types: schema.AnyType, steps: append(slices.Clip(a.steps), step),
		label: a.label + suffix, name: a.name, about: a.description(),
		allowed: a.allowed, pointer: a.pointer, pos: a.pos,
	}
}

func (w *walker) members(a *argument) {
	for _, name := range a.namedKeys() {
		if !w.spend(len(a.nodes)) {
			return
		}
		member := a.inside("."+name, sample.Step{Key: name})
		if len(a.steps) == 0 {
			member.label = name
		}
		member.name, member.about = name, ""
		member.optional = !a.has(func(n *schema.Node) bool { return slices.Contains(n.Required, name) })
		w.place(member, a.collect(func(n *schema.Node) []*schema.Node { return n.MemberSchemas(name) })...)
	}

	keys := a.inside(" keys", sample.Step{})
	keys.isKey, keys.types, keys.name, keys.about = true, schema.String, "", ""
	names := a.keyword(func(n *schema.Node) *schema.Node { return n.PropertyNames })
	keys.values = a.otherMembers()
	keys.nodes = schema.Conjuncts(names...)
	for _, n := range a.nodes {
		for _, p := range n.PatternProperties {
			w.place(a.inside(".*", sample.Step{Key: keys.someString(p.Pattern)}), p.Schema)
		}
	}
	if rest := a.otherMembers(); !allTrue(rest) {
		w.place(a.inside(".*", sample.Step{Key: keys.someString()}), rest...)
	}
	if names != nil {
		w.place(keys, names...)
	}
}

// someString returns a string that the argument is likely to admit, and that matches these patterns too.
func (a *argument) someString(also ...*pattern.Pattern) string {
	for _, n := range a.nodes {
		if len(n.Enum) > 0 {
			return n.Enum[0].Text
		}
	}
	q := a.strings()
	q.Match, q.MinLen = append(q.Match, also...), max(q.MinLen, 1)
	s, _ := q.Find()
	return s
}

func (w *walker) items(a *argument) {
	prefix := 0
	for _, n := range a.nodes {
		prefix = max(prefix, len(n.PrefixItems))
	}
	for i := 0; i <= prefix && !a.has(func(n *schema.Node) bool { return n.ItemCount.Max <= i }); i++ {
		schemas := a.keyword(func(n *schema.Node) *schema.Node {
			if i < len(n.PrefixItems) {
				return n.PrefixItems[i]
			}
			return n.Items
		})
		step := sample.Step{IsItem: true, Index: i}
		if i < prefix {
			w.place(a.inside(fmt.Sprintf("[%d]", i), step), schemas...)
			continue
		}
		// An item that matches contains is evaluated, so it escapes unevaluatedItems.
		for _, some := range a.keyword(func(n *schema.Node) *schema.Node { return n.Contains }) {
			w.place(a.inside("[]", step), append(slices.Clip(schemas), some)...)
		}
		if schemas == nil {
			schemas = a.keyword(func(n *schema.Node) *schema.Node { return n.UnevaluatedItems })
		}
		if schemas != nil || a.typed(schema.Array) {
			w.place(a.inside("[]", step), schemas...)
		}
	}
}
