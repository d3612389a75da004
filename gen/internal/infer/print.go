package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

const sharedFolder = "shared/"

// A printer writes nodes as JSON Schema. A definition that several schemas use gets a file, one that a single schema
// uses several times goes under its $defs, and any other is written in its place.
type printer struct {
	uses  map[*definition]*usage
	order []*definition // as they are first met

	// Of the document that is being written:
	folder   string // the way from it to the shared files
	referred []*definition
}

type usage struct {
	name    string
	sites   map[*node]bool // that refer to it
	schemas map[*node]bool // the roots from which it is reached
	isRoot  bool           // it is a tool's arguments too, and so may contain itself
}

func printFiles(tools []tool) (files []File) {
	p := &printer{uses: map[*definition]*usage{}}
	for _, t := range tools {
		// The fields of the arguments are always written out, for a reader's sake.
		p.count(t.args.inlined(), t.args)
		if t.result != nil {
			p.count(t.result, t.result)
		}
	}
	for _, t := range tools {
		if u := p.uses[t.args.def]; u != nil {
			u.isRoot = true
		}
	}
	p.nameDefinitions(tools)
	p.folder = sharedFolder
	for _, t := range tools {
		files = append(files, File{Path: fileName(t.name), Root: p.tool(t)})
	}
	p.folder = ""
	for _, def := range p.order {
		if p.isShared(def) {
			root := p.document(def.body)
			root.Members = slices.Insert(root.Members, 0, member("x-airgen-shared", jsonval.NewString(p.uses[def].name)))
			files = append(files, File{Path: sharedFolder + p.uses[def].name + ".json", Root: placed(root, def.body.pos), Shared: true})
		}
	}
	return files
}

// fileName keeps clear of npm's files, which no command reads.
func fileName(tool string) string {
	if tool == "package" || tool == "package-lock" {
		return tool + ".tool.json"
	}
	return tool + ".json"
}

func (p *printer) count(n, root *node) {
	if def := n.def; def != nil {
		if p.uses[def] == nil {
			p.uses[def], p.order = &usage{sites: map[*node]bool{}, schemas: map[*node]bool{}}, append(p.order, def)
		}
		u := p.uses[def]
		if u.sites[n] = true; !u.schemas[root] {
			u.schemas[root] = true
			p.count(def.body, root)
		}
	}
	for _, child := range n.children() {
		p.count(child, root)
	}
}

func (p *printer) isShared(def *definition) bool { return len(p.uses[def].schemas) > 1 }

func (p *printer) isInline(def *definition) bool {
	return !p.isShared(def) && len(p.uses[def].sites) == 1 && !p.uses[def].isRoot
}

func (p *printer) tool(t tool) *jsonval.Value {
	args := *t.args.inlined()
	v := jsonval.NewObject(member("name", jsonval.NewString(t.name)))
	if args.description != "" {
		v = v.With("description", jsonval.NewString(args.description))
	}
	args.description = ""
	v = v.With("inputSchema", p.document(&args))
	if t.result != nil {
		result := t.result
		if result.def != nil && !p.isShared(result.def) {
			result = result.inlined()
		}
		// MCP wants the type on the root itself.
		v = v.With("outputSchema", jsonval.NewObject(append(ofType("object").Members, p.document(result).Without("type").Members...)...))
	}
	return placed(v, t.args.pos)
}

// document writes a root schema with its $defs.
func (p *printer) document(root *node) *jsonval.Value {
	p.referred = nil
	v, defs := p.schema(root), jsonval.NewObject()
	for len(defs.Members) < len(p.referred) { // writing one may refer to more
		def := p.referred[len(defs.Members)]
		defs.Members = append(defs.Members, member(p.uses[def].name, p.schema(def.body)))
	}
	if len(defs.Members) > 0 {
		v = v.With("$defs", defs)
	}
	return v
}

func (p *printer) schema(n *node) *jsonval.Value {
	if n.def != nil && p.isInline(n.def) {
		n = n.inlined()
	}
	v, legend := p.typeOf(n), n.legend
	if n.def != nil && n.description != "" {
		legend = n.def.body.legend
	}
	if n.description+legend != "" {
		v = v.With("description", jsonval.NewString(strings.TrimSpace(n.description+"\n"+legend)))
	}
	if strings.Contains("\n"+n.description, "\nDeprecated: ") {
		v = v.With("deprecated", jsonval.NewBool(true))
	}
	for _, m := range n.keywords.Members {
		switch {
		case n.nullable && m.Key == "enum":
			m.Value = jsonval.NewArray(append(slices.Clip(m.Value.Items), jsonval.NewNull())...)
		case n.nullable && n.kind == "" && (m.Key == "oneOf" || m.Key == "anyOf") &&
			!slices.ContainsFunc(m.Value.Items, func(b *jsonval.Value) bool { return jsonval.Equal(b, ofType("null")) }):
			m.Value = jsonval.NewArray(append(slices.Clip(m.Value.Items), ofType("null"))...)
		}
		v = v.With(m.Key, m.Value)
	}
	v.Members = append(v.Members, p.subschemas(n)...)
	return placed(v, n.pos)
}

// typeOf returns a schema with the type of n, or with its reference.
func (p *printer) typeOf(n *node) *jsonval.Value {
	switch {
	case n.def != nil && n.nullable:
		return jsonval.NewObject(member("anyOf", jsonval.NewArray(p.reference(n.def), ofType("null"))))
	case n.def != nil:
		return p.reference(n.def)
	case n.kind == "":
		return jsonval.NewObject()
	case n.nullable:
		return jsonval.NewObject(member("type", jsonval.NewArray(jsonval.NewString(n.kind), jsonval.NewString("null"))))
	}
	return ofType(n.kind)
}

func (p *printer) reference(def *definition) *jsonval.Value {
	target := p.folder + p.uses[def].name + ".json"
	if !p.isShared(def) {
		if target = "#/$defs/" + p.uses[def].name; !slices.Contains(p.referred, def) {
			p.referred = append(p.referred, def)
		}
	}
	return jsonval.NewObject(member("$ref", jsonval.NewString(target)))
}

func (p *printer) subschemas(n *node) (members []jsonval.Member) {
	if n.items != nil {
		members = append(members, member("items", p.schema(n.items)))
	}
	if n.keys != nil {
		members = append(members, member("propertyNames", p.schema(n.keys)))
	}
	if n.values != nil {
		members = append(members, member("additionalProperties", p.schema(n.values)))
	}
	if !n.isStruct {
		return members
	}
	properties, required := jsonval.NewObject(), jsonval.NewArray()
	for _, property := range n.properties {
		properties.Members = append(properties.Members, member(property.name, p.schema(property.node)))
		if property.required {
			required.Items = append(required.Items, jsonval.NewString(property.name))
		}
	}
	members = append(members, member("properties", properties))
	if len(required.Items) > 0 {
		members = append(members, member("required", required))
	}
	if len(n.properties) == 0 { // the tool rules close any other
		members = append(members, member("additionalProperties", jsonval.NewBool(false)))
	}
	return members
}

// placed gives a position to the parts of v that have none.
func placed(v *jsonval.Value, pos diag.Pos) *jsonval.Value {
	v.Pos = cmp.Or(v.Pos, pos)
	for _, item := range v.Items {
		if item.Pos == (diag.Pos{}) {
			placed(item, pos)
		}
	}
	for i, m := range v.Members {
		if m.Value.Pos == (diag.Pos{}) {
			placed(m.Value, pos)
		}
		v.Members[i].Pos = m.Value.Pos
	}
	return v
}
