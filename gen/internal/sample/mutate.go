package sample

import (
	"slices"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// A vocabulary holds what a schema mentions anywhere, so that a mutant can carry it to where it does not belong.
type vocabulary struct {
	keys  []string
	nodes []*schema.Node
}

func vocabularyOf(root *schema.Node) vocabulary {
	nodes := slices.Collect(schema.Walk(root))
	return vocabulary{append(schema.Set(nodes).Keys(), "other"), nodes}
}

// mutant returns v with a random change or two, to its tree or to its text.
func (s *Sampler) mutant(v *jsonval.Value, words vocabulary) Call {
	if s.oneIn(8) {
		text := []byte(s.respell(v))
		at := s.rng.IntN(len(text))
		inserted := pick(s, []string{"", "", `"`, `\`, ",", ":", "{", "}", "[", "]", "0", "-", ".", "e", " ", "\x00", "\xff", `\ud800`, "null"})
		return Call{Name: "a changed byte", Text: string(slices.Replace(text, at, at+s.rng.IntN(2), []byte(inserted)...))}
	}
	for range 1 + s.rng.IntN(2) {
		v = s.mutated(v, words)
	}
	return Call{Name: "a changed value", Text: s.respell(v)}
}

func (s *Sampler) mutated(v *jsonval.Value, words vocabulary) *jsonval.Value {
	switch {
	case len(v.Members) > 0 && !s.oneIn(3):
		m := pick(s, v.Members)
		if s.oneIn(5) {
			return v.Without(m.Key)
		}
		return v.With(m.Key, s.mutated(m.Value, words))
	case len(v.Items) > 0 && !s.oneIn(3):
		i := s.rng.IntN(len(v.Items))
		if s.oneIn(5) {
			return jsonval.NewArray(slices.Delete(slices.Clone(v.Items), i, i+1)...)
		}
		return withItem(v, i+s.rng.IntN(2), s.mutated(v.Items[i], words))
	case s.oneIn(4):
		return s.unrelatedValue(words)
	case v.Kind == jsonval.Object:
		return v.With(pick(s, words.keys), s.unrelatedValue(words))
	case v.Kind == jsonval.Array:
		return withItem(v, len(v.Items), s.unrelatedValue(words))
	case v.Kind == jsonval.String:
		return jsonval.NewString(s.edited(v.Text))
	case v.IsIntegerLiteral():
		return jsonval.NewNumber(v.Text + pick(s, []string{".0", ".0", "e0", "E+1", "0e-1", ".5", "e-400", "e400", ".00000000000000000001"}))
	}
	return s.unrelatedValue(words)
}

// unrelatedValue returns a value that suits a random part of the schema.
func (s *Sampler) unrelatedValue(words vocabulary) *jsonval.Value {
	if v := s.find([]*schema.Node{pick(s, words.nodes)}, style{varied: true, levels: 1}); v != nil {
		return v
	}
	return pick(s, typeProbes()).value
}
