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
	// prefaultFrom is the number of slabs beside which one more huge page hardly counts.
	prefaultFrom = 64 * slabsPerHugePage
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

// take returns an unused slab. Threads take neighbouring slabs at about the same time, and if two of them touch a new
// huge page, Linux clears one for each and keeps one. So whoever starts a page also has the next one made ready.
func (l *slabList) take() *slab {
	taken, nextPage := l.next()
	if nextPage != nil {
		prefault(viewAs[byte](unsafe.Slice(nextPage, slabsPerHugePage)))
	}
	return taken
}

// next also returns the first slab of the next huge page, if that is due to be made ready.
func (l *slabList) next() (taken, nextPage *slab) {
	l.lock.Lock()
	defer l.lock.Unlock()
	needed := l.used
	if l.used >= prefaultFrom && l.used%slabsPerHugePage == 0 {
		needed += slabsPerHugePage
	}
	if needed >= len(l.all) {
		more := newSlabs(min(max(len(l.all), 1), maxSlabsAtOnce))
		for ; len(more) >= slabWords; more = more[slabWords:] {
			l.all = append(l.all, (*slab)(more))
		}
	}
	if needed > l.used {
		nextPage = l.all[needed]
	}
	l.used++
	return l.all[l.used-1], nextPage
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
