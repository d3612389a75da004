package schema

import (
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/lists"
)

// A document is a tool's schema, or a file that it refers to.
type document struct {
	foreign    bool
	subschemas map[string]*subschema // by pointer
}

// A resource is a schema with a URL of its own, and all below it that has none.
type resource struct {
	url       string
	root      *subschema
	dialect   dialect
	anchors   map[string]*subschema
	dynamic   map[string]*subschema // $dynamicAnchor by name, and $recursiveAnchor as recursiveAnchor
	ambiguous map[string]bool       // the anchors, or "" for the URL, that different schemas claim
}

// recursiveAnchor stands for $recursiveAnchor among the names of dynamic anchors. No fragment can spell it.
const recursiveAnchor = "/"

// A subschema is a value that is read as a schema.
type subschema struct {
	value    *jsonval.Value
	document *document
	resource *resource
	pointer  string
	depth    int
	defName  string
	node     *Node // nil until something needs it
}

// indexDocument finds the subschemas, resources and anchors of the document at address.
func (c *compiler) indexDocument(address string, v *jsonval.Value, foreign bool) *subschema {
	v = c.withoutUnset(v)
	root := &subschema{value: v, document: &document{foreign: foreign, subschemas: map[string]*subschema{}}}
	if foreign {
		root.defName = stem(address)
	}
	root.resource = newResource(address, root, c.dialectOf(v, c.defaultDialect))
	c.resources[address] = root.resource
	c.index(root)
	return root
}

func stem(address string) string {
	name := path.Base(address)
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".schema")
}

func newResource(address string, root *subschema, d dialect) *resource {
	return &resource{
		url: address, root: root, dialect: d,
		anchors: map[string]*subschema{}, dynamic: map[string]*subschema{}, ambiguous: map[string]bool{},
	}
}

// below returns the subschema of v, which tokens lead to from sub, and indexes it when it is new.
func (c *compiler) below(sub *subschema, v *jsonval.Value, tokens ...string) *subschema {
	pointer := strings.Join(append([]string{sub.pointer}, lists.Map(tokens, jsonval.EscapePointer)...), "/")
	if known := sub.document.subschemas[pointer]; known != nil {
		return known
	}
	child := &subschema{value: c.withoutUnset(v), document: sub.document, resource: sub.resource, pointer: pointer, depth: sub.depth + 1}
	if n := len(tokens); n >= 2 && (tokens[n-2] == "$defs" || tokens[n-2] == "definitions" || tokens[n-2] == "schemas") {
		child.defName = tokens[n-1]
	}
	c.index(child)
	return child
}

func (c *compiler) index(sub *subschema) {
	if !c.withinLimits(sub) {
		return
	}
	sub.document.subschemas[sub.pointer] = sub
	c.identify(sub)
	for _, m := range sub.value.Members {
		if !c.isKeywordIn(m.Key, sub.resource.dialect) {
			continue
		}
		switch holds := keywords[m.Key].holds; {
		case holds == holdsMap:
			for _, entry := range m.Value.Members {
				c.below(sub, entry.Value, m.Key, entry.Key)
			}
		case holds == holdsList || holds == holdsOne && m.Value.Kind == jsonval.Array:
			for i, item := range m.Value.Items {
				c.below(sub, item, m.Key, strconv.Itoa(i))
			}
		case holds == holdsOne:
			c.below(sub, m.Value, m.Key)
		}
	}
}

// identify records the URL and the anchors that sub gives itself.
func (c *compiler) identify(sub *subschema) {
	d := sub.resource.dialect
	if sub != sub.resource.root && (sub.value.Get("$id") != nil || sub.value.Get("id") != nil) {
		d = c.dialectOf(sub.value, d)
	}
	if d.draft <= draft7 && sub.value.Get("$ref") != nil {
		return
	}
	text := func(key string) (*jsonval.Value, bool) {
		v := sub.value.Get(key)
		return v, v != nil && c.isKeywordIn(key, d) && c.expect(key, v, jsonval.String)
	}
	idKey := "$id"
	if d.draft == draft4 && sub.value.Get("id") != nil {
		idKey = "id"
	}
	if id, ok := text(idKey); ok {
		c.applyID(sub, id, d)
	}
	if name, ok := text("$anchor"); ok {
		sub.resource.addAnchor(name.Text, sub)
	}
	if name, ok := text("$dynamicAnchor"); ok {
		sub.resource.addAnchor(name.Text, sub)
		sub.resource.dynamic[name.Text] = sub
	}
	if v := sub.value.Get("$recursiveAnchor"); v != nil && c.isKeywordIn("$recursiveAnchor", d) {
		if c.expect("$recursiveAnchor", v, jsonval.Bool) && v.Bool && sub == sub.resource.root {
			sub.resource.dynamic[recursiveAnchor] = sub
		}
	}
}

func (c *compiler) applyID(sub *subschema, id *jsonval.Value, d dialect) {
	relative, fragment := splitFragment(id.Text)
	if relative != "" {
		address, err := joinURL(sub.resource.url, relative)
		if err != nil {
			c.diags.Errorf(id.Pos, "the id %q is not a URL; escape it or remove it", id.Text)
			return
		}
		c.startResource(sub, address, d)
	}
	switch {
	case fragment == "":
	case c.opts.Spec && d.draft >= draft2019:
		c.diags.Errorf(id.Pos, "$id has no fragment in %s; name the schema with $anchor", d.draft)
	default:
		sub.resource.addAnchor(fragment, sub)
	}
}

func (c *compiler) startResource(sub *subschema, address string, d dialect) {
	if sub == sub.resource.root {
		sub.resource.url = address
	} else {
		sub.resource = newResource(address, sub, d)
	}
	// Generators repeat a schema with its $id, so a clash is an error only once a reference depends on it.
	if first := c.resources[address]; first == nil {
		c.resources[address] = sub.resource
	} else if !jsonval.Equal(first.root.value, sub.value) {
		first.ambiguous[""] = true
	}
}

func (r *resource) addAnchor(name string, sub *subschema) {
	if first := r.anchors[name]; first == nil {
		r.anchors[name] = sub
	} else if !jsonval.Equal(first.value, sub.value) {
		r.ambiguous[name] = true
	}
}
