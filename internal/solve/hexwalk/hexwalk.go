// Package hexwalk reads the text of a hex walk. [Read] is the general reader, which passes the moves
// to the walkers of package hex. [Auto] is the tuned solver, which works on the text itself.
package hexwalk

import (
	"context"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// Read is the general reader. It parses all of source on one thread, and passes the moves to each in batches,
// which are valid only during the call. It takes the fastest kernel in place of one that is not available.
func Read(ctx context.Context, source *scan.Source, kernelName string, each func([]hex.Move)) error {
	if _, err := kernel.Choose(kernelName); err != nil {
		kernelName = ""
	}
	_, err := run(ctx, source, kernelName, 1, func(w *worker) { w.chunk.list(each) })
	return err
}

// Auto solves a walk in memory with vector kernels, and threads if it is long.
func Auto(text []byte, kernelName string, threads int) (hex.Answer, error) {
	// A single chunk needs neither cutting nor workers. Titles and all errors are left to AutoSource.
	if k, err := kernel.Choose(kernelName); err == nil && len(text) <= scan.ChunkSize && startsWithMove(text) {
		c := newChunk()
		defer c.release()
		if c.Load(k, text) {
			end, moves := c.sum()
			return hex.Answer{Part1: end.Distance(), Part2: c.furthest(hex.Cube{}, 0), Steps: moves}, nil
		}
	}
	return AutoSource(context.Background(), new(scan.FromText(text)), kernelName, threads)
}

// AutoSource is [Auto] for a file or a stream of any length.
func AutoSource(ctx context.Context, source *scan.Source, kernelName string, threads int) (hex.Answer, error) {
	return run(ctx, source, kernelName, threads, (*worker).search)
}
