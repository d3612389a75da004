package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/goname"
	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A checks prints the check functions and the patterns of one tool, as its decoders ask for them.
type checks struct {
	*printer
	tool *shape.Tool

	entries  map[*schema.Node]bool // schemas that a decoder checks
	uses     map[*schema.Node]int  // how many checked schemas hold or refer to each
	names    map[*schema.Node]string
	pending  []*schema.Node
	patterns map[string]string // names by source
	tables   []jen.Code
}

func newChecks(p *printer, tool *shape.Tool) *checks {
	return &checks{
		printer: p, tool: tool, entries: map[*schema.Node]bool{}, uses: map[*schema.Node]int{},
		names: map[*schema.Node]string{}, patterns: map[string]string{},
	}
}

// entry returns the function that a decoder passes to Check.
func (c *checks) entry(check *shape.Check) jen.Code {
	for _, n := range check.Nodes {
		c.entries[n] = true
	}
	if len(check.Nodes) == 1 && !check.Root && !check.SkipsToolRules {
		return c.named(check.Nodes[0])
	}
	body := mapped(check.Nodes, func(n *schema.Node) jen.Code { return c.named(n).Call(jen.Id("v")) })
	if check.SkipsToolRules {
		body = slices.Insert(body, 0, jen.Code(onValue("SkipToolRules")))
	}
	if check.Root {
		body = append(body, onValue("Closed"))
	}
	return c.function(body)
}

// declare prints all that was asked for, and what that needs in turn.
func (c *checks) declare(f *jen.File) {
	seen := map[*schema.Node]bool{}
	for _, n := range c.pending {
		c.countUses(n, seen)
	}
	for i := 0; i < len(c.pending); i++ { //nolint:intrange // printing one check can ask for another
		n := c.pending[i]
		declare(f, jen.Func().Id(c.names[n]).Add(c.parameter()).Block(c.keywords(n)...))
	}
	for _, table := range c.tables {
		declare(f, table)
	}
}

func (c *checks) countUses(n *schema.Node, seen map[*schema.Node]bool) {
	if seen[n] {
		return
	}
	seen[n] = true
	for child := range n.Children() {
		c.uses[child]++
		c.countUses(child, seen)
	}
}

func (c *checks) parameter() jen.Code { return jen.Params(jen.Id("v").Add(c.rt("Value"))) }

func (c *checks) function(body []jen.Code) jen.Code {
	return jen.Func().Add(c.parameter()).Block(body...)
}

// named returns the top-level function of n.
func (c *checks) named(n *schema.Node) *jen.Statement {
	if trivial := c.trivial(n); trivial != nil {
		return trivial
	}
	if c.names[n] == "" {
		c.names[n], c.pending = c.newName("check", n), append(c.pending, n)
	}
	return jen.Id(c.names[n])
}

func (c *checks) trivial(n *schema.Node) *jen.Statement {
	switch {
	case n.IsTrue():
		return c.rt("Always")
	case n.Types == schema.NoType:
		return c.rt("Never")
	}
	return nil
}

// of returns the function that checks the subschema n.
func (c *checks) of(n *schema.Node) jen.Code {
	switch {
	case c.trivial(n) != nil:
		return c.trivial(n)
	case c.uses[n] > 1:
		return jen.Func().Add(c.parameter()).Add(oneLine(c.ref(n)))
	case c.entries[n]:
		return c.named(n)
	}
	body := c.keywords(n)
	if len(body) == 1 && (len(n.Refs) == 1 || len(slices.Collect(n.Children())) == 0) {
		return jen.Func().Add(c.parameter()).Add(oneLine(body[0]))
	}
	return c.function(body)
}

// ref applies n through the memo, which keeps shared and recursive schemas from being checked twice on one value.
func (c *checks) ref(n *schema.Node) jen.Code {
	function := c.named(n)
	if c.names[n] == "" {
		return function.Call(jen.Id("v"))
	}
	return onValue("Ref", jen.Lit(strings.TrimPrefix(c.names[n], "check"+c.tool.Name+"_")), function)
}

// pattern returns the variable that holds p, which first appears in n.
func (c *checks) pattern(p *pattern.Pattern, n *schema.Node) jen.Code {
	if c.patterns[p.Source] == "" {
		c.patterns[p.Source] = c.newName("pattern", n)
		c.tables = append(c.tables, jen.Var().Id(c.patterns[p.Source]).Op("=").Add(patternLiteral(p, c.runtime)))
	}
	return jen.Id(c.patterns[p.Source])
}

// newName names a declaration after the last words of n's place. It is unexported, so a number may settle a tie.
func (c *checks) newName(prefix string, n *schema.Node) string {
	words := slices.DeleteFunc(strings.Split(n.Pointer, "/"), func(word string) bool {
		return slices.Contains([]string{"", "properties", "$defs", "definitions"}, word)
	})
	if n.DefName != "" {
		words = []string{n.DefName}
	}
	// The underscore keeps one tool's names apart from another's: get's user_id from get_user's id.
	base := strings.TrimSuffix(prefix+c.tool.Name+"_"+goname.Camel(strings.Join(words[max(0, len(words)-3):], "_")), "_")
	name := base
	for i := 2; c.taken[name]; i++ {
		name = base + "_" + strconv.Itoa(i)
	}
	c.taken[name] = true
	return name
}
