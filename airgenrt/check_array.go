package airgenrt

func (v Value) count() int { return int(v.c.tree.nodes[v.node].count) }

// evaluate applies check to an item or member of v.
func (v Value) evaluate(child Value, check Check) {
	v.evaluated.add(v.c.tree.nodes[child.node].index)
	if !child.canSkip() && (v.c.drops == nil || !child.dropsNull(check)) {
		child.descend(check)
	}
}

// ItemCount is the keywords minItems and maxItems.
func (v Value) ItemCount(least, most int) {
	if v.is(Array) {
		v.within(itemCount, v.count(), least, most)
	}
}

// UniqueItems is the keyword uniqueItems.
func (v Value) UniqueItems() {
	if !v.isWhole(Array) {
		return
	}
	if earlier, later := v.c.tree.firstRepeat(v.node); later >= 0 && v.fails() {
		v.refuse(v.c.tree.repeatFault(earlier, later))
	}
}

// PrefixItems is the keyword prefixItems.
func (v Value) PrefixItems(checks ...Check) {
	if !v.is(Array) {
		return
	}
	for item := v.c.tree.firstChild(v.node); item >= 0; item = v.c.tree.nextSibling(item) {
		if len(checks) == 0 {
			return
		}
		v.evaluate(v.at(item), checks[0])
		checks = checks[1:]
	}
}

// Items is the keyword items, for the items from index first on.
func (v Value) Items(first int32, check Check) {
	if !v.is(Array) {
		return
	}
	for item := v.c.tree.firstChild(v.node); item >= 0; item = v.c.tree.nextSibling(item) {
		if v.c.tree.nodes[item].index >= first {
			v.evaluate(v.at(item), check)
		}
	}
}

// Contains is the keywords contains, minContains and maxContains.
func (v Value) Contains(least, most int, check Check) {
	if !v.is(Array) || v.postpone() {
		return
	}
	var tally [failed + 1]int
	grades := make([]grade, 0, v.count())
	for item := v.c.tree.firstChild(v.node); item >= 0; item = v.c.tree.nextSibling(item) {
		g := v.at(item).test(check)
		grades = append(grades, g)
		tally[g]++
	}
	matches := len(grades) - tally[failed]
	if (matches < least || matches > most) && v.fails() {
		f := matchCount.fault(matches, least, most)
		if matches == 0 && least == 1 {
			f.code = "contains"
		}
		v.refuse(f)
	}
	if tally[passed] >= least {
		v.traits |= takesWholeFloats
	}
	v.worsen(wholeFloat)
	for item := v.c.tree.firstChild(v.node); item >= 0; item = v.c.tree.nextSibling(item) {
		if index := v.c.tree.nodes[item].index; grades[index] != failed {
			v.evaluated.add(index)
			if v.mode != probing { // a probe stays shallow
				v.at(item).applyMatched(check)
			}
		}
	}
}

// Unevaluating returns a v on which no keyword counts for unevaluatedItems. Before 2020-12, contains did not.
func (v Value) Unevaluating() Value { return v.at(v.node) }

// UnevaluatedItems is the keyword unevaluatedItems. It comes last, and Track first.
func (v Value) UnevaluatedItems(check Check) {
	if v.is(Array) && !v.postpone() {
		v.unevaluated(check)
	}
}

func (v Value) unevaluated(check Check) {
	for child := v.c.tree.firstChild(v.node); child >= 0; child = v.c.tree.nextSibling(child) {
		if !v.evaluated.children[v.c.tree.nodes[child].index] {
			v.evaluate(v.atAdditional(child), check)
		}
	}
	v.evaluated.outer.merge(v.evaluated)
}
