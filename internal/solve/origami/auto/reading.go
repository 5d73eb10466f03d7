package auto

import (
	"context"

	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// read goes through source once, and returns its folds. It calls take whenever a worker has a batch of dots.
func (s *solver) read(ctx context.Context, source *scan.Source, threads int, take func(*worker)) ([]paper.Fold, error) {
	job := &reading{solver: s, threads: threads, take: take, grammar: reader.Grammar{Note: s.options.Note}}
	s.options.Note = nil // Only the first pass tells of a title.
	if err := scan.Run(ctx, source, reader.Format, job); err != nil {
		return nil, err
	}
	return job.grammar.Folds, job.grammar.End()
}

// A reading is the job of going through an input's chunks. Its readers take the dots
// side by side, and leave every other line to the grammar, which sees them in order.
type reading struct {
	solver  *solver
	threads int
	take    func(*worker)
	grammar reader.Grammar
	readers int
}

func (r *reading) Threads() int {
	if !r.grammar.Started() {
		return 1
	}
	return r.threads
}

func (r *reading) NewWorker() scan.Worker {
	r.readers++
	return &chunkReader{reading: r, worker: r.solver.worker(r.readers - 1), mayMeetTitles: r.readers == 1}
}

type chunkReader struct {
	reading       *reading
	worker        *worker
	mayMeetTitles bool // Only then is the reader alone, and free to use the grammar out of turn.

	rest     []byte // of the chunk, after its dots
	tookDots bool
}

func (r *chunkReader) Prepare(chunk []byte) {
	if r.mayMeetTitles {
		chunk = r.reading.grammar.SkipTitles(chunk)
	}
	for r.rest, r.tookDots = chunk, false; r.worker.parse(&r.rest); r.tookDots = true {
		r.reading.take(r.worker)
	}
}

func (r *chunkReader) Commit(chunk []byte) error {
	err := r.reading.grammar.Continue(chunk, r.rest, r.tookDots)
	r.mayMeetTitles = !r.reading.grammar.Started()
	return err
}

func (r *chunkReader) Finish() {}

// A chunk of nothing but dots tells the grammar nothing new, unless it comes after a fold.
func (r *chunkReader) CanSkip() bool { return len(r.rest) == 0 }
func (r *chunkReader) SkipsHold() bool {
	return r.reading.grammar.Started() && len(r.reading.grammar.Folds) == 0
}
