package airgenrt

import "slices"

// A branch that requires nothing matches almost any object. So when the branch that was meant fails, the union still
// passes, and the only faults left are that branch's keys, now unknown. This file finds the branch again.

// A doubtfulUnion has matched an object without making all its keys known.
type doubtfulUnion struct {
	value    Value
	branches []Check
}

// noteDoubt remembers a union that has passed. Whether its keys are known can be told only when the Check is over.
func (v Value) noteDoubt(branches []Check) {
	c := v.c
	if v.mode == applying && c.log.wants(v.node) && (len(c.doubts) < keptFaults || c.log.take != nil) && len(v.unknownKeys()) > 0 {
		c.doubts = append(c.doubts, doubtfulUnion{v.Unevaluating(), slices.Clone(branches)})
	}
}

func (v Value) unknownKeys() []int32 {
	if v.c.tree.mayChange(v.c.first) {
		return nil
	}
	return slices.Collect(v.c.unknownMembersOf(v.node))
}

// resolveDoubts reports the faults of a failed branch instead of its keys, where they are the lesser.
func (c *checker) resolveDoubts() {
	for i := 0; i < len(c.doubts); i++ { //nolint:intrange // a branch can hold another such union
		v := c.doubts[i].value
		unknown := v.unknownKeys()
		if len(unknown) == 0 || !c.log.wants(v.node) {
			continue
		}
		var meant Check
		bestGain := 0
		v.reach = 1
		for _, p := range v.probes(c.doubts[i].branches, wrongDetail) {
			gain := -p.distance
			for _, member := range p.log.knownKeys {
				if _, isUnknown := slices.BinarySearch(unknown, member); isUnknown {
					gain += wrongKey
				}
			}
			if len(p.log.faults) > 0 && gain > bestGain {
				meant, bestGain = p.branch, gain
			}
		}
		if meant != nil {
			meant(v)
		}
	}
}
