package flow

import (
	"cmp"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A callChain is a call, with the calls that led to it.
type callChain struct {
	caller         *callChain
	site           ssa.Instruction
	fn             *ssa.Function
	untaintedCalls int // how many of the latest calls in the chain got no text from the model
	limit          int // the work after which its calls are no longer followed, or 0
}

type allocation struct {
	chain *callChain
	instr ssa.Instruction
	nth   int
}

// A summary is what a function does with certain arguments.
type summary struct {
	result  *value
	returns bool
	facts   facts
	writes  map[*cell]*value
	flows   []Flow
	read    map[types.Object]bool // the owners of the cells that it depends on
}

const (
	maxUntaintedCalls = 3 // calls in a row that are followed only for their constants
	maxRecursion      = 2
	// sideWork bounds a call that leads to no sink. It is ample for a check or an escape, and cuts a parser short.
	sideWork = 3000
)

func (f *frame) call(call *ssa.CallCommon) *value {
	args := lists.Map(call.Args, f.get)
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return f.builtin(builtin.Name(), call, args)
	}
	if call.IsInvoke() {
		return f.invoke(f.get(call.Value), call.Value.Type(), call.Method, args)
	}
	return f.apply(f.get(call.Value), call.Signature(), args)
}

// either runs each of several things that may happen, and joins what they leave.
func (f *frame) either(options ...func() *value) *value {
	if len(options) == 1 {
		return options[0]()
	}
	before := f.state
	var after exit
	for _, option := range options {
		f.state = before.clone()
		if result := option(); f.state != nil {
			after = after.join(exit{f.state, result.leaving(f.facts)})
		}
	}
	f.state = after.state
	return after.result
}

// apply calls a function value. One that was not followed may be any function of its type.
func (f *frame) apply(fn *value, signature *types.Signature, args []*value) *value {
	targets := fn.funcs
	if fn.open {
		getsText := f.reach(args...).tainted()
		for _, candidate := range f.asValues {
			if (getsText || f.handsOut[candidate]) && types.Identical(candidate.Signature, signature) {
				targets = merge(targets, []closure{{fn: candidate}}, func(x, y closure) bool { return x.fn == y.fn }, func(x, _ closure) closure { return x })
			}
		}
	}
	options := lists.Map(targets, func(c closure) func() *value { return func() *value { return f.callFunction(c, args) } })
	switch {
	case (len(fn.refs) > 0 || len(fn.texts) > 0) && len(args) == 1 && len(args[0].funcs) > 0: // an iterator of a library
		options = append(options, func() *value { return f.iterate(fn, args[0]) })
	case len(options) == 0:
		options = append(options, func() *value { return f.external(&external{signature: signature, args: append(slices.Clip(args), fn)}) })
	}
	return f.either(options...)
}

// invoke calls a method of an interface. One that was not followed may hold any of the program's types that fits.
func (f *frame) invoke(receiver *value, static types.Type, method *types.Func, args []*value) *value {
	boxes := receiver.boxes
	if wanted, ok := static.Underlying().(*types.Interface); ok && receiver.open && (f.handsOut[method.Name()] || f.reach(args...).tainted()) {
		for _, typ := range f.concrete {
			if types.Implements(typ, wanted) {
				boxes = append(slices.Clip(boxes), box{typ, unknown})
			}
		}
	}
	var options []func() *value
	for _, b := range boxes {
		if selection := f.MethodSets.MethodSet(b.dynamic).Lookup(method.Pkg(), method.Name()); selection != nil {
			if fn := f.MethodValue(selection); fn != nil {
				options = append(options, func() *value { return f.callFunction(closure{fn: fn}, slices.Concat([]*value{b.value}, args)) })
			}
		}
	}
	if len(options) == 0 || receiver.open && (isDatabaseMethod(method) || f.homeOf(method) != inNamed) {
		options = append(options, func() *value {
			return f.external(&external{object: method, name: fullName(method), signature: method.Signature(), args: slices.Concat([]*value{receiver}, args)})
		})
	}
	return f.either(options...)
}

