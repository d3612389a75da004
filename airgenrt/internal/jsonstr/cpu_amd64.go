//go:build !purego

package jsonstr

// HasVectors tells whether the CPU and the operating system can run the kernels.
var HasVectors = detectAVX2()

func detectAVX2() bool {
	const (
		popcnt, osxsave, avx = 1 << 23, 1 << 27, 1 << 28 // leaf 1, ECX
		bmi1, avx2, bmi2     = 1 << 3, 1 << 5, 1 << 8    // leaf 7, EBX
		savesXMM, savesYMM   = 1 << 1, 1 << 2            // XCR0
	)
	hasAll := func(register, flags uint32) bool { return register&flags == flags }
	if leaves, _, _ := cpuid(0); leaves < 7 {
		return false
	}
	_, _, basic := cpuid(1)
	_, extended, _ := cpuid(7)
	return hasAll(basic, popcnt|osxsave|avx) && hasAll(extended, bmi1|avx2|bmi2) && hasAll(xcr0(), savesXMM|savesYMM)
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

// xcr0 tells which registers the operating system saves. It needs OSXSAVE.
func xcr0() uint32
