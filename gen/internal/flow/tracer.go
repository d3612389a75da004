package flow

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/shape"
)

// A tracer holds what is known of the whole program.
type tracer struct {
	*program
	*index
	diags   *diag.List
	found   Result
	detours *detourLog // nil in the first run

	roots map[*types.TypeName]*root // by the type of a tool's arguments
	hooks []*types.Var              // the fields of Guard

	zeros     map[types.Type]*value
	origins   map[ssa.Value]*value
	owned     map[types.Object]*cell
	stored    map[storedHole]bool
	cells     map[allocation]*cell
	chains    map[callChain]*callChain
	summaries map[uint64]*summary

	kept     map[*shape.Tool]bool // some argument of these outlives the function that got it
	handsOut map[callKey]bool     // the functions that return the model's text without being given it

	reached map[visit]bool
	due     []*ssa.Function            // readers of what has changed in a cell with an owner
	read    map[types.Object]bool      // the owners of the cells that the current run has read
	runs    map[*ssa.Function]*summary // the last one from each entry
	work    int                        // steps taken for the current entry
}

// A visit is a call of a function with a tool's arguments.
type visit struct {
	fn   *ssa.Function
	tool *shape.Tool
}

// maxWork is far above what real handlers take. Past it, calls are no longer followed, and the arguments are lost.
const maxWork = 300_000

// An instruction is one step of work, and one more for so much of a value.
const sizePerStep = 16

func newTracer(p *program, diags *diag.List) *tracer {
	return &tracer{
		program: p, index: newIndex(p), diags: diags, stored: map[storedHole]bool{}, roots: map[*types.TypeName]*root{},
		zeros: map[types.Type]*value{}, origins: map[ssa.Value]*value{}, owned: map[types.Object]*cell{},
		cells: map[allocation]*cell{}, chains: map[callChain]*callChain{}, summaries: map[uint64]*summary{},
		reached: map[visit]bool{}, read: map[types.Object]bool{}, runs: map[*ssa.Function]*summary{},
		kept: map[*shape.Tool]bool{}, handsOut: map[callKey]bool{}, found: Result{Unfollowed: map[*shape.Tool]string{}},
	}
}

// traceAll starts in each function that gets hold of a tool's arguments, however it does: as a method of Handler,
// a field of Funcs, or a caller of a decoder. A function that was reached from another is left to that one,
// which may have checked the arguments first. It returns what [tracer.traceDue] does.
func (t *tracer) traceAll() (stoppedAt *ssa.Function) {
	for _, fn := range t.functions {
		for _, tool := range t.toolsIn(fn) {
			if !t.isHook(fn) {
				delete(t.found.Unfollowed, tool)
			}
		}
	}
	for _, fn := range t.functions {
		if slices.ContainsFunc(t.toolsIn(fn), func(tool *shape.Tool) bool { return !t.reached[visit{fn, tool}] || handles(fn, tool) }) {
			t.trace(fn)
		}
	}
	stoppedAt = t.traceDue()
	for _, fn := range t.functions {
		if run := t.runs[fn]; run != nil {
			t.found.Flows = append(t.found.Flows, run.flows...)
		}
	}
	slices.SortStableFunc(t.found.Flows, func(a, b Flow) int {
		return cmp.Or(a.Sink.Pos.Compare(b.Sink.Pos), cmp.Compare(len(a.Route), len(b.Route)))
	})
	t.found.Flows = distinctFlows(t.found.Flows)
	return stoppedAt
}

// traceDue runs the functions that read what others have kept. That may be most of a program, so those that are no
// handlers share one maxWork. It returns the first that found none left, or nil.
func (t *tracer) traceDue() (stoppedAt *ssa.Function) {
	const maxRuns = 4 // of one function, each with what the others have stored since
	for runs, work := map[*ssa.Function]int{}, 0; len(t.due) > 0; {
		fn := t.due[0]
		t.due = t.due[1:]
		switch runs[fn]++; {
		case runs[fn] > maxRuns:
		case t.toolsIn(fn) != nil:
			t.trace(fn)
		case work > maxWork:
			stoppedAt = cmp.Or(stoppedAt, fn)
		default:
			t.trace(fn)
			work += t.work
		}
	}
	if stoppedAt != nil {
		for tool := range t.kept {
			t.found.Unfollowed[tool] = cmp.Or(t.found.Unfollowed[tool], "has an argument that is kept for more code than can be followed, such as "+nameOf(stoppedAt))
		}
	}
	return stoppedAt
}

// isHook reports whether fn may be a function of a Guard, which sees a call without being its handler.
func (t *tracer) isHook(fn *ssa.Function) bool {
	return slices.ContainsFunc(t.hooks, func(hook *types.Var) bool { return types.Identical(hook.Type(), fn.Signature) }) &&
		slices.ContainsFunc(t.asValues, func(v *ssa.Function) bool { return v == fn || v.Object() != nil && v.Object() == fn.Object() })
}

