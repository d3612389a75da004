//go:build !purego

package jsonstr

import "testing"

func TestStringsWithoutWideVectors(t *testing.T) {
	if !hasWideVectors {
		t.Skip("the other tests already run without them")
	}
	hasWideVectors = false
	t.Cleanup(func() { hasWideVectors = true })
	t.Run("pieces", TestStringPiecesAtEveryOffset)
	t.Run("random", TestRandomStrings)
	t.Run("pairs", TestStringsOfEveryBytePair)
	t.Run("buffers", TestStringsStayInsideTheirBuffers)
}
