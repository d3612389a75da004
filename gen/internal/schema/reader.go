package schema

import (
	"fmt"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/spell"
)

// A reader fills the node of one subschema.
type reader struct {
	*compiler
	current *subschema
	node    *Node
	draft   draft
	members map[string]jsonval.Member // the keywords that count here
}

func (c *compiler) read(sub *subschema) {
	r := reader{c, sub, sub.node, sub.resource.dialect.draft, map[string]jsonval.Member{}}
	switch sub.value.Kind {
	case jsonval.Bool:
		if !sub.value.Bool {
			r.node.Types = NoType
		}
	case jsonval.Object:
		r.classifyKeys()
		r.readType()
		r.readAnnotations()
		r.readEnum()
		r.readNumbers()
		r.readStrings()
		r.readArrays()
		r.warnOfItemKeywords()
		r.readObjects()
		r.readDependencies()
		r.readRefs()
		r.readComposition()
		r.readDefinitions()
		r.readExtensions()
	default:
		c.diags.Errorf(sub.value.Pos, "expected a schema, got %s; %s", describe(sub.value), schemaFix(sub))
	}
}

// schemaFix guesses what was meant by a value that is no schema.
func schemaFix(sub *subschema) string {
	parent, key, _ := strings.Cut(strings.TrimPrefix(sub.pointer[max(strings.LastIndex(sub.pointer, "/properties/"), 0):], "/"), "/")
	if _, isKeyword := keywords[key]; isKeyword && parent == "properties" {
		return fmt.Sprintf(`if this is the keyword %s, move it out of "properties"`, key)
	}
	if _, isType := typesByName[sub.value.Text]; isType {
		return fmt.Sprintf(`write {"type": %q}`, sub.value.Text)
	}
	switch v := sub.value; {
	case strings.HasPrefix(strings.TrimSpace(v.Text), "{"):
		return "it was encoded twice: write the object itself, without the quotes and backslashes"
	case v.Kind == jsonval.Array && len(v.Items) == 0:
		return `PHP writes {} like this: write {} for any value, or {"type": "array"} for a list`
	case v.Kind == jsonval.Array && v.Items[0].Get("name") != nil:
		return `a list of parameters is no JSON Schema: write {"type": "object", "properties": {NAME: SCHEMA}}`
	case v.Kind == jsonval.Array:
		return `put a list of values under "enum", or a list of schemas under "anyOf"`
	}
	return `write an object such as {"type": "string"}`
}

// classifyKeys tells the keywords that count from the keys that are ignored, and warns of those that surprise.
func (r *reader) classifyKeys() {
	onlyRef := r.draft <= draft7 && r.current.value.Get("$ref") != nil
	for _, m := range r.current.value.Members {
		k, known := keywords[m.Key]
		switch {
		case isExtension(m.Key):
			continue
		case !known:
			r.warnUnknown(m)
		case !r.isKeywordIn(m.Key, r.current.resource.dialect):
			if k.asserts() && !k.in(r.draft) {
				r.diags.Warnf(m.Pos, "%s is no keyword of %s and is ignored; change $schema or -draft", m.Key, r.draft)
			}
		case onlyRef && k.asserts() && m.Key != "$ref":
			r.warnf(m, `%s is ignored beside $ref in %s; move the $ref into "allOf", or use a later draft`, m.Key, r.draft)
		default:
			r.members[m.Key] = m
		}
		// Other tools may use the parts of a shared file that this one does not.
		shared := r.node.Foreign && !k.asserts()
		if k.holds != holdsValue && !shared {
			r.ignored = append(r.ignored, ignoredValue{r.current.document, r.current.pointer + "/" + jsonval.EscapePointer(m.Key), m.Value})
		}
	}
}

