package pattern

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func compileAll(sources string) []*Pattern {
	var list []*Pattern
	for source := range strings.FieldsSeq(sources) {
		list = append(list, MustCompile(source))
	}
	return list
}

func TestFind(t *testing.T) {
	for _, test := range []struct {
		match, avoid   string
		minLen, maxLen int
		want           Answer
		text           string
	}{
		{``, ``, 3, 3, Found, "aaa"},
		{``, ``, 4, 3, None, ""},
		{`^#[0-9a-f]{6}$`, ``, 0, Unbounded, Found, "#aaaaaa"},
		{`^(?=.*\d)(?=.*[A-Z]).{4,}$`, ``, 0, Unbounded, Found, "aa0A"},
		{`^[\u4e00-\u9fff]+$`, ``, 0, 9, Found, "一"},
		{`^(\n|ab)$`, ``, 0, 9, Found, "ab"},
		{`^[a-z./]+$ \.\./`, ``, 0, Unbounded, Found, "../"},
		{`^(?!.*\.\.)[a-z./]+$ \.\./`, ``, 0, Unbounded, None, ""},
		{`^[a-z.]+(?<!\.tmp)$ \.tmp$`, ``, 0, Unbounded, None, ""},
		{`^[a-z]{1,100000}$`, `^\w{1,100000}$`, 0, Unbounded, None, ""},
		{`^[a-z]{1,100001}$`, `^\w{1,100000}$`, 0, Unbounded, Found, a900k[:100_001]},
		{`^a*$`, `^a+$`, 0, Unbounded, Found, ""},
		{`^(ab)+$`, `^a(ba)*b$`, 0, Unbounded, None, ""},
		{`^(aa)+$`, ``, 5, 5, None, ""},
		{`\ud800`, ``, 0, Unbounded, None, ""},
		{`^(\w{1,500}\.){1,500}$ ;`, ``, 0, Unbounded, None, ""},
		{`a.{300}b`, ``, 0, Unbounded, Found, a900k[:301] + "b"},
		{`a.{300}b`, `a.{300}b`, 0, Unbounded, None, ""},
		{`a.{300}b`, `a.{300}[bc]`, 0, Unbounded, Unknown, ""},
	} {
		q := Query{compileAll(test.match), compileAll(test.avoid), test.minLen, test.maxLen}
		if text, answer := q.Find(); answer != test.want || text != test.text {
			t.Errorf("%s without %s: got %.40q, %v; want %.40q, %v", test.match, test.avoid, text, answer, test.text, test.want)
		}
	}
}

func TestRandomIsSeededAndVaried(t *testing.T) {
	q := Query{Match: compileAll(`^[a-z]+-\d+$ 7`), MinLen: 4, MaxLen: 10}
	distinct := map[string]bool{}
	for seed := range uint64(20) {
		s, ok := q.Random(rand.New(rand.NewPCG(seed, 0)))
		again, _ := q.Random(rand.New(rand.NewPCG(seed, 0)))
		if !ok || !q.Has(s) || s != again {
			t.Errorf("seed %d: %q, then %q", seed, s, again)
		}
		distinct[s] = true
	}
	if len(distinct) < 15 {
		t.Errorf("only %v", distinct)
	}
}

func TestNearMiss(t *testing.T) {
	q := Query{MinLen: 3, MaxLen: 3}
	for source, want := range map[string]string{`^\d+$`: "00!", `^[^x]*$`: "xxx", `^`: ""} {
		if got, ok := q.NearMiss(MustCompile(source)); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestExample(t *testing.T) {
	for _, test := range []struct {
		source         string
		minLen, maxLen int
		want           string
	}{
		{`^[a-z]*$`, 0, Unbounded, "a"},
		{`^[a-z]+$`, 3, 9, "aaa"},
		{`^\d{4}-\d\d$`, 0, Unbounded, "0000-00"},
		{`^(?!a)[ab]$`, 0, Unbounded, "b"},
		{`^a{100}$`, 0, Unbounded, ""},
		{`^ab$`, 0, 1, ""},
		{`^$`, 0, Unbounded, ""},
	} {
		if got, ok := MustCompile(test.source).Example(test.minLen, test.maxLen); got != test.want || ok != (got != "") {
			t.Errorf("%s: got %q, %v; want %q", test.source, got, ok, test.want)
		}
	}
}
