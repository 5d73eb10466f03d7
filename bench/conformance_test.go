package bench_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/trial"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/paper"
)

// A subject is one puzzle's implementations, entry points and trials.
type subject[A any] struct {
	name   string
	impls  []string
	text   func(foldhex.Solver, []byte) (A, error)
	reader func(foldhex.Solver, context.Context, io.Reader) (A, error)
	file   func(foldhex.Solver, context.Context, string) (A, error)
	stored func([]corpus.Case[A]) []trial.Trial[A]
	trials func() ([]trial.Group[A], error)
}

var foldSubject = subject[paper.Answer]{
	name:   "fold",
	impls:  foldhex.FoldImpls(),
	text:   foldhex.Solver.Fold,
	reader: foldhex.Solver.FoldReader,
	file:   foldhex.Solver.FoldFile,
	stored: trial.FromSheets,
	trials: sync.OnceValues(func() ([]trial.Group[paper.Answer], error) {
		return trial.Fold(os.DirFS("testdata/cases"), "fold")
	}),
}

var hexSubject = subject[hex.Answer]{
	name:   "hex",
	impls:  foldhex.HexImpls(),
	text:   foldhex.Solver.Hex,
	reader: foldhex.Solver.HexReader,
	file:   foldhex.Solver.HexFile,
	stored: trial.FromCases[hex.Answer],
	trials: sync.OnceValues(func() ([]trial.Group[hex.Answer], error) {
		return trial.Hex(os.DirFS("testdata/cases"), "hex")
	}),
}

func TestConformance(t *testing.T) {
	t.Run("fold", foldSubject.testConformance)
	t.Run("hex", hexSubject.testConformance)
}

func TestCorpus(t *testing.T) {
	if os.Getenv("FOLDHEX_CORPUS") == "" {
		t.Skip("set FOLDHEX_CORPUS to a folder that holds fold/NAME.txt and hex/NAME.txt, with answers in NAME.json")
	}
	t.Run("fold", foldSubject.testCorpus)
	t.Run("hex", hexSubject.testCorpus)
}

func TestConcurrentUse(t *testing.T) {
	t.Run("fold", func(t *testing.T) { foldSubject.testConcurrently(t, foldhex.Fold) })
	t.Run("hex", func(t *testing.T) { hexSubject.testConcurrently(t, foldhex.Hex) })
}

// Short of room for its grids, auto has to sort instead.
func TestConformanceWithSmallGrids(t *testing.T) {
	groups := foldSubject.mustTrials(t)
	for i, maxGrid := range []int64{1, 100 << 10} {
		solver := foldhex.Solver{MaxGrid: maxGrid, Threads: 2}
		if err := trial.Check(thinIfShort(groups, i), neverTooLarge(solver.Fold)); err != nil {
			t.Errorf("with MaxGrid %d: %v", maxGrid, err)
		}
	}
}

// A caller may parse first, and solve the parsed input later.
func TestConformanceParsedFirst(t *testing.T) {
	t.Run("fold", func(t *testing.T) { testParsedFirst(t, foldSubject, foldhex.ParseSheet, foldhex.Solver.FoldSheet) })
	t.Run("hex", func(t *testing.T) { testParsedFirst(t, hexSubject, foldhex.ParseMoves, foldhex.Solver.HexMoves) })
}

func testParsedFirst[A, Parsed any](t *testing.T, s subject[A], parse func([]byte) (Parsed, error), solve func(foldhex.Solver, Parsed) (A, error)) {
	groups := s.mustTrials(t)
	for i, impl := range s.impls {
		err := trial.Check(thinIfShort(trial.Thin(groups, len(s.impls), i), i), func(text []byte) (answer A, err error) {
			parsed, err := parse(text)
			if err != nil {
				return answer, err
			}
			return solve(foldhex.Solver{Impl: impl}, parsed)
		})
		if err != nil {
			t.Errorf("%s: %v", impl, err)
		}
	}
}

// threadCounts has one thread, two, and more than most trials have chunks.
var threadCounts = []int{1, 2, 5}

// settings returns every kernel and thread count for one implementation.
func settings(impl string) []foldhex.Solver {
	var all []foldhex.Solver
	for _, kernel := range foldhex.Kernels() {
		for _, threads := range threadCounts {
			all = append(all, foldhex.Solver{Impl: impl, Kernel: kernel, Threads: threads})
		}
	}
	return all
}

// eachSolver runs test on every implementation, kernel, thread count and entry
// point. It also tells test the setting's index, and how many settings there are.
func (s subject[A]) eachSolver(t *testing.T, test func(t *testing.T, solve trial.Solver[A], impl string, setting, settings int)) {
	t.Logf("kernels that this CPU and build can run: %v", foldhex.Kernels())
	for _, impl := range s.impls {
		all := settings(impl)
		for i, solver := range all {
			for _, entry := range []string{"text", "pipe", "file"} {
				name := fmt.Sprintf("impl=%s/kernel=%s/threads=%d/from=%s", impl, solver.Kernel, solver.Threads, entry)
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					solve := s.through(t, entry, solver)
					if impl != "bitset" {
						solve = neverTooLarge(solve)
					}
					test(t, solve, impl, i, len(all))
				})
			}
		}
	}
}

