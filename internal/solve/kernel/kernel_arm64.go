//go:build !purego

package kernel

// Go itself requires NEON on arm64.
func vectorKernels() []Kernel { return []Kernel{NEON} }
