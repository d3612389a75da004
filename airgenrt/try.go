package airgenrt

import (
	"slices"
)

// maxTryRounds bounds how often a call is decoded again to check suggestions.
const maxTryRounds = 3

// suggest fills in the Try of each issue whose value passes once it is respelled. issues[i] is that of log.faults[i].
func (r *reading) suggest(issues []Issue, log *faultLog) {
	t := log.tree
	var edits []edit
	for i := range issues {
		if f := &log.faults[i]; !t.mayHoldSecret(f.node) && !t.isUnfinished(f.node) {
			issues[i].Try = respelling(t, f)
		}
		if issues[i].Try != "" {
			edits = append(edits, t.replacing(log.faults[i].node, issues[i].Try))
		}
	}
	edits = r.verifiedEdits(t, outermostEdits(edits), issues)
	for i := range issues {
		if !slices.Contains(edits, t.replacing(log.faults[i].node, issues[i].Try)) {
			issues[i].Try = ""
		}
		issues[i].Hint = withTry(issues[i].Hint, issues[i].Try)
	}
}

// verifiedEdits decodes the call with all edits at once, and returns those that pass. A failure may have hidden or
// caused another, so the rest are tried again without it.
func (r *reading) verifiedEdits(t *tree, edits []edit, issues []Issue) []edit {
	for round := 0; round < maxTryRounds && len(edits) > 0; round++ {
		retried, _ := r.parse(edited(t.src, edits))
		if retried == nil || len(retried.src) > r.MaxBytes {
			break
		}
		log := r.inspect(newFaultLog(retried))
		passing := keepEdits(edits, func(start, _ int32) bool { return log.clears(start, issues) && !r.leadsToApproval(retried, start) })
		if len(passing) == len(edits) {
			return edits
		}
		edits = passing
	}
	return nil
}

// clears reports whether the value at start has no fault, and the values that hold it have none but those from before.
func (l *faultLog) clears(start int32, before []Issue) bool {
	value := l.tree.nodes[l.tree.startingAt(int(start))]
	return value.end <= l.fullFrom && !slices.ContainsFunc(l.faults, func(f fault) bool {
		n := l.tree.nodes[f.node]
		if n.start >= value.start || n.end < value.end || f.missing {
			return n.start >= value.start && n.end <= value.end
		}
		pointer := l.path(&f).pointer()
		return !slices.ContainsFunc(before, func(i Issue) bool { return i.Path == pointer && i.Code == f.code })
	})
}

// leadsToApproval reports whether the call t needs approval because of the value at start.
func (c *Contract) leadsToApproval(t *tree, start int32) bool {
	p := t.path(t.startingAt(int(start)))
	if !c.Approval || len(p) == 0 {
		return c.Approval && !c.exempts(t)
	}
	unless, _ := parse(c.Unless)
	if unless == nil {
		return false
	}
	want := unless.member(0, p[0].key)
	return want >= 0 && !equal(unless, want, t, t.member(0, p[0].key))
}
