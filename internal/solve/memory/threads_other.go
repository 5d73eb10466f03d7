//go:build !linux || !cgo

package memory

// ReclaimAddressSpace has work to do only on Linux, and only where the C library is linked.
func ReclaimAddressSpace() {}

// threadsToCome has nothing to leave room for, since Go's own threads need next to no memory.
func threadsToCome(int64) (data, space int64) { return 0, 0 }
