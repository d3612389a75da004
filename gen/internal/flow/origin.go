package flow

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A handler uses things that were set up before it was called: a compiled pattern, a table, the name of a program,
// the function in a field. This file finds them by going backwards from their use to where they were made.

// origin returns what v may be, whoever calls its function.
func (t *tracer) origin(v ssa.Value) *value {
	if known, ok := t.origins[v]; ok {
		return known
	}
	t.origins[v] = unknown // for a value that depends on itself
	found := t.findOrigin(v)
	if found == nil || found.id == unknown.id {
		found = t.unknownOf(v.Type())
	}
	t.origins[v] = found
	return found
}

func (t *tracer) findOrigin(v ssa.Value) *value {
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value == nil {
			return t.zero(v.Type())
		}
		return constantValue(v)
	case *ssa.Function:
		return value{funcs: []closure{{fn: v}}, truth: neverZero}.sealed()
	case *ssa.Global:
		if v.Object() != nil {
			return pointerTo(t.cellOf(v.Object()))
		}
	case *ssa.Parameter:
		return t.parameter(v)
	case *ssa.FreeVar:
		for i, free := range v.Parent().FreeVars {
			if made := t.closures[v.Parent()]; free == v && made != nil {
				return t.origin(made.Bindings[i])
			}
		}
	case *ssa.MakeChan: // it outlives the call, so that a receiver that has started first is run again
		owner := types.NewVar(v.Pos(), nil, "channel", v.Type())
		if t.toolsPassedTo(v.Parent()) == nil {
			t.readBy(owner, v.Parent())
		}
		return pointerTo(&cell{owner: owner, initial: listOf(list{})})
	case *ssa.Alloc, *ssa.MakeMap:
		return t.container(v)
	case *ssa.Phi:
		return join(lists.Map(v.Edges, t.origin)...)
	case *ssa.Call:
		if callee := v.Call.StaticCallee(); callee != nil && t.follows(callee) {
			return t.results(callee)
		} else if _, isBuiltin := v.Call.Value.(*ssa.Builtin); isBuiltin || callee != nil && stubs[fullName(callee.Object())] != nil {
			return t.evaluateAlone(v)
		}
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return t.evaluateAlone(v)
		}
	case *ssa.BinOp, *ssa.Slice, *ssa.FieldAddr, *ssa.Field, *ssa.Extract, *ssa.Lookup, *ssa.Convert,
		*ssa.MakeClosure, *ssa.MakeInterface, *ssa.ChangeType, *ssa.ChangeInterface:
		return t.evaluateAlone(v)
	}
	return nil
}

// evaluateAlone runs one instruction on the origins of its operands.
func (t *tracer) evaluateAlone(v ssa.Value) *value {
	f := t.newFrame(v.Parent(), &callChain{fn: v.Parent()}, &state{heap: map[*cell]*value{}})
	f.instr = v.(ssa.Instruction)
	if result := f.evaluate(v); f.state != nil {
		return f.detach(result)
	}
	return nil
}

// parameter joins what the callers pass. A tool's arguments are left to the runs that start in those callers.
func (t *tracer) parameter(v *ssa.Parameter) (passed *value) {
	const manyCallers = 8 // a function with more is no constructor
	if t.rootOf(pointee(v.Type())) != nil || len(t.callers[v.Parent()]) > manyCallers {
		return nil
	}
	for i, param := range v.Parent().Params {
		for _, call := range t.callers[v.Parent()] {
			if param == v {
				passed = join(passed, t.originElsewhere(call.Common().Args[i]))
			}
		}
	}
	return passed
}

// originElsewhere is origin for a value that other code passes or stores. That code was not run, so its checks are unknown,
// and a tool's arguments cannot be judged from it.
func (t *tracer) originElsewhere(v ssa.Value) *value {
	found := t.origin(v)
	if new(state).reach(found).tainted() {
		return unknown
	}
	if len(found.texts) > 0 {
		found = found.asInitial()
	}
	loosened := *found
	loosened.number, loosened.truth = number{}, undecided
	return loosened.sealed()
}

func (t *tracer) results(fn *ssa.Function) (all *value) {
	for instr := range instructions(fn) {
		if ret, ok := instr.(*ssa.Return); ok {
			all = join(all, resultOf(lists.Map(ret.Results, t.originElsewhere)))
		}
	}
	return all
}

// container returns the address of a variable, an array or a map, with all that its function puts in it.
func (t *tracer) container(v ssa.Value) *value {
	contents := value{truth: undecided}.sealed()
	switch typ := pointee(v.Type()); typ.Underlying().(type) {
	case *types.Struct:
		return nil // its fields have cells of their own
	case *types.Array:
		contents = t.zero(typ)
	}
	for _, instr := range *v.Referrers() {
		switch instr := instr.(type) {
		case *ssa.MapUpdate:
			contents = contents.withEntry(t.originElsewhere(instr.Key), t.originElsewhere(instr.Value), false)
		case *ssa.Store:
			if instr.Addr == v {
				contents = join(contents, t.originElsewhere(instr.Val))
			}
		case *ssa.IndexAddr:
			item := unknown
			for _, use := range *instr.Referrers() {
				if store, ok := use.(*ssa.Store); ok {
					item = t.originElsewhere(store.Val)
				}
			}
			contents = contents.withItem(t.origin(instr.Index).number, func(*value, bool) *value { return item })
		case *ssa.Call: // such as flag.StringVar
			contents = join(contents, unknown)
		}
	}
	return pointerTo(&cell{initial: contents})
}

// cellOf returns the cell of a global, or the one that stands for a field in all the structs that were not followed.
func (t *tracer) cellOf(owner types.Object) *cell {
	if c, ok := t.owned[owner]; ok {
		return c
	}
	c := &cell{owner: owner, initial: t.unknownOf(owner.Type())}
	t.owned[owner] = c
	written := join(lists.Map(t.writes[owner], t.originElsewhere)...)
	switch owner.Type().Underlying().(type) {
	case *types.Map, *types.Chan: // what is put in one outlives the call too
		contents := unknown
		if written != nil {
			for _, r := range written.refs {
				contents = join(contents, r.cell.initial)
			}
		}
		c.initial = pointerTo(&cell{owner: owner, initial: contents}).withTruth(undecided)
		if _, isChannel := owner.Type().Underlying().(*types.Chan); isChannel { // a worker may hold it under another name
			c.initial = join(c.initial, written)
		}
	case *types.Struct: // its fields have cells of their own
	default:
		if written != nil {
			c.initial = written
		}
		if _, isGlobal := owner.Pkg().Scope().Lookup(owner.Name()).(*types.Var); isGlobal && types.Identical(owner.Type(), errorType) {
			c.initial = c.initial.withTruth(neverZero) // a sentinel
		}
	}
	return c
}
