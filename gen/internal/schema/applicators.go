package schema

import (
	"strconv"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// subschema returns the node of v, which tokens lead to from here.
func (r *reader) subschema(v *jsonval.Value, tokens ...string) *Node {
	if v.Kind == jsonval.Bool && r.opts.Spec && r.draft == draft4 && tokens[0] != "additionalProperties" && tokens[0] != "additionalItems" {
		r.diags.Errorf(v.Pos, `%s is no schema in draft 4; write {} or {"not": {}}`, v)
	}
	return r.nodeAt(r.below(r.current, v, tokens...))
}

func (r *reader) schema(key string) *Node {
	if v := r.get(key); v != nil {
		return r.subschema(v, key)
	}
	return nil
}

func (r *reader) schemaList(key string) []*Node {
	var nodes []*Node
	if list := r.getKind(key, jsonval.Array); list != nil {
		for i, item := range list.Items {
			nodes = append(nodes, r.subschema(item, key, strconv.Itoa(i)))
		}
	}
	return nodes
}

// entries returns the members of a keyword whose value is an object.
func (r *reader) entries(key string) []jsonval.Member {
	if v := r.getKind(key, jsonval.Object); v != nil {
		return v.Members
	}
	return nil
}

func (r *reader) schemaMap(key string) []Property {
	var properties []Property
	for _, m := range r.entries(key) {
		properties = append(properties, r.property(key, m))
	}
	return properties
}

func (r *reader) property(key string, m jsonval.Member) Property {
	return Property{Name: m.Key, Pos: m.Pos, Schema: r.subschema(m.Value, key, m.Key)}
}

func (r *reader) readComposition() {
	n := r.node
	n.AllOf, n.AnyOf, n.OneOf = r.branches("allOf"), r.branches("anyOf"), r.branches("oneOf")
	n.Not = r.schema("not")
	n.If = r.schema("if")
	if n.If != nil {
		n.Then, n.Else = r.schema("then"), r.schema("else")
	} else {
		r.warnAlone("if", "then", "else")
	}
}

func (r *reader) branches(key string) []*Node {
	if v := r.get(key); v != nil && v.Kind == jsonval.Array && len(v.Items) == 0 {
		r.diags.Errorf(v.Pos, "%s is empty; list at least one schema, or remove it", key)
	}
	return r.schemaList(key)
}

func (r *reader) readArrays() {
	n := r.node
	r.readItems()
	r.readRange(&n.ItemCount, "minItems", "maxItems")
	if v := r.getKind("uniqueItems", jsonval.Bool); v != nil {
		n.UniqueItems = v.Bool
	}
	n.Contains = r.schema("contains")
	if n.Contains != nil {
		r.readRange(&n.ContainsCount, "minContains", "maxContains")
		n.ContainsIsSilent = r.draft < draft2020
	} else {
		r.warnAlone("contains", "minContains", "maxContains")
	}
	n.UnevaluatedItems = r.schema("unevaluatedItems")
}

// itemKeywords say nothing about an array, so on one they were meant for its items or for its length.
var itemKeywords = map[string]string{
	"minLength": ", or write minItems", "maxLength": ", or write maxItems", "minimum": ", or write minItems", "maximum": ", or write maxItems",
	"exclusiveMinimum": "", "exclusiveMaximum": "", "multipleOf": "", "pattern": "", "properties": "", "required": "",
}

func (r *reader) warnOfItemKeywords() {
	if r.node.Types&^Null != Array {
		return
	}
	for key, alternative := range itemKeywords {
		if m, ok := r.members[key]; ok && (m.Value.Text != "" || len(m.Value.Members)+len(m.Value.Items) > 0) {
			r.warnf(m, `%s has no effect on an array; move it under "items"%s`, key, alternative)
		}
	}
}

// readItems reads both spellings of a tuple: prefixItems with items, and the older items with additionalItems.
func (r *reader) readItems() {
	n, items := r.node, r.get("items")
	hasPrefix := r.get("prefixItems") != nil
	n.PrefixItems = r.schemaList("prefixItems")
	switch {
	case items == nil && hasPrefix:
		n.Items = r.schema("additionalItems")
	case items == nil || items.Kind != jsonval.Array:
		n.Items = r.schema("items")
		r.warnAlone("a list under items", "additionalItems")
	case hasPrefix || r.opts.Spec && r.draft == draft2020:
		r.diags.Errorf(items.Pos, "items must be one schema here; the list belongs under prefixItems")
	default:
		n.PrefixItems, n.Items = r.schemaList("items"), r.schema("additionalItems")
	}
}

func (r *reader) readObjects() {
	n := r.node
	n.Properties = r.schemaMap("properties")
	for _, p := range r.schemaMap("patternProperties") {
		n.PatternProperties = append(n.PatternProperties, PatternProperty{r.compilePattern(p.Name, p.Pos), p.Schema})
	}
	n.AdditionalProperties = r.schema("additionalProperties")
	n.UnevaluatedProperties = r.schema("unevaluatedProperties")
	n.PropertyNames = r.schema("propertyNames")
	r.readRange(&n.PropertyCount, "minProperties", "maxProperties")
	switch v := r.get("required"); {
	case v == nil:
	case v.Kind == jsonval.Bool && v.Bool:
		r.diags.Errorf(v.Pos, `"required": true is draft 3's form; move the property's name into the "required" list of its object`)
	case v.Get("0") != nil || v.Get("1") != nil:
		r.diags.Errorf(v.Pos, "required must be a list, and PHP writes one with gaps as an object; renumber it with array_values")
	default:
		n.Required = r.keyList("required", v)
	}
}

// keyList reads a list of property names and drops repeats.
func (r *reader) keyList(key string, list *jsonval.Value) []string {
	if list.Kind != jsonval.Array {
		r.diags.Errorf(list.Pos, `%s must be a list of property names such as ["id"], got %s; correct it or remove it`, key, describe(list))
	}
	var names []string
	seen := map[string]bool{}
	for _, v := range list.Items {
		if r.expect("a name in "+key, v, jsonval.String) && !seen[v.Text] {
			seen[v.Text] = true
			names = append(names, v.Text)
		}
	}
	return names
}

// readDependencies reads dependentRequired, dependentSchemas, and dependencies, which was both.
func (r *reader) readDependencies() {
	n := r.node
	for _, key := range []string{"dependentRequired", "dependentSchemas", "dependencies"} {
		for _, m := range r.entries(key) {
			if key == "dependentRequired" || key == "dependencies" && m.Value.Kind == jsonval.Array {
				n.DependentRequired = append(n.DependentRequired, Dependency{m.Key, r.keyList(key, m.Value)})
			} else {
				n.DependentSchemas = append(n.DependentSchemas, r.property(key, m))
			}
		}
	}
}