// testConformance gives auto every trial under every setting. The others have no
// use for kernels or threads, so their settings share out the trials, and each
// takes all the stored cases.
func (s subject[A]) testConformance(t *testing.T) {
	groups := s.withReferenceErrors(t)
	s.eachSolver(t, func(t *testing.T, solve trial.Solver[A], impl string, setting, settings int) {
		cases, rest := groups[:1], groups[1:]
		if impl != foldhex.Auto {
			rest = trial.Thin(rest, settings, setting)
		}
		if err := trial.Check(slices.Concat(cases, thinIfShort(rest, setting)), solve); err != nil {
			t.Error(err)
		}
	})
}

// thinIfShort keeps the suite quick under the race detector and emulators.
func thinIfShort[A any](groups []trial.Group[A], first int) []trial.Group[A] {
	if testing.Short() {
		return trial.Thin(groups, 7, first)
	}
	return groups
}

// withReferenceErrors returns the trials, asking for the very words of the plain
// reference wherever it gives the expected error. Where it does not, the trial
// stays as it is and the reference fails it.
func (s subject[A]) withReferenceErrors(t *testing.T) []trial.Group[A] {
	groups := trial.Thin(s.mustTrials(t), 1, 0)
	for _, group := range groups {
		for i, tr := range group.Trials {
			if tr.Error == "" {
				continue
			}
			answer, err := s.text(foldhex.Solver{Impl: s.impls[0]}, tr.Text)
			if tr.Judge(answer, err) != nil {
				continue
			}
			group.Trials[i].Error = err.Error()
			if _, placed := errors.AsType[*foldhex.SyntaxError](err); placed {
				group.Trials[i].Error = ":" + err.Error() // or line 11 would pass for line 1
			}
		}
	}
	return groups
}

func (s subject[A]) mustTrials(t *testing.T) []trial.Group[A] {
	groups, err := s.trials()
	if err != nil {
		t.Fatal(err)
	}
	return groups
}

func (s subject[A]) testCorpus(t *testing.T) {
	cases, err := corpus.ReadDir[A](filepath.Join(os.Getenv("FOLDHEX_CORPUS"), s.name))
	if err != nil {
		t.Fatal(err)
	}
	groups := []trial.Group[A]{{Name: "corpus", Trials: s.stored(cases)}}
	s.eachSolver(t, func(t *testing.T, solve trial.Solver[A], _ string, setting, settings int) {
		share := groups
		if testing.Short() { // Each implementation still solves every input, under one of its settings.
			share = trial.Thin(groups, settings, setting)
		}
		if err := trial.Check(share, solve); err != nil {
			t.Error(err)
		}
	})
}

func (s subject[A]) testConcurrently(t *testing.T, solve trial.Solver[A]) {
	const callers = 4
	groups := thinIfShort(s.mustTrials(t), 0)
	var running sync.WaitGroup
	for caller := range callers {
		running.Go(func() {
			if err := trial.Check(trial.Thin(groups, callers, caller), neverTooLarge(solve)); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
}

// through returns the solver behind one of its entry points.
func (s subject[A]) through(t *testing.T, entry string, solver foldhex.Solver) trial.Solver[A] {
	switch entry {
	case "pipe":
		return func(text []byte) (A, error) { return s.reader(solver, t.Context(), &trickle{rest: text}) }
	case "file":
		file, err := os.Create(filepath.Join(t.TempDir(), "input.txt"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		return func(text []byte) (A, error) {
			// Emptying the file first would make some file systems flush it each time.
			_, err := file.WriteAt(text, 0)
			if err := errors.Join(err, file.Truncate(int64(len(text)))); err != nil {
				t.Fatal(err)
			}
			return s.file(solver, t.Context(), file.Name())
		}
	}
	return func(text []byte) (A, error) { return s.text(solver, text) }
}

// neverTooLarge takes from a solver the excuse that only a grid has.
func neverTooLarge[A any](solve trial.Solver[A]) trial.Solver[A] {
	return func(text []byte) (A, error) {
		answer, err := solve(text)
		if errors.Is(err, foldhex.ErrTooLarge) {
			err = errors.New(err.Error())
		}
		return answer, err
	}
}

// A trickle reads as a pipe does: it cannot seek, and gives uneven amounts, the
// last of them together with io.EOF if that amount is odd.
type trickle struct {
	rest  []byte
	reads int
}

func (r *trickle) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		return 0, io.EOF
	}
	amounts := [...]int{1, 2, 61, 4096, 1, 65536, 65535}
	n := copy(p[:min(len(p), amounts[r.reads%len(amounts)])], r.rest)
	r.rest, r.reads = r.rest[n:], r.reads+1
	if len(r.rest) == 0 && n%2 == 1 {
		return n, io.EOF
	}
	return n, nil
}
