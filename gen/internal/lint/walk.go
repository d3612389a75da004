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
	w.visitPlace(root, tool.Input)
	return w.spend(0)
}

// spend reports whether the walk may go on.
func (w *walker) spend(work int) bool {
	w.work += work
	return w.work <= maxWork
}

// visitPlace visits the value that the schemas apply to, and all below it.
func (w *walker) visitPlace(at argument, schemas ...*schema.Node) {
	if !w.spend(1+len(schemas)) || !w.firstTime(&at, schemas) {
		return
	}
	if len(schemas) > 0 {
		at.pos = schemas[0].Pos
		if !schemas[0].Foreign { // else the pointer stays at the reference that left the tool's schema
			at.pointer = schemas[0].Pointer
		}
	}
	for _, nodes := range schema.Combinations(w.spend, schemas...) {
		a := at
		a.nodes = nodes
		a.types &= nodes.Types()
		for _, n := range nodes {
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
	for _, n := range at.tested {
		fmt.Fprintf(&key, " if %p", n)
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
	place := a.place()
	for _, name := range place.All().Keys() {
		if !w.spend(len(a.nodes)) {
			return
		}
		member := a.inside("."+name, sample.Step{Key: name})
		if len(a.steps) == 0 {
			member.label = name
		}
		member.name, member.about = name, ""
		member.optional = !a.nodes.Requires(name)
		member.tested = place.Maybe.Member(name)
		w.visitPlace(member, a.nodes.Member(name)...)
	}

	keys := a.inside(" keys", sample.Step{})
	keys.isKey, keys.types, keys.name, keys.about = true, schema.String, "", ""
	names := a.nodes.PropertyNames()
	keys.values = a.otherMembers()
	keys.nodes = schema.Conjuncts(names...)
	other := func(key string) argument {
		member := a.inside(".*", sample.Step{Key: key})
		member.tested = place.Maybe.Collect((*schema.Node).OtherMemberSchemas)
		return member
	}
	for _, p := range a.nodes.PatternProperties() {
		w.visitPlace(other(keys.someString(p.Pattern)), p.Schema)
	}
	if rest := a.otherMembers(); !allTrue(rest) {
		w.visitPlace(other(keys.someString()), rest...)
	}
	if names != nil {
		w.visitPlace(keys, names...)
	}
}

// someString returns a string that the argument is likely to admit, and that matches these patterns too.
func (a *argument) someString(also ...*pattern.Pattern) string {
	if values, _ := a.nodes.Enum(); len(values) > 0 {
		return values[0].Text
	}
	q := a.strings()
	q.Match, q.MinLen = append(q.Match, also...), max(q.MinLen, 1)
	s, _ := q.Find()
	return s
}

func (w *walker) items(a *argument) {
	place, most := a.place(), a.nodes.Bounds().ItemCount.Max
	prefix := place.All().TupleLength()
	for i := 0; i <= prefix && i < most; i++ {
		suffix := "[]"
		if i < prefix {
			suffix = fmt.Sprintf("[%d]", i)
		}
		item := a.inside(suffix, sample.Step{IsItem: true, Index: i})
		item.tested = schema.Place{Maybe: place.Maybe}.Item(i).Maybe
		// An item that matches contains is evaluated, so it escapes unevaluatedItems.
		if i >= a.nodes.TupleLength() {
			for _, some := range a.nodes.Keyword(func(n *schema.Node) *schema.Node { return n.Contains }) {
				w.visitPlace(item, append(a.nodes.Item(i), some)...)
			}
		}
		if schemas := a.nodes.ItemOrUnevaluated(i); len(schemas)+len(item.tested) > 0 || a.typed(schema.Array) {
			w.visitPlace(item, schemas...)
		}
	}
}
