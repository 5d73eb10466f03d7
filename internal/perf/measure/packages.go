package measure

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/reach"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A testPackage is one package on all sides.
type testPackage struct {
	path       string
	builds     []*build // It has one for each side.
	benchmarks []*benchmark

	// These are for a comparison.
	folder    string   // This is its place in the new side's copy, or "" for a dependency.
	selected  []string // These are the benchmark functions that the flags choose.
	unreached []string // The change cannot reach these.
	doubt     string   // This says why nothing accounts for the package.

	// While the old side fails as a whole or in some functions, it is lent the untracked files that it asks for.
	triedUntracked, failedWhole bool
	failing, lent               []string
}

func (p *testPackage) newest() *build { return p.builds[len(p.builds)-1] }

// A build is a package on one side.
type build struct {
	side   *side
	binary *gotest.Binary // It is nil if the side has no benchmark in the package.
	err    error          // This says why it does not build, or fails outside its benchmarks.
	// Functions holds what has been listed, with one entry for each value of -cpu.
	functions map[string][]*gotest.Function
	linkTime  time.Duration

	// These are for a comparison.
	inputs  gotest.Inputs
	listing *reach.Listing // It is nil until the binary has been linked.
	laid    []string       // These test files are not the side's own.
}

// A benchmark is one benchmark on all sides.
type benchmark struct {
	pkg      *testPackage
	path     string
	procs    int
	variants []*variant // It has one for each side, which is nil if the side lacks the benchmark.
	group    *run.Group // It is nil unless the benchmark is measured.
	// Its units that count things have been checked for a dependence on b.N.
	countsChecked bool
}

// A variant is a benchmark on one side.
type variant struct {
	*gotest.Benchmark
	benchmark *benchmark
	build     *build
	note      string // This is the last thing that the user was told about it.
	// These runs had the same b.N on both sides. They stand in for the samples in the units that they have.
	atEqualN []run.Sample
}

func (v *variant) skipped() bool { return v.Failure != nil && v.Failure.Kind == results.Skipped }

func (b *benchmark) name() string { return results.WithProcs(b.path, b.procs) }

func (b *benchmark) newest() *variant { return b.variants[len(b.variants)-1] }

// present returns the benchmark's variants on the sides that have it.
func (b *benchmark) present() []*variant {
	return without(b.variants, []*variant{nil})
}

// link builds the binary, and keeps the compiler's listing. Only a failure of the machine is an error.
func (b *build) link(ctx context.Context) error {
	b.listing, b.err = reach.NewListing(), nil
	if err := b.binary.Link(ctx, b.listing.Add); err != nil {
		return b.doesNotBuild(ctx, err)
	}
	if info, err := os.Stat(b.binary.Path); err == nil {
		// The first link includes the compiling, so its time says little about the later ones.
		const startUp, perByte = 300 * time.Millisecond, 50 * time.Nanosecond
		b.linkTime = startUp + perByte*time.Duration(info.Size())
	}
	return nil
}

func (b *build) doesNotBuild(ctx context.Context, err error) error {
	b.err = fmt.Errorf("%s does not build:\n%w", b.side.of(b.binary.ImportPath), err)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return machineFault(b.err.Error(), true)
}

func (b *build) works() bool { return b.binary != nil && b.err == nil }

// namesAny reports whether a build's code names one of some files or folders.
// A test binary keeps no record of what it looks for at start-up.
func (b *build) namesAny(files []string) bool {
	return b.listing != nil && slices.ContainsFunc(files, func(file string) bool {
		name := path.Base(file)
		spellings := []string{`"` + name + `"`, `"` + name + "/", "/" + name + `"`, "/" + name + "/"}
		return slices.ContainsFunc(spellings, b.listing.Mentions)
	})
}

// declared returns the benchmark functions that the side has in the package.
func (b *build) declared() []gotest.Declaration {
	if b.binary == nil {
		return nil
	}
	return b.binary.Declared
}

func (b *build) declares(function string) bool { return hasFunction(b.declared(), function) }

func hasFunction(declared []gotest.Declaration, name string) bool {
	return slices.ContainsFunc(declared, func(d gotest.Declaration) bool { return d.Name == name })
}

// list finds the benchmarks of those functions that the side has.
func (b *build) list(ctx context.Context, functions []string) (err error) {
	b.functions = map[string][]*gotest.Function{}
	for _, name := range functions {
		if !b.works() || !b.declares(name) {
			continue
		}
		if b.functions[name], err = b.binary.List(ctx, name); err != nil {
			return err
		}
		for _, f := range b.functions[name] {
			if f.Failure != nil {
				b.err = fmt.Errorf("%s fails outside its benchmarks:\n%w", b.side.of(b.binary.ImportPath), f.Failure)
			}
		}
		if b.binary.Vanished() {
			b.err = fmt.Errorf("%s: Benchmark%s deletes its working folder", b.side.of(b.binary.ImportPath), name)
		}
	}
	return nil
}

// addBenchmarks joins the listings of the sides. The newest side sets the order and the names.
func (p *testPackage) addBenchmarks(functions []string) {
	for _, name := range functions {
		for cpu := range max(len(p.builds[0].functions[name]), len(p.newest().functions[name])) {
			var sides [2][]*variant // With one side only, the old one stays empty.
			for i, b := range p.builds {
				variantOf := func(listed *gotest.Benchmark) *variant { return &variant{Benchmark: listed, build: b} }
				if cpu < len(b.functions[name]) {
					sides[i+2-len(p.builds)] = lists.Each(b.functions[name][cpu].Benchmarks, variantOf)
				}
			}
			for _, b := range matchVariants(sides[oldSide], sides[newSide]) {
				b.pkg, b.variants = p, b.variants[2-len(p.builds):]
				for _, v := range b.present() {
					v.benchmark, b.procs = b, v.Procs
				}
				p.benchmarks = append(p.benchmarks, b)
			}
		}
	}
}
