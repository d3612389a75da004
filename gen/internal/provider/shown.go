// Package provider renders the schema model as a model is shown it, and as each provider wants it.
package provider

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// InputSchema returns the schema of a tool's arguments in draft 2020-12. It stands alone: each reference is "#"
// or "#/$defs/NAME".
func InputSchema(tool *schema.Tool) *jsonval.Value {
	return newRenderer(tool, tool.Input, !tool.Spec).document()
}

// OutputSchema does the same for a tool's result. It returns nil when the tool has no such schema.
func OutputSchema(tool *schema.Tool) *jsonval.Value {
	if tool.Output == nil {
		return nil
	}
	return newRenderer(tool, tool.Output, false).document()
}

// A renderer turns the nodes below one root back into JSON.
type renderer struct {
	root        *schema.Node
	rules       oracle.Rules
	isArguments bool // the root is an object, and closed, whatever it says
	closing     closing
	defs        definitions

	ordersProperties bool // each object gets Gemini's propertyOrdering

	needs draft // the oldest draft that reads all that was rendered as 2020-12 does
}

func newRenderer(tool *schema.Tool, root *schema.Node, isArguments bool) *renderer {
	r := &renderer{root: root, rules: oracle.RulesOf(tool), isArguments: isArguments}
	if !tool.Spec {
		r.closing = findClosing(root)
	}
	// A reference to the root must not pick up what holds for the arguments alone.
	if !isArguments || root.Types == schema.Object && r.closing.closes(root) == r.closing.closesRoot(root) {
		r.defs.root = root
	}
	return r
}

func (r *renderer) document() *jsonval.Value {
	doc := r.top()
	if doc.Kind != jsonval.Object {
		return doc
	}
	doc = r.defs.addTo(doc, r.schema)
	if declared := r.root.Source.Get("$schema"); declared != nil && draftOf(declared.Text) >= r.needs {
		doc = doc.With("$schema", declared)
	}
	return inSourceOrder(doc, r.root.Source)
}

// top renders the root without its definitions.
func (r *renderer) top() *jsonval.Value {
	if !r.isArguments {
		return r.schema(r.root)
	}
	n := *r.root
	if n.Types&schema.Object == 0 {
		n.Not = schema.New()
	}
	n.Types = schema.Object
	return r.object(&n, r.closing.closesRoot(r.root))
}

func (r *renderer) schema(n *schema.Node) *jsonval.Value {
	switch {
	case n.Types == schema.NoType:
		return jsonval.NewBool(false)
	case n.Source != nil && n.Source.Kind == jsonval.Bool:
		return jsonval.NewBool(true)
	}
	return r.object(n, r.closing.closes(n))
}

func (r *renderer) object(n *schema.Node, closed bool) *jsonval.Value {
	members := slices.Concat(assertions(n), r.applicators(n), annotations(n, r.rules))
	if closed {
		members.add("additionalProperties", jsonval.NewBool(false))
	}
	if r.ordersProperties && len(n.Properties) > 1 && members.get("propertyOrdering") == nil {
		members.add("propertyOrdering", stringArray(schema.Set{n}.Keys()[:len(n.Properties)]))
	}
	r.needs = max(r.needs, oldestDraft(members))
	return inSourceOrder(jsonval.NewObject(members...), n.Source)
}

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

// olderSpellings gives the keywords that may have stood in the source for one of draft 2020-12.
var olderSpellings = map[string][]string{
	"$defs":             {"definitions"},
	"$ref":              {"$dynamicRef", "$recursiveRef"},
	"prefixItems":       {"items"},
	"dependentRequired": {"dependencies"},
	"dependentSchemas":  {"dependencies"},
}

// inSourceOrder sorts the keys of a fresh object as source has them. An added type goes first, other added keys last.
func inSourceOrder(object, source *jsonval.Value) *jsonval.Value {
	if source == nil {
		return object
	}
	place := make(map[string]int, len(source.Members))
	for i, m := range source.Members {
		place[m.Key] = i
	}
	rank := func(m jsonval.Member) int {
		for _, key := range append([]string{m.Key}, olderSpellings[m.Key]...) {
			if i, ok := place[key]; ok {
				return i
			}
		}
		if m.Key == "type" {
			return -1
		}
		return len(place)
	}
	slices.SortStableFunc(object.Members, func(a, b jsonval.Member) int { return rank(a) - rank(b) })
	return object
}
