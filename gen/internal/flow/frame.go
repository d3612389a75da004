package flow

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A frame is one run of a function.
type frame struct {
	*tracer
	*state // at the current instruction
	fn     *ssa.Function
	chain  *callChain

	values    map[ssa.Value]*value
	instr     ssa.Instruction
	allocated int // cells that instr has made

	edges    map[edge]*state
	entered  map[*ssa.BasicBlock]*state  // for the head of a loop, all the states that it has had
	rewrites map[*ssa.BasicBlock]rewrite // by the block after the loop
	started  map[ssa.Instruction]started

	// An instruction's last run covers the earlier ones, so it replaces their findings.
	flows   map[ssa.Instruction][]Flow
	returns map[ssa.Instruction]exit
}

// A started call is that of a go or a defer statement.
type started struct {
	passed *cell // is in the heap of the paths through the statement
	heap   map[*cell]*value
}

type edge struct{ from, to *ssa.BasicBlock }

// An exit is what a function leaves behind.
type exit struct {
	state  *state // nil if it never returns
	result *value
}

func (e exit) join(other exit) exit {
	return exit{joinStates(e.state, other.state), join(e.result, other.result)}
}

func (t *tracer) newFrame(fn *ssa.Function, c *callChain, s *state) *frame {
	return &frame{
		tracer: t, state: s, fn: fn, chain: c, values: map[ssa.Value]*value{}, edges: map[edge]*state{},
		entered: map[*ssa.BasicBlock]*state{}, flows: map[ssa.Instruction][]Flow{}, returns: map[ssa.Instruction]exit{},
		rewrites: map[*ssa.BasicBlock]rewrite{}, started: map[ssa.Instruction]started{},
	}
}

// maxRounds ends a loop that keeps making new constants.
const maxRounds = 12

// run interprets the blocks until nothing changes, each loop before what follows it.
func (f *frame) run() (out exit, flows []Flow) {
	order, rank := blockOrder(f.fn)
	due, rounds := make([]bool, len(order)), make([]int, len(order))
	f.edges[edge{to: order[0]}], due[0] = f.state, true
	for at := 0; at >= 0; at = slices.Index(due, true) {
		block := order[at]
		due[at] = false
		isHead := slices.ContainsFunc(block.Preds, func(p *ssa.BasicBlock) bool { return rank[p.Index] >= at })
		if changed := f.enter(block, isHead); rounds[at] > 0 && !changed || rounds[at] > maxRounds || rounds[at] > 1 && f.work > cmp.Or(f.chain.limit, maxWork) {
			continue
		}
		for _, next := range f.runBlock(block) {
			if i := rank[next.Index]; i > at {
				due[i], rounds[i] = true, 0
			} else if !due[i] {
				due[i] = true
				rounds[i]++
			}
		}
	}
	for _, block := range order {
		for _, instr := range block.Instrs {
			out, flows = out.join(f.returns[instr]), append(flows, f.flows[instr]...)
		}
	}
	return out, distinctFlows(flows)
}

// blockOrder returns the blocks in reverse postorder, with the body of a loop before its end, and each one's place.
func blockOrder(fn *ssa.Function) (order []*ssa.BasicBlock, rank []int) {
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		if !seen[b.Index] {
			seen[b.Index] = true
			for _, next := range slices.Backward(b.Succs) {
				visit(next)
			}
			order = append(order, b)
		}
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	rank = make([]int, len(fn.Blocks))
	for i, b := range order {
		rank[b.Index] = i
	}
	return order, rank
}

