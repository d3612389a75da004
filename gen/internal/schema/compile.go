package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/source"
)

// DefaultMaxBytes caps a call when neither its tool nor the run says otherwise.
const DefaultMaxBytes = 1 << 20

// Options say how definitions are read.
type Options struct {
	Spec     bool   // plain JSON Schema verdicts instead of the tool rules
	Formats  bool   // assert formats under Spec too
	Draft    string // the dialect of a schema without $schema; "" is 2020-12
	MaxBytes int    // the size cap of a tool without its own; 0 is DefaultMaxBytes
}

// Compile checks a definition and builds its model. It reports every fault that it can, and then returns nil.
func Compile(def *source.Definition, resolve source.Resolver, opts Options, diags *diag.List) *Tool {
	before := diags.Errors()
	fallback, ok := draftNamed(opts.Draft)
	if !ok {
		diags.Errorf(diag.Pos{}, "unknown draft %q; use 2020-12, 2019-09, 7, 6 or 4", opts.Draft)
		return nil
	}
	tool := &Tool{
		Name: def.Name, Title: def.Title, Description: def.Description, Pos: def.Pos, Definition: def,
		Answer: def.Answer, Spec: opts.Spec, MaxBytes: cmp.Or(opts.MaxBytes, DefaultMaxBytes),
	}
	readToolExtensions(tool, diags)

	run := settings{opts, dialect{fallback, usualVocabularies}, resolve, diags}
	if opts.Spec || !refusePropertyMap(def.Input, diags) {
		tool.Input = run.compile(def.URL, def.Input, def.Bare)
	}
	if tool.Input != nil && !opts.Spec && tool.Input.Admitted()&Object == NoType {
		subject := "arguments are"
		if tool.Answer {
			subject = "an answer is"
		}
		diags.Errorf(tool.Input.Pos, `%s an object, and this schema admits none; make it a property of {"type": "object"}, or use -spec`, subject)
	}
	if def.Output != nil {
		tool.Output = run.compile(def.URL, def.Output, false)
	}
	if diags.Errors() > before {
		return nil
	}
	if input, output := normalized(tool.Input), normalized(tool.Output); input != tool.Input || output != tool.Output {
		tool.written = new(*tool)
		tool.Input, tool.Output = input, output
	}
	return tool
}

// refusePropertyMap catches {"query": {"type": "string"}}, which as a schema says nothing.
func refusePropertyMap(root *jsonval.Value, diags *diag.List) bool {
	if root.Get("info") != nil && (root.Get("openapi") != nil || root.Get("swagger") != nil) {
		diags.Errorf(root.Pos, `this is an OpenAPI document and no tool; write a tool for each operation, whose schema may refer to this file with $ref`)
		return true
	}
	for key := range strings.FieldsSeq(`type properties patternProperties additionalProperties unevaluatedProperties
		$ref $dynamicRef $recursiveRef allOf anyOf oneOf not if enum const`) {
		if v := root.Get(key); v != nil && (key != "type" || v.Kind != jsonval.Object) {
			return false
		}
	}
	i := slices.IndexFunc(root.Members, func(m jsonval.Member) bool {
		if _, known := keywords[m.Key]; known {
			return m.Value.Get("type") != nil && m.Key != "propertyNames" && keywords[m.Key].holds != holdsMap
		}
		return !strings.HasPrefix(m.Key, "x-") && !strings.HasPrefix(m.Key, "$") && !isExtension(m.Key)
	})
	if i >= 0 {
		diags.Errorf(root.Members[i].Pos, `%q stands where keywords belong, so this is a map of properties and no schema; wrap it in {"type": "object", "properties": {...}}`, root.Members[i].Key)
	}
	return i >= 0
}

// settings are what the input and the output schema of a tool share.
type settings struct {
	opts           Options
	defaultDialect dialect
	resolve        source.Resolver
	diags          *diag.List
}

// A compiler builds the nodes of one schema.
type compiler struct {
	settings
	toolRoot *subschema // the root of a bare schema, where the tool's own extensions stand

	resources  map[string]*resource // by URL
	subschemas int
	gaveUp     bool

	queue          []*subschema // their nodes are still empty
	subschemaOf    map[*Node]*subschema
	definitions    []*Node        // of the tool's own schema, used or not
	ignored        []ignoredValue // to be searched for extensions at the end
	dynamicRefs    map[*Node][]dynamicRef
	dynamicAnchors map[string]bool // those that a dynamic reference names
	patterns       map[string]*pattern.Pattern
	sized          map[*jsonval.Value]string // the schemas with a format such as uint8, and that format
}

// compile returns nil after an error.
func (s settings) compile(url string, v *jsonval.Value, bare bool) *Node {
	before := s.diags.Errors()
	c := &compiler{
		settings: s, resources: map[string]*resource{}, subschemaOf: map[*Node]*subschema{},
		dynamicRefs: map[*Node][]dynamicRef{}, dynamicAnchors: map[string]bool{}, patterns: map[string]*pattern.Pattern{},
		sized: map[*jsonval.Value]string{},
	}
	if !s.opts.Spec {
		v = emptyListAsObject(v)
	}
	root := c.indexDocument(url, v, false)
	if bare {
		c.toolRoot = root
	}
	c.nodeAt(root)
	c.readQueued()
	if c.gaveUp {
		return nil
	}
	c.refuseIgnoredExtensions()

	roots := c.specialise(append([]*Node{root.node}, c.definitions...))
	nodes := slices.Collect(Walk(roots...))
	if !s.opts.Spec {
		for _, n := range nodes {
			n.applyNullable()
		}
	}
	c.checkExpansions(nodes)
	c.refuseUnreachedTargets(roots[0])
	if s.diags.Errors() > before {
		return nil
	}
	c.applySizedFormats(nodes)
	for _, n := range nodes {
		n.buildIndexes()
	}
	return roots[0]
}

// nodeAt returns the one node of sub, which readQueued fills later: references may form cycles and long chains.
func (c *compiler) nodeAt(sub *subschema) *Node {
	if sub.node == nil {
		sub.node = New()
		sub.node.Pos, sub.node.Source = sub.value.Pos, sub.value
		sub.node.Pointer, sub.node.Foreign, sub.node.DefName = sub.pointer, sub.document.foreign, sub.defName
		c.subschemaOf[sub.node] = sub
		c.queue = append(c.queue, sub)
	}
	return sub.node
}

func (c *compiler) readQueued() {
	for len(c.queue) > 0 && !c.gaveUp {
		sub := c.queue[0]
		c.queue = c.queue[1:]
		c.read(sub)
		if len(c.queue) == 0 && len(c.dynamicAnchors) > 0 {
			c.queueDynamicTargets()
		}
	}
}
