package hex

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/foldhex/foldhex/hex/internal/block"
	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// Auto solves a walk in memory with vector kernels, and threads if it is long.
func Auto(text []byte, o Options) (Answer, error) {
	if len(text) > scan.ChunkSize || !startsWithMove(text) || o.Progress != nil {
		return AutoReader(context.Background(), bytes.NewBuffer(text), o)
	}
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		return Answer{}, err
	}
	// One chunk needs no cutting and no turns.
	c := chunks.Get().(*chunk)
	defer c.release()
	if !c.measure(k, text, block.Cache) {
		return Answer{}, firstFault(text, 0).In(text, scan.Position{})
	}
	return Answer{Part1: c.end.Distance(), Part2: c.furthest(Cube{}, 0), Steps: c.moves}, nil
}

// AutoReader is [Auto] for a file or a stream of any length.
func AutoReader(ctx context.Context, r io.Reader, o Options) (Answer, error) {
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		return Answer{}, err
	}
	job := &autoJob{preamble: preamble{note: o.Note}, kernel: k, threads: scan.Threads(o.Threads)}
	err = scan.Run(ctx, o.source(r), format, job)
	for _, w := range job.workers {
		job.furthest = max(job.furthest, w.furthest)
		w.chunk.release()
	}
	if err != nil {
		return Answer{}, err
	}
	if job.moves == 0 {
		return Answer{}, job.noMoves()
	}
	return Answer{Part1: job.at.Distance(), Part2: job.furthest, Steps: job.moves}, nil
}

var chunks = sync.Pool{New: func() any { return new(chunk) }}

func (c *chunk) release() {
	c.text = nil // The pool must not keep the input alive.
	chunks.Put(c)
}

// An autoJob is a walk shared by threads. Each measures its chunk without knowing where it starts,
// takes the position from the chunk before and hands it on at once, and then looks for the
// furthest point while the chunk is still in its cache.
type autoJob struct {
	preamble
	kernel  kernel.Kernel
	threads int
	workers []*worker

	at       Cube
	moves    int64
	furthest int64 // as far as is known
}

func (r *autoJob) Threads() int {
	if !r.ended {
		return 1 // Titles are read in order.
	}
	return r.threads
}

func (r *autoJob) NewWorker(copied bool) scan.Worker {
	w := &worker{job: r, chunk: chunks.Get().(*chunk), from: block.Memory}
	if copied {
		w.from = block.Cache
	}
	r.workers = append(r.workers, w)
	return w
}

type worker struct {
	job      *autoJob
	chunk    *chunk
	from     block.Place
	skipped  int // bytes of titles
	valid    bool
	start    Cube
	furthest int64
}

func (w *worker) Prepare(text []byte) {
	moves := w.job.skipTitles(text)
	w.skipped = len(text) - len(moves)
	w.valid = w.chunk.measure(w.job.kernel, moves, w.from)
}

func (w *worker) Commit(text []byte) *scan.Fault {
	if !w.valid {
		return firstFault(text, w.skipped)
	}
	r := w.job
	w.start, r.at = r.at, r.at.Add(w.chunk.end)
	r.moves += w.chunk.moves
	r.furthest = max(r.furthest, w.furthest, r.at.Distance())
	w.furthest = r.furthest
	return nil
}

func (w *worker) Finish() { w.furthest = w.chunk.furthest(w.start, w.furthest) }
