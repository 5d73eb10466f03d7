//go:build !purego

package onepass

import (
	"unsafe"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

func scatter[T item](k kernel.Kernel, open [][]T, items []T, h bucketHash) int {
	if k == kernel.Portable {
		return scatterPortable(open, items, h)
	}
	blocks, first := unsafe.Pointer(&open[0]), unsafe.Pointer(unsafe.SliceData(items))
	if unsafe.Sizeof(T(0)) == 4 {
		return scatter32(blocks, first, len(items), h.factor, h.shift)
	}
	return scatter64(blocks, first, len(items), h.factor, h.shift)
}

// These are scatterPortable with a prefetch, which Go cannot express. They are written by internal/tools/asmgen.

//go:noescape
func scatter32(open, items unsafe.Pointer, n int, factor uint64, shift uint) (done int)

//go:noescape
func scatter64(open, items unsafe.Pointer, n int, factor uint64, shift uint) (done int)
