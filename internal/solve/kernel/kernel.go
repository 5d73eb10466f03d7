// Package kernel names the instruction sets that the tuned solvers are written for,
// and finds those that this CPU runs.
package kernel

import (
	"fmt"
	"slices"
	"strings"
)

// A Kernel is an instruction set. Solvers switch on it rather than call through
// function values, which would move their stack buffers to the heap.
type Kernel uint8

// The kernels.
const (
	Portable Kernel = iota
	AVX2
	AVX512
	NEON
)

var names = [...]string{Portable: "portable", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}

// String returns the name that users know the kernel by.
func (k Kernel) String() string { return names[k] }

var available = append(vectorKernels(), Portable)

// Available returns the kernels that this build runs on this CPU, fastest first.
func Available() []Kernel { return slices.Clone(available) }

// Names returns the names of the [Available] kernels.
func Names() []string {
	list := make([]string, len(available))
	for i, k := range available {
		list[i] = k.String()
	}
	return list
}

// Choose returns the available kernel of that name, or the fastest for an empty one.
func Choose(name string) (Kernel, error) {
	for _, k := range available {
		if name == "" || name == k.String() {
			return k, nil
		}
	}
	problem := "is unknown"
	if slices.Contains(names[:], name) {
		problem = "does not run on this CPU or in this build"
	}
	return Portable, fmt.Errorf("kernel %q %s; choose from %s", name, problem, strings.Join(Names(), ", "))
}
