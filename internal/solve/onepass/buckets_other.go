//go:build !amd64 || purego

package onepass

import "github.com/foldhex/foldhex/internal/solve/kernel"

func scatter[T item](_ kernel.Kernel, open [][]T, items []T, h bucketHash) int {
	return scatterPortable(open, items, h)
}
