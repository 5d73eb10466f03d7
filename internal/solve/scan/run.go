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

// A Skipper is a Worker with nothing to commit or finish for most chunks. It need not
// wait for their turn, so a thread that is held up does not hold up the others.
type Skipper interface {
	Worker
	// CanSkip reports whether the chunk just prepared needs no Commit, as long as SkipsHold.
	CanSkip() bool
	// SkipsHold is asked in a skipped chunk's turn, of any worker. If not, that one prepares and commits it.
	SkipsHold() bool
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
	// NewWorker returns a worker for one more thread.
	NewWorker() Worker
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
	r := runs.Get().(*run)
	defer r.release()
	r.cutter, r.turnTaken.L = cutter, &r.turnLock

	var helpers sync.WaitGroup
	threads := 1
	first := job.NewWorker()
	r.work(ctx, first, func() {
		if threads > 1 || cutter.done {
			return
		}
		if threads = job.Threads(); source.size >= 0 {
			threads = min(threads, int(source.size/ChunkSize))
		}
		// Only a chunk that can be read again may be skipped.
		if _, ok := first.(Skipper); ok && threads > 1 && cutter.stream == nil {
			r.skipped = append(r.skipped, make([]extent, 8*threads)...)
		}
		for range threads - 1 {
			w := job.NewWorker()
			helpers.Go(func() { r.work(ctx, w, func() {}) })
		}
	})
	helpers.Wait()
	return r.err
}

// An extent is the bytes from..to of a source.
type extent struct{ from, to int64 }

type run struct {
	cutLock sync.Mutex
	cutter  *cutter
	dealt   int64 // chunks handed out
	stopped atomic.Bool

	turn      atomic.Int64 // the chunk that may commit
	turnLock  sync.Mutex
	turnTaken sync.Cond
	skipped   []extent // by index, round and round; guarded by turnLock
	err       error    // guarded by the turn
}

var runs = sync.Pool{New: func() any { return new(run) }}

func (r *run) release() {
	*r = run{skipped: r.skipped[:0]}
	runs.Put(r)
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

	if skipper, ok := w.(Skipper); ok && err == nil && skipper.CanSkip() && r.skip(index, ch) {
		return true
	}

	r.awaitTurn(index)
	if r.err == nil {
		if r.err = err; err == nil {
			r.err = r.commit(w, ch)
		}
	}
	for {
		ok := r.err == nil
		r.stopped.Store(!ok)
		skipped, isSkipped := r.passTurn()
		if !isSkipped {
			if ok {
				w.Finish()
			}
			return ok
		}
		if ok {
			r.err = r.commitSkipped(w.(Skipper), skipped, buf)
		}
	}
}

// skip leaves a chunk to whoever passes the turn to it, if it would have to wait.
func (r *run) skip(index int64, ch chunk) bool {
	r.turnLock.Lock()
	defer r.turnLock.Unlock()
	if ahead := index - r.turn.Load(); ahead == 0 || ahead >= int64(len(r.skipped)) {
		return false
	}
	r.skipped[index%int64(len(r.skipped))] = extent{ch.from, ch.to}
	return true
}

func (r *run) commitSkipped(w Skipper, e extent, buf []byte) (err error) {
	ch := chunk{from: e.from, to: e.to}
	if w.SkipsHold() {
		r.cutter.source.Report(ch.to)
		return nil
	}
	if ch.text, err = r.cutter.load(ch, buf); err != nil {
		return err
	}
	w.Prepare(ch.text)
	return r.commit(w, ch)
}

func (r *run) commit(w Worker, ch chunk) error {
	if fault := w.Commit(ch.text); fault != nil {
		return r.cutter.locate(fault, ch)
	}
	r.cutter.source.Report(ch.to)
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

// passTurn goes on to the next chunk. If that was skipped, the caller has its turn.
func (r *run) passTurn() (skipped extent, isSkipped bool) {
	r.turnLock.Lock()
	if turn := r.turn.Add(1); len(r.skipped) > 0 {
		next := &r.skipped[turn%int64(len(r.skipped))]
		skipped, *next = *next, extent{}
	}
	r.turnLock.Unlock()
	r.turnTaken.Broadcast()
	return skipped, skipped != extent{}
}