// enter joins the states and the values that arrive at a block, and reports whether they are new.
func (f *frame) enter(block *ssa.BasicBlock, isHead bool) (changed bool) {
	old := f.entered[block]
	joined := joinStates(old, f.edges[edge{to: block}])
	phis := map[*ssa.Phi]*value{}
	for i, from := range block.Preds {
		f.state = f.edges[edge{from, block}]
		if f.state == nil {
			continue
		}
		f.state = &state{f.heap, f.facts.and(f.afterLoop(from, block))}
		joined = joinStates(joined, f.state)
		for _, instr := range block.Instrs {
			if phi, ok := instr.(*ssa.Phi); ok {
				phis[phi] = join(phis[phi], f.outgoing(phi.Edges[i], from))
			}
		}
	}
	for phi, v := range phis {
		if isHead {
			v = join(f.values[phi], v)
			changed = changed || v.digest() != f.values[phi].digest()
		}
		f.values[phi] = v
	}
	if isHead {
		f.entered[block] = joined
	}
	f.state = joined.clone()
	if r, ok := f.rewrites[block]; ok {
		f.store(r.slice, listOf(repeating(r.item)))
	}
	return changed || old == nil || old.id() != joined.id()
}

// runBlock returns the blocks that can come next.
func (f *frame) runBlock(block *ssa.BasicBlock) (next []*ssa.BasicBlock) {
	follow := func(to *ssa.BasicBlock, o outcome) {
		if o.possible {
			f.edges[edge{block, to}], next = &state{f.heap, f.facts.and(o.facts)}, append(next, to)
		}
	}
	for _, instr := range block.Instrs {
		f.instr, f.allocated = instr, 0
		f.work++
		delete(f.flows, instr)
		switch instr := instr.(type) {
		case *ssa.Phi:
		case *ssa.Jump:
			follow(block.Succs[0], outcome{possible: true})
		case *ssa.If:
			condition := f.get(instr.Cond).truth
			if block.Succs[0] == block.Succs[1] {
				condition = undecided
			}
			follow(block.Succs[0], condition.nonzero)
			follow(block.Succs[1], condition.zero)
		case *ssa.Return:
			results := lists.Map(instr.Results, func(v ssa.Value) *value { return f.outgoing(v, block) })
			f.returns[instr] = exit{f.state, resultOf(results)}
			f.finish()
		default:
			f.execute(instr)
			if f.state == nil {
				return nil
			}
		}
	}
	return next
}

func resultOf(results []*value) *value {
	if len(results) == 1 {
		return results[0]
	}
	return tuple(results...)
}

// get returns an operand, with all that is known of it here.
func (f *frame) get(v ssa.Value) *value {
	if known := f.values[v]; known != nil {
		return known.given(f.facts)
	}
	if v == nil {
		return unknown
	}
	return f.origin(v)
}

// outgoing is tested for a value that leaves a block.
func (f *frame) outgoing(v ssa.Value, block *ssa.BasicBlock) *value {
	return f.tested(v, block).leaving(f.facts)
}

// tested is get, and knows that an interface is not nil in a block that only "v != nil" leads to.
func (f *frame) tested(v ssa.Value, block *ssa.BasicBlock) *value {
	held := f.get(v)
	if !types.IsInterface(v.Type()) || !held.truth.nonzero.possible {
		return held
	}
	for ; block.Idom() != nil; block = block.Idom() {
		test := conditionOf(block.Idom())
		if test == nil || len(block.Preds) != 1 || !sameVariable(test.X, v) {
			continue
		}
		if c, ok := test.Y.(*ssa.Const); ok && c.IsNil() && (test.Op == token.NEQ) == (block.Idom().Succs[0] == block) {
			return held.withTruth(held.truth.and(neverZero))
		}
	}
	return held
}

// sameVariable also holds for two loads of one address, which is how a named result is read beside a defer.
func sameVariable(a, b ssa.Value) bool {
	x, isLoad := a.(*ssa.UnOp)
	y, isLoadToo := b.(*ssa.UnOp)
	return a == b || isLoad && isLoadToo && x.X == y.X && y.Block().Idom() == x.Block() && y.Block().Instrs[0] == y
}

// conditionOf returns the comparison that ends a block, or nil.
func conditionOf(block *ssa.BasicBlock) *ssa.BinOp {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		test, _ := branch.Cond.(*ssa.BinOp)
		return test
	}
	return nil
}
