package airgenrt

import (
	"cmp"
	"slices"
)

// respellValues applies every Try of a call at once, and reports whether the result passes. If not, it returns the
// call with those that did no harm, so that the refusal names only what the model has to mend.
func (r *reading) respellValues(t *tree) (text string, passes bool) {
	edits, nodes := r.findRespellings(t)
	if len(edits) == 0 || !r.report(&r.respelled, t, nodes) {
		return t.src, false
	}
	retried, passes := r.retry(edited(t.src, edits))
	if retried == nil {
		return t.src, false
	}
	if r.Approval { // a Try never makes a call need approval
		parsed, _ := r.parse(retried.src)
		kept := keepEdits(edits, func(start, _ int32) bool { return !r.leadsToApproval(parsed, start) })
		if len(kept) < len(edits) {
			return edited(t.src, kept), false
		}
	}
	if passes {
		return retried.src, true
	}
	log := r.inspect(newFaultLog(retried))
	if mended, passes := r.dropMembers(retried); passes {
		return mended.src, true
	}
	return edited(t.src, keepEdits(edits, func(start, end int32) bool {
		return !slices.ContainsFunc(log.faults, func(f fault) bool { return start <= log.offset(&f) && log.offset(&f) < end })
	})), false
}

// findRespellings returns an edit for each value that has another spelling, in order, and its node.
func (r *reading) findRespellings(t *tree) (edits []edit, nodes []int32) {
	log, seen, hopeless := newFaultLog(t), make([]bool, len(t.nodes)), 0
	log.excuses = (&drops{reading: r, tree: t}).excuses
	log.take = func(f fault) {
		if !f.missing && seen[f.node] { // only a value's first fault is reported
			return
		}
		seen[f.node] = !f.missing || seen[f.node]
		r.complete(t, &f)
		if try := respelling(t, &f); try != "" {
			edits = append(edits, edit{t.nodes[f.node].start, t.nodes[f.node].end, try})
		} else if hopeless++; hopeless > keptFaults {
			log.horizon = min(log.horizon, log.offset(&f)) // the call is refused, and no later fault is reported
		}
	}
	r.inspect(log)
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var done int32
	edits = slices.DeleteFunc(edits, func(e edit) bool {
		isWithinAnother := e.start < done
		done = max(done, e.end)
		return isWithinAnother
	})
	for _, e := range edits {
		nodes = append(nodes, t.startingAt(int(e.start)))
	}
	return edits, nodes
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
