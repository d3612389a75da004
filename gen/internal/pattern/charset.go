package pattern

import (
	"slices"
	"unicode"
)

// A charSet lists, in order, the code points at which membership changes, starting outside the set.
type charSet []rune

const endOfRunes = unicode.MaxRune + 1

var (
	anyChar    = charSet{0, endOfRunes}
	ascii      = span(0, unicode.MaxASCII)
	digits     = span('0', '9')
	wordChars  = digits.union(span('A', 'Z')).union(span('a', 'z')).union(chars("_"))
	lineEnds   = chars("\n\r\u2028\u2029")
	spaces     = lineEnds.union(chars("\t\v\f\ufeff")).union(fromTable(unicode.Zs))
	surrogates = span(0xD800, 0xDFFF)
)

func span(lo, hi rune) charSet { return charSet{lo, hi + 1} }

func chars(list string) charSet {
	var s charSet
	for _, r := range list {
		s = s.union(span(r, r))
	}
	return s
}

func fromTable(table *unicode.RangeTable) charSet {
	var s charSet
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			s = s.extend(lo, hi)
			return
		}
		for r := lo; r <= hi; r += stride {
			s = s.extend(r, r)
		}
	}
	for _, r := range table.R16 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	return s
}

// extend appends, in place, a range that lies above all of s.
func (s charSet) extend(lo, hi rune) charSet {
	if n := len(s); n > 0 && s[n-1] == lo {
		return append(s[:n-1], hi+1)
	}
	return append(s, lo, hi+1)
}

func (s charSet) has(r rune) bool {
	changes, _ := slices.BinarySearch(s, r+1)
	return changes%2 == 1
}

func (s charSet) union(t charSet) charSet {
	return s.merge(t, func(inS, inT bool) bool { return inS || inT })
}

func (s charSet) intersect(t charSet) charSet {
	return s.merge(t, func(inS, inT bool) bool { return inS && inT })
}

func (s charSet) minus(t charSet) charSet {
	return s.merge(t, func(inS, inT bool) bool { return inS && !inT })
}

func (s charSet) negate() charSet { return anyChar.minus(s) }

func (s charSet) merge(t charSet, keep func(inS, inT bool) bool) charSet {
	var out charSet
	for i, j := 0, 0; i < len(s) || j < len(t); {
		at := min(s.changeAt(i), t.changeAt(j))
		if s.changeAt(i) == at {
			i++
		}
		if t.changeAt(j) == at {
			j++
		}
		if keep(i%2 == 1, j%2 == 1) != (len(out)%2 == 1) {
			out = append(out, at)
		}
	}
	return out
}

func (s charSet) changeAt(i int) rune {
	if i < len(s) {
		return s[i]
	}
	return endOfRunes + 1
}

// key is equal for equal sets. Converting the runes to a string would not do: some are not characters.
func (s charSet) key() string {
	key := make([]byte, 0, 3*len(s))
	for _, r := range s {
		key = append(key, byte(r), byte(r>>8), byte(r>>16))
	}
	return string(key)
}

// partition splits the code points that text can hold into the fewest classes that no set cuts through.
func partition(sets []charSet, b *budget) []charSet {
	classes := []charSet{surrogates.negate()}
	seen := map[string]bool{}
	for _, set := range sets {
		key := set.key()
		if seen[key] {
			continue
		}
		seen[key] = true
		for i, class := range classes {
			if !b.spend(1 + (len(class)+len(set))/32) {
				return classes
			}
			if in := class.intersect(set); len(in) > 0 && !slices.Equal(in, class) {
				classes[i] = class.minus(set)
				classes = append(classes, in)
			}
		}
	}
	return classes
}
