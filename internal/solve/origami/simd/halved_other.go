//go:build purego || !amd64

package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// Only x86 has kernels for halved sheets.

func (*HalvedPlan) place(kernel.Kernel, []paper.Dot, []uint32, []uint32) (inside bool) { return false }

func distinctRound(_ kernel.Kernel, c *distinctCounter) (won, undecided int) {
	return distinctPortable(c.cells[:c.n], &c.table)
}
