package airgenrt

import "sort"

// maxDropRounds bounds the work on one call. A round is needed whenever dropping keys changes which branch applies.
const maxDropRounds = 6

// The pointers that a Guard's hooks get may take this many bytes for each byte of the call, and some more. Past that
// the call is refused: many keys below one long key would otherwise take memory by the square of its size.
const (
	reportPerByte = 32
	reportExtra   = 64 << 10
)

// repair drops and respells what the options allow, and reports whether the rest passes. Every result is decoded
// afresh, so no option can weaken a check.
func (r *reading) repair(text string) (repaired string, passes bool) {
	r.reportRoom = reportPerByte*len(text) + reportExtra
	t, broken := r.parse(text)
	switch {
	case broken != nil || len(t.duplicates) > 0:
		return text, false
	case r.nullIsAbsent && !r.Spec && t.is(0, Null):
		return "{}", r.accepts(Text{text: "{}"})
	}
	if ignored := r.ignoredMembers(t); ignored != nil {
		if t, passes = r.without(t, ignored); passes {
			return t.src, true
		}
	}
	dropped, passes := r.dropMembers(t)
	if passes || !r.respell {
		return dropped.src, passes
	}
	// Respelling starts from the whole call: it may select another branch, in which the dropped members are valid.
	repaired, passes = r.respellValues(t)
	if repaired == t.src {
		return dropped.src, false
	}
	return repaired, passes
}

// dropMembers takes absent nulls and unknown keys out of a call, until it passes or has no more.
func (r *reading) dropMembers(t *tree) (_ *tree, passes bool) {
	if !r.stripUnknown && !r.nullIsAbsent {
		return t, false
	}
	for round := 0; round < maxDropRounds && !passes; round++ {
		drops := r.findDrops(t)
		if len(drops.members) == 0 || !r.addPointers(&r.stripped, t, drops.unknown()) {
			break
		}
		t, passes = r.without(t, drops.members)
	}
	return t, passes
}

// findDrops looks into every branch only when nothing else helps, since a member may be valid in one that fits.
func (r *reading) findDrops(t *tree) *drops {
	found := r.dropPass(t, false)
	if len(found.members) == 0 && found.skippedBranch {
		found = r.dropPass(t, true)
	}
	return found
}

func (r *reading) dropPass(t *tree, everyBranch bool) *drops {
	found := &drops{reading: r, tree: t, dropped: make([]bool, len(t.nodes)), everyBranch: everyBranch}
	log := newFaultLog(t)
	log.drops, log.take = found, func(f fault) {
		if f.code == unknownKey && found.dropsKey(f.node) {
			found.add(f.node)
		}
	}
	r.inspect(log)
	return found
}

// without returns the call less some members, and whether that passes. The tree of one that does has only its src.
func (r *reading) without(t *tree, members []int32) (_ *tree, passes bool) {
	sort.SliceStable(members, func(i, j int) bool { return members[i] < members[j] })
	return r.retry(t.without(members))
}

func (r *reading) retry(text string) (_ *tree, passes bool) {
	if r.accepts(Text{text: text}) {
		return &tree{src: text}, true
	}
	t, _ := r.parse(text) // an edit of JSON is JSON; if it went too deep, t is nil
	return t, false
}

// addPointers adds the pointers of nodes to a list, if there is room for them all.
func (r *reading) addPointers(pointers *[]string, t *tree, nodes []int32) bool {
	added := *pointers
	for _, n := range nodes {
		pointer := t.path(n).pointer()
		r.reportRoom -= len(pointer)
		if r.reportRoom < 0 {
			return false
		}
		added = append(added, pointer)
	}
	*pointers = added
	return true
}
