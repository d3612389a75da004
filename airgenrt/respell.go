package airgenrt

import (
	"slices"
)

// respellValues respells every value that has another spelling, and reports whether the result passes. If not, it
// keeps the respellings that pass, so that the refusal names only what the model has to mend.
func (r *reading) respellValues(t *tree) (text string, passes bool) {
	edits := r.findRespellings(t)
	if r.Approval { // a Try never makes a call need approval
		if retried, _ := r.parse(edited(t.src, edits)); retried != nil {
			edits = keepEdits(edits, func(start, _ int32) bool { return !r.leadsToApproval(retried, start) })
		}
	}
	retried, passes := r.applyEdits(t, edits)
	if passes || retried == t {
		return retried.src, passes
	}
	log := r.inspect(newFaultLog(retried))
	harmless := keepEdits(edits, func(start, end int32) bool {
		return !slices.ContainsFunc(log.faults, func(f fault) bool { return log.liesWithin(&f, start, end) })
	})
	if len(harmless) < len(edits) {
		retried, passes = r.applyEdits(t, harmless)
	}
	return retried.src, passes
}

// applyEdits returns the edited call, less the members that the options drop if it takes that to pass.
// It returns t itself when the edits cannot be made.
func (r *reading) applyEdits(t *tree, edits []edit) (_ *tree, passes bool) {
	nodes := make([]int32, len(edits))
	for i, e := range edits {
		nodes[i] = t.startingAt(int(e.start))
	}
	r.stripped, r.respelled = nil, nil
	if len(edits) == 0 || !r.addPointers(&r.respelled, t, nodes) {
		return t, false
	}
	retried, passes := r.retry(edited(t.src, edits))
	if retried == nil {
		return t, false
	}
	if !passes {
		if dropped, passes := r.dropMembers(retried); passes {
			return dropped, true
		}
	}
	return retried, passes
}

// findRespellings returns an edit for each value that has another spelling, in order.
func (r *reading) findRespellings(t *tree) (edits []edit) {
	log, seen, hopeless := newFaultLog(t), make([]bool, len(t.nodes)), 0
	droppable := &drops{reading: r, tree: t}
	log.ignores = droppable.wouldDrop
	log.take = func(f fault) {
		if !f.missing && seen[f.node] { // only a value's first fault is reported
			return
		}
		if !f.missing {
			seen[f.node] = true
		}
		r.completeFault(t, &f)
		if try := respelling(t, &f); try != "" {
			edits = append(edits, t.replacing(f.node, try))
		} else if !droppable.isAbsent(f.node) {
			hopeless++
			if hopeless > keptFaults {
				log.fullFrom = min(log.fullFrom, log.offset(&f)) // the call is refused, and no later fault is reported
			}
		}
	}
	r.inspect(log)
	return outermostEdits(edits)
}

// applyRespellable applies the branch of a failed union that respellings alone could make v fit, if there is one.
// Of several it takes the one that respells the most values. This is far cheaper than ranking the branches' faults.
func (v Value) applyRespellable(branches []Check) (adopted bool) {
	var best Check
	most, tolerant := 0, v.Unevaluating()
	tolerant.traits |= respells
	for _, branch := range branches {
		v.c.respellings = 0
		if tolerant.test(branch) != failed && (best == nil || v.c.respellings > most) {
			best, most = branch, v.c.respellings
		}
	}
	if best != nil {
		best(v)
	}
	return best != nil
}

// toleratesType reports whether v is under applyRespellable, and has a spelling of one of types.
func (v Value) toleratesType(types Types) bool {
	if !v.traits.has(respells) || v.traits.has(inCondition) {
		return false
	}
	if asked := (typedNode{v.node, types}); v.c.lastRespelled != asked { // each branch asks the same
		v.c.lastRespelled, v.c.hasRespelling = asked, respelling(v.c.tree, &fault{code: "type", node: v.node, types: types}) != ""
	}
	return v.tolerates(v.c.hasRespelling)
}

// toleratesValue is toleratesType for the values of an enum.
func (v Value) toleratesValue(values []string) bool {
	return v.traits.has(respells) && !v.traits.has(inCondition) &&
		v.tolerates(slices.Contains(values, respelling(v.c.tree, &fault{code: "enum", node: v.node, values: slices.Clone(values)})))
}

func (v Value) tolerates(hasRespelling bool) bool {
	if hasRespelling {
		v.c.respellings++
		v.worsen(mendable)
	}
	return hasRespelling
}

type typedNode struct {
	node  int32
	types Types
}
