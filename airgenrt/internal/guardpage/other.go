//go:build !linux && !darwin

package guardpage

import "testing"

// New skips the test, which needs mmap.
func New(t *testing.T) []byte {
	t.Skip("no guard pages on this system")
	return nil
}
