package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/bisect"
	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
)

// A History compares commits for package bisect, each as foldhex ab would, with
// the benchmarks of the bad end. Only its first comparison gives notes and progress.
type History struct {
	compare.Options
	// OwnBenchmarks lets every commit run its own test files.
	OwnBenchmarks bool
	// Explain allows profiles.
	Explain bool

	// bad holds a copy of the bad end, and its packages.
	bad      *Comparison
	folders  map[string]gotest.Package // by their path within a copy
	compared bool
}

// OpenHistory copies the bad end. If it succeeds, the caller must call Close.
func OpenHistory(ctx context.Context, source checkout.Checkout, bad checkout.Revision, o Options) (*History, error) {
	c, err := newComparison(source, Sides{}, o)
	if err != nil {
		return nil, err
	}
	h := &History{bad: c, folders: map[string]gotest.Package{}}
	if err := h.findFolders(ctx, bad); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *History) findFolders(ctx context.Context, bad checkout.Revision) error {
	if err := h.bad.addCopy(ctx, "bad", Source{Revision: bad}); err != nil {
		return err
	}
	for _, pattern := range h.bad.Patterns {
		packages, err := h.bad.match(ctx, 0, pattern)
		if err != nil {
			return fmt.Errorf("%s: %w", pattern, err)
		}
		for _, p := range packages {
			if folder, ok := h.bad.folderOf(0, p.Dir); ok {
				h.folders[folder] = p
			}
		}
	}
	return nil
}

// Close removes the copies.
func (h *History) Close() { h.bad.Close(context.Background()) }

// options returns those of one comparison.
func (h *History) options(r bisect.Request) Options {
	const patience = 4
	o := h.bad.Options
	// The build cache knows a package by its folder, so every comparison uses the same one.
	o.reuse = filepath.Join(h.bad.scratch, "step")
	if h.compared {
		o.Note, o.Progress = func(string) {}, func(int64, int64) {}
	}
	if r.Patient {
		o.Time, o.Rounds = patience*o.Time, patience*o.Rounds
	}
	return o
}

// Compare implements [bisect.Comparer].
func (h *History) Compare(ctx context.Context, r bisect.Request) (*compare.Comparison, error) {
	c, err := h.prepare(ctx, r)
	if h.compared = true; err != nil {
		return nil, err
	}
	defer c.Close(ctx)
	judging := Judging{Options: h.Options}
	if r.Units != nil {
		judging.Units = r.Units
	}
	verdicts, err := c.Run(ctx, judging)
	for _, path := range c.unchanged {
		for _, b := range append(r.Benchmarks, bisect.Benchmark{Package: path}) {
			if err == nil && b.Package == path {
				name := b.Name[:strings.IndexAny(b.Name+"/", "/-")]
				verdicts.Unreached = append(verdicts.Unreached, compare.Name{Package: path, Name: name})
			}
		}
	}
	if err == nil && r.Explain && h.Explain {
		counted := *verdicts
		counted.Rows = slices.DeleteFunc(slices.Clone(verdicts.Rows), func(row *compare.Row) bool { return !row.Counts })
		_, err = c.Explain(ctx, &counted, false)
	}
	return verdicts, err
}

// prepare builds both commits of a request, and keeps only the benchmarks that it wants and both have.
func (h *History) prepare(ctx context.Context, r bisect.Request) (*Comparison, error) {
	sides := Sides{Old: Source{Revision: r.Old}, New: Source{Revision: r.New}, OwnBenchmarks: h.OwnBenchmarks, history: h}
	c, err := Prepare(ctx, h.bad.checkout, sides, h.options(r))
	if err != nil {
		return nil, broken(ctx, err)
	}
	var failures []error
	for _, p := range c.packages {
		h.rename(c, p)
		p.benchmarks = slices.DeleteFunc(p.benchmarks, func(b *benchmark) bool {
			unwanted := r.Benchmarks != nil && !slices.Contains(r.Benchmarks, bisect.Benchmark{Package: p.path, Name: b.name()})
			return unwanted || len(b.present()) < len(c.sides)
		})
		failures = append(failures, p.builds[oldSide].err, p.builds[newSide].err)
	}
	if err := cmp.Or(failures...); err != nil && len(c.benchmarks())+len(c.unchanged) == 0 {
		c.Close(ctx)
		return nil, broken(ctx, err)
	}
	return c, nil
}

func broken(ctx context.Context, err error) error {
	return cmp.Or(ctx.Err(), error(&bisect.BrokenError{Err: err}))
}

// rename gives a package the import path that it has at the bad end, as a module's path may change.
func (h *History) rename(c *Comparison, p *testPackage) {
	if binary := p.builds[newSide].binary; binary != nil {
		folder, _ := c.folderOf(newSide, binary.Dir)
		if latest, ok := h.folders[folder]; ok {
			if i := slices.Index(c.unchanged, p.path); i >= 0 {
				c.unchanged[i] = latest.ImportPath
			}
			p.path = latest.ImportPath
		}
	}
}

// shareTests lays the bad end's test files over both sides of a comparison.
func (h *History) shareTests(ctx context.Context, c *Comparison) error {
	var kept [2][]string
	err := inParallel([]int{oldSide, newSide}, func(side int) (err error) {
		kept[side], err = h.layTests(ctx, c, side)
		return err
	})
	if len(kept[newSide]) > 0 {
		c.remark("Some of the bad end's test files, such as %s, do not build at %v, which ran its own in their place.", kept[newSide][0], c.New.Revision)
	}
	return err
}

// layTests lays the bad end's test files over one side, and returns those that do not build there.
func (h *History) layTests(ctx context.Context, c *Comparison, side int) (kept []string, err error) {
	if h.OwnBenchmarks {
		return nil, nil
	}
	differing, err := checkout.Diff(ctx, c.copies[side], h.bad.copies[0])
	if err != nil {
		return nil, err
	}
	for folder := range h.folders {
		files := testFilesOf(folder, differing)
		if _, err := os.Stat(filepath.Join(c.copies[side].Root(), folder)); len(files) == 0 || errors.Is(err, os.ErrNotExist) {
			continue
		}
		o, err := layOver(c.copies[side].Root(), h.bad.copies[0].Root(), c.scratch, files)
		if err == nil {
			err = o.link(ctx, &build{side: c.sides[side], binary: c.binaryOf(side, h.folders[folder], h.bad.copies[0])})
		}
		if err != nil {
			return nil, err
		}
		kept = append(kept, slices.DeleteFunc(files, func(name string) bool { return slices.Contains(o.laid, name) })...)
	}
	slices.Sort(kept)
	return kept, nil
}
