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
	l := legs.Get().(*leg)
	defer l.release()
	if !l.measure(k, text, block.Cache) {
		return Answer{}, firstFault(text, 0).In(text, scan.Position{})
	}
	return Answer{Part1: l.end.Distance(), Part2: l.furthest(Cube{}, 0), Steps: l.moves}, nil
}

// AutoReader is [Auto] for a file or a stream of any length.
func AutoReader(ctx context.Context, r io.Reader, o Options) (Answer, error) {
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		return Answer{}, err
	}
	job := &relay{preamble: preamble{note: o.Note}, kernel: k, threads: scan.Threads(o.Threads)}
	err = scan.Run(ctx, o.source(r), format, job)
	for _, w := range job.runners {
		job.furthest = max(job.furthest, w.furthest)
		w.leg.release()
	}
	if err != nil {
		return Answer{}, err
	}
	if job.moves == 0 {
		return Answer{}, job.noMoves()
	}
	return Answer{Part1: job.at.Distance(), Part2: job.furthest, Steps: job.moves}, nil
}

var legs = sync.Pool{New: func() any { return new(leg) }}

func (l *leg) release() {
	l.text = nil // The pool must not keep the input alive.
	legs.Put(l)
}

// A relay is a walk shared by threads. Each measures its chunk without knowing where it starts,
// takes the position from the chunk before and hands it on at once, and then looks for the
// furthest point while the chunk is still in its cache.
type relay struct {
	preamble
	kernel  kernel.Kernel
	threads int
	runners []*runner

	at       Cube
	moves    int64
	furthest int64 // as far as is known
}

func (r *relay) Threads() int {
	if !r.ended {
		return 1 // Titles are read in order.
	}
	return r.threads
}

func (r *relay) NewWorker(copied bool) scan.Worker {
	w := &runner{relay: r, leg: legs.Get().(*leg), from: block.Memory}
	if copied {
		w.from = block.Cache
	}
	r.runners = append(r.runners, w)
	return w
}

type runner struct {
	relay    *relay
	leg      *leg
	from     block.Place
	skipped  int // bytes of titles
	valid    bool
	start    Cube
	furthest int64
}

func (w *runner) Prepare(chunk []byte) {
	text := w.relay.skipTitles(chunk)
	w.skipped = len(chunk) - len(text)
	w.valid = w.leg.measure(w.relay.kernel, text, w.from)
}

func (w *runner) Commit(chunk []byte) *scan.Fault {
	if !w.valid {
		return firstFault(chunk, w.skipped)
	}
	r := w.relay
	w.start, r.at = r.at, r.at.Add(w.leg.end)
	r.moves += w.leg.moves
	r.furthest = max(r.furthest, w.furthest, r.at.Distance())
	w.furthest = r.furthest
	return nil
}

func (w *runner) Finish() { w.furthest = w.leg.furthest(w.start, w.furthest) }
