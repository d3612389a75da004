package airgenrt

// guardSteps are the steps of a reading that only a Guard calls for. They are func values, so that a program without
// a Guard does not link them.
type guardSteps struct {
	stopsFirstPass func(r *reading, text string) bool
	repair         func(r *reading, text string) (repaired string, passes bool)

	// These say which faults to leave out: of a call that the options could not repair, and of a prefix.
	wouldDrop, mayVanish func(*reading, *tree) func(fault) bool

	inspect func(*Restriction, *tree, func(fault))
	conceal func(*Restriction, *faultLog)
	narrow  func(*Restriction, *tree, *fault)
}

var stepsOfAGuard = guardSteps{
	stopsFirstPass: (*reading).stopsFirstPass,
	repair:         (*reading).repair,
	wouldDrop:      func(r *reading, t *tree) func(fault) bool { return (&drops{reading: r, tree: t}).wouldDrop },
	mayVanish:      func(r *reading, t *tree) func(fault) bool { return r.newPrefixFilter(t).mayVanish },
	inspect:        (*Restriction).inspect,
	conceal:        (*Restriction).conceal,
	narrow:         (*Restriction).narrow,
}

// stopsFirstPass reports whether text has what the decoder would overlook: a value that the restriction refuses, or a
// key to ignore.
func (r *reading) stopsFirstPass(text string) bool {
	t, broken := parse(text)
	return broken != nil || r.restriction.refuses(t) || r.ignoredMembers(t) != nil
}
