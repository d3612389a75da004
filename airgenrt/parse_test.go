package airgenrt

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
)

// FuzzParse holds the tree, and the typed readers of nested maps and lists, to encoding/json's grammar.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e3,true,null],"b\n":{"c":"\u00e9"}}`, ` [ ] `, `{"a":1,}`, `[1 2]`, `{"a":1,"\u0061":2}`, "{\n    \"a\" : [\n 0 ] }"} {
		f.Add(seed)
	}
	for _, seed := range randomDocuments(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, broken := parse(text)
		stricter := !utf8.ValidString(text) || strings.Contains(strings.ToLower(text), `\ud`) || broken != nil && broken.expected == expectShallower
		if valid := json.Valid([]byte(text)); valid != (broken == nil) && (!valid || !stricter) {
			t.Fatalf("encoding/json says %v, and parse %v", valid, broken)
		}
		if broken != nil && broken.issue(text, false).Hint == "" {
			t.Fatal("no hint")
		}
		checkReaders(t, []byte(text))
	})
}

func TestNamesAreFoundExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	word := func() string {
		letters := make([]byte, rng.IntN(20))
		for i := range letters {
			letters[i] = "aaaaaaaaab\":\x00"[rng.IntN(13)]
		}
		return string(letters)
	}
	for range 300 {
		var names []string
		for range rng.IntN(80) {
			names = append(names, word())
		}
		slices.Sort(names)
		names = slices.Compact(names)
		enum, keys := &Enum{Types: String, Values: names}, &Keys{Names: names, Open: true}
		for _, w := range append(names, word(), word(), word()) {
			padding := strings.Repeat(" ", rng.IntN(12))
			d := Decoder{Cursor: jsonstr.Cursor{Src: jsonstr.Quote(w) + padding}}
			if got := d.Enum(enum); d.Close() != slices.Contains(names, w) || d.Close() && got != w {
				t.Fatalf("%q in %q: got %q", w, names, got)
			}
			o, want := keys.Members(), slices.Index(names, w)
			if want < 0 {
				want = len(names)
			}
			d = Decoder{Cursor: jsonstr.Cursor{Src: "{" + jsonstr.Quote(w) + ":0}" + padding}}
			if got := d.First(&o); got != want || d.peek() != '0' {
				t.Fatalf("%q in %q: got %d", w, names, got)
			}
		}
	}
}

func TestWithoutLeavesValidJSON(t *testing.T) {
	tree, _ := parse(` { "a" : 1 , "b":{"c":2} , "d":[ ] } `)
	members := []int32{1, 2, 3, 4}
	for subset := range 1 << len(members) {
		drop := slices.DeleteFunc(slices.Clone(members), func(n int32) bool { return subset>>(n-1)&1 == 0 })
		text := tree.without(drop)
		for _, n := range members {
			gone := slices.Contains(drop, n) || slices.Contains(drop, tree.nodes[n].parent)
			if !json.Valid([]byte(text)) || strings.Contains(text, jsonstr.Quote(tree.key(n))) == gone {
				t.Errorf("without %v: %s", drop, text)
			}
		}
	}
}

func TestResponseStaysSmall(t *testing.T) {
	e := &Error{Tool: strings.Repeat("\x00", 9000)}
	for i := range 50 {
		long := strconv.Itoa(i) + strings.Repeat("\"\x01\xff", 3000)
		e.Issues, e.blocked = append(e.Issues, Issue{Hint: long}), append(e.blocked, long)
	}
	if response := e.Response(); len(response) >= 8<<10 || !json.Valid([]byte(response)) || !utf8.ValidString(response) {
		t.Errorf("%d bytes: %s", len(response), response)
	}
}
