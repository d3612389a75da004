package guard

import (
	"slices"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/narrow"
)

// Tools returns what the Guard offers, restricted.
func (p *Pipeline) Tools() ([]airgenrt.Tool, error) {
	if _, err := p.compile(p.steps()); err != nil {
		return nil, err
	}
	tools := p.offered(&Request{}).Tools()
	for i := range tools {
		tools[i].InputSchema = []byte(p.Restricted(tools[i].Name, string(tools[i].InputSchema)))
	}
	return tools, nil
}

// Tools is the method of that name, for a package's own type.
func Tools[T ~airgenrt.ToolFields](p *Pipeline) ([]T, error) {
	tools, err := p.Tools()
	if err != nil {
		return nil, err
	}
	return airgenrt.Tools[T](tools), nil
}

// offers reports whether a tool exists for a request, should the package have it. Where Funcs stands alone, only its
// tools do.
func (p *Pipeline) offers(r *Request, tool string) bool {
	canRun := func(c *airgenrt.Contract) bool { return p.guard.CanRun(c.Name) }
	return (p.guard == nil || p.guard.OffersAll() || p.guard.CanRun(tool) || !slices.ContainsFunc(*p.tools.Catalog, canRun)) &&
		(r.Offer == nil || p.tools.Catalog.Contract(tool) != nil && r.Offer(tool))
}

func (p *Pipeline) offered(r *Request) airgenrt.Catalog {
	return mem.Except(*p.tools.Catalog, func(c *airgenrt.Contract) bool { return !p.offers(r, c.Name) })
}

// Restricted narrows any form of a tool's input schema by the Guard's Restrict.
func (p *Pipeline) Restricted(tool, schema string) string {
	steps := p.steps()
	if r, _ := p.restriction(&steps, tool); r != nil {
		return narrow.Schema(schema, r.whole.Values, r.whole.Hide, r.whole.Require)
	}
	return schema
}
