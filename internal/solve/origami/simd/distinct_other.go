//go:build purego || !amd64

package simd

import "github.com/foldhex/foldhex/internal/solve/kernel"

// A DistinctCounter needs AVX-512. In this build it stays empty, and all cells go to the grid.
type DistinctCounter struct{}

// CountedCells returns 0.
func CountedCells(kernel.Kernel, int64) int64 { return 0 }

// Add declines the cells.
func (*DistinctCounter) Add(kernel.Kernel, []uint32, int) bool { return false }

// Take returns no cells.
func (*DistinctCounter) Take() []uint32 { return nil }

// Count returns 0.
func (*DistinctCounter) Count() int { return 0 }
