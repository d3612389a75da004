package airgenrt

import (
	"strings"
	"testing"
)

func TestKeysOfEveryLengthInEveryRoom(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	for size := range len(letters) {
		for room := range 32 {
			key, memory := `"`+letters[:size]+`":`, []byte("{"+strings.Repeat("-", 40))
			e := Encoder{buf: memory[: 1 : 1+room]}
			e.Key(key)
			if string(e.buf) != "{"+key || strings.Trim(string(memory[1+min(room, len(key)):]), "-") != "" {
				t.Fatalf("%s with room for %d gives %s, in %s", key, room, e.buf, memory)
			}
		}
	}
}
