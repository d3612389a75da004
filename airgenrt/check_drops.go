package airgenrt

// Under a Check, which members to drop depends on which branches apply, and that in turn on what is dropped. So the
// Check runs once more with c.drops set. A member that may go then gives the grade mendable rather than failed, and
// the keywords after it no longer see it. A test takes its drops back, and applying a branch makes them for good.

// findDrops adds to found the members that must go for the value n to pass check.
func findDrops(found *drops, n int32, check Check) {
	c := &checker{tree: found.tree, spec: found.reading.Spec, first: n, drops: found}
	v := Value{c: c, grade: new(grade), inspection: inspection{node: n, mode: applying}}
	check(v)
	// Where no branch matched, none has made its keys known, so a null among them may yet be valid.
	fits := *v.grade != failed
	for _, member := range c.unknownMembers() {
		if fits && found.isAbsent(member) || found.isStrippable(member) {
			found.add(member)
		}
	}
}

// mayDrop reports whether v is being searched for members to drop.
func (v Value) mayDrop() bool {
	return v.c.drops != nil && !v.traits.has(inCondition) && v.mode != keysOnly
}

func (c *checker) isDropped(n int32) bool { return c.drops != nil && n >= 0 && c.drops.dropped[n] }

// member is tree.member, less what was dropped.
func (v Value) member(key string) int32 {
	if n := v.c.tree.member(v.node, key); !v.c.isDropped(n) {
		return n
	}
	return -1
}

func (v Value) drop() {
	v.c.drops.add(v.node)
	v.worsen(mendable)
}

// dropsNull drops v if it is a null that check refuses, and that may count as an absent property.
func (v Value) dropsNull(check Check) bool {
	if v.mayDrop() && v.c.drops.isAbsent(v.node) && v.test(check) == failed {
		v.drop()
	}
	return v.c.isDropped(v.node)
}

// mayLoseMembers reports whether a keyword about the whole of v, such as const, must wait until members are dropped.
func (v Value) mayLoseMembers() bool {
	if !v.mayDrop() || !v.c.tree.is(v.node, Array|Object) {
		return false
	}
	v.worsen(mendable)
	return true
}

// unionWithDrops applies the branches that v fits as it is, or else the one that needs the fewest drops.
func (v Value) unionWithDrops(branches []Check) {
	d, grades := v.c.drops, make([]grade, 0, 64)
	best, cheapest, fewest := failed, -1, Unbounded
	for i, branch := range branches {
		g, count := v.testDrops(branch)
		best, grades = min(best, g), append(grades, g)
		if g == mendable && count < fewest {
			cheapest, fewest = i, count
		}
	}
	v.worsen(best)
	for i, g := range grades {
		switch {
		case g < mendable, g == mendable && (d.everyBranch || best == mendable && i == cheapest):
			v.applyMatched(branches[i])
		case g == mendable && v.mode == applying:
			d.skippedBranch = true
		}
	}
}
