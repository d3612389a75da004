package provider

import (
	"regexp"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

const headerKeyword = "x-mcp-header"

var (
	headerName  = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
	headerTypes = setOf("string integer boolean")
)

// A headerCheck finds each x-mcp-header for which an MCP server would fail to start, or a client drop the tool.
type headerCheck struct {
	written map[diag.Pos]bool // tells the keyword from a property or a value that only looks like it
	names   map[string]bool
	diags   *diag.List
}

// checkHeaders looks at doc, the rendered form of root, since merging a root moves its properties.
func checkHeaders(root *schema.Node, doc *jsonval.Value, diags *diag.List) {
	c := headerCheck{map[diag.Pos]bool{}, map[string]bool{}, diags}
	for n := range schema.Walk(root) {
		if header := n.Source.Get(headerKeyword); header != nil {
			c.written[header.Pos] = true
		}
	}
	c.onChain(doc)
}

// onChain checks a schema that properties alone lead to.
func (c headerCheck) onChain(object *jsonval.Value) {
	for _, m := range object.Members {
		switch m.Key {
		case headerKeyword:
			c.header(m.Value, object.Get("type"))
		case "properties":
			for _, property := range m.Value.Members {
				c.onChain(property.Value)
			}
		default:
			c.offChain(m.Value)
		}
	}
}

func (c headerCheck) offChain(v *jsonval.Value) {
	if header := v.Get(headerKeyword); header != nil && c.written[header.Pos] {
		c.diags.Errorf(header.Pos, `x-mcp-header may stand only where "properties" alone lead from the root, `+
			`never behind items, $ref or a union; move the property, or remove the header`)
	}
	for _, item := range v.Items {
		c.offChain(item)
	}
	for _, m := range v.Members {
		c.offChain(m.Value)
	}
}

func (c headerCheck) header(name, types *jsonval.Value) {
	switch {
	case types == nil || !headerTypes[types.Text]:
		c.diags.Errorf(name.Pos, `x-mcp-header needs "type" to be "string", "integer" or "boolean"`)
	case name.Kind != jsonval.String || !headerName.MatchString(name.Text):
		c.diags.Errorf(name.Pos, `x-mcp-header must be the name of an HTTP header, such as "Region"`)
	case c.names[strings.ToLower(name.Text)]:
		c.diags.Errorf(name.Pos, "another property has the x-mcp-header %q; rename one of them", name.Text)
	}
	c.names[strings.ToLower(name.Text)] = true
}
