// Package patterntest makes the seeded patterns and subjects on which the matchers are compared.
package patterntest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A Case is a pattern and subjects, of which some usually match.
type Case struct {
	Source   string
	Subjects []string
}

// realistic covers each kind of table, and each way to factor out a length.
var realistic = []string{
	`^[A-Za-z0-9][A-Za-z0-9-]{0,38}$`,
	`^#[0-9a-fA-F]{6}$`, `^[ab]*$`, `^a[ab]1-b[ab1]+$`, `^aaaaaab*$`,
	`^[A-Za-z0-9_-]+(/[A-Za-z0-9_-]+)*\.[a-z]{1,8}$`,
	`^(?!\.)(?!.*\.\.)([A-Za-z0-9_'+\-\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$`,
	`^[0-9a-f]{8}-[0-9a-f]{4}-[1-8][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`,
	`^(?=.{1,253}$)(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,63}$`,
	`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[@!?]).{8,64}$`,
	`^(?:[a-z]{1,63}\.){1,127}[a-z]{2,63}$`,
	`^\p{Lu}[\p{L}\p{M} '-]{0,99}$`,
	`^(?:\p{Script=Greek}+|\p{Nd}{3}|\p{Extended_Pictographic})$`,
	`^[\u4e00-\u9fff]{2,5}$`,
	`(a|b)*a(a|b){14}$`,
	`(?<!\.tmp)$`,
	`\b(?:drop|delete|truncate)\b.{0,2000};`,
	`^[^]$`, `[]`, ``, `^$`, `\ud83d\ude80|\u{1F432}|\cJ|\x41\0`,
}

// Cases returns the realistic patterns and n random ones.
func Cases(n int) []Case {
	rng := rand.New(rand.NewPCG(1, 2))
	var cases []Case
	for _, source := range realistic {
		cases = append(cases, Case{source, subjects(rng, source)})
	}
	for i := range n {
		source := Random(rng)
		if i%4 == 0 { // no small DFA has this alternative
			source += `|!.{40}!`
		}
		cases = append(cases, Case{source, subjects(rng, source)})
	}
	return cases
}

// Random returns a small pattern over the characters of Alphabet.
func Random(rng *rand.Rand) string {
	return oneOf(rng, "", "^", "^") + expression(rng, 3) + oneOf(rng, "", "$", "$")
}

// Alphabet has a character of each sort that random patterns tell apart.
const Alphabet = "ab1-\né🚀"

func oneOf(rng *rand.Rand, options ...string) string { return options[rng.IntN(len(options))] }

func expression(rng *rand.Rand, depth int) string {
	var out strings.Builder
	for range 1 + rng.IntN(3) {
		switch n := rng.IntN(20); {
		case n == 0:
			out.WriteString(oneOf(rng, "^", "$", `\b`, `\B`, "|", "(?=)", "(?<!)"))
		case n < 3 && depth > 0:
			out.WriteString(oneOf(rng, "(?=", "(?!", "(?<=", "(?<!") + expression(rng, depth-1) + ")")
		case n < 6 && depth > 0:
			out.WriteString("(" + expression(rng, depth-1) + ")" + quantifier(rng))
		case n < 8 && depth > 0:
			out.WriteString("(?:" + expression(rng, depth-1) + "|" + expression(rng, depth-1) + ")" + quantifier(rng))
		default:
			out.WriteString(oneOf(rng, "a", "a", "b", "b", "[ab]", "[^a]", ".", `\w`, `\W`, `\d`, "-", "é", "🚀") + quantifier(rng))
		}
	}
	return out.String()
}

func quantifier(rng *rand.Rand) string {
	least := rng.IntN(3)
	return oneOf(rng, "", "", "", "", "*", "+", "?", "*?",
		fmt.Sprintf("{%d}", least), fmt.Sprintf("{%d,}", least), fmt.Sprintf("{%d,%d}", least, least+1+rng.IntN(2)))
}

func subjects(rng *rand.Rand, source string) []string {
	letters := []rune("aaabbb" + Alphabet)
	var list []string
	for range 20 {
		s := make([]rune, rng.IntN(8))
		for i := range s {
			s[i] = letters[rng.IntN(len(letters))]
		}
		list = append(list, string(s))
	}
	// Examples of the random part alone are quick to find.
	q := pattern.Query{Match: []*pattern.Pattern{pattern.MustCompile(strings.TrimSuffix(source, `|!.{40}!`))}, MaxLen: 300}
	for range 3 {
		if s, ok := q.Random(rng); ok && s != "" {
			edited := []rune(s)
			edited[rng.IntN(len(edited))] = letters[rng.IntN(len(letters))]
			list = append(list, s, s+"a", string(edited), string(edited[1:]))
		}
	}
	return list
}
