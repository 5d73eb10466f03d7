//go:build purego || !amd64

package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// Only x86 has kernels for small sheets.

func (h *HalvedSheet) place(_ kernel.Kernel, dots []paper.Dot, afterFirst, afterLast []uint32) (inside bool) {
	return h.placePortable(dots, afterFirst, afterLast)
}

func distinctRound(_ kernel.Kernel, c *DistinctCounter) (won, undecided int) {
	return distinctPortable(c.cells[:c.n], &c.table)
}
