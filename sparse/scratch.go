package sparse

import "sync"

// A scratch deals out slices of keys from an array that is kept for the next sheet.
// Collecting a small sheet's slices as garbage would take a fifth of the time of solving it.
type scratch[K key] struct {
	array [1 << 13]K
	used  int
}

var scratches sync.Pool // of *scratch[uint32] and *scratch[uint64]

func newScratch[K key]() *scratch[K] {
	if s, ok := scratches.Get().(*scratch[K]); ok {
		s.used = 0
		return s
	}
	return new(scratch[K])
}

// take returns n keys of any value, which are valid until the release. A nil scratch allocates them.
func (s *scratch[K]) take(n int) []K {
	if s == nil || n > len(s.array)-s.used {
		return make([]K, n)
	}
	s.used += n
	return s.array[s.used-n : s.used : s.used]
}

func (s *scratch[K]) release() { scratches.Put(s) }
