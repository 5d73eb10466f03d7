// Package measure sets up the experiments on Go benchmarks: two builds of the same
// benchmarks for foldhex ab, and rival benchmarks in one build for foldhex bench.
//
// A comparison goes through these stages. The decisions among them are plain functions
// of what was observed. They stand in plan.go, and touch no file.
//
//	sides.go    copy and prepare both sides
//	find.go     find the packages, and match them up
//	build.go    give both sides the same test files, and build them
//	reached.go  find the benchmark functions that the change reaches
//	prepare.go  list those, and say of each benchmark whether it is measured
//	rounds.go   take the samples, with package run
//
// The outcome is Go benchmark text, which also says what was left out and what could not
// be compared. Every verdict is drawn from that text. So foldhex gate and foldhex report
// reach the same conclusions from the kept files.
package measure

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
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
	// any verdict needs, and up to Time for more while it is undecided.
	Rounds int
	Time   time.Duration
	// SharedMemory is what two benchmarks may use when they run side by side. Zero makes them alternate.
	SharedMemory int64

	// Labels are keys and values to record in the text.
	Labels [][2]string
	// Note may be called from several goroutines at once.
	Note     func(text string)
	Progress func(done, total int64)
}

// A session holds the binaries and the samples of one experiment.
type session struct {
	Options
	dir      string // This is the folder in which the user typed the patterns.
	scratch  string
	id       string
	started  time.Time
	sides    []*side
	packages []*testPackage
	named    map[[2]string]*benchmark // This is the index of find.
	stage    string                   // It tells how far the session has got, as in "while preparing".
}

// A side is one way to build the packages.
type side struct {
	name  string // It is empty where there is only one.
	tools *gotest.Toolchain
	root  string // Its files are named from this folder.
	err   error  // This says why nothing can be built on it.

	// These are for a comparison.
	Source
	files *checkout.Copy
	own   []string // These files differ from those of the copy that gives the test files.
}

// of names a benchmark or package on this side, for a message.
func (s *side) of(name string) string {
	if s.name == "" {
		return name
	}
	return fmt.Sprintf("%s (%s side)", name, s.name)
}

// newSession makes a scratch folder. Go's build cache knows a package by its folder, so every
// call for one project gets the same name, unless another call is using that at the time.
func newSession(o Options, project string) (*session, error) {
	if !run.CanShareCores() {
		o.SharedMemory = 0
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	key := crc32.ChecksumIEEE(fmt.Append(nil, os.Getuid(), project))
	scratch, err := command.MakeTempDir(func(try int) string { return fmt.Sprintf("foldhex-%08x-%d", key, try) })
	return &session{
		Options: o, dir: dir, scratch: string(scratch),
		id: run.NewID(), started: time.Now(), stage: "while preparing, before anything was measured",
	}, err
}

// Close removes the binaries and copies. If ctx has ended, it says how far the session got.
func (s *session) Close(ctx context.Context) {
	if ctx.Err() != nil {
		s.Note("interrupted " + s.stage)
	}
	if err := command.TempDir(s.scratch).Close(); err != nil {
		s.Note(err.Error())
	}
}

// waiting gives a note now and then until done is called, so that no long step is silent.
func (s *session) waiting(what string) (done func()) {
	const interval = 20 * time.Second
	stop := make(chan struct{})
	go func() {
		for waited := interval; ; waited += interval {
			select {
			case <-stop:
				return
			case <-time.After(interval):
				s.Note(fmt.Sprintf("waiting for %s, %v so far", what, waited))
			}
		}
	}()
	return func() { stop <- struct{}{} }
}

// addSide adds a side, which calls the go command with the session's flags and then its own.
func (s *session) addSide(ctx context.Context, added *side, o gotest.Options) (err error) {
	o.Scratch, o.TestFlags, o.Waiting = filepath.Join(s.scratch, "bin"+added.name), s.TestFlags, s.waiting
	o.Flags = slices.Concat(s.BuildFlags, added.Flags)
	if err := os.MkdirAll(o.Scratch, 0o700); err != nil {
		return err
	}
	s.sides = append(s.sides, added)
	added.tools, err = gotest.New(ctx, o)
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

func (s *session) benchmarks() []*benchmark {
	return lists.Flat(s.packages, func(p *testPackage) []*benchmark { return p.benchmarks })
}

func (s *session) variants() []*variant { return lists.Flat(s.benchmarks(), (*benchmark).present) }

// checkSelection fails if there is nothing to show: no benchmark that runs or is left out, and no broken package.
func (s *session) checkSelection(root string) error {
	newest := s.sides[len(s.sides)-1]
	anyRuns := slices.ContainsFunc(s.variants(), func(v *variant) bool { return !v.skipped() })
	hasLeftOut := func(p *testPackage) bool { return len(p.unreached) > 0 || p.doubt != "" }
	if anyRuns || slices.ContainsFunc(s.packages, hasLeftOut) || !s.Passed() {
		return nil
	}
	message := fmt.Sprintf("no benchmark in %s matches %q", strings.Join(s.Patterns, " "), newest.tools.Bench)
	if newest.tools.Skip != "" {
		message += fmt.Sprintf(" and not %q", newest.tools.Skip)
	}
	message += ", or all that do are skipped"
	var folders []string
	for _, f := range gotest.Folders(root) {
		if folder, err := filepath.Rel(s.dir, f.Dir); err == nil {
			folders = append(folders, "./"+filepath.ToSlash(folder))
		}
	}
	if len(folders) > 0 {
		message += "; there are benchmarks in " + strings.ReplaceAll(some(folders), "./.", ".")
	}
	return errors.New(message)
}

// some joins the first eight of a list of names.
func some(names []string) string { return render.List(names, 8) }

// WriteNames lists the newest side's benchmarks as go test names them, each package's under a line with its path.
func (s *session) WriteNames(w io.Writer) {
	runs := func(b *benchmark) bool { return b.newest() != nil && !b.newest().skipped() }
	running := lists.Where(s.benchmarks(), runs)
	for i, b := range running {
		if i == 0 || b.pkg.path != running[i-1].pkg.path {
			fmt.Fprintln(w, "pkg:", render.Printable(b.pkg.path))
		}
		fmt.Fprintln(w, "Benchmark"+render.Printable(b.name()))
	}
}

// Passed reports whether every package of the newest side was built, and none of its benchmarks went wrong.
func (s *session) Passed() bool {
	anyBroken := slices.ContainsFunc(s.packages, func(p *testPackage) bool { return p.newest().err != nil })
	return !anyBroken && !slices.ContainsFunc(s.benchmarks(), func(b *benchmark) bool {
		return b.newest() != nil && b.newest().WentWrong()
	})
}
