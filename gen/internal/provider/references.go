package provider

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// definitions names the targets of references.
type definitions struct {
	root  *schema.Node // the target that is spelled "#", if any
	nodes []*schema.Node
	names map[*schema.Node]string
	taken map[string]bool
}

var needsEscaping = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

func (d *definitions) reference(target *schema.Node) *jsonval.Value {
	if target == d.root {
		return jsonval.NewString("#")
	}
	if d.names == nil {
		d.names, d.taken = map[*schema.Node]string{}, map[string]bool{}
	}
	if d.names[target] == "" {
		lastToken := target.Pointer[strings.LastIndex(target.Pointer, "/")+1:]
		stem := needsEscaping.ReplaceAllString(cmp.Or(target.DefName, lastToken, "root"), "_")
		name := stem
		for i := 2; d.taken[name]; i++ {
			name = stem + "_" + strconv.Itoa(i)
		}
		d.names[target], d.taken[name] = name, true
		d.nodes = append(d.nodes, target)
	}
	return jsonval.NewString("#/$defs/" + d.names[target])
}

// addTo gives doc the definitions referred to so far, and those that rendering them refers to.
func (d *definitions) addTo(doc *jsonval.Value, render func(*schema.Node) *jsonval.Value) *jsonval.Value {
	var defs keywords
	for i := 0; i < len(d.nodes); i++ { //nolint:intrange // rendering one definition can add others
		n := d.nodes[i]
		defs = append(defs, jsonval.Member{Key: d.names[n], Pos: n.Pos, Value: render(n)})
	}
	if defs == nil {
		return doc
	}
	slices.SortStableFunc(defs, func(a, b jsonval.Member) int { return a.Pos.Compare(b.Pos) })
	return doc.With("$defs", jsonval.NewObject(defs...))
}

// maxInlined bounds how many references are written out again, since that can double a schema at each level.
const maxInlined = 500

// An inlining writes references out in place, for a provider that would lose their targets.
type inlining struct {
	open, written map[*schema.Node]bool
	repeats       int
}

// inlined renders the target of a reference. Where that is within itself, or past the limit, it gives only its type and
// says in words that the rest is as before. The decoder enforces it all the same.
func (r *renderer) inlined(target *schema.Node) *jsonval.Value {
	in := r.inlining
	if in.written[target] {
		in.repeats++
	}
	if in.open[target] || in.written[target] && in.repeats > maxInlined {
		var k keywords
		if types := target.Admitted(); types != schema.AnyType && types != schema.NoType {
			k.add("type", typeKeyword(types))
			if types&schema.Array != 0 {
				k.add("items", jsonval.NewObject())
			}
		}
		k.add("description", jsonval.NewString("Has the same schema as "+r.nameOf(target)+"."))
		return k.object()
	}
	in.open[target], in.written[target] = true, true
	defer delete(in.open, target)
	out := r.schema(target)
	if out.Kind == jsonval.Object && out.Get("title") == nil && target.DefName != "" {
		out = out.With("title", jsonval.NewString(target.DefName))
	}
	return out
}

// nameOf returns what a model can find the target of a reference by.
func (r *renderer) nameOf(target *schema.Node) string {
	if target == r.root {
		return "the arguments"
	}
	if title := cmp.Or(target.Source.Get("title"), text(target.DefName)); title != nil {
		return "the one titled " + title.String()
	}
	return "the one at " + target.Pointer
}

// withoutSoleAllOf lifts the one schema of allOf among the annotations beside it, which win.
func withoutSoleAllOf(object *jsonval.Value) *jsonval.Value {
	all, rest := object.Get("allOf"), object.Without("allOf")
	asserts := func(m jsonval.Member) bool { return modelled[m.Key] || m.Key == "format" }
	if all == nil || len(all.Items) > 1 || all.Items[0].Kind != jsonval.Object || slices.ContainsFunc(rest.Members, asserts) {
		return object
	}
	merged := all.Items[0]
	for _, m := range rest.Members {
		merged = merged.With(m.Key, m.Value)
	}
	return merged
}

// recursiveSchemas finds the schemas below root that contain themselves, by Tarjan's algorithm.
func recursiveSchemas(root *schema.Node) map[*schema.Node]bool {
	recursive := map[*schema.Node]bool{}
	lowest := map[*schema.Node]int{} // the first place in open that a schema leads back to
	var open []*schema.Node
	var visit func(n *schema.Node)
	visit = func(n *schema.Node) {
		place := len(open)
		open, lowest[n] = append(open, n), place
		for child := range n.Children() {
			if _, seen := lowest[child]; !seen {
				visit(child)
			}
			recursive[n] = recursive[n] || lowest[child] <= place
			lowest[n] = min(lowest[n], lowest[child])
		}
		if lowest[n] == place {
			for _, done := range open[place:] {
				lowest[done] = math.MaxInt
			}
			open = open[:place]
		}
	}
	visit(root)
	return recursive
}
