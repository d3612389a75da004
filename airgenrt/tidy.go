package airgenrt

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/spell"
)

// maxStripRounds bounds the work on one call. A round is needed whenever dropping keys changes which branch applies.
const maxStripRounds = 8

// Leniency is what a Guard may drop from a call before it is judged.
type Leniency struct {
	StripUnknown bool
	IgnoreKeys   []string
	NullIsAbsent bool
}

// Read decodes raw into a value from newValue. It returns the JSON Pointers of the unknown keys that it stripped.
func Read[T ~string | ~[]byte, V any](
	c *Contract, raw T, l Leniency, newValue func() V, decode func(V, *Decoder),
) (v V, stripped []string, refusal *Error) {
	text, _ := mem.View(raw)
	deliver := func(d *Decoder) {
		v = newValue()
		decode(v, d)
	}
	if !l.mayIgnore(text) && accepts(c, raw, deliver) {
		return v, nil, nil
	}
	discard := func(d *Decoder) { decode(newValue(), d) }
	if len(text) <= c.MaxBytes && (l.StripUnknown || l.NullIsAbsent || len(l.IgnoreKeys) > 0) {
		y := tidier{Contract: c, Leniency: l, read: discard}
		if text = y.tidy(string(raw)); accepts(c, text, deliver) {
			return v, y.stripped, nil
		}
	}
	return *new(V), nil, c.explain(text, discard)
}

// mayIgnore reports whether text could hold an ignored key, which must go even where the schema would admit it.
func (l *Leniency) mayIgnore(text string) bool {
	return slices.ContainsFunc(l.IgnoreKeys, func(key string) bool {
		return strings.Contains(text, key) || strings.Contains(text, `\u`) || strings.ContainsAny(key, "/\\\"\b\f\n\r\t")
	})
}

// A tidier drops members from the text of a call. What remains is decoded afresh, so no option can weaken a check.
type tidier struct {
	*Contract
	Leniency
	read     func(*Decoder)
	stripped []string
}

func (y *tidier) tidy(text string) string {
	t, broken := parse(text)
	switch {
	case broken != nil || len(t.duplicates) > 0:
		return text
	case y.NullIsAbsent && !y.Spec && t.is(0, Null):
		return "{}"
	}
	drop := y.ignored(t)
	if y.NullIsAbsent {
		drop = append(drop, y.absentNulls(t)...)
	}
	slices.Sort(drop)
	if text = t.without(drop); y.StripUnknown {
		return y.strip(text)
	}
	return text
}

func (y *tidier) strip(text string) string {
	for range maxStripRounds {
		log, _ := y.inspect(text, y.read, true)
		unknown := y.strippable(log)
		if len(unknown) == 0 {
			break
		}
		for _, n := range unknown {
			y.stripped = append(y.stripped, log.tree.path(n).pointer())
		}
		text = log.tree.without(unknown)
	}
	return text
}

func (y *tidier) ignored(t *tree) (members []int32) {
	for _, key := range y.IgnoreKeys {
		if n := t.member(0, key); n >= 0 && !slices.Contains(y.outlineAt(nil).keys(), key) {
			members = append(members, n)
		}
	}
	return members
}

// strippable returns the unknown keys that no branch declares, and that were not meant as another.
func (y *tidier) strippable(log *faultLog) (unknown []int32) {
	t := log.tree
	var (
		object     int32 = -1
		keys       []string
		hasPattern bool
	)
	for _, f := range log.faults {
		parent := t.nodes[f.node].parent
		if f.code != unknownKey || !t.is(parent, Object) {
			continue
		}
		if parent != object {
			place := y.outlineAt(t.path(parent))
			object, keys, hasPattern = parent, place.keys(), place.hasBranchPatterns()
		}
		key := t.key(f.node)
		if _, meant := spell.Meant(key, keys); !meant && !hasPattern && !slices.Contains(keys, key) && !wraps(t, f.node, keys) {
			unknown = append(unknown, f.node)
		}
	}
	return unknown
}

// without returns the text less the given members, which are in order.
func (t *tree) without(members []int32) string {
	out := []byte(nil)
	done := 0
	for _, n := range members {
		m := t.nodes[n]
		if int(m.keyStart) < done { // within a member that is gone
			continue
		}
		out = append(out, t.src[done:m.keyStart]...)
		// The comma after the member goes with it, or for the last member the comma before.
		if done = skipSpace(t.src, int(m.end)); t.src[done] == ',' {
			done++
		} else {
			out = out[:len(strings.TrimRight(mem.AsString(out), ", \t\r\n"))]
		}
	}
	return string(append(out, t.src[done:]...))
}
