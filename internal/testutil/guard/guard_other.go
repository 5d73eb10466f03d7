//go:build !unix

package guard

import "testing"

// Pages skips the test: this system has no mprotect.
func Pages(t testing.TB, _ int) []byte {
	t.Skip("no guard pages on this system")
	return nil
}
