//go:build purego || !amd64

package batch

import "github.com/foldhex/foldhex/internal/solve/kernel"

// A Tally needs AVX-512. In this build it stays empty, and all cells go to the grid.
type Tally struct{}

// Add declines the cells.
func (*Tally) Add(kernel.Kernel, []uint32) bool { return false }

// Take returns no cells.
func (*Tally) Take() []uint32 { return nil }

// Count returns 0.
func (*Tally) Count() int { return 0 }
