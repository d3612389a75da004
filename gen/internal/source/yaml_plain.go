package source

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

// Text without quotes can be valid YAML and still not say what its author meant.

// textKeys are the keywords whose value may be any text.
var textKeys = []string{"description", "title", "pattern", "default", "const", "example", "$comment"}

func isPlainText(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style == 0 && n.ShortTag() == "!!str"
}

// rejoined returns the keys and values of a mapping, with the text that a comma has cut in {...} put back together.
// The parser makes a key without a value of each further piece.
func (c *yamlConverter) rejoined(n *yaml.Node) (content []*yaml.Node) {
	var pieces []string // of the last value in content
	lastKey := ""
	finish := func() {
		if len(pieces) > 1 {
			whole := *content[len(content)-1]
			whole.Value = strings.Join(pieces, "")
			content[len(content)-1] = &whole
		}
	}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		followsText := n.Style&yaml.FlowStyle != 0 && slices.Contains(textKeys, lastKey) && isPlainText(content[len(content)-1]) &&
			key.Kind == yaml.ScalarNode && key.Style == 0
		if followsText && value.ShortTag() == "!!null" && value.Value == "" && !c.hasColon(key) {
			c.warnings.Warnf(c.pos(key), "in {...} a comma ends the text, but %.60q is read as the rest of %q; quote that text", key.Value, lastKey)
			comma := ", "
			if c.characterAt(key.Line, key.Column-1) == ',' {
				comma = ","
			}
			pieces = append(pieces, comma, key.Value)
			continue
		}
		if followsText && strings.Contains(key.Value, " ") {
			c.warnings.Warnf(c.pos(key), "in {...} a comma ends the text, so %.60q is a key; if it is the rest of %q, quote that text", key.Value, lastKey)
		}
		finish()
		content, lastKey, pieces = append(content, key, value), key.Value, []string{value.Value}
		c.warnOfComment(key, value)
	}
	finish()
	return content
}

func (c *yamlConverter) hasColon(key *yaml.Node) bool {
	column := key.Column + len([]rune(key.Value))
	for c.characterAt(key.Line, column) == ' ' {
		column++
	}
	return c.characterAt(key.Line, column) == ':'
}

// characterAt returns 0 outside the text.
func (c *yamlConverter) characterAt(line, column int) rune {
	if lines := c.lines(); line <= len(lines) && 0 < column && column <= len(lines[line-1]) {
		return lines[line-1][column-1]
	}
	return 0
}

// warnOfComment catches "a channel, such as #general". A comment that is meant has a space after its #.
func (c *yamlConverter) warnOfComment(key, value *yaml.Node) {
	comment := strings.TrimLeft(value.LineComment, "#")
	if key.Value == "description" && isPlainText(value) && comment != "" && comment[0] != ' ' {
		c.warnings.Warnf(c.pos(value), "%.60q starts a comment, so the description ends before it; quote the description", value.LineComment)
	}
}

// isPythonDict reports whether a mapping is as Python prints one. Every string there has quotes, so None is null.
func isPythonDict(n *yaml.Node) bool {
	return n.Style&yaml.FlowStyle != 0 && len(n.Content) > 0 && n.Content[0].Style == yaml.SingleQuotedStyle
}

// resolveNone reads "default: None" as Python's null, unless the schema lists the word. A schema that only refers to
// another may list it there.
func (c *yamlConverter) resolveNone(schema *jsonval.Value) {
	v := schema.Get("default")
	switch {
	case !c.nones[v], listsNone(schema):
	case has(schema, "$ref", "allOf"):
		c.warnings.Warnf(v.Pos, `None is read as the word; write null for Python's None, or else "None"`)
	default:
		c.warnings.Warnf(v.Pos, `None is read as Python's, so there is no default; write null, or "None" for the word`)
		v.Kind, v.Text = jsonval.Null, ""
	}
}

func listsNone(schema *jsonval.Value) bool {
	items := func(key string) []*jsonval.Value {
		if v := schema.Get(key); v != nil {
			return v.Items
		}
		return nil
	}
	return text(schema, "const") == "None" || slices.ContainsFunc(items("enum"), func(v *jsonval.Value) bool { return v.Text == "None" }) ||
		slices.ContainsFunc(slices.Concat(items("anyOf"), items("oneOf")), listsNone)
}
