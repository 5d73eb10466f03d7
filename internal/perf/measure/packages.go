package measure

import (
	"context"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A testPackage is one package on all sides.
type testPackage struct {
	path       string
	builds     []*build // has one for each side
	benchmarks []*benchmark
}

// A build is a package on one side.
type build struct {
	side   *side
	binary *gotest.Binary // is nil if the side lacks the package
	gotest.Listing
	err error // says why it does not build, or fails outside its benchmarks
}

// A benchmark is one benchmark on all sides.
type benchmark struct {
	pkg      *testPackage
	path     string
	procs    int
	variants []*variant // has one for each side, which is nil if the side lacks the benchmark
	group    *run.Group // is nil if it is not measured
}

// A variant is a benchmark on one side.
type variant struct {
	run.Variant
	test  *gotest.Benchmark
	build *build
	note  string // is the last thing that the user was told about it
}

func (b *build) link(ctx context.Context) {
	b.Listing, b.err = gotest.Listing{}, nil
	if b.binary == nil {
		return
	}
	if err := b.binary.Link(ctx); err != nil {
		b.err = fmt.Errorf("%s does not build:\n%w", b.side.of(b.binary.ImportPath), err)
	}
}

func (b *build) linked() bool { return b.binary != nil && (b.err == nil || b.Failure != nil) }

func (b *build) list(ctx context.Context) (err error) {
	if !b.linked() {
		return nil
	}
	b.Listing, err = b.binary.List(ctx)
	if b.err = nil; b.Failure != nil {
		b.err = fmt.Errorf("%s fails outside its benchmarks:\n%w", b.side.of(b.binary.ImportPath), b.Failure)
	}
	return err
}

// find returns the listed benchmark that has the name of another.
func (b *build) find(other *gotest.Benchmark) *gotest.Benchmark {
	for _, test := range b.Benchmarks {
		if test.Path == other.Path && test.CPU == other.CPU {
			return test
		}
	}
	return nil
}

// matchBenchmarks joins the listings of the sides. The newest side sets the order and the names.
func (p *testPackage) matchBenchmarks() {
	type key struct {
		path string
		cpu  int
	}
	byKey := map[key]*benchmark{}
	for i, from := range slices.Backward(p.builds) {
		for _, test := range from.Benchmarks {
			b := byKey[key{test.Path, test.CPU}]
			if b == nil {
				b = &benchmark{pkg: p, path: test.Path, procs: test.Procs, variants: make([]*variant, len(p.builds))}
				byKey[key{test.Path, test.CPU}], p.benchmarks = b, append(p.benchmarks, b)
			}
			b.variants[i] = &variant{Variant: run.Variant{Name: b.name(), Runner: test, Failure: test.Failure}, test: test, build: from}
		}
	}
}

func (b *benchmark) name() string { return results.WithProcs(b.path, b.procs) }

// working counts the listed benchmarks that have not failed.
func (b *build) working() (n int) {
	for _, test := range b.Benchmarks {
		if test.Failure == nil || test.Failure.Kind.Declined() {
			n++
		}
	}
	return n
}
