//go:build linux || darwin

package airgenrt

import (
	"math/rand/v2"
	"os"
	"syscall"
	"testing"
)

// guardedPage returns a page between two that fault on any access.
func guardedPage(t *testing.T) []byte {
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := syscall.Munmap(pages); err != nil {
			t.Error(err)
		}
	})
	page := pages[size : 2*size]
	if err := syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestStringsStayInsideTheirBuffers(t *testing.T) {
	srcPage, dstPage := guardedPage(t), guardedPage(t)
	rng := rand.New(rand.NewPCG(4, 4))
	for range 10_000 {
		text, i := randomSource(rng)
		room := len(text) - i + rng.IntN(2)*rng.IntN(40)
		first, last := srcPage[:len(text)], srcPage[len(srcPage)-len(text):]
		copy(first, text)
		checkString(t, dstPage[:room], asString(first), i)
		copy(last, text)
		checkString(t, dstPage[len(dstPage)-room:], asString(last), i)
	}
}

func TestReadersStayInsideTheText(t *testing.T) {
	page := guardedPage(t)
	for _, text := range randomDocuments(10_000) {
		text = text[:min(len(text), len(page))]
		for _, raw := range [][]byte{page[:len(text)], page[len(page)-len(text):]} {
			copy(raw, text)
			checkReaders(t, raw)
		}
	}
}
