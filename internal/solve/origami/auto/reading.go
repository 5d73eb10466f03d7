package auto

import (
	"context"

	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// read goes through source once, and returns the grammar that has seen all lines but the dots.
func (s *solver) read(ctx context.Context, source *scan.Source, job reading) (*reader.Grammar, error) {
	job.solver, job.grammar.Note = s, s.options.Note
	s.options.Note = nil // Only the first pass tells of a title.
	return &job.grammar, scan.Run(ctx, source, reader.Format, &job)
}

// A reading is the job of going through an input's chunks. Its readers take the dots
// side by side, and leave every other line to the grammar.
type reading struct {
	threads int
	inOrder bool
	take    func(*worker) // is called whenever a worker has a batch of dots

	solver  *solver
	grammar reader.Grammar
	readers int
}

func (r *reading) InOrder() bool { return r.inOrder }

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
