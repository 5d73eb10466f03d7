package measure

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/bisect"
	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A History compares commits for package bisect, each as foldhex ab would, with the benchmarks of the
// bad end. Its first comparison must have that end as its new side, and only it gives notes and progress.
type History struct {
	compare.Options
	// Sides holds what is the same for every comparison.
	Sides Sides
	// Explain allows profiles.
	Explain bool

	session  *session
	checkout checkout.Checkout
	bad      *checkout.Copy
	packages map[string]gotest.Package // These are the bad end's, by their folders, as if found in its copy.
	request  bisect.Request
}

// OpenHistory copies the bad end. If it succeeds, the caller must call Close.
func OpenHistory(ctx context.Context, source checkout.Checkout, bad checkout.Revision, o Options) (*History, error) {
	s, err := newSession(o, "the bad end of "+source.Root())
	if err != nil {
		return nil, err
	}
	h := &History{session: s, checkout: source}
	if h.bad, err = source.Copy(ctx, bad, filepath.Join(s.scratch, "bad")); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// Close removes the copies.
func (h *History) Close() { h.session.Close(context.Background()) }

// options returns those of one comparison.
func (h *History) options(r bisect.Request) Options {
	const (
		exactRounds = 2 // Two equal samples on each side give a verdict.
		patience    = 4
	)
	o := h.session.Options
	if h.packages != nil {
		o.Note, o.Progress = func(string) {}, func(int64, int64) {}
	}
	if r.Patient {
		o.Time, o.Rounds = patience*o.Time, patience*o.Rounds
	} else if r.Exact {
		o.Rounds = exactRounds
	}
	return o
}

// Compare implements [bisect.Comparer].
func (h *History) Compare(ctx context.Context, r bisect.Request) (*compare.Comparison, error) {
	h.request = r
	sides := h.Sides
	sides.Old.Revision, sides.New.Revision, sides.history = r.Old, r.New, h
	c, err := Prepare(ctx, h.checkout, sides, h.options(r))
	if err != nil {
		return nil, broken(ctx, err)
	}
	defer c.Close(ctx)
	if err := keepWanted(c, r); err != nil {
		return nil, broken(ctx, err)
	}
	limits := h.Options
	if r.Units != nil {
		limits.Units = r.Units
	}
	verdicts, err := c.Run(ctx, limits, nil)
	if err == nil && r.Explain && h.Explain {
		counted := *verdicts
		counted.Rows = lists.Where(verdicts.Rows, func(row *compare.Row) bool { return row.Counts })
		_, err = c.Explain(ctx, &counted, false)
	}
	return verdicts, err
}

// keepWanted keeps only the benchmarks that a request wants and that both commits have.
// If nothing is left, it returns the reason why a package is broken.
func keepWanted(c *Comparison, r bisect.Request) (err error) {
	anyLeft := false
	for _, p := range c.packages {
		p.benchmarks = slices.DeleteFunc(p.benchmarks, func(b *benchmark) bool {
			name := bisect.Benchmark{Package: p.path, Name: b.name()}
			wanted := r.Benchmarks == nil || slices.Contains(r.Benchmarks, name)
			return !wanted || len(b.present()) < len(c.sides)
		})
		anyLeft = anyLeft || len(p.benchmarks)+len(p.unreached) > 0
		err = cmp.Or(err, p.builds[oldSide].err, p.builds[newSide].err)
	}
	if anyLeft {
		return nil
	}
	return err
}

// broken blames an error on a commit, unless the machine or the user has caused it.
func broken(ctx context.Context, err error) error {
	if ctx.Err() != nil || machineFault(err.Error(), true) != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return &bisect.BrokenError{Err: err}
}

// addPackages makes the packages of a comparison those of the bad end, under the import
// paths that they have there. A module's path may have changed.
func (h *History) addPackages(c *Comparison) {
	if h.packages == nil {
		h.packages = map[string]gotest.Package{}
		for _, p := range c.packages {
			if binary := p.builds[newSide].binary; binary != nil {
				h.packages[p.folder] = relocate(binary.Package, c.sides[newSide].root, h.bad.Root())
			}
		}
	}
	for folder, latest := range h.packages {
		c.packageAt(folder, latest.ImportPath).path = latest.ImportPath
	}
}

// wanted returns those of a package's benchmark functions, here or at the bad end, that the request names.
func (h *History) wanted(p *testPackage, declared []gotest.Declaration) []gotest.Declaration {
	return slices.DeleteFunc(slices.Concat(h.packages[p.folder].Declared, declared), func(d gotest.Declaration) bool {
		return h.request.Benchmarks != nil && !slices.ContainsFunc(h.request.Benchmarks, func(b bisect.Benchmark) bool {
			return b.Package == p.path && gotest.FunctionOf(b.Name) == d.Name
		})
	})
}
