package inputs

import (
	"iter"
	"runtime"
	"slices"
	"sync"
)

// maxThreads make text faster than one thread can write it.
const maxThreads = 8

// inParallel yields batches in the order in which fill sets them up, each after work has run on it.
// Only work runs on other threads, so no byte depends on their number. It gets ahead of the
// caller by a few batches, whose memory is used again. The batches end when fill returns false.
func inParallel[Batch any](fill func(*Batch) bool, work func(*Batch)) iter.Seq[*Batch] {
	type slot struct {
		batch  Batch
		worker sync.WaitGroup
	}
	return func(yield func(*Batch) bool) {
		ring := make([]slot, 4*min(runtime.GOMAXPROCS(0), maxThreads)-3)
		defer func() {
			for i := range ring {
				ring[i].worker.Wait()
			}
		}()
		for filled, yielded, more := 0, 0, true; more || yielded < filled; {
			if more && filled-yielded < len(ring) {
				s := &ring[filled%len(ring)]
				if more = fill(&s.batch); more {
					s.worker.Go(func() { work(&s.batch) })
					filled++
				}
				continue
			}
			s := &ring[yielded%len(ring)]
			s.worker.Wait()
			if !yield(&s.batch) {
				return
			}
			yielded++
		}
	}
}

// resized returns a list of n items, in the memory of old if they fit.
func resized[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }
