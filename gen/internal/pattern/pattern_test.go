package pattern

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var a900k = strings.Repeat("a", 900_000)

var matchTests = []struct {
	source  string
	yes, no []string
}{
	{`b`, []string{"abc"}, []string{""}},
	{`^\d+$`, []string{"12"}, []string{"12\n", "١٢"}},
	{`^\S$`, []string{"\u200b", "\u0085"}, []string{"\u00a0", "\v", "\ufeff", "\u2003"}},
	{`^.$`, []string{"🚀"}, []string{"\r", "\u2028"}},
	{`^[\w-.]+\-\"$`, []string{`x-y.z-"`}, []string{`x y-"`}},
	{`^[.-\d]\_\ \é$`, []string{"-_ é"}, []string{"/_ é"}},
	{`^{a}]{}$`, []string{"{a}]{}"}, []string{"a"}},
	{`^[\b][a-][--0]\cc$`, []string{"\b-/\x03"}, []string{"b-/\x03"}},
	{`^(?<year>\d{4})-(?<é>\d\d)??$`, []string{"2024-", "2024-01"}, []string{"24-"}},
	{`^\p{Letter}\p{gc=Lu}\p{digit}\P{L}$`, []string{"éÉ৪!"}, []string{"éé4!", "éÉ4a"}},
	{`^\p{sc=Cyrl}\p{Script=Han}\p{Alpha}\p{space}\p{Emoji}$`, []string{"я城ⅷ 🚀"}, []string{"a城ⅷ 🚀"}},
	{`^[\ud83d\ude00-\ud83d\ude4f]$`, []string{"😀"}, []string{"🚀"}},
	{`\ud83d`, nil, []string{"😀", "\ufffd"}},
	{`^(?:a{2}){2,3}$`, []string{"aaaa", "aaaaaa"}, []string{"aaaaa"}},
	{`^(?:a{2,3})*$`, []string{"", "aaaaa"}, []string{"a"}},
	{`^(?:\b|a){3}-$`, []string{"a-"}, []string{"-"}},
	{`^a{99999999999999999999}$`, nil, []string{"a"}},
	{`^(?:){2000000000}a{1,99999999999}$`, []string{"aa"}, []string{""}},
	{`^[a-z]{1,100000}$`, []string{a900k[:100_000]}, []string{a900k[:100_001]}},
	{`^(?:ab){50000}$`, []string{strings.Repeat("ab", 50_000)}, []string{strings.Repeat("ab", 50_001)}},
	{`^(a{1,1000}){1,1000}$`, []string{a900k}, []string{a900k + a900k}},
	{`^(a{1,1000}b?){1,100}$`, []string{a900k[:100_000]}, []string{a900k[:100_001]}},
	{`^(?:(?:ab){1,3}c){2,2000}$`, []string{strings.Repeat("ababc", 2000)}, []string{"abc", "ababababcabc", strings.Repeat("abc", 2001)}},
	{`xa{50000,100000}y`, []string{"x" + a900k[:50_000] + "y"}, []string{"x" + a900k[:49_999] + "y", "x" + a900k[:100_001] + "y"}},
	{`^(a+)+$`, []string{a900k}, []string{a900k + "!"}},
	{`(?<=^(?:a(?=a|$))*)$`, []string{a900k}, []string{a900k + "b"}},
}

func TestMatch(t *testing.T) {
	for _, test := range matchTests {
		p := MustCompile(test.source)
		for want, subjects := range map[bool][]string{true: test.yes, false: test.no} {
			for _, s := range subjects {
				if p.Match(s) != want {
					t.Errorf("%s on %.40q (%d bytes): want %v", test.source, s, len(s), want)
				}
			}
		}
	}
}

