package flow

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
)

// A hole is text that the model wrote.
type hole struct {
	subject *subject
	checks  []Check // of the source, then of each subject down to this one
	view    view
}

// A view changes what a check of a hole means, but not what the hole can do.
type view uint8

const (
	folded   view = 1 << iota // its letters have one case
	cleaned                   // it is in a path that has been through Clean
	relative                  // it stands for the way from a folder to the path that it was in
	hostOnly                  // it stands for the host of the URL that it was in
)

// A piece of a text is a hole, a constant, or Unknown.
type piece struct {
	hole      *hole
	constant  string
	isInitial bool // the constant is what the program starts with, and may have been replaced
	each      bool // it is the current item of a loop over constants
	id        uint64
}

// A text is one form that a string may have.
type text []piece

var unknownPiece = constantPiece(Unknown)

func constantPiece(s string) piece { return piece{constant: s, id: digest(s)} }

func (h hole) piece() piece {
	return piece{hole: &h, constant: Unknown, id: mix(h.subject.id, digestAll(h.checks, Check.id), uint64(h.view))}
}

// holeOf returns the text of a source as it came.
func holeOf(source *Source) piece {
	return hole{subject: &subject{source: source, id: digest(source), general: digest(source)}, checks: []Check{unchecked}}.piece()
}

func (p piece) isHole() bool { return p.hole != nil }

const maxChanges = 8

// changed returns the hole after a change whose results meet check. A loop that repeats a change adds nothing.
func (p piece) changed(c *Change, check Check) piece {
	if !p.isHole() {
		return p
	}
	h := *p.hole
	for s := h.subject; s.parent != nil; s = s.parent {
		if s.change.id() == c.id() {
			return p.meeting(check)
		}
	}
	if len(h.checks) > maxChanges && c.id() != unknownChange.id() && !c.isDetour {
		return p.changed(unknownChange, check)
	}
	h.subject, h.checks = h.subject.after(c), append(slices.Clip(h.checks), check)
	return h.piece()
}

func (p piece) meeting(check Check) piece {
	if !p.isHole() {
		return p
	}
	h := *p.hole
	last := len(h.checks) - 1
	h.checks = append(slices.Clone(h.checks[:last]), h.checks[last].and(check))
	return h.piece()
}

func (p piece) seenAs(v view) piece {
	if !p.isHole() {
		return p
	}
	h := *p.hole
	h.view |= v
	return h.piece()
}

// given writes facts into the hole, so that they go with it where paths meet and the facts end.
func (p piece) given(known facts) piece {
	if !p.isHole() {
		return p
	}
	h := *p.hole
	h.checks = slices.Clone(h.checks)
	for s, i := h.subject, len(h.checks)-1; s != nil; s, i = s.parent, i-1 {
		h.checks[i] = h.checks[i].and(known.about(s))
		if len(h.checks[i]) == 0 {
			return unknownPiece
		}
	}
	return h.piece()
}

func (h *hole) stages() []Stage {
	stages := make([]Stage, 0, len(h.checks))
	check := unchecked
	for s, i := h.subject, len(h.checks)-1; s != nil; s, i = s.parent, i-1 {
		check = check.and(h.checks[i])
		if s.parent == nil || s.change.pick == 0 {
			stages, check = append(stages, Stage{s.change, check}), unchecked
		}
	}
	slices.Reverse(stages)
	return stages
}

func textOf(s string) text {
	if s == "" {
		return text{}
	}
	return text{constantPiece(s)}
}

func (t text) String() string {
	var b strings.Builder
	for _, p := range t {
		b.WriteString(p.constant)
	}
	return b.String()
}

func (t text) tainted() bool    { return slices.ContainsFunc(t, piece.isHole) }
func (t text) isConstant() bool { return !strings.Contains(t.String(), Unknown) }
func (t text) isLoneHole() bool { return len(t) == 1 && t[0].isHole() }

func (t text) id() uint64 {
	return digestAll(t, func(p piece) uint64 { return p.id + bit(p.isInitial) + 2*bit(p.each) })
}

// OpenQuote returns the quotation mark that is open after s, or 0, given the one that was open before.
// With escapes, a backslash outside '...' takes the meaning from the next character, as in a shell.
func OpenQuote(open rune, s string, escapes bool) rune {
	escaped := false
	for _, r := range s {
		switch {
		case escaped:
			escaped = false
		case escapes && r == '\\' && open != '\'':
			escaped = true
		case r == open:
			open = 0
		case open == 0 && strings.ContainsRune("'\"`", r):
			open = r
		}
	}
	return open
}

// concat returns every form of the values' strings in a row.
func concat(parts ...*value) *value {
	const few = 6
	all := []text{{}}
	for _, part := range parts {
		var longer []text
		for i, left := range all {
			for j, right := range part.forms() {
				if min(i, j) < few { // of two long lists, each form meets only the first few of the other
					longer = append(longer, slices.Concat(left, right))
				}
			}
		}
		all = fewTexts(longer)
	}
	return stringOf(all...)
}

func constantString(s string) *value { return stringOf(textOf(s)) }

func stringOf(forms ...text) *value {
	if len(forms) == 0 {
		return unknown
	}
	v := value{texts: fewTexts(forms)}
	for _, t := range forms {
		filled := slices.ContainsFunc(t, func(p piece) bool { return p.constant != Unknown && p.constant != "" && !p.isInitial })
		v.truth.nonzero.possible = v.truth.nonzero.possible || len(t) > 0
		v.truth.zero.possible = v.truth.zero.possible || !filled
	}
	return v.sealed()
}

// forms returns the texts that v may be.
func (v *value) forms() []text {
	if v.open || len(v.texts) == 0 {
		return append(slices.Clip(v.texts), text{unknownPiece})
	}
	return v.texts
}

// constants returns the strings that v may be, if all are constant.
func (v *value) constants() ([]string, bool) {
	forms := v.forms()
	return lists.Map(forms, text.String), lists.All(forms, text.isConstant)
}

// constant returns the one string that v is.
func (v *value) constant() (string, bool) {
	if v.word != "" {
		return v.word, true
	}
	all, ok := v.constants()
	return all[0], ok && len(all) == 1
}

func (v *value) mapTexts(change func(text) text) *value {
	return stringOf(lists.Map(v.forms(), change)...)
}

func (v *value) mapPieces(change func(piece) piece) *value {
	return v.mapTexts(func(t text) text { return lists.Map(t, change) })
}

// eachHole gathers what learn says of each hole in v's own string.
func (v *value) eachHole(learn func(t text, i int) facts) (all facts) {
	for _, t := range v.texts {
		for i, p := range t {
			if p.isHole() {
				all = all.and(learn(t, i))
			}
		}
	}
	return all
}

// asInitial marks the constants of v as ones that may have been replaced, so that they decide no branch.
func (v *value) asInitial() *value {
	usual := *v
	usual.truth, usual.texts = undecided, lists.Map(v.texts, func(t text) text {
		if len(t) == 0 {
			t = text{constantPiece("")}
		}
		return lists.Map(t, func(p piece) piece {
			p.isInitial = true
			return p
		})
	})
	return usual.sealed()
}
