// Package guard gives tests memory between unreadable pages,
// so that a kernel that strays from its buffer crashes at once.
package guard

import "unsafe"

// Edges returns two slices of n elements in pages: one starts, and one ends, at a guard page.
// T must hold no pointer.
func Edges[T any](pages []byte, n int) [2][]T {
	var element T
	if n == 0 {
		return [2][]T{}
	}
	at := func(offset int) []T { return unsafe.Slice((*T)(unsafe.Pointer(&pages[offset])), n) }
	return [2][]T{at(0), at(len(pages) - n*int(unsafe.Sizeof(element)))}
}
