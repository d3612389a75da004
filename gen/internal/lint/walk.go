package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/schema"
)

const (
	maxCombinations = 64 // of the unions at one place
	maxWork         = 2_000_000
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
	w.place(root, []*schema.Node{tool.Input})
	return w.work <= maxWork
}

// place visits the value that the schemas apply to, and all below it.
func (w *walker) place(at argument, schemas []*schema.Node) {
	if w.work += 1 + len(schemas); w.work > maxWork || !w.firstTime(&at, schemas) {
		return
	}
	if len(schemas) > 0 {
		at.pos = schemas[0].Pos
		if !schemas[0].Foreign { // else the pointer stays at the reference that left the tool's schema
			at.pointer = schemas[0].Pointer
		}
	}
	for _, nodes := range combinations(schemas) {
		a := at
		a.nodes = nodes
		for _, n := range nodes {
			a.types &= n.Types
			a.allowed |= allowedBy(n.Allow)
		}
		if w.work += 10 + len(nodes); a.types == schema.NoType || w.work > maxWork {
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
	fmt.Fprintf(&key, "%q %v %v", at.name, at.optional, at.allowed)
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

// combinations lists the sets of schemas that can apply together: one for each way to choose branches.
// Past a limit, further unions are taken one at a time, which can only add findings.
func combinations(schemas []*schema.Node) [][]*schema.Node {
	base := schema.Conjuncts(schemas...)
	all := [][]*schema.Node{base}
	for _, union := range unions(base) {
		var options [][]*schema.Node
		for _, branch := range union {
			options = append(options, combinations([]*schema.Node{branch})...)
		}
		if len(all) == 1 || len(all)*len(options) <= maxCombinations {
			all = product(all, options)
		} else {
			all = append(all, product([][]*schema.Node{base}, options)...)
		}
	}
	return all
}

// unions lists the choices among nodes' subschemas. A nil branch asks nothing.
func unions(nodes []*schema.Node) [][]*schema.Node {
	var found [][]*schema.Node
	for _, n := range nodes {
		found = append(found, n.AnyOf, n.OneOf)
		if n.If != nil {
			found = append(found, []*schema.Node{n.Then, n.Else})
		}
		for _, dependent := range n.DependentSchemas {
			found = append(found, []*schema.Node{nil, dependent.Schema})
		}
	}
	return slices.DeleteFunc(found, func(union []*schema.Node) bool { return len(union) == 0 })
}

func product(left, right [][]*schema.Node) [][]*schema.Node {
	var pairs [][]*schema.Node
	for _, l := range left {
		for _, r := range right {
			pairs = append(pairs, slices.Concat(l, r))
		}
	}
	return pairs
}

// inside returns the place of an item or a map's value, which is what its container says it is.
func (a *argument) inside(suffix string) argument {
	return argument{
		tool: a.tool, types: schema.AnyType, label: a.label + suffix, name: a.name, about: a.description(),
		allowed: a.allowed, pointer: a.pointer, pos: a.pos,
	}
}

// collect gathers the subschemas that pick finds in the argument's schemas.
func (a *argument) collect(pick func(*schema.Node) []*schema.Node) []*schema.Node {
	var found []*schema.Node
	for _, n := range a.nodes {
		for _, sub := range pick(n) {
			if sub != nil && !slices.Contains(found, sub) {
				found = append(found, sub)
			}
		}
	}
	return found
}

func (w *walker) members(a *argument) {
	for _, n := range a.nodes {
		for _, p := range n.Properties {
			w.member(a, p.Name)
		}
		for _, name := range n.Required {
			w.member(a, name)
		}
		for _, p := range n.PatternProperties {
			w.place(a.inside(".*"), []*schema.Node{p.Schema})
		}
	}
	if rest := a.otherMembers(); slices.ContainsFunc(rest, func(n *schema.Node) bool { return !n.IsTrue() }) {
		w.place(a.inside(".*"), rest)
	}
	if names := a.collect(func(n *schema.Node) []*schema.Node { return []*schema.Node{n.PropertyNames} }); names != nil {
		keys := a.inside(" keys")
		keys.types, keys.name, keys.about = schema.String, "", ""
		w.place(keys, names)
	}
}

// otherMembers returns the schemas of the keys that are not named.
func (a *argument) otherMembers() []*schema.Node {
	if rest := a.collect(func(n *schema.Node) []*schema.Node { return []*schema.Node{n.AdditionalProperties} }); rest != nil {
		return rest
	}
	return a.collect(func(n *schema.Node) []*schema.Node { return []*schema.Node{n.UnevaluatedProperties} })
}

func (w *walker) member(a *argument, name string) {
	if w.work += len(a.nodes); w.work > maxWork {
		return
	}
	member := a.inside("." + name)
	if a.label == "" {
		member.label = name
	}
	member.name, member.about = name, ""
	member.optional = !a.has(func(n *schema.Node) bool { return slices.Contains(n.Required, name) })
	w.place(member, a.collect(func(n *schema.Node) []*schema.Node { return n.MemberSchemas(name) }))
}

func (w *walker) items(a *argument) {
	prefix := 0
	for _, n := range a.nodes {
		prefix = max(prefix, len(n.PrefixItems))
	}
	for i := 0; i <= prefix && !a.has(func(n *schema.Node) bool { return n.ItemCount.Max <= i }); i++ {
		schemas := a.collect(func(n *schema.Node) []*schema.Node {
			if i < len(n.PrefixItems) {
				return n.PrefixItems[i : i+1]
			}
			return []*schema.Node{n.Items}
		})
		if schemas == nil {
			schemas = a.collect(func(n *schema.Node) []*schema.Node { return []*schema.Node{n.UnevaluatedItems} })
		}
		if i < prefix {
			w.place(a.inside(fmt.Sprintf("[%d]", i)), schemas)
		} else if schemas != nil || a.typed(schema.Array) {
			w.place(a.inside("[]"), schemas)
		}
	}
	if some := a.collect(func(n *schema.Node) []*schema.Node { return []*schema.Node{n.Contains} }); some != nil {
		w.place(a.inside("[]"), append(a.collect(func(n *schema.Node) []*schema.Node { return []*schema.Node{n.Items} }), some...))
	}
}
