//go:build !linux

package memory

// ReclaimAddressSpace has work to do only on Linux.
func ReclaimAddressSpace() {}
