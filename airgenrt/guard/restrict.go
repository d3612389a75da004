package guard

import (
	"errors"
	"slices"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/spell"
)

// restrictions are a Guard's Restrict, checked and made ready. Its fields may change between calls, so each call
// compares the entry of its own tool with the one that was compiled.
type restrictions struct {
	source map[string]Restriction
	byTool map[string]*restriction
}

type restriction struct {
	// A copy of what was given. Its Values are two slices, which are quicker to walk than a map.
	pointers, hide, require []string
	lists                   [][]string

	whole *Restriction
	watch *airgenrt.Watch
}

// watch returns the restriction of a tool, or nil. It fails if any tool has one that is set up wrongly.
func (p *Pipeline) watch(steps *Steps, tool string) (*airgenrt.Watch, error) {
	r, err := p.restriction(steps, tool)
	if r == nil {
		return nil, err
	}
	return r.watch, nil
}

func (p *Pipeline) restriction(steps *Steps, tool string) (*restriction, error) {
	if len(steps.Restrict) == 0 {
		return nil, nil //nolint:nilnil // no restriction is no error
	}
	if all, _ := steps.State.restrictions.Load().(*restrictions); all != nil && all.hasToolsOf(steps.Restrict) {
		now, isRestricted := steps.Restrict[tool]
		if r := all.byTool[tool]; r == nil && !isRestricted || r != nil && isRestricted && r.isOf(&now) {
			return r, nil
		}
	}
	byTool, err := p.compile(*steps)
	return byTool[tool], err
}

func (all *restrictions) hasToolsOf(now map[string]Restriction) bool {
	if len(now) != len(all.byTool) || mem.SameMap(now, all.source) {
		return len(now) == len(all.byTool)
	}
	for tool := range now {
		if given := now[tool]; all.byTool[tool] == nil || !all.byTool[tool].isOf(&given) {
			return false
		}
	}
	return true
}

func (r *restriction) isOf(now *Restriction) bool {
	for i, pointer := range r.pointers {
		if values, ok := now.Values[pointer]; !ok || !slices.Equal(values, r.lists[i]) {
			return false
		}
	}
	return len(now.Values) == len(r.pointers) && slices.Equal(now.Hide, r.hide) && slices.Equal(now.Require, r.require)
}

// compile checks every restriction, and keeps them for later calls.
func (p *Pipeline) compile(steps Steps) (map[string]*restriction, error) {
	byTool := map[string]*restriction{}
	for _, tool := range mem.SortedKeys(steps.Restrict) {
		now, c := steps.Restrict[tool], p.tools.Catalog.Contract(tool)
		if c == nil {
			return nil, restrictError(tool, "does not exist")
		}
		r := &restriction{hide: slices.Clone(now.Hide), require: slices.Clone(now.Require), pointers: mem.SortedKeys(now.Values)}
		for _, pointer := range r.pointers {
			r.lists = append(r.lists, slices.Clone(now.Values[pointer]))
		}
		root := c.Table.Schema(c.Args)
		var err error
		if r.whole, err = now.Complete(root); err != nil {
			return nil, restrictError(tool, err.Error())
		}
		r.watch, byTool[tool] = airgenrt.NewWatch(check.NewOverlay(r.whole, root), root), r
	}
	if len(byTool) > 0 {
		steps.State.restrictions.Store(&restrictions{steps.Restrict, byTool})
	}
	return byTool, nil
}

func restrictError(tool, what string) error {
	return errors.New("Guard.Restrict: the tool " + spell.Excerpt(tool) + " " + what)
}
