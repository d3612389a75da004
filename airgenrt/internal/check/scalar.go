package check

import (
	"slices"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/regex"
	"github.com/airgen/airgen/airgenrt/spell"
)

// forbid is the schema false.
func (v value) forbid() {
	if v.traits.has(isAdditional) && v.mayDrop() && v.c.drops.isStrippable(v.node) {
		v.drop()
		return
	}
	v.c.forbidden = v.node
	switch isItem := v.c.call.Is(v.c.call.Parent(v.node), tree.Array); {
	case !v.fails():
	case isItem && v.traits.has(isAdditional):
		v.refuse(Fault{Code: "unevaluatedItems", Want: "no item here"})
	case isItem:
		v.refuse(Fault{Code: "items", Want: "no item here"})
	case v.traits.has(isAdditional):
		v.refuse(Fault{Code: UnknownKey})
	default:
		v.refuse(Fault{Code: "not", Want: "nothing here"})
	}
}

// hasType is the keyword type. A fault also names values.
func (v value) hasType(types tree.Types, values []string) {
	switch c := v.c.call; {
	case c.Is(v.node, types&^tree.Integer), c.IsUnseen(v.node):
	case !c.Is(v.node, types) || !jsonnum.IsWhole(v.literal()):
		if !v.toleratesType(types) && v.fails() {
			v.refuse(Fault{Code: "type", Types: types, Values: values})
		}
	case !jsonnum.IsIntegerLiteral(v.literal()):
		v.breaksToolRule(Fault{Code: "type", Types: types})
	}
}

func (v value) literal() string { return v.c.call.Literal(v.node) }

// scalar is the keywords enum and const, and those about numbers and strings.
func (v value) scalar(s *Schema) {
	if s.listed != nil && !v.canSkip() {
		v.among(s.listed)
	}
	if s.bounds != nil && v.isWhole(tree.Number) {
		for _, b := range s.bounds {
			if !b.admits(v.literal()) && v.fails() {
				v.refuse(b.fault())
			}
		}
	}
	if (!s.length.isOpen() || s.formats != nil || s.patterns != nil) && v.is(tree.String) {
		v.text(s, v.c.call.Text(v.node))
	}
}

func (v value) among(l *listed) {
	c := v.c.call
	var found bool
	if l.set != nil {
		found = l.set.Holds(c.Tree, v.node) || v.mayLoseMembers()
	} else {
		literal := v.literal()
		found = slices.ContainsFunc(l.values, func(text string) bool { return tree.EqualScalars(literal, text) })
	}
	found = found || c.mayChange(v.node) && c.MayBecome(v.node, l.values) || v.toleratesValue(l.values)
	v.noteListed(l.values)
	if !found && v.fails() {
		v.refuse(Fault{Code: l.keyword, Values: l.values})
	}
}

func (b bound) admits(literal string) bool {
	if b.keyword == "multipleOf" {
		return b.isMultiple(literal, b.number)
	}
	switch order := jsonnum.Compare(literal, b.number); b.keyword {
	case "minimum":
		return order >= 0
	case "maximum":
		return order <= 0
	case "exclusiveMinimum":
		return order > 0
	default:
		return order < 0
	}
}

func (b bound) fault() Fault {
	words := map[string]string{
		"minimum": "at least ", "maximum": "at most ", "exclusiveMinimum": "more than ", "exclusiveMaximum": "less than ",
		"multipleOf": "a multiple of ",
	}
	return Fault{Code: b.keyword, Want: words[b.keyword] + spell.Printable(b.number, spell.MaxEcho)}
}

func (v value) text(s *Schema, text string) {
	if !jsonstr.HasLength(text, s.length.least, s.length.most) {
		v.within(stringLength, mem.RuneCount(text), s.length)
	}
	for _, f := range s.formats {
		if v.isWhole(tree.String) && !f.Valid(text) && v.fails() {
			v.refuse(Fault{Code: "format", Format: f, Want: "the format " + f.Name + ", such as " + jsonstr.Quote(f.Example)})
		}
	}
	for _, p := range s.patterns {
		if v.isWhole(tree.String) && !p.Match(text) && v.fails() {
			v.refuse(patternFault(p))
		}
	}
}

func patternFault(p *regex.Pattern) Fault {
	if p.Example != "" {
		return Fault{Code: "pattern", Want: "a string that matches its pattern, such as " + spell.Excerpt(p.Example)}
	}
	return Fault{Code: "pattern", Want: "a string that matches " + spell.Printable(p.Source, regex.MaxQuoted)}
}

func (v value) within(m *measure, n int, allowed span) {
	if (n < allowed.least && !v.c.call.IsUnfinished(v.node) || n > allowed.most) && v.fails() {
		v.refuse(m.fault(n, allowed))
	}
}

// noteListed records, in a probe, the values that a keyword lists for the member v.
func (v value) noteListed(values []string) {
	t, log := v.c.call, v.c.log
	if v.mode == probing && values != nil && t.Is(t.Parent(v.node), tree.Object) && len(log.listings) < KeptFaults {
		log.listings = append(log.listings, listing{v.node, values})
	}
}
