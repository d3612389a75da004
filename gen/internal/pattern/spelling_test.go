package pattern

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestPortable(t *testing.T) {
	for source, want := range map[string]string{
		`^https\:\/\/\w+\.com\b`:       `^https:\/\/\w+\.com\b`,
		`\-\"\_[\-\"\.]`:               `-"_[\-"\.]`,
		`^[\w-.][.-\d][-a][a-]$`:       `^[\w\-.][.\-\d][-a][a-]$`,
		`^{.*}]a{1\,2}`:                `^\{.*\}\]a\{1,2\}`,
		`[^\0][[a]\cJ`:                 `[^\x00][\[a]\x0a`,
		`\u{41}\u{20ac}[\u{1F600}-🙏]`:  `\x41\u20ac[😀-🙏]`,
		`(?<a>x)|(?<a>y)(?<!z)[^][]`:   `(x)|(y)(?<!z)[\s\S][^\s\S]`,
		`^\p{L}+\u00e9\x41\u{D83D}??$`: `^\p{L}+\u00e9\x41\ud83d??$`,
	} {
		p := MustCompile(source)
		if got := p.Portable(); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
		if got := p.NeedsUnicodeEscapes(); got != strings.Contains(want, `\p`) {
			t.Errorf("%s: NeedsUnicodeEscapes is %v", source, got)
		}
	}
	if MustCompile(`\\p{2}`).NeedsUnicodeEscapes() {
		t.Error("an escaped backslash was taken for a property")
	}
}

// randomSpellings joins tokens at random, which gives the odd neighbours that a grammar would not.
func randomSpellings(tokens string, count int) []string {
	rng, words := rand.New(rand.NewPCG(5, 6)), strings.Fields(tokens)
	sources := make([]string, count)
	for i := range sources {
		for range 1 + rng.IntN(7) {
			sources[i] += words[rng.IntN(len(words))]
		}
		sources[i] = []string{"^", "^[", "^[^", ""}[i%4] + sources[i] + []string{"$", "]$", "]$", ""}[i%4]
	}
	return sources
}

func shortTexts(alphabet string) []string {
	texts := []string{""}
	for _, a := range alphabet {
		texts = append(texts, string(a))
		for _, b := range alphabet {
			texts = append(texts, string(a)+string(b))
		}
	}
	return texts
}

func TestPortableKeepsTheMeaning(t *testing.T) {
	var portable []string
	texts := shortTexts("a1-.,{}[]^:\x00")
	for _, source := range randomSpellings(`a 1 - - - . , { } [ ] ^ ? \w \d \- \: \, \= \0 \u{2d} \u{5e} \cA \p{Pd} \P{Nd} (?<n> ( )`, 4000) {
		p, err := Compile(source)
		if err != nil {
			continue
		}
		spelled := p.PortableWithRanges()
		again, err := Compile(spelled)
		if err != nil || again.Portable() != spelled || again.NeedsUnicodeEscapes() {
			t.Fatalf("%s became %s, which is not final: %v", source, spelled, err)
		}
		for _, s := range texts {
			if p.Match(s) != again.Match(s) {
				t.Fatalf("%s and %s differ on %q", source, again.Source, s)
			}
		}
		portable = append(portable, again.Source)
	}
	if len(portable) < 1000 {
		t.Errorf("only %d patterns compiled", len(portable))
	}
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	list, err := json.Marshal(portable)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "-e", `JSON.parse(require("fs").readFileSync(0, "utf8")).forEach(p => new RegExp(p, "u"))`)
	node.Stdin = strings.NewReader(string(list))
	if output, err := node.CombinedOutput(); err != nil {
		t.Errorf("the u flag refuses one: %s", output)
	}
}

func TestGoSyntaxIsRefusedWithItsSpelling(t *testing.T) {
	for source, want := range map[string]string{
		`\A(?P<word>[[:lower:]]+)\z`: `^([a-z]+)$`,
		`(?i)^ok-[a-z\d]{2,}$`:       `^[Oo][Kk]-[0-9A-Za-z]{2,}$`,
		`\A\Qa.b\E(?s:.)*\Z`:         `^a\.b[\s\S]*$`,
		`^[\pL\p{Greek} _]\PN\d\w$`:  `^[\p{L}\p{Script=Greek} _]\P{N}\d\w$`,
		`(?m)^[^[:space:]"]$`:        `(?<![^\n])[^\t-\r "](?![^\n])`,
		`\x{1F600}\012(?:ab|c)?[]a]`: `😀\n(?:ab|c)?[\]a]`,
		`\Aa{,5}`:                    "",
		`[a-z&&[^b]]`:                "",
		`\A(a)\1`:                    "",
	} {
		_, err := Compile(source)
		if err == nil {
			t.Fatalf("%s compiles", source)
		}
		if _, got, found := strings.Cut(err.Error(), "the whole pattern is "); found != (want != "") || found && got != strconv.Quote(want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestSpellingOfGoSyntaxKeepsTheMeaning(t *testing.T) {
	compared, texts := 0, shortTexts("aB1-]é \n\r")
	for _, source := range randomSpellings(`a b B - . | * ? {2} ^ $ \A \z \b \s \W \d \pL \p{^Lu} [:upper:] [a-c] (?i) (?m) (?s) (?P<n>a|b) (?:ab) \Q]\E`, 1000) {
		re, err := regexp.Compile(source)
		spelled, ok := respelledFromGo(source)
		if err != nil || !ok {
			continue
		}
		compared++
		p := MustCompile(spelled)
		for _, s := range texts {
			if p.Match(s) != re.MatchString(s) {
				t.Fatalf("%s and %s differ on %q", source, spelled, s)
			}
		}
	}
	if compared < 400 {
		t.Errorf("only %d patterns were compared", compared)
	}
}
