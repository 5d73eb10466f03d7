package auto

import (
	"sync"
	"unsafe"
)

const (
	slabWords = 16 << 10
	slabBytes = 8 * slabWords
	// slabsPerHugePage fill the 2 MiB that one entry of the CPU's address cache can cover.
	slabsPerHugePage = 16
	maxSlabsAtOnce   = 8 * slabsPerHugePage
)

// A slab is the unit of all memory that grows with the input: pieces of a grid, queues,
// keys and stored dots. So one pass reuses what another left, and there is no garbage.
type slab = [slabWords]uint64

// A slabList hands out slabs, which hold whatever was last written to them.
type slabList struct {
	lock sync.Mutex
	all  []*slab
	used int
}

// take returns an unused slab.
func (l *slabList) take() *slab {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.used == len(l.all) {
		for more := newSlabs(min(max(len(l.all), 1), maxSlabsAtOnce)); len(more) > 0; more = more[slabWords:] {
			l.all = append(l.all, (*slab)(more))
		}
	}
	l.used++
	return l.all[l.used-1]
}

// newSlabs returns the memory of n slabs. Many are written at scattered places,
// so they go on huge pages, which spare both page faults and address translation.
func newSlabs(n int) []uint64 {
	if n < 2*slabsPerHugePage {
		return make([]uint64, n*slabWords)
	}
	const hugePage = slabsPerHugePage * slabBytes
	words := make([]uint64, (n+slabsPerHugePage)*slabWords)
	words = words[-uintptr(unsafe.Pointer(&words[0]))%hugePage/8:][:n*slabWords]
	adviseHugePages(viewAs[byte](words))
	return words
}

// viewAs returns the memory of list as a list of another type. Neither may hold pointers.
func viewAs[To, From any](list []From) []To {
	n := uintptr(len(list)) * unsafe.Sizeof(list[0]) / unsafe.Sizeof(*new(To))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(list))), n)
}