func (r *reader) warnUnknown(m jsonval.Member) {
	if strings.HasPrefix(m.Key, "x-") || m.Value.Kind == jsonval.Null {
		return
	}
	if instead, ok := retired[m.Key]; ok && !r.opts.Spec {
		r.diags.Errorf(m.Pos, "%s belongs to draft 3 and is not enforced; use %s", m.Key, instead)
	} else if instead, ok := foreignKeywords[m.Key]; ok && m.Value.Kind != jsonval.Object {
		r.warnf(m, "unknown keyword %q is ignored; JSON Schema says that with %s", m.Key, instead)
	} else if near, ok := spell.Nearest(m.Key, keywordNames); ok {
		r.diags.Warnf(m.Pos, "unknown keyword %q is ignored; did you mean %q?", m.Key, near)
	} else if t := m.Value.Get("type"); t != nil && typesByName[t.Text] != NoType {
		r.warnf(m, `unknown keyword %q is ignored; if it is a property, move it into "properties"`, m.Key)
	}
}

// warnf warns under the tool rules only: with -spec, the standard's verdict is what was asked for.
func (r *reader) warnf(m jsonval.Member, format string, args ...any) {
	if !r.opts.Spec {
		r.diags.Warnf(m.Pos, format, args...)
	}
}

// warnAlone warns of each of keys that is there, since it means nothing without another keyword.
func (r *reader) warnAlone(missing string, keys ...string) {
	for _, key := range keys {
		if m, ok := r.members[key]; ok {
			r.warnf(m, "%s has no effect without %s; add that, or remove it", key, missing)
		}
	}
}

// get returns the value of a keyword that counts here, or nil.
func (r *reader) get(key string) *jsonval.Value { return r.members[key].Value }

// getKind is get for a keyword whose value has one kind. After an error it returns nil.
func (r *reader) getKind(key string, kind jsonval.Kind) *jsonval.Value {
	if v := r.get(key); v != nil && r.expect(key, v, kind) {
		return v
	}
	return nil
}

var kindNouns = [...]string{
	jsonval.Bool: "true or false", jsonval.Number: "a number", jsonval.String: "a string",
	jsonval.Array: "an array", jsonval.Object: "an object",
}

func (c *compiler) expect(key string, v *jsonval.Value, kind jsonval.Kind) bool {
	if v.Kind != kind {
		c.diags.Errorf(v.Pos, "%s must be %s, got %s; correct it or remove it", key, kindNouns[kind], describe(v))
	}
	return v.Kind == kind
}

// describe names a value in a message, briefly.
func describe(v *jsonval.Value) string {
	switch v.Kind {
	case jsonval.Array, jsonval.Object:
		return kindNouns[v.Kind]
	case jsonval.String:
		return fmt.Sprintf("the string %.60q", v.Text)
	}
	return fmt.Sprintf("%.60s", v.String())
}

// readAnnotations passes over values of the wrong type, which change no verdict, unless that would expose a secret.
func (r *reader) readAnnotations() {
	if v := r.get("description"); v != nil && v.Kind == jsonval.String {
		r.node.Description = v.Text
	}
	// These count in every draft, and beside $ref too, so that the choice of a draft cannot expose a secret.
	writeOnly, format := r.current.value.Get("writeOnly"), r.current.value.Get("format")
	r.node.Secret = isSet(writeOnly) || format != nil && format.Text == "password"
	if writeOnly != nil && writeOnly.Kind != jsonval.Null {
		r.expect("writeOnly", writeOnly, jsonval.Bool)
	}
	r.node.Default = r.get("default")
	if r.node.Default != nil && r.node.Types&Numeric == Integer {
		r.node.Default = asIntegerLiteral(r.node.Default)
	}
}

// readDefinitions checks the definitions of the tool's own schema, whether or not they are used.
func (r *reader) readDefinitions() {
	if r.node.Foreign {
		return
	}
	for _, key := range []string{"$defs", "definitions"} {
		r.definitions = append(r.definitions, schemasOf(r.schemaMap(key))...)
	}
}
