package pattern_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/airgen/airgen/gen/internal/pattern"
	"github.com/airgen/airgen/gen/internal/pattern/patterntest"
)

var patternCount = flag.Int("patterns", 400, "how many random patterns to compare")

var cases = sync.OnceValue(func() []patterntest.Case { return patterntest.Cases(*patternCount) })

func TestMatchAgreesWithRegexp(t *testing.T) {
	compared := 0
	for _, c := range cases() {
		re, err := regexp.Compile(c.Source)
		if err != nil {
			continue // outside the common subset
		}
		p := pattern.MustCompile(c.Source)
		for _, s := range c.Subjects {
			if strings.ContainsAny(s, "\r\u2028\u2029") {
				continue // the dialects' dots differ
			}
			compared++
			if p.Match(s) != re.MatchString(s) {
				t.Errorf("%s on %q: got %v", c.Source, s, p.Match(s))
			}
		}
	}
	if compared < 1000 {
		t.Errorf("compared only %d subjects", compared)
	}
}

// The script tries each code point's offset itself, because V8 also tries the middle of a surrogate pair.
// Its limit on time skips the subjects on which a backtracking engine explodes.
const nodeScript = `
const vm = require("vm"), context = vm.createContext();
const script = new vm.Script('c.Subjects.map(s => new RegExp("^[^]*?(?:" + c.Source + ")", "u").test(s))');
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(c => {
	context.c = c;
	try { return script.runInContext(context, {timeout: 500}) }
	catch (e) { if (e.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw e }
})))`

func TestMatchAgreesWithNode(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	input, err := json.Marshal(cases())
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("node", "-e", nodeScript)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var verdicts [][]bool
	if err := json.Unmarshal(output, &verdicts); err != nil {
		t.Fatal(err)
	}
	tally := map[bool]int{}
	for i, c := range cases() {
		p := pattern.MustCompile(c.Source)
		for j, want := range verdicts[i] {
			tally[want]++
			if p.Match(c.Subjects[j]) != want {
				t.Errorf("%s on %q: want %v", c.Source, c.Subjects[j], want)
			}
		}
	}
	t.Logf("%d matches and %d misses", tally[true], tally[false])
	if min(tally[true], tally[false]) < 1000 {
		t.Error("too few to mean much")
	}
}

// Find's answers are proofs for lint and diff: a string must be right, and "none" must survive brute force.
func TestFindAgreesWithBruteForce(t *testing.T) {
	texts := []string{""}
	for i := 0; utf8.RuneCountInString(texts[i]) < 4; i++ {
		for _, r := range patterntest.Alphabet {
			texts = append(texts, texts[i]+string(r))
		}
	}
	rng := rand.New(rand.NewPCG(3, 4))
	random := func() *pattern.Pattern { return pattern.MustCompile(patterntest.Random(rng)) }
	tally := map[pattern.Answer]int{}
	for range *patternCount {
		match, avoid := random(), random()
		q := pattern.Query{Match: []*pattern.Pattern{match}, Avoid: []*pattern.Pattern{avoid}, MinLen: rng.IntN(3), MaxLen: 2 + rng.IntN(5)}
		has := func(s string) bool {
			n := utf8.RuneCountInString(s)
			return q.MinLen <= n && n <= q.MaxLen && match.Match(s) && !avoid.Match(s)
		}
		s, answer := q.Find()
		tally[answer]++
		if answer == pattern.Found && !has(s) {
			t.Errorf("%s without %s: found %q", match.Source, avoid.Source, s)
		}
		for i := 0; answer == pattern.None && i < len(texts); i++ {
			if has(texts[i]) {
				t.Fatalf("%s without %s: missed %q", match.Source, avoid.Source, texts[i])
			}
		}
	}
	if min(tally[pattern.Found], tally[pattern.None]) < *patternCount/10 || tally[pattern.Unknown] > *patternCount/50 {
		t.Errorf("lopsided answers: %v", tally)
	}
}
