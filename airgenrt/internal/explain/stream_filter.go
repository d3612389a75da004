package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/check"
	"github.com/airgen/airgen/airgenrt/internal/tree"
)

// A prefixFilter picks the faults of a prefix that the Guard's options may yet take away.
type prefixFilter struct {
	*dropper
	repairable []bool         // by node: the options may drop or respell it, with all that is within
	mendable   []bool         // by node: they may change it, or something within it; filled on demand
	edits      []tree.Edit    // the respellings of finished values
	hopeless   map[int32]bool // by offset, the values whose respelling fails too
}

// inspectPrefix returns the faults of a closed prefix that are there to stay.
func (r *Reading) inspectPrefix(c *check.Call) *check.Log {
	inspect := func(hopeless map[int32]bool) (*check.Log, []tree.Edit) {
		log, filter := check.NewLog(c), r.newPrefixFilter(c)
		log.Ignores, filter.hopeless = filter.mayVanish, hopeless
		return log.Inspect(r.Restriction), filter.edits
	}
	log, edits := inspect(nil)
	if len(log.Faults) == 0 && len(edits) > 0 {
		if hopeless := r.failingEdits(c, edits); len(hopeless) > 0 {
			log, _ = inspect(hopeless)
		}
	}
	return log
}

// failingEdits returns the offsets of the edits that leave a fault in their value.
func (r *Reading) failingEdits(c *check.Call, edits []tree.Edit) map[int32]bool {
	edits = tree.OutermostEdits(edits)
	once := *r
	once.Respell = false
	retried, _ := once.Parse(tree.Edited(c.Src, edits))
	if retried == nil {
		return nil
	}
	retried.JudgedTo = min(c.JudgedTo, edits[0].Start)
	log, hopeless := check.NewLog(retried), map[int32]bool{}
	log.Ignores = once.newPrefixFilter(retried).mayVanish
	log.Inspect(r.Restriction)
	for _, e := range tree.KeepEdits(edits, func(start, end int32) bool {
		return slices.ContainsFunc(log.Faults, func(f check.Fault) bool { return !f.IsOfRules && log.LiesWithin(&f, start, end) })
	}) {
		hopeless[e.Start] = true
	}
	return hopeless
}

// newPrefixFilter also tells c what the options may change.
func (r *Reading) newPrefixFilter(c *check.Call) *prefixFilter {
	p := &prefixFilter{dropper: r.newDropper(c)}
	if r.Repairs() {
		p.repairable, c.MayMend = make([]bool, len(c.Nodes)), p.mayMend
		copy(p.repairable, p.ignored())
	}
	return p
}

// mayMend reports whether the options could change n, or something within it.
func (p *prefixFilter) mayMend(n int32) bool {
	if c := p.call; p.mendable == nil {
		p.mendable = make([]bool, len(c.Nodes))
		for m := int32(len(c.Nodes) - 1); m >= 0; m-- {
			p.mendable[m] = p.mendable[m] || p.repairable[m] || p.dropsKey(m) || p.mayRespell(m)
			if p.mendable[m] && m > 0 {
				p.mendable[c.Parent(m)] = true
			}
		}
	}
	return p.mendable[n]
}

// mayRespell reports whether any branch could have the value n respelled.
func (p *prefixFilter) mayRespell(n int32) bool {
	c := p.call
	if !p.reading.Respell || c.Is(n, tree.Array|tree.Null) {
		return false
	}
	at := c.Position(n)
	others := cmp.Or(at.Types, tree.AnyType) &^ c.Types(n)
	if c.IsUnfinished(n) && !c.Is(n, tree.Object) {
		return others != 0 || at.Values != nil || c.Is(n, tree.Number)
	}
	inOtherCase := c.Is(n, tree.String) && slices.ContainsFunc(at.Values, func(value string) bool {
		return value[0] == '"' && tree.TextOf(value) != c.Text(n) && strings.EqualFold(tree.TextOf(value), c.Text(n))
	})
	try := respelling(c, &check.Fault{Code: "type", Node: n, Types: others | cmp.Or(at.Types, tree.AnyType)&tree.Integer})
	return inOtherCase || try != "" && try != c.Literal(n)
}

// mayVanish reports whether the options may mend f. The interpreter has left out what another ending could.
func (p *prefixFilter) mayVanish(f check.Fault) bool {
	c := p.call
	switch {
	case f.Code == "duplicateKey":
		return false
	case p.repairable != nil && p.isRepairable(f):
		return true
	}
	return f.Missing && c.IsUnfinished(f.Node) || c.IsUnseen(f.Node) && f.Code != check.UnknownKey && f.Code != "propertyNames"
}

func (p *prefixFilter) isRepairable(f check.Fault) bool {
	c := p.call
	for n := f.Node; n >= 0; n = c.Parent(n) {
		if p.repairable[n] || f.IsOfRules && p.mayRespell(n) {
			return true
		}
	}
	switch {
	case f.Missing:
		return false
	case f.Code == check.UnknownKey, f.Code == "propertyNames":
		p.repairable[f.Node] = p.dropsKey(f.Node)
	case c.Is(f.Node, tree.Null):
		p.repairable[f.Node] = p.IsAbsent(f.Node) || p.reading.NullIsAbsent && f.Node == 0
	case p.reading.Respell && !p.hopeless[c.Nodes[f.Node].Start]:
		p.repairable[f.Node] = p.hasRespelling(f)
	}
	return p.repairable[f.Node] || f.Code == "maxProperties" && c.MayBeMended(f.Node)
}

// hasRespelling reports whether the value of f has a respelling, or could end as one that has.
func (p *prefixFilter) hasRespelling(f check.Fault) bool {
	c := p.call
	p.reading.complete(c, &f)
	try := respelling(c, &f)
	switch {
	case !c.IsUnfinished(f.Node) && try != "":
		p.edits = append(p.edits, c.Replacing(f.Node, try))
	case try != "" || !c.IsUnfinished(f.Node) || !isRespellable(c, &f):
	case c.Is(f.Node, tree.String):
		text := c.Text(f.Node)
		return f.Types&tree.Array != 0 || mayBecomeLiteral(text) || slices.ContainsFunc(f.Strings(), func(choice string) bool { return startsFolded(choice, text) })
	default:
		return c.Is(f.Node, tree.Number)
	}
	return try != ""
}

// mayBecomeLiteral reports whether text could be the start of a value in JSON or in Python.
func mayBecomeLiteral(text string) bool {
	text = strings.Trim(text, " \t\r\n")
	return strings.Trim(text, "+-.0123456789Ee") == "" || strings.IndexByte(`{[("'`, text[0]) >= 0 ||
		slices.ContainsFunc([]string{"true", "false", "null", "None"}, func(word string) bool { return startsFolded(word, text) })
}

// startsFolded reports whether s starts with prefix, in any letter case.
func startsFolded(s, prefix string) bool {
	letters, wanted := []rune(s), utf8.RuneCountInString(prefix)
	return wanted <= len(letters) && strings.EqualFold(string(letters[:wanted]), prefix)
}
