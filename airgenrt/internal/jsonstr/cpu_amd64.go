//go:build !purego

package jsonstr

import "math"

// HasVectors tells whether the CPU and the operating system can run the kernels, and hasWideVectors whether that
// includes unquote64. It needs VBMI2, which rules out the first processors with AVX-512: they slow down much to run it.
var HasVectors, hasWideVectors = detectVectors()

// minWideText is the length from which a text goes to unquote64. Even a recent processor lowers its clock by some 5%
// for a while after such an instruction, which a short call cannot win back.
var minWideText = func() int {
	if hasWideVectors {
		return 1 << 10
	}
	return math.MaxInt
}()

func detectVectors() (hasAVX2, hasAVX512 bool) {
	const (
		popcnt, osxsave, avx         = 1 << 23, 1 << 27, 1 << 28 // leaf 1, ECX
		bmi1, avx2, bmi2             = 1 << 3, 1 << 5, 1 << 8    // leaf 7, EBX
		avx512f, avx512bw            = 1 << 16, 1 << 30          // leaf 7, EBX
		vbmi, vbmi2                  = 1 << 1, 1 << 6            // leaf 7, ECX
		savesXMM, savesYMM, savesZMM = 1 << 1, 1 << 2, 7 << 5    // XCR0
	)
	hasAll := func(register, flags uint32) bool { return register&flags == flags }
	if leaves, _, _ := cpuid(0); leaves < 7 {
		return false, false
	}
	_, _, basic := cpuid(1)
	_, extended, later := cpuid(7)
	hasAVX2 = hasAll(basic, popcnt|osxsave|avx) && hasAll(extended, bmi1|avx2|bmi2) && hasAll(xcr0(), savesXMM|savesYMM)
	return hasAVX2, hasAVX2 && hasAll(extended, avx512f|avx512bw) && hasAll(later, vbmi|vbmi2) && hasAll(xcr0(), savesZMM)
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

// xcr0 tells which registers the operating system saves. It needs OSXSAVE.
func xcr0() uint32
