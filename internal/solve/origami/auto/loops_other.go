//go:build !amd64 || purego

package auto

import "github.com/foldhex/foldhex/internal/solve/kernel"

func scatter[T item](_ kernel.Kernel, open [][]T, cursors []cursor, items []T, h bucketHash) (left int) {
	return scatterPortable(open, cursors, items, h)
}

func mark(_ kernel.Kernel, piece *slab, cells, _ []uint32) { markPortable(piece, cells) }

func claim(_ kernel.Kernel, slots, keys, _ []uint64, h bucketHash) (placed, left int) {
	return claimPortable(slots, keys, h)
}
