package flow

import (
	"cmp"
	"encoding/base64"
	"go/types"
	"net/url"
	"reflect"
	"strings"
)

func decoderModels() map[string]model {
	decoder := func(arg int, change *Change) model {
		change.Decodes = true
		return func(c *external) *value { return c.passing(eachAlone(c.args[arg], change, unchecked)) }
	}
	unescape := &Change{Name: "Unescape", Alters: `%`, Undo: func(s string) string { return strings.ReplaceAll(url.PathEscape(s), ".", "%2E") }}
	fromBase64 := &Change{Name: "base64", Undo: func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }}
	return map[string]model{
		"net/url.{Query,Path}Unescape": decoder(0, unescape.applying(func(s string) string {
			decoded, _ := url.PathUnescape(s)
			return decoded
		})),
		"(*encoding/base64.Encoding).DecodeString": decoder(1, fromBase64.applying(func(s string) string {
			decoded, _ := base64.StdEncoding.DecodeString(s)
			return string(decoded)
		})),
		"strconv.Unquote html.UnescapeString": decoder(0, &Change{Name: "Unquote", Alters: `[\\&]`}),
		"encoding/json.Unmarshal": func(c *external) *value {
			c.unmarshal(c.args[0], c.args[1])
			return nil
		},
		"encoding/json.NewDecoder": func(c *external) *value { return c.allocate(nil, c.textIn(c.args[0])) },
		"(*encoding/json.Decoder).Decode": func(c *external) *value {
			c.unmarshal(c.textIn(c.args[0]), c.args[1])
			return nil
		},
	}
}

var jsonDecoding = &Change{Name: "Unmarshal", Decodes: true}

// unmarshal fills a variable from JSON.
func (c *external) unmarshal(data, target *value) {
	for _, b := range target.boxes {
		typ := pointee(b.dynamic)
		filled := c.unknownOf(typ)
		if c.rootOf(typ) == nil && data.tainted {
			filled = nil
			for _, p := range c.reach(data).holes {
				filled = join(filled, c.decoded(p, typ, 0))
			}
		}
		c.store(b.value, filled)
	}
}

// decoded returns the value of a type that is read from the JSON in a hole. For an argument that was left as JSON,
// each part has its own place in the call.
func (c *external) decoded(p piece, typ types.Type, depth int) *value {
	below := func(step Step) piece {
		if source := p.hole.subject.source; source.Raw && p.hole.subject.parent == nil {
			return source.below(step).value().texts[0][0]
		}
		return p.changed(&Change{pick: digest(step.Key)}, unchecked)
	}
	text := func(p piece) *value {
		if !p.hole.subject.source.Raw {
			p = p.changed(jsonDecoding, unchecked)
		}
		return stringOf(text{p})
	}
	const maxDepth = 6
	if depth > maxDepth || isScalar(typ) {
		return unknown
	}
	if isText(typ) {
		return text(p)
	}
	switch under := typ.Underlying().(type) {
	case *types.Pointer:
		return c.slice(c.decoded(p, under.Elem(), depth+1))
	case *types.Slice:
		return c.slice(listOf(repeating(c.decoded(below(Step{Kind: Item}), under.Elem(), depth+1))))
	case *types.Map:
		return c.slice(value{entries: []entry{{text(below(Step{Kind: OtherKey})), text(p).asItem()}}, truth: undecided}.sealed())
	case *types.Struct:
		fields := make([]*value, under.NumFields())
		for i := range fields {
			key, _, _ := strings.Cut(reflect.StructTag(under.Tag(i)).Get("json"), ",")
			switch field := under.Field(i); {
			case field.Embedded() && key == "":
				fields[i] = c.decoded(p, field.Type(), depth+1)
			case field.Exported() && key != "-":
				fields[i] = c.decoded(below(Step{Key: cmp.Or(key, field.Name())}), field.Type(), depth+1)
			default:
				fields[i] = unknown
			}
		}
		return tuple(fields...)
	}
	return text(p).asItem()
}
