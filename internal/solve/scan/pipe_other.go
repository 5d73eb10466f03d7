//go:build !linux

package scan

// WidenPipe does nothing: only Linux can change the size of an open pipe.
func WidenPipe(uintptr) {}
