package goname

import (
	"crypto/sha256"
	"fmt"
)

// A Proposal is one of several things that need different names.
type Proposal struct {
	JSON     string // its spelling in the schema; no two are equal
	Explicit string // the name that the user chose, if any
}

// Distinct names each proposal, passing each candidate through finish. Of those that collide none keeps the plain
// name, so that old code fails to compile rather than mean another. Explicit names are left as they are.
func Distinct(proposals []Proposal, finish func(camel string) string) []string {
	names := make([]string, len(proposals))
	for i, p := range proposals {
		names[i] = p.Explicit
		if p.Explicit == "" {
			names[i] = finish(Camel(p.JSON))
		}
	}
	plain := tally(names)
	var renamed []int
	for i, p := range proposals {
		if plain[names[i]] > 1 && p.Explicit == "" {
			names[i], renamed = finish(Spelled(p.JSON)), append(renamed, i)
		}
	}
	spelled := tally(names)
	for _, i := range renamed {
		if plain[names[i]] > 0 || spelled[names[i]] > 1 {
			names[i] = finish(Camel(proposals[i].JSON)) + Hash(proposals[i].JSON)
		}
	}
	return names
}

// Hash returns a short suffix that stands for text.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("_%x", sum[:3])
}

func tally(names []string) map[string]int {
	counts := make(map[string]int, len(names))
	for _, name := range names {
		counts[name]++
	}
	return counts
}
