//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	x := &cpu.X86
	if !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT {
		return nil
	}
	if !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL || !x.HasAVX512VBMI || !x.HasAVX512VBMI2 {
		return []Kernel{AVX2}
	}
	return []Kernel{AVX512, AVX2}
}
