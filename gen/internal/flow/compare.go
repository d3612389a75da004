package flow

import (
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

func decided(b bool) *value { return boolean(truth{outcome{possible: b}, outcome{possible: !b}}) }

func binary(op token.Token, x, y *value, operands types.Type) *value {
	_, compares := mirrored[op]
	switch {
	case op == token.ADD && isText(operands):
		return concat(x, y)
	case !compares && isChar(operands): // as in c + 'a' - 'A'
		return eachAlone(join(x, y), unknownChange, unchecked)
	case !compares:
		return nil
	case y.number.kind == exactly:
		return compareNumber(op, x, y.number.n)
	case x.number.kind == exactly:
		return compareNumber(mirrored[op], y, x.number.n)
	case op == token.EQL:
		return boolean(equal(x, y))
	case op == token.NEQ:
		return boolean(equal(x, y).not())
	}
	return nil
}

func compareNumber(op token.Token, x *value, n int64) *value {
	holds := func(m int64) bool { return constant.Compare(constant.MakeInt64(m), op, constant.MakeInt64(n)) }
	switch least := x.number.n; {
	case x.number.kind == exactly:
		return decided(holds(x.number.n))
	case x.number.kind != atLeast:
		return charTest(x, func(r rune) bool { return holds(int64(r)) })
	default:
		var t truth
		for _, m := range []int64{least, least + 1, max(least, n), max(least, n) + 1} {
			side := x.truth.nonzero
			if m == least {
				side = x.truth.zero
			}
			if holds(m) {
				t.nonzero = t.nonzero.or(side)
			} else {
				t.zero = t.zero.or(side)
			}
		}
		return boolean(t)
	}
}

// charTest returns the result of a test of one character.
func charTest(char *value, test func(rune) bool) *value {
	without := func(wanted bool) facts {
		return char.eachHole(func(t text, i int) facts {
			return learn(t[i].hole.subject, lacking(charsWhere(func(r rune) bool { return test(r) == wanted })))
		})
	}
	return boolean(deciding(without(false), without(true)))
}

// equal returns the truth of x == y.
func equal(x, y *value) truth {
	if x.isZero() || y.unboxed().tainted && !x.unboxed().tainted {
		x, y = y, x
	}
	result := undecided
	if y.isZero() {
		result = x.truth.not()
	}
	x, y = x.unboxed(), y.unboxed()
	switch left, right := x.certain(), y.certain(); {
	case left != nil && right != nil:
		result.nonzero.possible = slices.ContainsFunc(left, func(s string) bool { return slices.Contains(right, s) })
		result.zero.possible = len(left) > 1 || !slices.Equal(left, right)
	case x.tainted && y.tainted:
		result = deciding(unchangedBy(x, y).and(unchangedBy(y, x)), nil)
	case y.isZero():
		result = result.and(deciding(emptiness(x), nil))
	case x.tainted && (len(y.texts) > 0 || y.open):
		result = result.and(deciding(isOwnString(x), differing(x, y)))
	}
	return result
}

func (v *value) isZero() bool { return !v.truth.nonzero.possible }

// certain returns all the strings that v can be, or nil. Forms of several pieces may stand for others like them.
func (v *value) certain() []string {
	all, ok := v.constants()
	if !ok || slices.ContainsFunc(v.texts, func(t text) bool { return len(t) > 1 || len(t) == 1 && t[0].isInitial }) {
		return nil
	}
	return all
}

// isOwnString is the fact that v is one of the program's own strings.
func isOwnString(v *value) facts {
	return v.eachHole(func(t text, i int) facts {
		if t[i].hole.view&hostOnly != 0 {
			return learn(t[i].hole.subject, having(KnownHost))
		}
		return learn(t[i].hole.subject, ownString)
	})
}

// emptiness is the fact that v is "". It says nothing of a hole that v is only on some paths.
func emptiness(v *value) facts {
	if slices.ContainsFunc(v.texts, func(t text) bool { return len(t) == 0 }) {
		return nil
	}
	// A loop that consumes a string ends on an empty rest, which says nothing of the whole.
	if rests := slices.DeleteFunc(slices.Clone(v.texts), func(t text) bool { return !t.isLoneHole() || !t[0].hole.subject.isRest() }); len(rests) > 0 {
		v = stringOf(rests...)
	}
	return isOwnString(v)
}

// differing is the fact that x is not y. That it is not some plain word excludes no danger, and is left out.
func differing(x, y *value) facts {
	words := slices.DeleteFunc(y.excludable(), func(s string) bool { return !strings.ContainsFunc(s, unicode.IsPunct) })
	return x.eachHole(func(t text, _ int) (known facts) {
		for _, word := range words {
			if h := t[0].hole; t.isLoneHole() && h.view&hostOnly == 0 {
				known = known.and(learn(h.subject, avoiding(`^`+h.literal(word)+`$`)))
			}
		}
		return known
	})
}

// excludable returns the strings that a failed search for v rules out: its one constant, or all that a loop goes through.
func (v *value) excludable() []string {
	all, ok := v.constants()
	if ok && (len(all) == 1 || !slices.ContainsFunc(v.texts, func(t text) bool {
		return !slices.ContainsFunc(t, func(p piece) bool { return p.each })
	})) {
		return all
	}
	return nil
}

// unchangedBy is the fact behind "name == filepath.Base(name)": the input has all that a result has.
func unchangedBy(input, result *value) facts {
	if len(input.texts) != 1 || len(result.texts) != 1 || !input.texts[0].isLoneHole() || !result.texts[0].isLoneHole() {
		return nil
	}
	before, after := input.texts[0][0].hole, result.texts[0][0].hole
	if after.subject.parent == nil || after.subject.parent.id != before.subject.id {
		return nil
	}
	return learn(before.subject, after.checks[len(after.checks)-1])
}

// literal returns the pattern of s, as a test of h means it.
func (h *hole) literal(s string) string {
	if h.view&folded == 0 {
		return regexp.QuoteMeta(s)
	}
	var pattern strings.Builder
	for _, r := range s {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper {
			pattern.WriteString("[" + string(lower) + string(upper) + "]")
		} else {
			pattern.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	return pattern.String()
}
