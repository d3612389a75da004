//go:build linux || darwin

// Package guardpage lets tests notice a read or a write outside a buffer.
package guardpage

import (
	"os"
	"syscall"
	"testing"
)

// New returns four pages between two that fault on any access.
func New(t *testing.T) []byte {
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 6*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := syscall.Munmap(pages); err != nil {
			t.Error(err)
		}
	})
	usable := pages[size : 5*size]
	if err := syscall.Mprotect(usable, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return usable
}
