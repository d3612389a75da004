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
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// uncleared allocates n bytes of arbitrary content. Unlike make,
// strings.Builder does not spend time on zeroing them.
func uncleared(n int) []byte {
	var b strings.Builder
	b.Grow(max(n, 1))
	b.WriteByte(0) // an empty string need not point at the buffer
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}

// peek8, peek32 and peek64 read at src[i] without bounds checks, for the few hot paths that make one check for
// several reads.
func peek8(src string, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))
}

func peek32(src string, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

func peek64(src string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

// bytesFrom and textAt are b[i:] and asString(b[i:i+n]) without bounds checks. They need i < len(b).
func bytesFrom(b []byte, i int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)), len(b)-i)
}

func textAt(b []byte, i, n int) string {
	return unsafe.String((*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)), n)
}
