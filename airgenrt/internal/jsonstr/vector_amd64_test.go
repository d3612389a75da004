//go:build !purego

package jsonstr

import (
	"math"
	"testing"
)

// The other tests leave the choice of a kernel to the length of each text.
func TestEachKernelOnEveryText(t *testing.T) {
	if !hasWideVectors {
		t.Skip("this processor runs only one")
	}
	defer func(usual int) { minWideText = usual }(minWideText)
	for kernel, least := range map[string]int{"unquote32": math.MaxInt, "unquote64": 0} {
		minWideText = least
		t.Run(kernel+"/pieces", TestStringPiecesAtEveryOffset)
		t.Run(kernel+"/random", TestRandomStrings)
		t.Run(kernel+"/pairs", TestStringsOfEveryBytePair)
		t.Run(kernel+"/buffers", TestStringsStayInsideTheirBuffers)
	}
}
