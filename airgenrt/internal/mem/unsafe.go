//go:build !purego

package mem

import (
	"encoding/binary"
	"strings"
	"unsafe"
)

// View reads raw as a string without copying it. Text that is borrowed from a
// byte slice may change later, so no part of it may be kept.
func View[T ~string | ~[]byte](raw T) (text string, borrowed bool) {
	// A slice header begins with the two words of a string header.
	return *(*string)(unsafe.Pointer(&raw)), unsafe.Sizeof(raw) != unsafe.Sizeof(text)
}

// AsString returns b as a string. The bytes must never change again.
func AsString(b []byte) string {
	return *(*string)(unsafe.Pointer(&b))
}

// Uncleared allocates n bytes of arbitrary content. Unlike make,
// strings.Builder does not spend time on zeroing them.
func Uncleared(n int) []byte {
	var b strings.Builder
	b.Grow(max(n, 1))
	b.WriteByte(0) // an empty string need not point at the buffer
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}

// Peek8 is src[i] without a bounds check, for the few hot paths that make one check for several reads.
func Peek8(src string, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))
}

// Peek16 is Peek8 for two bytes.
func Peek16(src string, i int) uint16 {
	return binary.LittleEndian.Uint16((*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

// Peek32 is Peek8 for four bytes.
func Peek32(src string, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

// Peek64 is Peek8 for eight bytes.
func Peek64(src string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

// A header is what a string and a slice begin with.
type header struct {
	data unsafe.Pointer
	size int
}

type sliceHeader struct {
	header
	capacity int
}

// TextIn is s[i:i+n] without bounds checks. It needs i < len(s).
func TextIn(s string, i, n int) string {
	return *(*string)(unsafe.Pointer(&header{unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i), n}))
}

// StringIn is b[i:i+n] as a string, without bounds checks. It needs i < len(b), and the bytes must never change again.
func StringIn(b []byte, i, n int) string { return TextIn(AsString(b), i, n) }

// BytesFrom is b[i:] without a bounds check. It needs i < len(b).
func BytesFrom(b []byte, i int) []byte {
	rest := header{unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i), len(b) - i}
	return *(*[]byte)(unsafe.Pointer(&sliceHeader{rest, rest.size}))
}

// ItemAt is &items[i] without a bounds check.
func ItemAt[T any](items []T, i uint64) *T {
	first := unsafe.SliceData(items)
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}

// CloneText is []byte(s), in the form that the compiler makes the least work of.
func CloneText(s string) []byte {
	from := unsafe.Slice(unsafe.StringData(s), len(s))
	to := make([]byte, len(from))
	copy(to, from)
	return to
}

// AllNil reports whether every field of v is nil. They must all be funcs.
func AllNil[T any](v *T) bool {
	const word = unsafe.Sizeof(uintptr(0))
	fields := unsafe.Slice((*uintptr)(unsafe.Pointer(v)), unsafe.Sizeof(*v)/word)
	var set uintptr
	for ; len(fields) >= 4; fields = fields[4:] {
		set |= fields[0] | fields[1] | fields[2] | fields[3]
	}
	for _, field := range fields {
		set |= field
	}
	return set == 0
}