var refusals = map[string]string{
	`^(a)\1$`: "backreference", `(?<n>a)\k<n>`: "backreference", `(?P=n)`: "backreference",
	`\Aa`: `\A belongs to another dialect and is not ECMA-262; write ^`, `a\Z`: "write $", `a\z`: `\z`, `\Qa\E`: `\Q`,
	`(?i)a`: "(?i)", `(?i:a)`: "(?i:", `(?P<n>a)`: "write (?<name>", `(?>a)`: "atomic", `(?#a)`: "comment",
	`[[:alpha:]]`: "POSIX class [:alpha:]", `[a-z&&[^b]]`: "nested classes", `[]a]`: "[] is empty",
	`a++`: "possessive quantifier ++", `a{2}+`: "write {2}", `a{,5}`: "write {0,5}", `a{1, 5}`: "write {1,5}",
	`\p{Greek}`: `write \p{Script=Greek}`, `\p{scx=Greek}`: `\p{scx=Greek} is not supported`, `\pL`: "in braces",
	`\p{Other_Math}`: "not supported", `\x{41}`: `\u{`, `\u12`: "four hex digits", `\u{110000}`: "code point",
	`\012`: "octal", `\c1`: "needs a letter", `\y`: "write y for the letter", `[\B]`: `\B is not`, `a\`: "ends in a backslash",
	`*.go`: `* has nothing to repeat; write \*`, `a**`: "nothing to repeat", `(?=a)+`: "nothing to repeat", `{2}`: `write \{`,
	`(a`: "never closed", `a)`: "closes no group", `[a-`: "never closed", `[z-a]`: "out of order", `a{2,1}`: "out of order",
	`(?<1>a)`: "needs a name", `(?`: "starts no group",
	`((ab|c){1000}d){1000}`:            "too large",
	`((a|bc){1,900}d){1,900}`:          "too large",
	strings.Repeat("(", 5000):          "nest more than",
	strings.Repeat("a", 70_000):        "longer than",
	strings.Repeat(`\p{L}`, 1000):      "too many large classes",
	"a" + strings.Repeat("(?=ab)", 40): "lookarounds",
}

func TestRefusals(t *testing.T) {
	for source, want := range refusals {
		if _, err := Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", source, err, want)
		}
	}
}

func TestAnchored(t *testing.T) {
	for source, want := range map[string]bool{
		`^a$`: true, `^a$|^b$`: true, `(^a|^b)c$`: true, `^(?=a).*$`: true,
		`^a`: false, `a$`: false, `^a|b$`: false, `(^a)?b$`: false, `^a\$`: false,
	} {
		if MustCompile(source).Anchored() != want {
			t.Errorf("%s: want %v", source, want)
		}
	}
}

func TestTablesTakeTheFastestSmallForm(t *testing.T) {
	const email = `^(?!\.)(?!.*\.\.)([A-Za-z0-9_'+\-\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$`
	for source, want := range map[string]string{
		`^[A-Za-z0-9][A-Za-z0-9-]{0,38}$`: "masks", `^[A-Za-z0-9_-]+(/[A-Za-z0-9_-]+)*\.[a-z]{1,8}$`: "next",
		email: "next", `^.{1,100000}$`: "next", `^(?=.{1,253}$)\w+(\.\w+)*$`: "next",
		`^\w{8}-\w{4}-\w{4}-\w{4}-\w{12}$`: "next", `a.{30}b`: "nfa", `^(\w{1,63}\.){1,127}$`: "nfa",
	} {
		tables := MustCompile(source).Compiled()
		if !map[string]bool{"masks": tables.Masks != "", "next": tables.Next != nil, "nfa": tables.NFA != nil}[want] {
			t.Errorf("%s: want %s", source, want)
		}
	}
}

// FuzzCompile checks that any source gets a one-line error, or an NFA and a DFA that agree.
func FuzzCompile(f *testing.F) {
	for _, test := range matchTests {
		f.Add(test.source, "aab-")
	}
	for source := range refusals {
		f.Add(source[:min(len(source), 200)], "")
	}
	f.Fuzz(func(t *testing.T, source, subject string) {
		if !utf8.ValidString(source) || !utf8.ValidString(subject) {
			return
		}
		p, err := Compile(source)
		if err != nil {
			if message := err.Error(); strings.ContainsAny(message, "\n\r\x1b") || strings.Contains(message, "%!") {
				t.Errorf("bad message %q", message)
			}
			return
		}
		if again, err := Compile(p.Portable()); len(source) < 1000 && (err != nil || again.Match(subject) != p.Match(subject)) {
			t.Errorf("%q on %q: its portable spelling %q differs: %v", source, subject, p.Portable(), err)
		}
		a, state := newAutomaton([]*node{p.tree}, nil, &budget{5000}), 0
		for _, r := range subject {
			for class, set := range a.classes {
				if set.has(r) {
					state = a.step(state, class)
				}
			}
		}
		if !a.exhausted() && a.accepts(state) != p.Match(subject) {
			t.Errorf("%q on %q: the NFA says %v and the DFA does not", source, subject, p.Match(subject))
		}
	})
}
