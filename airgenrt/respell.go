package airgenrt

import (
	"cmp"
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// respellValues applies every Try of a call at once, and reports whether the result passes. If not, it returns the
// call with those that did no harm, so that the refusal names only what the model has to mend.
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

// applyEdits returns a call with edits and what they let the options drop, if that passes. Otherwise it returns the
// call with the edits alone, or t itself when they cannot be made.
func (r *reading) applyEdits(t *tree, edits []edit) (_ *tree, passes bool) {
	nodes := make([]int32, len(edits))
	for i, e := range edits {
		nodes[i] = t.startingAt(int(e.start))
	}
	if r.stripped, r.respelled = nil, nil; len(edits) == 0 || !r.report(&r.respelled, t, nodes) {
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
	log.excuses = droppable.excuses
	log.take = func(f fault) {
		if !f.missing && seen[f.node] { // only a value's first fault is reported
			return
		}
		seen[f.node] = !f.missing || seen[f.node]
		r.complete(t, &f)
		if try := respelling(t, &f); try != "" {
			edits = append(edits, edit{t.nodes[f.node].start, t.nodes[f.node].end, try})
		} else if hopeless += mem.OneIf(!droppable.isAbsent(f.node)); hopeless > keptFaults {
			log.horizon = min(log.horizon, log.offset(&f)) // the call is refused, and no later fault is reported
		}
	}
	r.inspect(log)
	return outermostEdits(edits)
}

// outermostEdits sorts edits, and drops those that lie within another.
func outermostEdits(edits []edit) []edit {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var done int32
	return slices.DeleteFunc(edits, func(e edit) bool {
		isWithinAnother := e.start < done
		done = max(done, e.end)
		return isWithinAnother
	})
}

// keepEdits returns the edits that keep agrees to, which is given the span of each in the edited text.
func keepEdits(edits []edit, keep func(start, end int32) bool) (kept []edit) {
	var shift int32
	for _, e := range edits {
		if start := e.start + shift; keep(start, start+int32(len(e.text))) {
			kept = append(kept, e)
		}
		shift += int32(len(e.text)) - (e.end - e.start)
	}
	return kept
}

// adoptRespellable applies the branch of a failed union that respellings alone could make v fit, if there is one.
// Of several it takes the one that has a say in the most values. This is far cheaper than finding whom to blame.
func (v Value) adoptRespellable(branches []Check) (adopted bool) {
	var best Check
	most, tolerant := 0, v.Unevaluating()
	tolerant.respells = true
	for _, branch := range branches {
		if v.c.respellings = 0; tolerant.test(branch) != failed && (best == nil || v.c.respellings > most) {
			best, most = branch, v.c.respellings
		}
	}
	if best != nil {
		best(v)
	}
	return best != nil
}

// toleratesType reports whether v is under adoptRespellable, and has a spelling of one of types.
func (v Value) toleratesType(types Types) bool {
	if !v.respells || v.asItIs {
		return false
	}
	if asked := (typedNode{v.node, types}); v.c.lastRespelled != asked { // each branch asks the same
		v.c.lastRespelled, v.c.hasRespelling = asked, respelling(v.c.tree, &fault{code: "type", node: v.node, types: types}) != ""
	}
	return v.tolerates(v.c.hasRespelling)
}

// toleratesValue is toleratesType for the values of an enum.
func (v Value) toleratesValue(values []string) bool {
	return v.respells && !v.asItIs &&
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
