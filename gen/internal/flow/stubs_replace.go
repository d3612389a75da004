package flow

import (
	"regexp"
	"slices"
	"strings"
)

// escapes are the replacements that keep a quotation mark from ending a literal.
var escapes = map[[2]string]TermKind{
	{`'`, `''`}: QuoteDoubled, {`'`, `'\''`}: ShellQuoteEscaped, {`'`, `'"'"'`}: ShellQuoteEscaped,
	{`"`, `""`}: NameQuoteDoubled, {"`", "``"}: NameQuoteDoubled,
}

// replace is strings.ReplaceAll. In a constant it fills a template; in a hole it may remove a danger.
func replace(v, old, by *value) *value {
	from, ok := old.constant()
	if !ok || from == "" {
		return replaceUnknown(v, old, by)
	}
	to, isConstant := by.constant()
	change := &Change{Name: "Replace " + from + " " + to, Alters: regexp.QuoteMeta(from), Start: `^`, Adds: to, Deletes: to == ""}
	check := unchecked
	if isConstant {
		change.applying(func(s string) string { return strings.ReplaceAll(s, from, to) })
	}
	if change.Deletes {
		change.Start = `^(?:` + change.Alters + `)*`
	}
	if kind, isEscape := escapes[[2]string{from, to}]; isEscape {
		change.Alters, check = `[]`, having(kind)
	} else if strings.Trim(from, from[:1]) == "" && !strings.Contains(to, from[:1]) { // "....//" outlives the removal of "../"
		check = avoiding(change.Alters)
	}
	var all *value
	for _, t := range v.forms() {
		var parts []*value
		for _, p := range t {
			if p.constant == Unknown {
				parts = append(parts, stringOf(text{p.changed(change, check)}))
				if !p.isHole() && by.tainted { // a template that is not known
					parts = append(parts, by, unknown)
				}
				continue
			}
			for i, part := range strings.Split(p.constant, from) {
				if i > 0 {
					parts = append(parts, by)
				}
				parts = append(parts, constantString(part))
			}
		}
		all = join(all, concat(parts...))
	}
	return all
}

// replaceUnknown is replace for one of several strings, as in a loop over those to be removed, or for one not known.
func replaceUnknown(v, old, by *value) *value {
	if each := old.excludable(); each != nil && !slices.Contains(each, "") {
		for _, from := range each {
			v = replace(v, constantString(from), by)
		}
		return v
	}
	kept := v.mapPieces(func(p piece) piece { return p.changed(unknownChange, unchecked) })
	if by.tainted {
		return join(kept, concat(unknown, by, unknown))
	}
	return kept
}

func replaceSome(c *external) *value {
	replaced := replace(c.args[0], c.args[1], c.args[2])
	if count := c.args[3].number; count.kind == exactly && count.n < 0 || !c.args[0].tainted {
		return replaced
	}
	return join(replaced, c.args[0])
}

// replacePairs takes the pairs of a Replacer one after another.
func replacePairs(c *external) *value {
	pairs, v := c.variadic(0), c.args[1]
	if len(pairs)%2 != 0 {
		return replaceUnknown(v, unknown, pairs[0])
	}
	for pair := range slices.Chunk(pairs, 2) {
		v = replace(v, pair[0], pair[1])
	}
	return v
}

// mapChars is strings.Map. Its result has the characters that the function returns.
func mapChars(c *external) (all *value) {
	for _, fn := range c.args[0].funcs {
		all = join(all, c.maybeCall(fn, anyChar(c.args[1], digest(c.instr))))
	}
	if all == nil || c.args[0].open {
		return c.anyHoleOf(unknownChange, c.args[1])
	}
	return stringOf(all.texts...)
}
