package tree

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Keys of every length share their first bytes, and come plain or escaped, in objects on both sides of FewEnoughToPair.
func TestValueEndFindsEachRepeatedKey(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 20_000 {
		var members []string
		seen, gap := map[string]bool{}, []string{"", " ", "\n  "}[rng.IntN(3)]
		for range 1 + rng.IntN(2*FewEnoughToPair) {
			key := strings.Repeat("k", rng.IntN(48)>>rng.IntN(3)) + fmt.Sprint(rng.IntN(20))
			if seen[key] = true; rng.IntN(8) == 0 {
				at := rng.IntN(len(key))
				key = fmt.Sprintf(`%s\u%04x%s`, key[:at], key[at], key[at+1:])
			}
			value := []string{`1`, `-2.5`, `"` + key + `"`, `[true,{}]`, `null`}[rng.IntN(5)]
			members = append(members, `"`+key+`":`+gap+value)
		}
		text, want := "{"+strings.Join(members, ","+gap)+"}", -1
		if len(seen) == len(members) {
			want = len(text)
		}
		if got := ValueEnd(text, 0, MaxDepth); got != want {
			t.Fatalf("%s: got %d, want %d", text, got, want)
		}
		at := rng.IntN(len(text))
		for _, broken := range []string{text[:at], text[:at] + text[at+1:]} {
			if ValueEnd(broken, 0, MaxDepth) == len(broken) && !json.Valid([]byte(broken)) {
				t.Fatalf("%s passes", broken)
			}
		}
	}
}
