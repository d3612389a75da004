package flow

import (
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// execute runs an instruction that does not end its block.
func (f *frame) execute(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		v := f.tested(instr.Val, instr.Block())
		f.checkFieldSink(instr, v)
		if address, ok := instr.Addr.(*ssa.IndexAddr); ok && isText(address.X.Type()) {
			f.leave(Lost, "a slice of bytes", v)
		} else if !f.postpone(instr, v) {
			f.store(f.get(instr.Addr), v)
		}
	case *ssa.MapUpdate:
		key, v := f.get(instr.Key), f.get(instr.Value)
		f.update(f.get(instr.Map), func(old *value, surely bool) *value { return old.withEntry(key, v, surely) })
	case *ssa.Send:
		f.send(f.get(instr.Chan), f.get(instr.X))
	case *ssa.Panic:
		if f.detours != nil {
			f.keep(panics, f.get(instr.X))
		}
	case *ssa.Go, *ssa.Defer:
		f.start(instr.(ssa.CallInstruction))
	case ssa.Value:
		v := f.evaluate(instr)
		if v == nil || v.id == unknown.id {
			v = f.unknownOf(instr.Type())
		}
		f.values[instr] = v
		f.work += v.size / sizePerStep
	}
}

// start runs the call of a go or a defer statement at once. What it checks protects nothing that follows.
func (f *frame) start(instr ssa.CallInstruction) {
	passed := f.allocate(nil, unknown).refs[0].cell
	before := f.clone()
	f.started[instr] = started{passed, maps.Clone(f.heap)}
	f.call(instr.Common())
	if _, deferred := instr.(*ssa.Defer); deferred {
		f.state = before
	} else {
		f.state = joinStates(before, f.state)
	}
}

// finish runs those calls again where the function returns, if the model's text has since got into their variables.
func (f *frame) finish() {
	end := f.state
	for instr := range instructions(f.fn) {
		if s, ok := f.started[instr]; ok && end.heap[s.passed] != nil {
			call := instr.(ssa.CallInstruction).Common()
			cells := f.reach(append(lists.Map(call.Args, f.get), f.get(call.Value))...).cells
			if slices.ContainsFunc(cells, func(c *cell) bool {
				return end.heap[c].digest() != s.heap[c].digest() && end.reach(end.heap[c]).tainted()
			}) {
				f.state, f.instr, f.allocated = end.clone(), instr, 1
				f.call(call)
				f.state = end
			}
		}
	}
}

