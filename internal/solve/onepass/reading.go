package onepass

import (
	"slices"

	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/sheettext"
	"github.com/foldhex/foldhex/paper"
)

// A reading is the job of going through an input's chunks. Its readers take the dots
// side by side, and leave every other line to the grammar, which sees them in order.
type reading struct {
	solver  *solver
	grammar sheettext.Grammar
	readers []*reader
}

func (r *reading) Threads() int {
	switch {
	case r.solver.planned:
		return r.solver.set.threads
	case len(r.readers[0].kept) > 0:
		return scan.Threads(r.solver.threads)
	}
	return 1
}

func (r *reading) NewWorker(bool) scan.Worker {
	w := &reader{reading: r, worker: r.solver.newWorker(), mayMeetTitles: len(r.readers) == 0}
	r.readers = append(r.readers, w)
	return w
}

// kept returns the dots that were read before the folds were known.
func (r *reading) kept() (blocks [][]paper.Dot) {
	for _, w := range r.readers {
		blocks, w.kept = append(blocks, w.kept...), nil
	}
	return blocks
}

type reader struct {
	reading       *reading
	worker        *worker
	mayMeetTitles bool // Only then is the reader alone, and free to use the grammar out of turn.
	kept          [][]paper.Dot

	rest     []byte // of the chunk, after its dots
	tookDots bool
}

func (r *reader) Prepare(chunk []byte) {
	if r.mayMeetTitles {
		chunk = r.reading.grammar.SkipTitles(chunk)
	}
	w := r.worker
	before := w.taken
	if len(w.solver.folds) > 0 {
		r.rest = w.takeDots(chunk)
	} else {
		for r.rest = chunk; w.parse(&r.rest); {
			r.kept = append(r.kept, slices.Clone(w.batch.Dots()))
		}
	}
	r.tookDots = w.taken > before
}

func (r *reader) Commit(chunk []byte) *scan.Fault {
	fault := r.reading.grammar.Continue(chunk, r.rest, r.tookDots)
	r.mayMeetTitles = !r.reading.grammar.Started()
	return fault
}

func (r *reader) Finish() {}
