// Package measure sets up the experiments on Go benchmarks: two builds of the same
// benchmarks for foldhex ab, and rival benchmarks in one build for foldhex bench.
//
// It decides what runs, and leaves the running to package run. Its outcome is Go
// benchmark text, and every verdict is drawn from that text. So foldhex gate and
// foldhex report reach the same conclusions from the kept files.
package measure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Options says what to measure, and for how long.
type Options struct {
	// Patterns name packages, as the go command takes them.
	Patterns []string
	// BuildFlags are flags of go build for every side.
	BuildFlags []string
	gotest.TestFlags

	// Rounds fixes the number of samples. If it is zero, a benchmark gets the few that
	// any verdict needs, and more while it is undecided and has taken less than Time.
	Rounds int
	Time   time.Duration
	// SharedMemory is what two benchmarks may use when they run side by side. Zero makes them alternate.
	SharedMemory int64

	// Labels are keys and values to record in the text.
	Labels   [][2]string
	Note     func(text string)
	Progress func(done, total int64)

	reuse string // If it is set, this folder is made for the session in place of one with a random name.
}

// A session holds the binaries and the samples of one experiment.
type session struct {
	Options
	scratch  string
	id       string
	started  time.Time
	sides    []*side
	packages []*testPackage
	stage    string // tells how far it has got, as in "while building"
}

// A side is one way to build the packages.
type side struct {
	name  string // is empty where there is only one
	tools *gotest.Toolchain
	root  string // is the folder from which its files are named
}

// of names a benchmark or package on this side, for a message.
func (s *side) of(name string) string {
	if s.name == "" {
		return name
	}
	return fmt.Sprintf("%s (%s side)", name, s.name)
}

func newSession(o Options) (*session, error) {
	// The go command reports folders by their absolute paths.
	tmp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	scratch := o.reuse
	if scratch == "" {
		scratch, err = os.MkdirTemp(tmp, "foldhex-")
	} else {
		err = errors.Join(os.RemoveAll(scratch), os.Mkdir(scratch, 0o700))
	}
	return &session{Options: o, scratch: scratch, id: run.NewID(), started: time.Now(), stage: "while preparing"}, err
}

// Close removes the binaries and copies. If ctx has ended, it says how far the session got.
func (s *session) Close(ctx context.Context) {
	if ctx.Err() != nil {
		s.Note("interrupted " + s.stage)
	}
	if err := os.RemoveAll(s.scratch); err != nil {
		s.Note(err.Error())
	}
}

// addSide adds a side that calls the go command with the session's flags and then its own.
func (s *session) addSide(ctx context.Context, name, root string, o gotest.Options) (*side, error) {
	o.Scratch, o.TestFlags, o.Flags = filepath.Join(s.scratch, "bin"+name), s.TestFlags, slices.Concat(s.BuildFlags, o.Flags)
	if err := os.Mkdir(o.Scratch, 0o700); err != nil {
		return nil, err
	}
	tools, err := gotest.New(ctx, o)
	added := &side{name, tools, root}
	s.sides = append(s.sides, added)
	return added, err
}

// linkAll links every package on every side for the first time.
func (s *session) linkAll(ctx context.Context) error {
	var builds []*build
	for _, p := range s.packages {
		builds = append(builds, p.builds...)
	}
	if len(s.packages) > 0 {
		s.Note("building " + render.Plural(len(s.packages), "package"))
	}
	s.stage = "while building, before anything was measured"
	err := inParallel(builds, func(b *build) error { b.link(ctx); return ctx.Err() })
	s.stage = "while listing the benchmarks, before anything was measured"
	return err
}

// inParallel must not be called while anything is being timed.
func inParallel[T any](items []T, work func(T) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error { return work(item) })
	}
	return group.Wait()
}

func (s *session) benchmarks() (all []*benchmark) {
	for _, p := range s.packages {
		all = append(all, p.benchmarks...)
	}
	return all
}

// checkSelection fails if there is nothing to show: no benchmark, and no package that is broken on the newest side.
func (s *session) checkSelection() error {
	if len(s.benchmarks()) > 0 || !s.Passed() {
		return nil
	}
	tools := s.sides[len(s.sides)-1].tools
	message := fmt.Sprintf("no benchmark in %s matches %q", strings.Join(s.Patterns, " "), tools.Bench)
	if tools.Skip != "" {
		message += fmt.Sprintf(" and not %q", tools.Skip)
	}
	return errors.New(message + ", or all that do are skipped")
}

// Names returns the package and the name of each benchmark of the newest side.
func (s *session) Names() (names [][2]string) {
	for _, b := range s.benchmarks() {
		if b.variants[len(s.sides)-1] != nil {
			names = append(names, [2]string{b.pkg.path, b.name()})
		}
	}
	return names
}

// Passed reports whether every package of the newest side was built, and none of its benchmarks went wrong.
func (s *session) Passed() bool {
	last := len(s.sides) - 1
	return !slices.ContainsFunc(s.packages, func(p *testPackage) bool { return p.builds[last].err != nil }) &&
		!slices.ContainsFunc(s.benchmarks(), func(b *benchmark) bool {
			v := b.variants[last]
			return v != nil && v.Failure != nil && !v.Failure.Kind.Declined()
		})
}
