package flow

import (
	"regexp"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
)

// splitting describes Split, or Fields for a nil separator, and says what holds of each part.
func splitting(separator *value, limited bool) (*Change, Check) {
	if separator == nil {
		return &Change{Name: "Fields", Alters: `\s`, Start: `(?:^|\s)`, Apply: strings.Fields, covers: true, gaps: spaces, end: `(?:\s|$)`},
			lacking(charsOf(spaces))
	}
	s, ok := separator.constant()
	if !ok || s == "" {
		return cut("Split", "", ""), unchecked
	}
	between := regexp.QuoteMeta(s)
	change := &Change{
		Name: "Split " + s, Alters: between, Start: `(?:^|` + between + `)`, covers: true, gaps: s, end: `(?:` + between + `|$)`,
		Apply: func(in string) []string { return strings.Split(in, s) },
	}
	if limited {
		change.Name, change.covers = "SplitN "+s, false
		change.Apply = func(in string) []string { return append(strings.SplitN(in, s, 2), strings.Split(in, s)...) }
		return change, unchecked
	}
	return change, avoiding(between)
}

// split cuts the first argument into a list. A hole may end the item that it is in, and add any number more.
func (c *external) split(separator *value) *value {
	change, check := splitting(separator, strings.HasSuffix(c.name, "N"))
	return c.slice(listOf(lists.Map(c.args[0].forms(), func(t text) (items list) {
		if len(t) == 1 && !t.isConstant() || change.Apply == nil {
			return repeating(eachAlone(stringOf(t), change, check))
		}
		var current text
		var more list
		end := func() {
			if len(current) > 0 || separator != nil {
				items = append(items, item{value: stringOf(current)})
			}
			items, current, more = append(items, more...), nil, nil
		}
		for _, p := range t {
			if p.constant == Unknown {
				part := p.changed(change, check)
				current, more = append(current, part.changed(&Change{pick: digest(number{exactly, 0})}, unchecked)), append(more, item{stringOf(text{part}), true})
				continue
			}
			parts := change.Apply(p.constant)
			if separator == nil { // keep the empty ends, which say whether the neighbours are joined to it
				parts = spaceRun.Split(p.constant, -1)
			}
			for i, part := range parts {
				if i > 0 {
					end()
				}
				current = append(current, textOf(part)...)
			}
		}
		end()
		return items
	})...))
}

var spaceRun = regexp.MustCompile(`\s+`)

func cutStub(c *external) *value {
	s, ok := c.args[1].constant()
	if !ok {
		return tuple(substring(c.args[0], number{exactly, 0}, number{}, digest(c.instr)), substring(c.args[0], number{}, number{}, digest(c.instr)), contains(c))
	}
	between := regexp.QuoteMeta(s)
	part := func(i int) func(string) string {
		return func(in string) string { return append(strings.SplitN(in, s, 2), "")[i] }
	}
	return tuple(
		eachAlone(c.args[0], cut("before "+s, between, `^`).applying(part(0)), avoiding(between)),
		eachAlone(c.args[0], (&Change{Name: "after " + s, Start: between, isRest: true}).applying(part(1)), unchecked),
		contains(c),
	)
}

// joined returns the items of a list with a separator between them. A repeated item stands there once or twice.
func joined(contents, separator *value) (all *value) {
	for _, l := range contents.listForms() {
		for _, times := range []int{1, 2} {
			var parts []*value
			for _, it := range l {
				if it.repeated {
					parts = append(parts, separator, it.value.picked(digest(number{exactly, 0})))
				}
				if !it.repeated || times == 2 {
					parts = append(parts, separator, it.value)
				}
			}
			all = join(all, concat(parts[min(1, len(parts)):]...))
		}
	}
	return all
}