func (f *frame) evaluate(v ssa.Value) *value {
	switch v := v.(type) {
	case *ssa.Call:
		return f.call(&v.Call)
	case *ssa.BinOp:
		return binary(v.Op, f.get(v.X), f.get(v.Y), v.X.Type())
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.Alloc:
		return f.allocate(pointee(v.Type()), f.zero(pointee(v.Type())))
	case *ssa.MakeSlice:
		return f.makeSlice(v)
	case *ssa.MakeMap:
		return f.allocate(nil, value{truth: undecided}.sealed())
	case *ssa.MakeChan:
		return f.origin(v)
	case *ssa.MakeClosure:
		return value{funcs: []closure{{v.Fn.(*ssa.Function), lists.Map(v.Bindings, f.get)}}, truth: neverZero}.sealed()
	case *ssa.MakeInterface:
		return value{boxes: []box{{v.X.Type(), f.get(v.X)}}, truth: neverZero}.sealed()
	case *ssa.TypeAssert:
		return f.assertType(v)
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.SliceToArrayPointer, *ssa.Range:
		return f.get(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.Convert:
		if isText(v.Type()) {
			return f.get(v.X).asChar()
		}
		return f.get(v.X)
	case *ssa.Extract:
		return f.get(v.Tuple).field(v.Index)
	case *ssa.Field:
		return f.fieldOf(f.get(v.X), structOf(v.X.Type()).Field(v.Field), v.Field)
	case *ssa.FieldAddr:
		return f.selected(f.get(v.X), selector{structOf(v.X.Type()).Field(v.Field), number{exactly, int64(v.Field)}, digest(ownerOf(v))})
	case *ssa.Index:
		if isText(v.X.Type()) {
			return charAt(f.get(v.X), v.Index)
		}
		return f.get(v.X).item(f.get(v.Index).number, pickOf(v.Index))
	case *ssa.IndexAddr:
		if isText(v.X.Type()) {
			return f.allocate(nil, charAt(f.get(v.X), v.Index))
		}
		return f.selected(f.get(v.X), selector{index: f.get(v.Index).number, pick: pickOf(v.Index)})
	case *ssa.Slice:
		return f.reslice(v)
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.Next:
		return f.next(v)
	case *ssa.Select:
		return f.selectCase(v)
	}
	return nil
}

func structOf(typ types.Type) *types.Struct { return pointee(typ).Underlying().(*types.Struct) }

func constantValue(c *ssa.Const) *value {
	switch {
	case c.Value == nil:
		return boolean(alwaysZero)
	case c.Value.Kind() == constant.String:
		return constantString(constant.StringVal(c.Value))
	case c.Value.Kind() == constant.Bool:
		return decided(constant.BoolVal(c.Value))
	case c.Value.Kind() == constant.Int:
		if n, exact := constant.Int64Val(c.Value); exact {
			return value{number: number{exactly, n}, truth: undecided}.sealed()
		}
	}
	return unknown
}

// asChar turns a constant number into its character.
func (v *value) asChar() *value {
	if v.number.kind == exactly {
		return constantString(string(rune(v.number.n)))
	}
	return v
}

func (f *frame) unary(v *ssa.UnOp) *value {
	x := f.get(v.X)
	switch v.Op {
	case token.NOT:
		return boolean(x.truth.not())
	case token.MUL:
		if address, ok := v.X.(*ssa.IndexAddr); ok && countsFromZero(address.Index) {
			return f.load(x).asEach()
		}
		return f.load(x)
	case token.ARROW:
		received := f.receive(x, digest(v))
		if v.CommaOk {
			return tuple(received, unknown)
		}
		return received
	}
	return nil
}

func (f *frame) makeSlice(v *ssa.MakeSlice) *value {
	switch empty := isInteger(v.Len, 0); {
	case isText(v.Type()):
		return constantString("")
	case empty:
		return f.slice(listOf(list{}))
	}
	return f.slice(listOf(repeating(f.zero(v.Type().Underlying().(*types.Slice).Elem()))))
}

func (f *frame) reslice(v *ssa.Slice) *value {
	x, low, high := f.get(v.X), number{exactly, 0}, f.get(v.High).number
	if v.Low != nil {
		low = f.get(v.Low).number
	}
	switch {
	case isText(v.X.Type()):
		return substring(x, low, high, digest(v))
	case isText(v.Type()): // of an array of bytes
		return concat(lists.Map(f.load(x).sliced(low, high).lists[0], func(it item) *value { return it.value.asChar() })...)
	case v.Low == nil && v.High == nil:
		return x
	}
	return f.slice(f.load(x).sliced(low, high))
}

func (f *frame) assertType(v *ssa.TypeAssert) *value {
	x := f.get(v.X)
	var held *value
	mayFail := x.open || x.truth.zero.possible
	for _, b := range x.boxes {
		switch wanted, isInterface := v.AssertedType.Underlying().(*types.Interface); {
		case isInterface && types.Implements(b.dynamic, wanted):
			held = join(held, value{boxes: []box{b}, truth: neverZero}.sealed())
		case types.Identical(b.dynamic, v.AssertedType):
			held = join(held, b.value)
		default:
			mayFail = true
		}
	}
	if x.open && x.tainted {
		held = join(held, x.asItem())
	} else if x.open {
		held = join(held, f.unknownOf(v.AssertedType))
	}
	ok := truth{outcome{possible: held != nil}, outcome{possible: mayFail || held == nil}}
	if held == nil {
		held = f.zero(v.AssertedType)
	}
	if v.CommaOk {
		return tuple(held, boolean(ok))
	}
	return held
}

// lookup reads a map. A key that is found among the program's own is no longer the model's choice.
func (f *frame) lookup(v *ssa.Lookup) *value {
	table, key := f.load(f.get(v.X)), f.get(v.Index)
	found := undecided
	if keys, _ := table.anyEntry(); keys == nil || !keys.tainted {
		found = deciding(isOwnString(key.unboxed()), nil)
	}
	pick := digest(v.Index)
	if name, ok := key.constant(); ok {
		pick = digest(name)
	}
	elem := v.X.Type().Underlying().(*types.Map).Elem()
	held := table.lookup(key)
	if held == nil || held.id == unknown.id {
		held = f.unknownOf(elem)
	}
	held = held.picked(pick).withTruth(found)
	if v.CommaOk {
		return tuple(held, boolean(found))
	}
	return held
}

func (f *frame) next(v *ssa.Next) *value {
	collection, pick := f.get(v.Iter), digest[ssa.Value](v)
	if v.IsString {
		return tuple(unknown, unknown, anyChar(collection, pick))
	}
	key, held := f.load(collection).anyEntry()
	return tuple(unknown, key.picked(pick), held.picked(pick))
}

func (f *frame) send(channel, v *value) {
	f.update(channel, func(old *value, _ bool) *value { return listOf(repeating(join(old.anyItem(), v))) })
}

func (f *frame) receive(channel *value, pick uint64) *value {
	return join(f.load(channel).anyItem().picked(pick), unknown)
}

func (f *frame) selectCase(v *ssa.Select) *value {
	results := []*value{unknown, unknown}
	for _, c := range v.States {
		if c.Send != nil {
			f.send(f.get(c.Chan), f.get(c.Send))
		} else {
			results = append(results, f.receive(f.get(c.Chan), digest(c)))
		}
	}
	return tuple(results...)
}

func (f *frame) builtin(name string, call *ssa.CallCommon, args []*value) *value {
	switch name {
	case "append":
		if isText(call.Args[0].Type()) {
			return concat(args...)
		}
		return f.slice(concatLists(lists.Map(args, f.load)...))
	case "copy":
		if isText(call.Args[0].Type()) {
			f.leave(Lost, "a slice of bytes", args[1])
		}
		target := args[0]
		if part, ok := call.Args[0].(*ssa.Slice); ok {
			target = f.get(part.X)
		}
		f.update(target, func(old *value, _ bool) *value { return concatLists(old, f.load(args[1])) })
	case "len":
		empty := emptiness(args[0])
		if contents := f.load(args[0]); !isText(call.Args[0].Type()) && len(contents.lists) == 1 {
			empty = f.reach(contents).areOwnStrings()
		}
		return value{number: number{atLeast, 0}, truth: deciding(nil, empty)}.sealed()
	case "recover":
		if f.detours != nil {
			return f.readBack(panics)
		}
	case "min", "max":
		return join(args...)
	case "ssa:wrapnilchk", "String", "StringData", "Slice", "SliceData": // the last are unsafe's
		return args[0]
	}
	return nil
}