// handles reports whether fn is the tool's method of Handler. A service behind it may have a method of that name,
// with a result of its own.
func handles(fn *ssa.Function, tool *shape.Tool) bool {
	params, results := fn.Signature.Params(), fn.Signature.Results()
	if fn.Signature.Recv() == nil || fn.Synthetic != "" || fn.Name() != tool.Name || params.Len() != 2 || results.Len() != 2 {
		return false
	}
	if tool.Result == nil {
		return types.IsInterface(results.At(0).Type())
	}
	return strings.HasSuffix(typeName(results.At(0).Type()), "."+tool.Result.Name)
}

// toolsPassedTo returns the tools whose arguments fn takes as a parameter or a free variable.
func (t *tracer) toolsPassedTo(fn *ssa.Function) (tools []*shape.Tool) {
	for _, typ := range slices.Concat(lists.Map(fn.Params, (*ssa.Parameter).Type), lists.Map(fn.FreeVars, (*ssa.FreeVar).Type)) {
		if r := t.rootOf(pointee(pointee(typ))); r != nil {
			tools = append(tools, r.tools...)
		}
	}
	return tools
}

// toolsIn returns the tools whose arguments some variable of fn holds.
func (t *tracer) toolsIn(fn *ssa.Function) (tools []*shape.Tool) {
	note := func(v ssa.Value) {
		if r := t.rootOf(pointee(v.Type())); r != nil && !slices.Contains(tools, r.tools[0]) {
			tools = append(tools, r.tools...)
		}
	}
	for _, param := range fn.Params {
		note(param)
	}
	for instr := range instructions(fn) {
		if _, isIterator := instr.(*ssa.Range); !isIterator {
			if v, ok := instr.(ssa.Value); ok {
				note(v)
			}
		}
	}
	return tools
}

func (t *tracer) trace(fn *ssa.Function) {
	t.work, t.read = 0, map[types.Object]bool{}
	f := t.newFrame(fn, &callChain{fn: fn}, &state{heap: map[*cell]*value{}})
	out, flows := f.run()
	if t.work > maxWork {
		for _, tool := range t.toolsIn(fn) {
			t.found.Unfollowed[tool] = "is handled by " + nameOf(fn) + ", which does too much to be followed to its end"
		}
	}
	if out.state != nil && t.toolsPassedTo(fn) == nil && out.state.reach(out.result).tainted() { // it hands out what was stored or decoded
		for _, p := range out.state.reach(out.result).holes {
			t.kept[p.hole.subject.source.Tool] = true
		}
		if !t.handsOut[fn] {
			clear(t.summaries) // some may have passed over fn, as a call that gets nothing of the model's
		}
		for _, as := range t.calledAs(fn) {
			t.handsOut[as] = true
			for _, user := range t.users[as] {
				t.schedule(user)
			}
		}
	}
	t.runs[fn] = &summary{flows: routed(flows, Call{nameOf(fn), t.position(fn.Pos())}), read: t.read}
}

func (t *tracer) schedule(fn *ssa.Function) {
	if !slices.Contains(t.due, fn) {
		t.due = append(t.due, fn)
	}
}

type storedHole struct {
	cell  *cell
	piece uint64
}

// share adds to a cell that outlives the call, if that puts something new of the model's there.
func (f *frame) share(c *cell, v *value) {
	v = withFewKeys(v)
	before := len(f.stored)
	for _, p := range f.reach(v).holes {
		if !f.stored[storedHole{c, p.id}] {
			f.stored[storedHole{c, p.given(f.facts).id}], f.kept[p.hole.subject.source.Tool] = true, true
		}
	}
	if len(f.stored) == before {
		return
	}
	c.initial = join(c.initial, f.detach(v))
	maps.DeleteFunc(f.summaries, func(_ uint64, s *summary) bool { return s.read[c.owner] })
	for _, fn := range f.functions {
		if run := f.runs[fn]; run != nil && run.read[c.owner] || slices.Contains(f.readers[c.owner], fn) || fn == f.chain.entry() {
			f.schedule(fn)
		}
	}
}

// withFewKeys keeps the first few keys that the model wrote. A cache has one for each argument of each tool,
// and one is enough to show that the map is no table of the program's own.
func withFewKeys(m *value) *value {
	const few = 4
	changed, written := *m, 0
	changed.entries = lists.Map(m.entries, func(e entry) entry {
		written += int(bit(e.key.tainted))
		if e.key.tainted && written > few {
			e.key = unknown
		}
		return e
	})
	return changed.sealed()
}
