//go:build !purego

package mem

import (
	"encoding/json"
	"testing"
)

func TestView(t *testing.T) {
	if text, borrowed := View("abc"); text != "abc" || borrowed {
		t.Errorf("a string is viewed as %q, borrowed = %t", text, borrowed)
	}
	raw := json.RawMessage("abcdef")[:3]
	text, borrowed := View(raw)
	raw[0] = 'x'
	if text != "xbc" || !borrowed {
		t.Errorf("a slice is viewed as %q, borrowed = %t", text, borrowed)
	}
}

func TestUnclearedAllocatesOnce(t *testing.T) {
	for _, n := range []int{0, 1, 100, 1 << 20} {
		var b []byte
		if allocations := testing.AllocsPerRun(100, func() { b = Uncleared(n) }); len(b) != n || allocations > 1 {
			t.Errorf("uncleared(%d) gives %d bytes in %v allocations", n, len(b), allocations)
		}
	}
}