func (f *frame) callFunction(c closure, args []*value) *value {
	if !f.follows(c.fn) || len(args) != len(c.fn.Params) {
		return f.external(externalOf(c.fn, args))
	}
	r := f.reach(slices.Concat(args, c.bindings)...)
	callee := callChain{caller: f.chain, site: f.instr, fn: c.fn}
	carriesCheck := slices.ContainsFunc(args, func(v *value) bool { return len(v.truth.nonzero.facts)+len(v.truth.zero.facts) > 0 && v.texts == nil })
	tools := f.toolsPassedTo(c.fn)
	if !r.tainted() && !carriesCheck && tools == nil && !f.handsOut[c.fn] && c.fn.Synthetic == "" {
		callee.untaintedCalls = f.chain.untaintedCalls + 1
	}
	callee.limit = cmp.Or(f.chain.limit, maxWork)
	if !f.leadsToSink[c.fn] && !f.handsOut[c.fn] && !isWrapper(c.fn) || callee.untaintedCalls > 0 {
		callee.limit = min(callee.limit, f.work+sideWork)
	}
	isIrrelevant := callee.untaintedCalls > maxUntaintedCalls || callee.untaintedCalls > 0 && !mayMatter(c.fn, r)
	defer func() {
		if f.work > callee.limit && f.state != nil && !isWrapper(c.fn) {
			f.report(r.texts, Lost, nameOf(c.fn)+", which does too much", Command{})
		}
	}()
	if isIrrelevant || f.work > callee.limit || f.chain.count(c.fn) >= maxRecursion {
		return f.external(&external{signature: c.fn.Signature, args: args, skipped: true})
	}
	for _, p := range r.holes {
		f.reached[visit{c.fn, p.hole.subject.source.Tool}] = true
	}
	for _, tool := range tools { // also when the checks so far have left no hole
		f.reached[visit{c.fn, tool}] = true
	}
	key := callChain{caller: f.chain, site: f.instr, fn: c.fn} // one address for each chain, since that names its cells
	if f.chains[key] == nil {
		f.chains[key] = new(callChain)
	}
	*f.chains[key] = callee
	s := f.summarise(c, args, r.cells, f.chains[key])
	maps.Copy(f.read, s.read)
	flows := s.flows
	if len(flows) > 0 && !isWrapper(c.fn) {
		flows = routed(flows, f.here(nameOf(c.fn)))
	}
	f.flows[f.instr] = append(f.flows[f.instr], flows...)
	if !s.returns {
		f.state = nil
		return nil
	}
	f.facts = f.facts.and(s.facts)
	maps.Copy(f.heap, s.writes)
	return s.result
}

// mayMatter reports whether a call that gets nothing of the model's can give or change something that is followed.
func mayMatter(fn *ssa.Function, r region) bool {
	for result := range fn.Signature.Results().Variables() {
		if basic, ok := result.Type().Underlying().(*types.Basic); ok && basic.Kind() == types.String || !ok {
			return true
		}
	}
	return len(r.cells) > 0
}

func (c *callChain) entry() *ssa.Function {
	for c.caller != nil {
		c = c.caller
	}
	return c.fn
}

func (c *callChain) count(fn *ssa.Function) (n int) {
	for ; c != nil; c = c.caller {
		if c.fn == fn {
			n++
		}
	}
	return n
}

// summarise runs a function on its arguments and the cells that they reach, unless it has been run on equal ones.
func (f *frame) summarise(c closure, args []*value, cells []*cell, callee *callChain) *summary {
	start := &state{heap: map[*cell]*value{}}
	for _, at := range cells {
		if held := f.content(at); held != nil && at.owner == nil {
			start.heap[at] = held.given(f.facts)
		}
	}
	key := mix(digest(c.fn), digestAll(args, (*value).digest), digestAll(c.bindings, (*value).digest), start.id(), uint64(callee.untaintedCalls))
	for _, id := range []uint64{key, mix(key, digest(callee))} {
		if s := f.summaries[id]; s != nil {
			return s
		}
	}
	inner := f.newFrame(c.fn, callee, start)
	for i, arg := range args {
		inner.values[c.fn.Params[i]] = arg
	}
	for i, bound := range c.bindings {
		inner.values[c.fn.FreeVars[i]] = bound
	}
	outer := f.read
	f.read = map[types.Object]bool{}
	out, flows := inner.run()
	read := f.read
	f.read = outer
	s := &summary{read: read, result: out.result, returns: out.state != nil, writes: map[*cell]*value{}, flows: flows}
	makesCells := false
	if s.returns {
		s.facts = out.state.facts
		for _, at := range out.state.reach(append(lists.Map(cells, pointerTo), out.result)...).cells {
			if held, ok := out.state.heap[at]; ok && held.id != start.heap[at].digest() {
				s.writes[at] = held
				makesCells = makesCells || start.heap[at] == nil
			}
		}
	}
	if makesCells || isWrapper(c.fn) { // another caller must share neither its cells nor its position
		key = mix(key, digest(callee))
	}
	f.summaries[key] = s
	return s
}

// isWrapper reports whether the compiler made fn up, as for a promoted method. An instance of a generic function is none.
func isWrapper(fn *ssa.Function) bool { return fn.Synthetic != "" && fn.Origin() == nil }
