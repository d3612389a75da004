package flow

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
)

// This file keeps the forms of strings and lists few.

const (
	maxForms      = 128 // of a string or a list
	maxPlainForms = 12
	maxPieces     = 200 // of a text
)

// features are what decides whether a hole of t, or one that is joined to t later, is dangerous.
func (t text) features() []uint64 {
	if len(t) < 2 {
		return []uint64{t.id()}
	}
	var features []uint64
	var before struct {
		quote rune
		slash bool
	}
	for i, p := range t {
		if p.isHole() {
			features = append(features, mix(t[0].id, t[max(i-1, 0)].id, p.id, t[min(i+1, len(t)-1)].id, digest(before)))
		}
		before.quote = OpenQuote(before.quote, p.constant, false)
		before.slash = before.slash || i > 0 && strings.Contains(p.constant, "/")
	}
	return append(features, mix(t[0].id, t[len(t)-1].id, digest(before)))
}

// fewTexts bounds the forms of a string. Where there are too many, the text before each hole is shortened.
// If that is not enough, each hole stands alone, which is the most dangerous form.
func fewTexts(forms []text) []text {
	forms = fewPlainTexts(keepNovel(forms, text.features))
	if len(forms) <= maxForms && !slices.ContainsFunc(forms, func(t text) bool { return len(t) > maxPieces }) {
		return forms
	}
	near, alone := []text{{unknownPiece}}, []text{{unknownPiece}}
	for _, t := range forms {
		for i, p := range t {
			if p.isHole() {
				near, alone = append(near, slices.Concat(shortenedPrefix(t[:i]), text{p, unknownPiece})), append(alone, text{p})
			}
		}
	}
	near = keepNovel(near, text.features)
	if len(near) <= maxForms {
		return near
	}
	return keepNovel(alone, func(t text) []uint64 {
		if !t.isLoneHole() {
			return []uint64{0}
		}
		return []uint64{mix(t[0].hole.subject.argument().id, t[0].hole.checks[0].id())}
	})
}

// fewPlainTexts bounds the forms that were put together without a hole. Single constants may be a table, and all stay.
func fewPlainTexts(forms []text) []text {
	var others, plain []text
	for _, t := range forms {
		if len(t) > 1 && !t.tainted() {
			plain = append(plain, t)
		} else {
			others = append(others, t)
		}
	}
	if len(plain) <= maxPlainForms {
		return forms
	}
	plain = keepNovel(lists.Map(plain, shortenedPrefix), text.features)
	if len(plain) > maxPlainForms {
		plain = []text{{unknownPiece}}
	}
	return append(others, plain...)
}

// shortenedPrefix shortens the beginning of a text to its first constant, an open quotation mark and a last space or slash.
func shortenedPrefix(t text) text {
	if len(t) < 2 && !t.tainted() {
		return t
	}
	whole, last := t.String(), ""
	if open, wanted := OpenQuote(0, t[0].constant, false), OpenQuote(0, whole, false); open != wanted {
		last = strings.Trim(string([]rune{open, wanted}), "\x00")
	} else if strings.HasSuffix(whole, " ") || strings.HasSuffix(whole, "/") {
		last = whole[len(whole)-1:]
	}
	return slices.Concat(textOf(t[0].constant), text{unknownPiece}, textOf(last))
}

// identity leaves out what a test of the item would tell, which varies with the path that it came by.
func (it item) identity() uint64 {
	if len(it.value.texts) > 0 {
		return it.value.textID + bit(it.repeated)
	}
	return it.value.id + bit(it.repeated)
}

// features are like those of a text. A list of constants may be a table, so each of those counts too.
func (l list) features() []uint64 {
	features := make([]uint64, 0, len(l)+1)
	var first, flag, dashes uint64
	for i, it := range l {
		id := it.identity()
		if it.value.tainted {
			features = append(features, mix(id, first, flag, dashes))
		} else {
			features = append(features, id)
		}
		if i == 0 {
			first = id
		}
		dashes, flag = dashes|bit(endsOptions(it.value.word)), 0
		if strings.HasPrefix(it.value.word, "-") {
			flag = id
		}
	}
	return append(features, mix(first, flag, dashes, uint64(min(len(l), 2))))
}

// fewLists bounds the forms of a list. Where there are too many, only the beginning that they share keeps its order.
// That order is worth more for strings, which may be a command.
func fewLists(forms []list) []list {
	forms = keepNovel(forms, list.features)
	if len(forms) <= 4 {
		return forms
	}
	holdsOthers := func(l list) bool {
		return slices.ContainsFunc(l, func(it item) bool { return len(it.value.texts) == 0 && it.value.id != unknown.id })
	}
	if len(forms) <= maxForms && !slices.ContainsFunc(forms, holdsOthers) {
		return forms
	}
	shared := forms[0][:forms[0].fixed()]
	for _, l := range forms {
		n := 0
		for n < min(len(shared), len(l)) && shared[n].identity() == l[n].identity() {
			n++
		}
		shared = shared[:n]
	}
	rest := value{lists: lists.Map(forms, func(l list) list { return l[len(shared):] })}
	return []list{slices.Concat(shared, repeating(orUnknown(rest.anyItem())))}
}

func joinLists(a, b []list) []list {
	same := func(x, y list) bool {
		return slices.EqualFunc(x, y, func(i, j item) bool { return i.value.id == j.value.id && i.repeated == j.repeated })
	}
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0 || slices.EqualFunc(a, b, same):
		return a
	}
	return fewLists(slices.Concat(a, b))
}

// keepNovel keeps each item that has a feature which none before it has.
//
// This is what bounds the forms of a string or a list: ten optional flags make a thousand command lines, but few
// neighbourhoods for each argument. It also ends loops, which soon stop making new neighbours.
func keepNovel[T any](items []T, features func(T) []uint64) []T {
	if len(items) < 2 {
		return items
	}
	seen := map[uint64]bool{}
	var kept []T
	for _, item := range items {
		known := len(seen)
		for _, feature := range features(item) {
			seen[feature] = true
		}
		if len(seen) > known {
			kept = append(kept, item)
		}
	}
	return kept
}
