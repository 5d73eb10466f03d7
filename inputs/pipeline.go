package inputs

import (
	"iter"
	"runtime"
	"sync"
)

// maxThreads make text faster than one thread can write it.
const maxThreads = 8

// inParallel yields batches in the order in which fill sets them up, each after work has run on it.
// Only work runs on other threads, so no byte depends on their number. It gets ahead of the
// caller by a few batches, whose memory is used again. The batches end when fill returns false,
// as it must from then on.
func inParallel[Batch any](fill func(*Batch) bool, work func(*Batch)) iter.Seq[*Batch] {
	type slot struct {
		batch    Batch
		isFilled bool
		worker   sync.WaitGroup
	}
	return func(yield func(*Batch) bool) {
		ring := make([]slot, 4*min(runtime.GOMAXPROCS(0), maxThreads)-3)
		start := func(s *slot) {
			if s.isFilled = fill(&s.batch); s.isFilled {
				s.worker.Go(func() { work(&s.batch) })
			}
		}
		for i := range ring {
			start(&ring[i])
			defer ring[i].worker.Wait()
		}
		for i := 0; ring[i].isFilled; i = (i + 1) % len(ring) {
			ring[i].worker.Wait()
			if !yield(&ring[i].batch) {
				return
			}
			start(&ring[i])
		}
	}
}

// resized returns a list of n items, in the memory of old if they fit.
func resized[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	return old[:n]
}
