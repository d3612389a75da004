package explain

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// maxDropRounds bounds the work on one call. A round is needed whenever dropping keys changes which branch applies.
const maxDropRounds = 6

// The pointers of a Report may take this many bytes for each byte of the call, and some more. Past that the call is
// refused: many keys below one long key would otherwise take memory by the square of its size.
const (
	reportPerByte = 32
	reportExtra   = 64 << 10
)

// A Report lists by JSON Pointer what the lenient options have changed, other than in silence.
type Report struct{ Stripped, Respelled []string }

// Settle returns the text of a call that passes, once the options have mended what they may, or else its refusal.
// Every repair is checked afresh, so no option can weaken a check.
func (r Reading) Settle(text string) (settled string, _ Report, _ *Error) {
	if len(text) > r.MaxBytes {
		return "", Report{}, r.tooLarge(len(text))
	}
	text = strings.Clone(r.Text(text)) // neither an error nor a path may alias the caller's bytes
	c, broken := r.Parse(text)
	if broken != nil && r.Respell {
		c = r.fromPython(text)
	}
	if c == nil {
		return "", Report{}, r.brokenJSON(broken, text)
	}
	r.reportRoom = reportPerByte*len(text) + reportExtra
	if r.Repairs() && len(c.Duplicates) == 0 {
		var passes bool
		if c, passes = r.repair(c); passes {
			if broken != nil {
				r.report.Respelled = append([]string{""}, r.report.Respelled...)
			}
			return c.Src, r.report, nil
		}
	}
	// The refusal names only what the model has to mend.
	log := check.NewLog(c)
	if r.Repairs() && r.reportRoom >= 0 {
		log.Ignores = r.newDropper(c).wouldDrop
	}
	if len(log.Inspect(r.Restriction).Faults) == 0 && log.Ignores != nil {
		log = r.inspect(c)
	}
	if len(log.Faults) == 0 && !r.Repairs() {
		return text, Report{}, nil
	}
	return "", Report{}, r.refusalOf(log)
}

// repair drops and respells what the options allow, and reports whether the rest passes.
func (r *Reading) repair(c *check.Call) (_ *check.Call, passes bool) {
	if r.NullIsAbsent && r.Role == Arguments && c.Is(0, tree.Null) && !r.Root.IsSpec() {
		return r.retry("{}")
	}
	if ignored := r.newDropper(c).ignored(); ignored != nil {
		c, passes = r.retry(c.Without(ignored))
	} else {
		passes = c.IsValid(r.Restriction)
	}
	if passes {
		return c, true
	}
	dropped, passes := r.dropMembers(c)
	if passes || !r.Respell {
		return dropped, passes
	}
	// Respelling starts from the whole call: it may select another branch, in which the dropped members are valid.
	if respelled, passes := r.respellValues(c); respelled != c {
		return respelled, passes
	}
	return dropped, false
}

// dropMembers takes absent nulls and unknown keys out of a call, until it passes or has no more.
func (r *Reading) dropMembers(c *check.Call) (_ *check.Call, passes bool) {
	for round := 0; round < maxDropRounds && !passes && (r.StripUnknown || r.NullIsAbsent); round++ {
		dropper := r.newDropper(c)
		drops := c.FindDrops(dropper, r.Restriction)
		if drops == nil || !r.addPointers(&r.report.Stripped, c, dropper.unknownAmong(drops.Dropped)) {
			break
		}
		c, passes = r.retry(c.Without(drops.Dropped))
	}
	return c, passes
}

// retry returns the call that an edit has made, which is nil if it nests too deep.
func (r *Reading) retry(text string) (c *check.Call, passes bool) {
	c, _ = r.Parse(text)
	return c, c != nil && c.IsValid(r.Restriction)
}

// addPointers adds the pointers of nodes to a list, if there is room for them all.
func (r *Reading) addPointers(pointers *[]string, c *check.Call, nodes []int32) bool {
	added := *pointers
	for _, n := range nodes {
		pointer := c.Path(n).Pointer()
		r.reportRoom -= len(pointer)
		if r.reportRoom < 0 {
			return false
		}
		added = append(added, pointer)
	}
	*pointers = added
	return true
}

// respellValues respells every value that has another spelling, and reports whether the result passes. If not, it
// keeps the respellings that pass. It returns c itself when there are none.
func (r *Reading) respellValues(c *check.Call) (_ *check.Call, passes bool) {
	edits := r.findRespellings(c)
	if r.Approval { // a Try never makes a call need approval
		if retried, _ := r.Parse(tree.Edited(c.Src, edits)); retried != nil {
			edits = tree.KeepEdits(edits, func(start, _ int32) bool { return !r.leadsToApproval(retried, start) })
		}
	}
	edited, dropped, passes := r.applyEdits(c, edits)
	if passes || edited == c {
		return dropped, passes
	}
	log := check.NewLog(edited)
	log.Ignores = r.newDropper(edited).isAbsentNull
	log.Inspect(r.Restriction)
	harmless := tree.KeepEdits(edits, func(start, end int32) bool {
		return !slices.ContainsFunc(log.Faults, func(f check.Fault) bool { return log.LiesWithin(&f, start, end) })
	})
	if len(harmless) < len(edits) {
		_, dropped, passes = r.applyEdits(c, harmless)
	}
	return dropped, passes
}

// applyEdits returns the edited call, and that less the members which the options drop. Both are c itself when the
// edits cannot be made.
func (r *Reading) applyEdits(c *check.Call, edits []tree.Edit) (edited, dropped *check.Call, passes bool) {
	nodes := make([]int32, len(edits))
	for i, e := range edits {
		nodes[i] = c.StartingAt(int(e.Start))
	}
	r.report = Report{}
	if len(edits) == 0 || !r.addPointers(&r.report.Respelled, c, nodes) {
		return c, c, false
	}
	edited, passes = r.retry(tree.Edited(c.Src, edits))
	switch {
	case edited == nil:
		return c, c, false
	case passes:
		return edited, edited, true
	}
	dropped, passes = r.dropMembers(edited)
	// An object that loses keys once it is wrapped in a list was no item: it may well have held the list.
	wrapped := map[string]bool{}
	for i, n := range nodes {
		wrapped[r.report.Respelled[i]] = c.Is(n, tree.Object)
	}
	for _, pointer := range r.report.Stripped {
		for i := range len(pointer) {
			if pointer[i] == '/' && wrapped[pointer[:i]] {
				return edited, edited, false
			}
		}
	}
	return edited, dropped, passes
}

// findRespellings returns an edit for each value that has another spelling, in order.
func (r *Reading) findRespellings(c *check.Call) (edits []tree.Edit) {
	log, seen, hopeless := check.NewLog(c), make([]bool, len(c.Nodes)), 0
	dropper := r.newDropper(c)
	log.Ignores = dropper.wouldDrop
	log.Respelling = func(f *check.Fault) string { return respelling(c, f) }
	log.Take = func(f check.Fault) {
		if !f.Missing && seen[f.Node] { // only a value's first fault is reported
			return
		}
		seen[f.Node] = seen[f.Node] || !f.Missing
		r.complete(c, &f)
		if try := respelling(c, &f); try != "" {
			edits = append(edits, c.Replacing(f.Node, try))
		} else if !dropper.IsAbsent(f.Node) {
			if hopeless++; hopeless > check.KeptFaults {
				log.FullFrom = min(log.FullFrom, log.Offset(&f)) // the call is refused, and no later fault is reported
			}
		}
	}
	log.Inspect(r.Restriction)
	return tree.OutermostEdits(edits)
}
