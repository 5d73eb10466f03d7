package scan

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// MaxThreads bounds the workers of one run, and with them its buffers.
const MaxThreads = 64

// A Worker handles one chunk at a time, in three steps. Only the middle one waits for
// the chunks before, so it is the place for whatever depends on them, and should be short.
type Worker interface {
	// Prepare does what the chunk alone decides.
	Prepare(text []byte)
	// Commit runs for one chunk at a time, in the order of the input.
	// Faults come only from here, which is why the first in the input is the one reported.
	Commit(text []byte) *Fault
	// Finish does the rest, if Commit found no fault.
	Finish()
}

var buffers = sync.Pool{New: func() any { return new([ChunkSize]byte) }}

// Threads returns how many workers a request for n gives; 0 asks for one a core.
func Threads(n int) int {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	return min(n, MaxThreads)
}

// A Job is the work of one call to [Run]. Its methods are called on the calling goroutine.
type Job interface {
	// NewWorker returns a worker for one more thread. Its chunks are either copied
	// just before it gets them, or parts of a text in memory.
	NewWorker(copied bool) Worker
	// Threads is asked after each chunk, until it wants more than one.
	// Up to then the first worker is alone, and can read titles and make plans.
	Threads() int
}

// Run passes the whole source through the job's workers and waits for them.
// The first runs on the calling goroutine, so an input of one chunk starts no thread.
func Run(ctx context.Context, source *Source, format Format, job Job) error {
	cutter, err := newCutter(source, format)
	if err != nil {
		return err
	}
	r := &run{cutter: cutter}
	r.turnTaken.L = &r.turnLock

	var helpers sync.WaitGroup
	threads := 1
	r.work(ctx, job.NewWorker(cutter.needsBuffer()), func() {
		if threads > 1 || cutter.done {
			return
		}
		if threads = job.Threads(); source.size >= 0 {
			threads = min(threads, int(source.size/ChunkSize))
		}
		for range threads - 1 {
			w := job.NewWorker(cutter.needsBuffer())
			helpers.Go(func() { r.work(ctx, w, func() {}) })
		}
	})
	helpers.Wait()
	return r.err
}

type run struct {
	cutLock sync.Mutex
	cutter  *cutter
	dealt   int64 // chunks handed out
	stopped atomic.Bool

	turn      atomic.Int64 // the chunk that may commit
	turnLock  sync.Mutex
	turnTaken sync.Cond
	err       error // guarded by the turn
}

// work handles chunks until there are no more, and calls between after each.
func (r *run) work(ctx context.Context, w Worker, between func()) {
	var buf []byte
	if r.cutter.needsBuffer() {
		array := buffers.Get().(*[ChunkSize]byte)
		defer buffers.Put(array)
		buf = array[:]
	}
	for r.step(ctx, w, buf) {
		between()
	}
}

// step handles one chunk and reports whether to go on.
func (r *run) step(ctx context.Context, w Worker, buf []byte) bool {
	r.cutLock.Lock()
	if r.cutter.done || r.stopped.Load() {
		r.cutLock.Unlock()
		return false
	}
	index := r.dealt
	r.dealt++
	ch, err := chunk{}, ctx.Err()
	if err == nil {
		ch, err = r.cutter.next(buf)
	}
	r.cutLock.Unlock()

	if err == nil {
		ch.text, err = r.cutter.load(ch, buf)
	}
	if err == nil {
		w.Prepare(ch.text)
	}

	r.awaitTurn(index)
	if r.err == nil {
		if r.err = err; err == nil {
			r.err = r.commit(w, ch)
		}
	}
	ok := r.err == nil
	r.stopped.Store(!ok)
	r.passTurn()

	if ok {
		w.Finish()
	}
	return ok
}

func (r *run) commit(w Worker, ch chunk) error {
	if fault := w.Commit(ch.text); fault != nil {
		start, err := r.cutter.startOf(ch)
		if err != nil {
			return err
		}
		return fault.In(ch.text, start)
	}
	if source := r.cutter.source; source.Progress != nil {
		source.Progress(ch.to, source.size)
	}
	return nil
}

func (r *run) awaitTurn(index int64) {
	// A chunk takes less time than waking a thread does, so sleep only after a long wait.
	const patience = 1000
	for range patience {
		if r.turn.Load() == index {
			return
		}
		runtime.Gosched()
	}
	r.turnLock.Lock()
	defer r.turnLock.Unlock()
	for r.turn.Load() != index {
		r.turnTaken.Wait()
	}
}

func (r *run) passTurn() {
	r.turnLock.Lock()
	r.turn.Add(1)
	r.turnLock.Unlock()
	r.turnTaken.Broadcast()
}
