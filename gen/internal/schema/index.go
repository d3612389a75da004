package schema

import (
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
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

// below returns the subschema of v, which tokens lead to from p, and indexes it when it is new.
func (c *compiler) below(p *subschema, v *jsonval.Value, tokens ...string) *subschema {
	pointer := strings.Join(append([]string{p.pointer}, mapped(tokens, jsonval.EscapePointer)...), "/")
	if known := p.document.subschemas[pointer]; known != nil {
		return known
	}
	child := &subschema{value: c.withoutUnset(v), document: p.document, resource: p.resource, pointer: pointer, depth: p.depth + 1}
	if n := len(tokens); n >= 2 && (tokens[n-2] == "$defs" || tokens[n-2] == "definitions" || tokens[n-2] == "schemas") {
		child.defName = tokens[n-1]
	}
	c.index(child)
	return child
}

func (c *compiler) index(p *subschema) {
	if !c.withinLimits(p) {
		return
	}
	p.document.subschemas[p.pointer] = p
	c.identify(p)
	for _, m := range p.value.Members {
		if !c.counts(m.Key, p.resource.dialect) {
			continue
		}
		switch holds := keywords[m.Key].holds; {
		case holds == holdsMap:
			for _, entry := range m.Value.Members {
				c.below(p, entry.Value, m.Key, entry.Key)
			}
		case holds == holdsList || holds == holdsOne && m.Value.Kind == jsonval.Array:
			for i, item := range m.Value.Items {
				c.below(p, item, m.Key, strconv.Itoa(i))
			}
		case holds == holdsOne:
			c.below(p, m.Value, m.Key)
		}
	}
}

// identify records the URL and the anchors that p gives itself.
func (c *compiler) identify(p *subschema) {
	d := p.resource.dialect
	if p != p.resource.root && (p.value.Get("$id") != nil || p.value.Get("id") != nil) {
		d = c.dialectOf(p.value, d)
	}
	if d.draft <= draft7 && p.value.Get("$ref") != nil {
		return
	}
	text := func(key string) (*jsonval.Value, bool) {
		v := p.value.Get(key)
		return v, v != nil && c.counts(key, d) && c.expect(key, v, jsonval.String)
	}
	idKey := "$id"
	if d.draft == draft4 && p.value.Get("id") != nil {
		idKey = "id"
	}
	if id, ok := text(idKey); ok {
		c.applyID(p, id, d)
	}
	if name, ok := text("$anchor"); ok {
		p.resource.addAnchor(name.Text, p)
	}
	if name, ok := text("$dynamicAnchor"); ok {
		p.resource.addAnchor(name.Text, p)
		p.resource.dynamic[name.Text] = p
	}
	if v := p.value.Get("$recursiveAnchor"); v != nil && c.counts("$recursiveAnchor", d) {
		if c.expect("$recursiveAnchor", v, jsonval.Bool) && v.Bool && p == p.resource.root {
			p.resource.dynamic[recursiveAnchor] = p
		}
	}
}

func (c *compiler) applyID(p *subschema, id *jsonval.Value, d dialect) {
	relative, fragment := splitFragment(id.Text)
	if relative != "" {
		address, err := joinURL(p.resource.url, relative)
		if err != nil {
			c.diags.Errorf(id.Pos, "the id %q is not a URL; escape it or remove it", id.Text)
			return
		}
		c.startResource(p, address, d)
	}
	switch {
	case fragment == "":
	case c.opts.Spec && d.draft >= draft2019:
		c.diags.Errorf(id.Pos, "$id has no fragment in %s; name the schema with $anchor", d.draft)
	default:
		p.resource.addAnchor(fragment, p)
	}
}

func (c *compiler) startResource(p *subschema, address string, d dialect) {
	if p == p.resource.root {
		p.resource.url = address
	} else {
		p.resource = newResource(address, p, d)
	}
	// Generators repeat a schema with its $id, so a clash is an error only once a reference depends on it.
	if first := c.resources[address]; first == nil {
		c.resources[address] = p.resource
	} else if !jsonval.Equal(first.root.value, p.value) {
		first.ambiguous[""] = true
	}
}

func (r *resource) addAnchor(name string, p *subschema) {
	if first := r.anchors[name]; first == nil {
		r.anchors[name] = p
	} else if !jsonval.Equal(first.value, p.value) {
		r.ambiguous[name] = true
	}
}
