package flow

import (
	"go/types"
	"iter"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// An index says where the program defines, calls, writes and reads things.
type index struct {
	functions []*ssa.Function // each before those that it calls, but for recursion
	callers   map[*ssa.Function][]ssa.CallInstruction
	closures  map[*ssa.Function]*ssa.MakeClosure
	asValues  []*ssa.Function // used other than by a plain call
	concrete  []types.Type    // that an interface may hold

	users       map[callKey][]*ssa.Function
	leadsToSink map[*ssa.Function]bool

	// By field or global:
	writes  map[types.Object][]ssa.Value
	readers map[types.Object][]*ssa.Function
}

func newIndex(p *program) *index {
	x := &index{
		callers: map[*ssa.Function][]ssa.CallInstruction{}, closures: map[*ssa.Function]*ssa.MakeClosure{},
		writes: map[types.Object][]ssa.Value{}, readers: map[types.Object][]*ssa.Function{},
		users: map[callKey][]*ssa.Function{}, leadsToSink: map[*ssa.Function]bool{},
	}
	seen := map[*ssa.Function]bool{}
	var visit func(*ssa.Function)
	visit = func(fn *ssa.Function) {
		if fn == nil || seen[fn] || !p.follows(fn) || fn.TypeParams().Len() > len(fn.TypeArgs()) {
			return
		}
		seen[fn] = true
		for instr := range instructions(fn) {
			for _, used := range x.record(p, fn, instr) {
				visit(used)
			}
		}
		x.functions = append(x.functions, fn)
	}
	for _, pkg := range p.named {
		for _, name := range slices.Sorted(maps.Keys(pkg.Members)) {
			switch member := pkg.Members[name].(type) {
			case *ssa.Function:
				visit(member)
			case *ssa.Type:
				if named, ok := member.Type().(*types.Named); ok && named.TypeParams().Len() == 0 && !types.IsInterface(named) {
					x.concrete = append(x.concrete, types.NewPointer(named))
					for method := range named.Methods() {
						visit(p.FuncValue(method))
					}
				}
			}
		}
	}
	slices.Reverse(x.functions)
	x.findWaysToSinks()
	return x
}

// A callKey is what a call says of its function: the *ssa.Function itself, the name of an interface's method, or the
// [signatureOf] a function value.
type callKey any

func signatureOf(s *types.Signature) callKey { return typeutil.MakeHasher().Hash(s) }

// calledAs returns all the keys that may stand for fn.
func (x *index) calledAs(fn *ssa.Function) []callKey {
	if fn.Signature.Recv() != nil {
		return []callKey{fn, fn.Name()}
	} else if slices.Contains(x.asValues, fn) {
		return []callKey{fn, signatureOf(fn.Signature)}
	}
	return []callKey{fn}
}

// findWaysToSinks notes the users of each key, and marks the functions from which a sink may be reached.
func (x *index) findWaysToSinks() {
	var due []*ssa.Function
	for _, fn := range x.functions {
		for instr := range instructions(fn) {
			if mayBeSink(instr) {
				due = append(due, fn)
			}
			for _, operand := range instr.Operands(nil) {
				if used, ok := (*operand).(*ssa.Function); ok && len(used.Blocks) == 0 && isSink(used.Object()) {
					due = append(due, fn, used)
				} else if ok {
					x.users[used] = append(x.users[used], fn)
				}
			}
			if call, ok := instr.(ssa.CallInstruction); ok && call.Common().StaticCallee() == nil {
				key := signatureOf(call.Common().Signature())
				if call.Common().IsInvoke() {
					key = call.Common().Method.Name()
				}
				x.users[key] = append(x.users[key], fn)
			}
		}
	}
	for ; len(due) > 0; due = due[1:] {
		if fn := due[0]; !x.leadsToSink[fn] {
			x.leadsToSink[fn] = true
			for _, as := range x.calledAs(fn) {
				due = append(due, x.users[as]...)
			}
		}
	}
}

func instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}

// record notes what an instruction does, and returns the functions that it makes reachable.
func (x *index) record(p *program, fn *ssa.Function, instr ssa.Instruction) (used []*ssa.Function) {
	var called *ssa.Value
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		if callee := instr.Common().StaticCallee(); callee != nil {
			x.callers[callee], called = append(x.callers[callee], instr), &instr.Common().Value
		}
	case *ssa.MakeClosure:
		x.closures[instr.Fn.(*ssa.Function)] = instr
	case *ssa.MakeInterface:
		// An instance of a generic type is declared nowhere, and a library's type may stand behind the user's interface.
		declared, isDeclared := types.Unalias(instr.Type()).(*types.Named)
		if named, ok := types.Unalias(pointee(instr.X.Type())).(*types.Named); ok &&
			(named.TypeArgs().Len() > 0 || isDeclared && declared.Obj().Pkg() != nil && p.homeOf(declared.Obj()) == inNamed) {
			if pointer := types.NewPointer(named); !slices.ContainsFunc(x.concrete, func(t types.Type) bool { return types.Identical(t, pointer) }) {
				x.concrete = append(x.concrete, pointer)
				for method := range p.MethodSets.MethodSet(pointer).Methods() {
					used = append(used, p.MethodValue(method))
				}
			}
		}
	case *ssa.Store:
		if owner := ownerOf(instr.Addr); owner != nil {
			x.writes[owner] = append(x.writes[owner], instr.Val)
		}
	case *ssa.FieldAddr:
		x.readBy(ownerOf(instr), fn)
	case *ssa.Field:
		x.readBy(structOf(instr.X.Type()).Field(instr.Field), fn)
	}
	for _, operand := range instr.Operands(nil) {
		switch v := (*operand).(type) {
		case *ssa.Global:
			x.readBy(v.Object(), fn)
		case *ssa.Function:
			used = append(used, v)
			if operand != called {
				x.asValues = append(x.asValues, v)
			}
		}
	}
	return used
}

func (x *index) readBy(owner types.Object, fn *ssa.Function) {
	if !slices.Contains(x.readers[owner], fn) {
		x.readers[owner] = append(x.readers[owner], fn)
	}
}

// ownerOf returns the field or the global that v is the address of, or nil.
func ownerOf(v ssa.Value) types.Object {
	switch v := v.(type) {
	case *ssa.Global:
		return v.Object()
	case *ssa.FieldAddr:
		return structOf(v.X.Type()).Field(v.Field)
	}
	return nil
}
