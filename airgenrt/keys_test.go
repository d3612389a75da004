package airgenrt

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
)

// A key is found by a guess, a slot, the table or the general reader, as its length, its neighbours and the
// spacing decide. All must agree with encoding/json.
func TestKeysAgreeWithEncodingJSON(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	for range 300 {
		var names []string
		for range 2 + rng.IntN(1<<rng.IntN(9)) {
			name := pick("", "a", "option_", "a_rather_long_prefix_") + pick("", "", "", "", "é", `"`, `\`, `\n`, "\n", `":`) +
				pick("", fmt.Sprint(rng.IntN(100)))
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		declared := names[:len(names)-len(names)/8]
		keys := &Keys{Names: declared, Open: true}
		for range 50 {
			var members []string
			var want []int
			colon, repeats := pick(":", ": ", " :", ":  "), false
			for n := rng.IntN(len(names)); len(want) < 6 && n < len(names); n += rng.IntN(2) * rng.IntN(len(names)/4+2) {
				key, _ := json.Marshal(names[n])
				members = append(members, strings.Replace(string(key), "_", pick("_", "_", "_", `\u005f`), 1)+colon+"1")
				repeats = repeats || n < len(declared) && slices.Contains(want, n)
				want = append(want, min(n, len(declared)))
				n += mem.OneIf(rng.IntN(20) > 0)
			}
			text := pick("{", "{ ", "{\n  ") + strings.Join(members, pick(",", ", ", ",\n  ")) + pick("}", "\n}")
			if got, ok := keysOf(keys, text); ok == repeats || ok && !slices.Equal(got, want) {
				t.Fatalf("%s with keys %q: got %v, %v; want %v", text, declared, got, ok, want)
			}
			if cut := text[:rng.IntN(len(text))]; !json.Valid([]byte(cut)) {
				if _, ok := keysOf(keys, cut); ok {
					t.Fatalf("%s with keys %q: accepted", cut, declared)
				}
			}
		}
	}
}

func TestEachOfManyKeysIsRequiredAndUnique(t *testing.T) {
	var names, members []string
	for i := range 5 * maxBitNames {
		names = append(names, fmt.Sprint("k", i))
		members = append(members, jsonstr.Quote(names[i])+":0")
	}
	keys := &Keys{Names: names, Required: names}
	accepted := func(members ...string) bool {
		_, ok := keysOf(keys, "{"+strings.Join(members, ",")+"}")
		return ok
	}
	if !accepted(members...) {
		t.Fatal("refused with all keys")
	}
	for i, member := range members {
		if accepted(slices.Delete(slices.Clone(members), i, i+1)...) || accepted(append(slices.Clip(members), member)...) {
			t.Fatalf("accepted with %s missing or repeated", member)
		}
	}
}

func keysOf(keys *Keys, text string) (indices []int, ok bool) {
	d, o := Decoder{Cursor: jsonstr.Cursor{Src: text}}, keys.Members()
	for key := d.First(&o); key >= 0; key = d.Next(&o) {
		indices = append(indices, key)
		d.Int()
	}
	return indices, d.Close()
}
