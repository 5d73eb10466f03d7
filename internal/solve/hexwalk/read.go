package hexwalk

import (
	"context"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/hexwalk/simd"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// Options adjusts [Read], [Auto] and [AutoSource]. The zero value gives the defaults.
type Options struct {
	// Threads is the most threads that the tuned solver uses; 0 means one a core.
	Threads int
	// Kernel names the instruction set; empty means the fastest that this CPU runs.
	// [Read] also takes the fastest in place of one that is not available.
	Kernel string
	// Note, if not nil, is told of a title that was skipped.
	Note func(string)
}

// Read is the general reader. It parses all of source on one thread, and passes the moves
// to each in batches, which are valid only during the call.
func Read(ctx context.Context, source *scan.Source, o Options, each func([]hex.Move)) error {
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		k = kernel.Available()[0]
	}
	c, titles, hasMoves := newChunk(), titles{note: o.Note}, false
	defer c.release()
	if c.batch == nil {
		c.batch = make([]hex.Move, blocksPerBatch*simd.Size)
	}
	err = scan.Each(ctx, source, format, func(text []byte) error {
		startsWalk := !titles.ended
		walk := titles.skipTitles(text)
		if !c.Load(k, walk) {
			return firstFault(text, len(text)-len(walk), startsWalk)
		}
		for from := 0; from < c.Blocks(); from += blocksPerBatch {
			if moves := simd.Moves(&c.Text, from, min(from+blocksPerBatch, c.Blocks()), c.batch); len(moves) > 0 {
				hasMoves = true
				each(moves)
			}
		}
		return nil
	})
	if err == nil && !hasMoves {
		return titles.noMoves()
	}
	return err
}
