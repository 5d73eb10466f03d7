//go:build !purego

package auto

import (
	"unsafe"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

func scatter[T item](k kernel.Kernel, open [][]T, cursors []cursor, items []T, h bucketHash) (left int) {
	if k == kernel.Portable {
		return scatterPortable(open, cursors, items, h)
	}
	first := unsafe.Pointer(unsafe.SliceData(items))
	if unsafe.Sizeof(T(0)) == 4 {
		return scatter32(&cursors[0], first, len(items), h.factor, h.shift)
	}
	return scatter64(&cursors[0], first, len(items), h.factor, h.shift)
}

func mark(k kernel.Kernel, piece *slab, cells, next []uint32) {
	if k == kernel.Portable {
		markPortable(piece, cells)
		return
	}
	markBMI2(piece, unsafe.SliceData(cells), unsafe.SliceData(next), len(cells))
}

func claim(k kernel.Kernel, slots, keys, next []uint64, h bucketHash) (placed, left int) {
	if k == kernel.Portable {
		return claimPortable(slots, keys, h)
	}
	return claimBMI2(&slots[0], unsafe.SliceData(keys), unsafe.SliceData(next), len(keys), h.factor, h.shift)
}

// The assembly is written by internal/tools/asmgen.

//go:noescape
func scatter32(cursors *cursor, items unsafe.Pointer, n int, factor uint64, shift uint) (left int)

//go:noescape
func scatter64(cursors *cursor, items unsafe.Pointer, n int, factor uint64, shift uint) (left int)

//go:noescape
func markBMI2(piece *slab, cells, next *uint32, n int)

//go:noescape
func claimBMI2(slots, keys, next *uint64, n int, factor uint64, shift uint) (placed, left int)
