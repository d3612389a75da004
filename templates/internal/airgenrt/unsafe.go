package airgenrt

import (
	"encoding/binary"
	"strings"
	"unsafe"
)

// view reads raw as a string without copying it. Text that is borrowed from a
// byte slice may change later, so no part of it may be kept.
func view[T ~string | ~[]byte](raw T) (text string, borrowed bool) {
	// A slice header begins with the two words of a string header.
	return *(*string)(unsafe.Pointer(&raw)), unsafe.Sizeof(raw) != unsafe.Sizeof(text)
}

// asString returns b as a string. The bytes must never change again.
func asString(b []byte) string {
	return *(*string)(unsafe.Pointer(&b))
}

// uncleared allocates n bytes of arbitrary content. Unlike make,
// strings.Builder does not spend time on zeroing them.
func uncleared(n int) []byte {
	var b strings.Builder
	b.Grow(max(n, 1))
	b.WriteByte(0) // an empty string need not point at the buffer
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}

// peek8 to peek64 read at src[i] without bounds checks, for the few hot paths that make one check for
// several reads.
func peek8(src string, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))
}

func peek16(src string, i int) uint16 {
	return binary.LittleEndian.Uint16((*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

func peek32(src string, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

func peek64(src string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

// A header is what a string and a slice begin with.
type header struct {
	data unsafe.Pointer
	size int
}

// textIn is s[i:i+n] without bounds checks. It needs i < len(s).
func textIn(s string, i, n int) string {
	return *(*string)(unsafe.Pointer(&header{unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i), n}))
}

// bytesFrom is b[i:] without a bounds check. It needs i < len(b).
func bytesFrom(b []byte, i int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)), len(b)-i)
}

// itemAt is &items[i] without a bounds check.
func itemAt[T any](items []T, i uint64) *T {
	first := unsafe.SliceData(items)
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}

// cloneText is []byte(s), in the form that the compiler makes the least work of.
func cloneText(s string) []byte {
	from := unsafe.Slice(unsafe.StringData(s), len(s))
	to := make([]byte, len(from))
	copy(to, from)
	return to
}
