package airgenrt

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A prefixFilter picks the faults of a prefix that some ending, or the Guard's options, may yet take away.
type prefixFilter struct {
	drops
	repairable []bool         // by node: the options may drop or respell it, with all that is within
	mendable   []bool         // by node: they may change it, or something within it; filled on demand
	edits      []edit         // the respellings of finished values
	hopeless   map[int32]bool // by offset, the values whose respelling fails too
}

// inspectPrefix returns the faults of a closed prefix that are there to stay.
func (r *reading) inspectPrefix(t *tree) *faultLog {
	inspect := func(hopeless map[int32]bool) (*faultLog, []edit) {
		log, filter := newFaultLog(t), r.newPrefixFilter(t)
		log.ignores, filter.hopeless = filter.mayVanish, hopeless
		return r.inspect(log), filter.edits
	}
	log, edits := inspect(nil)
	if len(log.faults) == 0 && len(edits) > 0 {
		if hopeless := r.failingEdits(t, edits); len(hopeless) > 0 {
			log, _ = inspect(hopeless)
		}
	}
	return log
}

// failingEdits returns the offsets of the edits that leave a fault in their value.
func (r *reading) failingEdits(t *tree, edits []edit) map[int32]bool {
	edits = outermostEdits(edits)
	once := *r
	once.respell = false
	retried, _ := once.parse(edited(t.src, edits))
	if retried == nil {
		return nil
	}
	log, hopeless := once.inspect(newFaultLog(retried)), map[int32]bool{}
	for _, e := range keepEdits(edits, func(start, end int32) bool {
		return slices.ContainsFunc(log.faults, func(f fault) bool { return !f.isFromCheck && log.liesWithin(&f, start, end) })
	}) {
		hopeless[e.start] = true
	}
	return hopeless
}

// newPrefixFilter also tells t what the options may change.
func (r *reading) newPrefixFilter(t *tree) *prefixFilter {
	p := &prefixFilter{drops: drops{reading: r, tree: t}}
	if !r.repairs() {
		return p
	}
	p.repairable, t.mayMend = make([]bool, len(t.nodes)), p.mayMend
	for _, n := range r.ignoredMembers(t) {
		p.repairable[n] = true
	}
	return p
}

// mayMend reports whether the options could change n, or something within it.
func (p *prefixFilter) mayMend(n int32) bool {
	if t := p.tree; p.mendable == nil {
		p.mendable = make([]bool, len(t.nodes))
		for m := int32(len(t.nodes) - 1); m >= 0; m-- {
			p.mendable[m] = p.mendable[m] || p.repairable[m] || p.dropsKey(m) || p.mayRespell(m)
			if p.mendable[m] && m > 0 {
				p.mendable[t.nodes[m].parent] = true
			}
		}
	}
	return p.mendable[n]
}

// mayRespell reports whether any branch could have the value n respelled.
func (p *prefixFilter) mayRespell(n int32) bool {
	t := p.tree
	if !p.reading.respell || t.is(n, Array|Null) {
		return false
	}
	at := t.position(n)
	others := cmp.Or(at.types, AnyType) &^ t.types(n)
	if t.isUnfinished(n) && !t.is(n, Object) {
		return others != 0 || at.values != nil || t.is(n, Number)
	}
	inOtherCase := slices.ContainsFunc(at.values, func(value string) bool {
		return t.is(n, String) && value[0] == '"' && textOf(value) != t.text(n) && strings.EqualFold(textOf(value), t.text(n))
	})
	try := respelling(t, &fault{code: "type", node: n, types: others | cmp.Or(at.types, AnyType)&Integer})
	return inOtherCase || try != "" && try != t.literal(n)
}

func (p *prefixFilter) mayVanish(f fault) bool {
	if f.code == "duplicateKey" {
		return false
	}
	if p.repairable != nil && p.isRepairable(f) {
		return true
	}
	return p.tree.isUnfinished(f.node) && !p.holdsForEveryEnding(f)
}

func (p *prefixFilter) isRepairable(f fault) bool {
	t := p.tree
	for n := f.node; n >= 0; n = t.nodes[n].parent {
		if p.repairable[n] || f.isFromCheck && p.mayRespell(n) {
			return true
		}
	}
	switch {
	case f.missing:
		return false
	case f.code == unknownKey, f.code == "propertyNames":
		p.repairable[f.node] = p.dropsKey(f.node)
	case t.is(f.node, Null):
		p.repairable[f.node] = p.isAbsent(f.node) || p.reading.nullIsAbsent && f.node == 0
	case p.reading.respell && !p.hopeless[t.nodes[f.node].start]:
		p.repairable[f.node] = p.hasRespelling(f)
	}
	return p.repairable[f.node] || f.code == "maxProperties" && t.mayBeMended(f.node)
}

// hasRespelling reports whether the value of f has a respelling, or could end as one that has.
func (p *prefixFilter) hasRespelling(f fault) bool {
	t := p.tree
	p.reading.completeFault(t, &f)
	try := respelling(t, &f)
	switch {
	case !t.isUnfinished(f.node) && try != "":
		p.edits = append(p.edits, t.replacing(f.node, try))
	case try != "" || !t.isUnfinished(f.node) || !isRespellable(t, &f):
	case t.is(f.node, String):
		text := t.text(f.node)
		return f.types&Array != 0 || mayBecomeJSON(text) || slices.ContainsFunc(f.strings(), func(choice string) bool { return startsFolded(choice, text) })
	default:
		return t.is(f.node, Number)
	}
	return try != ""
}

// mayBecomeJSON reports whether text could be the start of a JSON text.
func mayBecomeJSON(text string) bool {
	text = strings.Trim(text, " \t\r\n")
	return strings.Trim(text, "+-.0123456789Ee") == "" || strings.IndexByte(`{["`, text[0]) >= 0 ||
		slices.ContainsFunc([]string{"true", "false", "null"}, func(word string) bool { return startsFolded(word, text) })
}

// startsFolded reports whether s starts with prefix, in any letter case.
func startsFolded(s, prefix string) bool {
	letters, wanted := []rune(s), utf8.RuneCountInString(prefix)
	return wanted <= len(letters) && strings.EqualFold(string(letters[:wanted]), prefix)
}

// holdsForEveryEnding judges a fault of an unfinished value.
func (p *prefixFilter) holdsForEveryEnding(f fault) bool {
	t := p.tree
	switch {
	case f.missing:
		return false
	case f.code == unknownKey, f.code == "propertyNames":
		return true
	case t.isUnseen(f.node):
		return false
	case f.isFromCheck: // a Check has left out what an ending could mend
		return true
	}
	switch f.code {
	case "type", "maxLength", "maxItems", "maxProperties":
		return true
	case "enum", "const":
		p.reading.restriction.narrow(t, &f)
		return !t.mayBecome(f.node, f.values) && !t.mayBecome(f.node, quoteEach(f.choices))
	}
	return false
}
