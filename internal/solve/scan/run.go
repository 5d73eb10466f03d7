package scan

import (
	"context"
	"errors"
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
	// Commit runs for one chunk at a time, in the order of the input. Errors come only from here,
	// which is why the first in the input is the one reported. A [*Fault] becomes a [*SyntaxError].
	Commit(text []byte) error
	// Finish does the rest, if Commit returned no error.
	Finish()
}

// A Skipper is a Worker that has nothing to commit or finish for most chunks. It goes on without
// waiting for their turn, so one thread that is held up does not hold up the others.
type Skipper interface {
	Worker
	// CanSkip reports whether the chunk just prepared is one that usually needs no Commit.
	CanSkip() bool
	// SkipsHold reports whether that is still so, after all the chunks committed up to now.
	// When a skipped chunk's turn comes, the worker that passed the turn is asked.
	// If it says no, it has to prepare that chunk again and commit it.
	SkipsHold() bool
}

// A Job is the work of one call to [Run]. Its methods are called on the calling goroutine.
type Job interface {
	// NewWorker returns a worker for one more thread.
	NewWorker() Worker
	// Threads returns how many workers the job wants. Run asks after each chunk, until it gets more than one.
	// Up to then the first worker is alone, and so can read titles.
	Threads() int
}

var buffers = sync.Pool{New: func() any { return new([ChunkSize]byte) }}

// Threads returns how many workers a request for n gives; 0 asks for one a core.
func Threads(n int) int {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	return min(n, MaxThreads)
}

// A run is what the workers of one call to [Run] share. Chunks are numbered as they are dealt out,
// and take turns to commit in that order.
type run struct {
	cutLock sync.Mutex // guards cutter and dealt
	cutter  *cutter
	dealt   int64

	turn      atomic.Int64 // the number of the chunk that may commit
	turnLock  sync.Mutex
	turnTaken sync.Cond
	skipped   map[int64]chunk // those whose turn has not come, by number; guarded by turnLock
	err       error           // Only the worker that has the turn may use it.
	failed    atomic.Bool     // tells the others that err is set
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
	r.work(ctx, job.NewWorker(), func() {
		if threads > 1 || cutter.done {
			return
		}
		threads = job.Threads()
		if source.stream == nil {
			threads = min(threads, int(source.size/ChunkSize))
		}
		for range threads - 1 {
			w := job.NewWorker()
			helpers.Go(func() { r.work(ctx, w, func() {}) })
		}
	})
	helpers.Wait()
	return r.err
}

// work handles chunks until there are no more, and calls between after each.
func (r *run) work(ctx context.Context, w Worker, between func()) {
	var buf []byte
	if r.cutter.stream != nil || r.cutter.source.IsFile() { // Text in memory is not copied.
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
	if r.cutter.done || r.failed.Load() {
		r.cutLock.Unlock()
		return false
	}
	number := r.dealt
	r.dealt++
	ch, err := chunk{}, ctx.Err()
	if err == nil {
		ch, err = r.cutter.next(buf)
	}
	r.cutLock.Unlock()

	if err == nil {
		err = r.prepare(w, &ch, buf)
	}
	if err == nil && r.trySkip(w, number, ch) {
		return true
	}

	// A chunk that could not be read also waits for its turn, since an earlier one may have a fault.
	r.awaitTurn(number)
	if r.err == nil {
		r.err = err
	}
	if r.err == nil {
		r.err = r.commit(w, ch)
	}
	ok := r.passTurns(w, buf)
	if ok {
		w.Finish()
	}
	return ok
}

// prepare loads a chunk, unless it came from a stream with its text, and has the worker prepare it.
func (r *run) prepare(w Worker, ch *chunk, buf []byte) (err error) {
	if r.cutter.stream == nil {
		ch.text, err = r.cutter.source.section(ch.from, ch.to, buf)
	}
	if err == nil {
		w.Prepare(ch.text)
	}
	return err
}

func (r *run) commit(w Worker, ch chunk) error {
	err := w.Commit(ch.text)
	if fault, ok := errors.AsType[*Fault](err); ok {
		return r.cutter.locate(fault, ch)
	}
	if err == nil {
		r.cutter.source.Report(ch.to)
	}
	return err
}

// trySkip leaves a prepared chunk to whoever passes the turn to it, if it allows that and would have to wait.
func (r *run) trySkip(w Worker, number int64, ch chunk) bool {
	canReadAgain := r.cutter.stream == nil
	if skipper, ok := w.(Skipper); !ok || !canReadAgain || !skipper.CanSkip() {
		return false
	}
	r.turnLock.Lock()
	defer r.turnLock.Unlock()
	if r.turn.Load() == number {
		return false
	}
	if r.skipped == nil {
		r.skipped = map[int64]chunk{}
	}
	r.skipped[number] = ch
	return true
}

func (r *run) awaitTurn(number int64) {
	// A chunk takes less time than waking a thread does, so sleep only after a long wait.
	const patience = 1000
	for range patience {
		if r.turn.Load() == number {
			return
		}
		runtime.Gosched()
	}
	r.turnLock.Lock()
	defer r.turnLock.Unlock()
	for r.turn.Load() != number {
		r.turnTaken.Wait()
	}
}

// passTurns takes the turns of any skipped chunks that come next, and then passes the turn on.
// It reports whether the run has had no error up to there.
func (r *run) passTurns(w Worker, buf []byte) (ok bool) {
	for {
		ok = r.err == nil
		r.failed.Store(!ok)

		r.turnLock.Lock()
		next := r.turn.Add(1)
		ch, wasSkipped := r.skipped[next]
		delete(r.skipped, next)
		r.turnLock.Unlock()

		if !wasSkipped {
			r.turnTaken.Broadcast()
			return ok
		}
		if ok {
			r.err = r.commitSkipped(w.(Skipper), ch, buf)
		}
	}
}

func (r *run) commitSkipped(w Skipper, ch chunk, buf []byte) error {
	if w.SkipsHold() {
		r.cutter.source.Report(ch.to)
		return nil
	}
	if err := r.prepare(w, &ch, buf); err != nil {
		return err
	}
	return r.commit(w, ch)
}
