package infer

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/spell"
)

// A keyword is what invopop's tag may say.
type keyword struct {
	on    string // the JSON types that it applies to, or "" for any
	holds string // the JSON type of its value, or "" for that of the field
}

var (
	aboutField  = keyword{holds: "string"}
	aboutNumber = keyword{"integer number", "number"}
	aboutScalar = keyword{on: "string integer number boolean"}
)

var keywords = map[string]keyword{
	"title": aboutField, "description": aboutField, "type": aboutField, "anchor": aboutField,
	"oneof_required": aboutField, "anyof_required": aboutField, "oneof_type": aboutField, "anyof_type": aboutField,
	"oneof_ref": aboutField, "anyof_ref": aboutField,
	"readOnly": {holds: "boolean"}, "writeOnly": {holds: "boolean"}, "deprecated": {holds: "boolean"},
	"enum": aboutScalar, "default": aboutScalar, "example": aboutScalar,
	"minimum": aboutNumber, "maximum": aboutNumber, "exclusiveMinimum": aboutNumber, "exclusiveMaximum": aboutNumber, "multipleOf": aboutNumber,
	"minLength": {"string", "number"}, "maxLength": {"string", "number"}, "pattern": {"string", "string"}, "format": {"string", "string"},
	"minItems": {"array", "number"}, "maxItems": {"array", "number"}, "uniqueItems": {"array", "boolean"},
	"minProperties": {"object", "number"}, "maxProperties": {"object", "number"},
}

// apply adds what its tags say to a property, and to the object that has it.
func (c *converter) apply(list tags, p property, object *node, at site) {
	for _, t := range list {
		combinator := map[string]string{"oneof": "oneOf", "anyof": "anyOf"}[strings.Split(t.key, "_")[0]]
		switch t.key {
		case "required", "optional", "type", "anchor":
		case "nullable":
			p.nullable = t.value == "true"
		case "description":
			p.description = t.value
		case "oneof_required", "anyof_required":
			requireInGroup(object, combinator, t.value, p.name)
		case "oneof_type", "anyof_type":
			for name := range strings.SplitSeq(t.value, ";") {
				p.add(combinator, ofType(name))
			}
		case "oneof_ref", "anyof_ref":
			c.errorf(at, "%s refers to schemas that are not among the Go types; drop it, and write the union in the definition", t.key)
		default:
			c.applyKeyword(t, p.node, at)
		}
	}
}

// applyKeyword gives a keyword to n or, if it is about a list's items, to those.
func (c *converter) applyKeyword(t tag, n *node, at site) {
	k, known := keywords[t.key]
	if !known {
		c.applyUnknown(t, n, at)
		return
	}
	target := n
	applies := func() bool { return k.on == "" || slices.Contains(strings.Fields(k.on), target.kind) }
	if !applies() && n.items != nil {
		target = n.items
	}
	if !applies() {
		c.warnf(at, "%s in its tag does not apply to this type, and is left out", t.key)
		return
	}
	kind := k.holds
	if kind == "" {
		kind = target.kind
	}
	v := parseValue(t.value, kind)
	switch {
	case v == nil:
		c.errorf(at, "%s=%s in its tag needs a value of the type %s", t.key, t.value, kind)
	case t.key == "enum":
		target.def = nil // these values take the place of the type's constants
		target.add("enum", v)
	case t.key == "example":
		target.add("examples", v)
	case t.key == "default" && target != n:
		n.add("default", v)
	default:
		target.set(t.key, v)
	}
}

func (c *converter) applyUnknown(t tag, n *node, at site) {
	switch near, isNear := spell.Nearest(t.key, slices.Sorted(maps.Keys(keywords))); {
	case t.isExtra && n.keywords.Get(t.key) != nil:
		if first := n.keywords.Get(t.key); first.Kind != jsonval.Array {
			n.set(t.key, jsonval.NewArray(first))
		}
		n.add(t.key, jsonval.NewString(t.value))
	case t.isExtra && (t.value == "true" || t.value == "false"):
		n.set(t.key, parseValue(t.value, "boolean"))
	case t.isExtra:
		n.set(t.key, jsonval.NewString(t.value))
	case isNear:
		c.warnf(at, "%q in its tag is no keyword, and is left out; did you mean %q?", t.key, near)
	default:
		c.warnf(at, "%q in its tag is no keyword, and is left out", t.key)
	}
}

// parseValue returns nil when text is not of that JSON type.
func parseValue(text, kind string) *jsonval.Value {
	if kind == "string" {
		return jsonval.NewString(text)
	}
	text = strings.TrimSpace(text)
	if b, err := strconv.ParseBool(text); kind == "boolean" && err == nil {
		return jsonval.NewBool(b)
	}
	if v := jsonval.NewNumber(text); jsonval.IsNumber(text) && (kind == "number" || kind == "integer" && v.IsWhole()) {
		return v
	}
	return nil
}

// requireInGroup adds a key to the branch of an object's oneOf or anyOf that has the group's name as its title.
func requireInGroup(object *node, combinator, group, key string) {
	var branches []*jsonval.Value
	if list := object.keywords.Get(combinator); list != nil {
		branches = list.Items
	}
	if i := slices.IndexFunc(branches, func(b *jsonval.Value) bool { return b.Get("title").Text == group }); i >= 0 {
		required := branches[i].Get("required")
		required.Items = append(required.Items, jsonval.NewString(key))
		return
	}
	object.add(combinator, jsonval.NewObject(member("title", jsonval.NewString(group)), member("required", jsonval.NewArray(jsonval.NewString(key)))))
}
