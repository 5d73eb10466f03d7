//go:build purego || !amd64

package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// Only x86 has kernels for small sheets.

func placeNarrow(kernel.Kernel, *Batch, *NarrowPlan) bool { return false }

func placeHalved(_ kernel.Kernel, dots []paper.Dot, afterFirst, afterLast []uint32, p *halvedPlan) (inside bool) {
	return placeHalvedPortable(dots, afterFirst, afterLast, p)
}

func distinctRound(_ kernel.Kernel, c *DistinctCounter) (won, undecided int) {
	return distinctPortable(c.cells[:c.n], &c.table)
}
