package outline

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/goname"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/schema"
)

const (
	// maxInlineDepth keeps the document well within the depth that the runtime's parser takes.
	maxInlineDepth = 24
	// maxInlineValues is the longest enum that is repeated wherever it is used.
	maxInlineValues = 8
)

// document prints root, with the places that are shared or too deep under $defs.
func (g *graph) document(root *place) *jsonval.Value {
	named := nameShared(root)
	doc := g.print(root)
	var defs object
	for _, p := range named {
		defs.add(p.name, g.print(p))
	}
	if len(defs) > 0 && doc.Kind == jsonval.Object {
		doc = doc.With("$defs", jsonval.NewObject(defs...))
	}
	return doc
}

// nameShared names the places that go under $defs, and returns them by name. A name depends on where the place's
// schemas are written, and never on the order in which places were found.
func nameShared(root *place) (named []*place) {
	depth, stems := map[*place]int{root: 0}, map[string]int{}
	for pending := []*place{root}; len(pending) > 0; pending = pending[1:] {
		for _, p := range pending[0].below() {
			if _, seen := depth[p]; seen {
				continue
			}
			depth[p], pending = depth[pending[0]]+1, append(pending, p)
			isLarge := len(p.below()) > 0 || len(listedValues(p.All())) > maxInlineValues
			if isLarge && (p.uses > 1 || depth[p] > maxInlineDepth) {
				p.name, depth[p], named = stem(p), 0, append(named, p)
				stems[p.name]++
			}
		}
	}
	taken := map[string]bool{}
	for _, p := range named {
		if stems[p.name] > 1 {
			p.name += goname.Hash(fmt.Sprint(pointers(p.Sure), pointers(p.Maybe)))
		}
		for taken[p.name] { // schemas in different files can have one pointer
			p.name += "_"
		}
		taken[p.name] = true
	}
	slices.SortFunc(named, func(a, b *place) int { return strings.Compare(a.name, b.name) })
	return named
}

var needsEscaping = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

func stem(p *place) string {
	all := p.All()
	n := all[max(slices.IndexFunc(all, func(n *schema.Node) bool { return n.DefName != "" }), 0)]
	lastToken := n.Pointer[strings.LastIndex(n.Pointer, "/")+1:]
	return needsEscaping.ReplaceAllString(cmp.Or(n.DefName, lastToken, "root"), "_")
}

func pointers(nodes schema.Set) (all []string) {
	for _, n := range nodes {
		if saysSomething(n) {
			all = append(all, n.Pointer)
		}
	}
	slices.Sort(all)
	return all
}

// refer prints a place where it is used. It returns nil for a nil place.
func (g *graph) refer(p *place) *jsonval.Value {
	var ref object
	switch {
	case p == nil:
		return nil
	case p == g.places[0]:
		ref.add("$ref", jsonval.NewString("#"))
	case p.name != "":
		ref.add("$ref", jsonval.NewString("#/$defs/"+p.name))
	default:
		return g.print(p)
	}
	return jsonval.NewObject(ref...)
}

func (g *graph) print(p *place) *jsonval.Value {
	var o object
	switch {
	case p.opaque:
		o.flag("opaque", true)
		o.flag("writeOnly", g.mayHoldSecret(p))
	case p.Sure.Admitted() == schema.NoType && !g.mayHoldSecret(p):
		return jsonval.NewBool(false)
	default:
		o.addValues(p)
		g.addMembers(&o, p)
		var prefix []*jsonval.Value
		for _, item := range p.prefix {
			prefix = append(prefix, g.refer(item))
		}
		o.list("prefixItems", prefix)
		o.add("items", g.refer(p.items))
		g.addConditions(&o, p)
		o.flag("writeOnly", p.All().Any(func(n *schema.Node) bool { return n.Secret }))
		o.flag("holdsSecret", slices.ContainsFunc(p.below(), g.mayHoldSecret))
	}
	return jsonval.NewObject(o...)
}

func (g *graph) addMembers(o *object, p *place) {
	var properties, patterns object
	for i, key := range p.keys {
		properties.add(key, g.refer(p.members[i]))
	}
	for _, property := range p.All().PatternProperties() {
		source := property.Pattern.Source
		patterns.flag(source, jsonval.NewObject(patterns...).Get(source) == nil)
		if !slices.ContainsFunc(g.keyPatterns, func(known *pattern.Pattern) bool { return known.Source == source }) {
			g.keyPatterns = append(g.keyPatterns, property.Pattern)
		}
	}
	o.object("properties", properties)
	o.strings("required", p.Sure.Required())
	o.strings("requiredByBranch", slices.DeleteFunc(p.Maybe.Required(), p.Sure.Requires))
	o.object("patternProperties", patterns)
	o.add("additionalProperties", g.refer(p.other))
}

func (g *graph) addConditions(o *object, p *place) {
	if nots := p.Sure.Keyword(func(n *schema.Node) *schema.Node { return n.Not }); len(nots) == 1 {
		o.add("not", provider.Subschema(g.tool, nots[0]))
	}
	var lists []*jsonval.Value
	for _, branch := range p.Sure.Collect(func(n *schema.Node) []*schema.Node { return n.OneOf }) {
		if keys := schema.Conjuncts(branch).Required(); len(keys) > 0 {
			lists = append(lists, jsonval.NewArray(stringValues(keys)...))
		}
	}
	o.list("oneOf", lists)
}

// An object is the members of one being built. Its methods leave out what is nil, false or empty.
type object []jsonval.Member

func (o *object) add(key string, v *jsonval.Value) {
	if v != nil {
		*o = append(*o, jsonval.Member{Key: key, Value: v})
	}
}

func (o *object) flag(key string, set bool) {
	if set {
		o.add(key, jsonval.NewBool(true))
	}
}

func (o *object) list(key string, items []*jsonval.Value) {
	if len(items) > 0 {
		o.add(key, jsonval.NewArray(items...))
	}
}

func (o *object) strings(key string, texts []string) { o.list(key, stringValues(texts)) }

func (o *object) object(key string, members object) {
	if len(members) > 0 {
		o.add(key, jsonval.NewObject(members...))
	}
}

func stringValues(texts []string) []*jsonval.Value {
	values := make([]*jsonval.Value, len(texts))
	for i, text := range texts {
		values[i] = jsonval.NewString(text)
	}
	return values
}
