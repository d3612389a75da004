// Package provider renders the schema model as a model is shown it, and as each provider wants it.
package provider

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// InputSchema returns the schema of a tool's arguments in draft 2020-12. It stands alone: each reference is "#"
// or "#/$defs/NAME".
func InputSchema(tool *schema.Tool) *jsonval.Value {
	return newRenderer(tool, tool.Input, !tool.Spec, providerRules{}).document()
}

// OutputSchema does the same for a tool's result. It returns nil when the tool has no such schema.
func OutputSchema(tool *schema.Tool) *jsonval.Value {
	if tool.Output == nil {
		return nil
	}
	return newRenderer(tool, tool.Output, false, providerRules{}).document()
}

// Subschema returns one of a tool's schemas in the words that a model is shown, for quoting. It closes no object,
// and the targets of its references are left out.
func Subschema(tool *schema.Tool, n *schema.Node) *jsonval.Value {
	return (&renderer{rules: oracle.RulesOf(tool)}).schema(n)
}

// A renderer turns the nodes below one root back into JSON.
type renderer struct {
	root        *schema.Node
	rules       oracle.Rules
	isArguments bool // the root is an object, and closed, whatever it says
	closing     closing
	defs        definitions

	provider    providerRules
	patterns    patternPlan
	inlining    *inlining // nil where references stay
	tracksItems bool      // some schema has unevaluatedItems, so an added items would change what it means

	needs draft // the oldest draft that reads all that was rendered as 2020-12 does
}

func newRenderer(tool *schema.Tool, root *schema.Node, isArguments bool, provider providerRules) *renderer {
	r := &renderer{root: root, rules: oracle.RulesOf(tool), isArguments: isArguments, provider: provider, tracksItems: tracksItems(root)}
	if provider.refusesUnicodeEscapes {
		r.patterns = planPatterns(root)
	}
	if provider.dropsDefinitions {
		r.inlining = &inlining{open: map[*schema.Node]bool{root: true}, written: map[*schema.Node]bool{}}
	}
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
	return r.object(&n, r.root, r.closing.closesRoot(r.root))
}

func (r *renderer) schema(n *schema.Node) *jsonval.Value {
	if n.Types == schema.NoType || n.Enum != nil && len(n.Enum) == 0 { // validators refuse to compile an empty enum
		return jsonval.NewBool(false)
	}
	return r.object(n, n, r.closing.closes(n))
}

// object renders the keywords of n, which is original or a changed copy of it.
func (r *renderer) object(n, original *schema.Node, closed bool) *jsonval.Value {
	if closed {
		n = withKnownKeys(n)
	}
	n, notes := r.portable(n, original)
	members := slices.Concat(r.assertions(n), r.applicators(n), annotations(n, r.rules))
	if closed {
		members.add("additionalProperties", jsonval.NewBool(false))
	}
	r.addOrdering(&members)
	r.needs = max(r.needs, oldestDraft(members))
	object := jsonval.NewObject(members...)
	if notes != nil {
		object = object.With("description", withNotes(members.get("description"), notes))
	}
	if r.inlining != nil {
		return withoutSoleAllOf(inSourceOrder(object, n.Source))
	}
	return inSourceOrder(object, n.Source)
}

// addOrdering adds Gemini's propertyOrdering to the keywords of an object.
func (r *renderer) addOrdering(k *keywords) {
	properties := k.get("properties")
	if !r.provider.ordersProperties || properties == nil || len(properties.Members) < 2 || k.get("propertyOrdering") != nil {
		return
	}
	var keys []string
	for _, m := range properties.Members {
		keys = append(keys, m.Key)
	}
	k.add("propertyOrdering", stringArray(keys))
}
