package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// discover builds every package on every side, and lists the benchmarks.
func (e *experiment) discover(ctx context.Context) error {
	if err := e.findPackages(ctx); err != nil {
		return err
	}
	if len(e.packages) > 0 {
		e.Note("building " + render.Plural(len(e.packages), "package"))
	}
	err := e.eachBinary(ctx, e.packages, func(ctx context.Context, p *testPackage, side int) error {
		return e.checkPackage(ctx, p, side, "does not build", p.binaries[side].Link(ctx, 0))
	})
	if err != nil {
		return err
	}
	for side := range slices.Backward(e.sides) { // The newest side sets the order.
		found := false
		for _, p := range e.packages {
			if err := e.list(ctx, p, side); err != nil {
				return err
			}
			found = found || p.broken[side] || slices.ContainsFunc(p.benchmarks, func(b *benchmark) bool { return b.series[side] != nil })
		}
		if !found {
			return fmt.Errorf("no benchmark in %s matches %q", e.sides[side].of(strings.Join(e.Patterns, " ")), e.Bench)
		}
	}
	return nil
}

// findPackages matches up the sides' packages by their folders, which outlast a module's renaming.
func (e *experiment) findPackages(ctx context.Context) error {
	byFolder := map[string]*testPackage{}
	for i, pattern := range e.Patterns {
		var missing []error
		for side, s := range slices.Backward(e.sides) {
			listed, err := s.build.Packages(ctx, s.patterns[i])
			if errors.Is(err, os.ErrNotExist) {
				missing = append(missing, err)
			} else if err != nil {
				return fmt.Errorf("%s: %w", s.of(pattern), err)
			}
			for _, found := range listed {
				folder := found.ImportPath // of a dependency, whose folder has its version in it
				if rel, ok := strings.CutPrefix(found.Dir, s.root); ok {
					folder = rel + "/"
				}
				if byFolder[folder] == nil {
					byFolder[folder] = &testPackage{path: found.ImportPath, binaries: make([]*gobench.Binary, len(e.sides)), broken: make([]bool, len(e.sides))}
					e.packages = append(e.packages, byFolder[folder])
				}
				path := e.binaryPath(s, slices.Index(e.packages, byFolder[folder]))
				byFolder[folder].binaries[side] = &gobench.Binary{Build: s.build, Package: found, Path: path, Timeout: e.Timeout}
			}
		}
		if len(missing) == len(e.sides) {
			return fmt.Errorf("%s: %w", pattern, missing[0])
		}
	}
	return nil
}

// binaryPath ends as go test's binaries do, by which some programs know that they are under test.
func (e *experiment) binaryPath(s side, index int) string {
	name := fmt.Sprintf("%s%d.test", s.name, index)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(e.scratch, name)
}

// eachBinary works on the binaries of the packages in parallel. Nothing is timed meanwhile.
func (e *experiment) eachBinary(ctx context.Context, packages []*testPackage, work func(ctx context.Context, p *testPackage, side int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range packages {
		for side, binary := range p.binaries {
			if binary != nil {
				group.Go(func() error { return work(ctx, p, side) })
			}
		}
	}
	return group.Wait()
}

// checkPackage records a package's failure as a result. On the old side it ends
// the run: every benchmark would be new, and the comparison would pass.
func (e *experiment) checkPackage(ctx context.Context, p *testPackage, side int, what string, err error) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	err = fmt.Errorf("%s %s:\n%w", e.sides[side].of(p.path), what, err)
	if side < len(e.sides)-1 {
		return err
	}
	e.Note(err.Error())
	p.broken[side] = true
	return nil
}

// list adds one side's benchmarks to a package.
func (e *experiment) list(ctx context.Context, p *testPackage, side int) error {
	if p.binaries[side] == nil || p.broken[side] {
		return nil
	}
	listing, err := p.binaries[side].List(ctx, e.Bench)
	if err != nil {
		return e.checkPackage(ctx, p, side, "fails outside its benchmarks", err)
	}
	p.procs, p.units = cmp.Or(p.procs, listing.Procs), append(p.units, listing.Units...)
	for _, name := range listing.Names {
		at := slices.IndexFunc(p.benchmarks, func(b *benchmark) bool { return b.name == name })
		if at < 0 {
			at = len(p.benchmarks)
			p.benchmarks = append(p.benchmarks, &benchmark{name: name, pkg: p, series: make([]*series, len(e.sides))})
		}
		s := &series{benchmark: p.benchmarks[at], side: side}
		s.benchmark.series[side] = s
		if failure := listing.Failures[name]; failure != nil {
			e.fail(s, failure)
		}
	}
	return nil
}
