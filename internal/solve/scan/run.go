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
	// Commit runs for one chunk at a time, in the order of the input if the job asks for that. Errors come only
	// from here, which is why the first in the input is then the one reported. A [*Fault] becomes a [*SyntaxError].
	Commit(text []byte) error
	// Finish does the rest, if Commit returned no error.
	Finish()
}

// A Job is the work of one call to [Run].
type Job struct {
	Format
	// IsTitle reports whether a line before the data, without its leading separators, is prose that no worker gets.
	IsTitle func(line []byte) bool
	// NewWorker is called on the calling goroutine for each of up to Threads workers.
	NewWorker func() Worker
	Threads   int
	// InOrder makes chunks take their turns in the order of the input. Without it, they take them as they
	// are prepared. A thread that is held up then holds up no other, but an error may not be the first.
	InOrder bool
}

var buffers = sync.Pool{New: func() any { return new([ChunkSize]byte) }}

// Threads returns how many workers a request for n gives; 0 asks for one a core.
func Threads(n int) int {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	return min(n, MaxThreads)
}

// A run is what the workers of one call to [Run] share. Each chunk draws a number, and commits when that has its turn.
type run struct {
	Job
	pastTitles bool // Until it is set, the first worker is alone.

	cutLock sync.Mutex // guards cutter
	cutter  *cutter
	drawn   atomic.Int64 // numbers

	turn      atomic.Int64 // the number of the chunk that may commit
	turnLock  sync.Mutex
	turnTaken sync.Cond
	err       error       // Only the worker that has the turn may use it.
	committed int64       // bytes; for the same worker
	failed    atomic.Bool // tells the others that err is set
}

// Run passes the whole source through the job's workers and waits for them.
// The first runs on the calling goroutine, so an input of one chunk starts no thread.
func Run(ctx context.Context, source *Source, job Job) error {
	cutter, err := newCutter(source, job.Format)
	if err != nil {
		return err
	}
	r := &run{Job: job, cutter: cutter}
	r.turnTaken.L = &r.turnLock

	var helpers sync.WaitGroup
	threads := 1
	r.work(ctx, job.NewWorker(), func() {
		if threads > 1 || cutter.done || !r.pastTitles {
			return
		}
		threads = job.Threads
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
	var number int64
	if r.InOrder {
		number = r.drawn.Add(1) - 1
	}
	ch, err := chunk{}, ctx.Err()
	if err == nil {
		ch, err = r.cutter.next(buf)
	}
	r.cutLock.Unlock()

	if err == nil && r.cutter.stream == nil { // A stream's chunk comes with its text.
		ch.text, err = r.cutter.source.section(ch.from, ch.to, buf)
	}
	data := r.skipTitles(ch.text)
	if err == nil {
		w.Prepare(data)
	}
	if !r.InOrder {
		number = r.drawn.Add(1) - 1
	}

	// A chunk that could not be read also waits for its turn, since an earlier one may have a fault.
	r.awaitTurn(number)
	if r.err == nil {
		r.err = err
	}
	if r.err == nil {
		r.err = r.commit(w, ch, data)
	}
	ok := r.passTurn()
	if ok {
		w.Finish()
	}
	return ok
}

// skipTitles returns a chunk from the input's first line that is neither empty nor a title.
func (r *run) skipTitles(text []byte) []byte {
	if !r.pastTitles && r.StartsWithData(text) {
		r.pastTitles = true // This spares looking for the end of a long line.
	}
	for !r.pastTitles && len(text) > 0 {
		line := Line(text[:min(len(text), r.MaxTitle+1)])
		content := line[SkipSeparators(line, 0):]
		if r.pastTitles = len(content) > 0 && !r.IsTitle(content) || len(line) > r.MaxTitle; r.pastTitles {
			break
		}
		if source := r.cutter.source; len(content) > 0 && source.Note != nil {
			source.noteOnce("skipped the title " + Quote(line))
		}
		text = text[min(len(line)+1, len(text)):]
	}
	return text
}

func (r *run) commit(w Worker, ch chunk, data []byte) error {
	err := w.Commit(data)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Offset += len(ch.text) - len(data)
		return r.cutter.locate(fault, ch)
	}
	if err == nil {
		r.committed += ch.to - ch.from
		r.cutter.source.Report(r.committed)
	}
	return err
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

// passTurn lets the next chunk commit, and reports whether the run has had no error so far.
func (r *run) passTurn() (ok bool) {
	ok = r.err == nil
	r.failed.Store(!ok)
	r.turnLock.Lock()
	defer r.turnLock.Unlock()
	r.turn.Add(1)
	r.turnTaken.Broadcast()
	return ok
}
