package bench_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/trial"
	"github.com/foldhex/foldhex/paper"
)

// A subject is one puzzle's implementations, entry points and trials.
type subject[A any] struct {
	trial.Puzzle[A]
	name   string
	impls  []string
	text   func(foldhex.Solver, []byte) (A, error)
	reader func(foldhex.Solver, context.Context, io.Reader) (A, error)
	file   func(foldhex.Solver, context.Context, string) (A, error)
	groups func() []trial.Group[A]
}

var foldSubject = subject[paper.Answer]{
	Puzzle: trial.Fold,
	name:   "fold",
	impls:  foldhex.FoldImpls(),
	text:   foldhex.Solver.Fold,
	reader: foldhex.Solver.FoldReader,
	file:   foldhex.Solver.FoldFile,
	groups: onceWithCases("fold", trial.FoldGroups),
}

var hexSubject = subject[hex.Answer]{
	Puzzle: trial.Hex,
	name:   "hex",
	impls:  foldhex.HexImpls(),
	text:   foldhex.Solver.Hex,
	reader: foldhex.Solver.HexReader,
	file:   foldhex.Solver.HexFile,
	groups: onceWithCases("hex", trial.HexGroups),
}

func onceWithCases[A any](puzzle string, build func([]trial.Trial[A]) []trial.Group[A]) func() []trial.Group[A] {
	return sync.OnceValue(func() []trial.Group[A] {
		cases, err := corpus.ReadFS[A](os.DirFS("testdata/cases"), puzzle)
		if err != nil {
			panic(err)
		}
		return build(cases)
	})
}

// deal returns one of n hands that together hold every trial. Each has its part of every group.
func deal[A any](groups []trial.Group[A], n, hand int) []trial.Group[A] {
	dealt := make([]trial.Group[A], len(groups))
	for g, group := range groups {
		dealt[g].Name = group.Name
		for i := (hand + g) % n; i < len(group.Trials); i += n {
			dealt[g].Trials = append(dealt[g].Trials, group.Trials[i])
		}
	}
	return dealt
}

// sample is deal, except that FOLDHEX_FULL gives every hand all the trials.
// -short overrides that, which keeps the race detector and emulators quick.
func sample[A any](groups []trial.Group[A], n, hand int) []trial.Group[A] {
	if os.Getenv("FOLDHEX_FULL") != "" && !testing.Short() {
		return groups
	}
	return deal(groups, n, hand)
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
	for i, maxGrid := range []int64{1, 100 << 10} {
		solver := foldhex.Solver{MaxGrid: maxGrid, Threads: 2}
		if err := trial.Fold.Check(sample(foldSubject.groups(), 4, i), neverTooLarge(solver.Fold)); err != nil {
			t.Errorf("with MaxGrid %d: %v", maxGrid, err)
		}
	}
}

// A caller may parse first, and solve the parsed input later.
func TestConformanceParsedFirst(t *testing.T) {
	t.Run("fold", func(t *testing.T) { testParsedFirst(t, foldSubject, foldhex.ParseSheet, foldhex.Solver.FoldSheet) })
	t.Run("hex", func(t *testing.T) { testParsedFirst(t, hexSubject, foldhex.ParseMoves, foldhex.Solver.HexMoves) })
}

func testParsedFirst[A, Parsed any](t *testing.T, s subject[A],
	parse func([]byte) (Parsed, error), solve func(foldhex.Solver, Parsed) (A, error),
) {
	for i, impl := range s.impls {
		err := s.Check(sample(deal(s.groups(), len(s.impls), i), 3, 0), func(text []byte) (answer A, err error) {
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

// eachSolver runs test on every implementation, kernel, thread count and entry point. The settings
// that share out the trials are numbered from 0 to hands-1. Those are auto's threads and entry
// points under one kernel, or the entry points of another implementation, which has no use for the rest.
func (s subject[A]) eachSolver(t *testing.T, test func(solve trial.Solver[A], impl string, hands, hand int) error) {
	t.Logf("kernels that this CPU and build can run: %v", foldhex.Kernels())
	entries := []string{"text", "pipe", "file"}
	for _, impl := range s.impls {
		// Five threads are more than most trials have chunks.
		kernels, threadCounts := foldhex.Kernels(), []int{1, 2, 5}
		if impl != foldhex.Auto {
			kernels, threadCounts = kernels[:1], threadCounts[1:2]
		}
		hands := len(threadCounts) * len(entries)
		for k, kernel := range kernels {
			for i := range hands {
				solver := foldhex.Solver{Impl: impl, Kernel: kernel, Threads: threadCounts[i/len(entries)]}
				entry := entries[i%len(entries)]
				t.Run(
					fmt.Sprintf("impl=%s/kernel=%s/threads=%d/from=%s", impl, kernel, solver.Threads, entry),
					func(t *testing.T) {
						t.Parallel()
						solve := s.through(t, entry, solver)
						if impl != "bitset" {
							solve = neverTooLarge(solve)
						}
						// Under the next kernel a trial meets another thread count and entry point.
						if err := test(solve, impl, hands, (i+k*(len(entries)+1))%hands); err != nil {
							t.Error(err)
						}
					},
				)
			}
		}
	}
}

// testConformance gives every setting all the stored cases, and each kernel of auto every other trial once.
// The other implementations get a sample: their own packages run the whole suite on them.
func (s subject[A]) testConformance(t *testing.T) {
	groups := s.withReferenceErrors()
	s.eachSolver(t, func(solve trial.Solver[A], impl string, hands, hand int) error {
		if impl != foldhex.Auto {
			hands, hand = hands*len(s.impls), hand+hands*slices.Index(s.impls, impl)
		}
		return s.Check(slices.Concat(groups[:1], sample(groups[1:], hands, hand)), solve)
	})
}

// withReferenceErrors returns the trials, asking for the very words of the plain
// reference wherever it gives the expected error. Where it does not, the trial
// stays as it is and the reference fails it.
func (s subject[A]) withReferenceErrors() []trial.Group[A] {
	groups := deal(s.groups(), 1, 0)
	for _, group := range groups {
		for i, tr := range group.Trials {
			if tr.Error == "" {
				continue
			}
			_, err := s.text(foldhex.Solver{Impl: s.impls[0]}, tr.Text)
			if err == nil || !strings.Contains(":"+err.Error(), tr.Error) {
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

func (s subject[A]) testCorpus(t *testing.T) {
	cases, err := corpus.ReadFS[A](os.DirFS(os.Getenv("FOLDHEX_CORPUS")), s.name)
	if err != nil {
		t.Fatal(err)
	}
	groups := []trial.Group[A]{{Name: "corpus", Trials: cases}}
	s.eachSolver(t, func(solve trial.Solver[A], _ string, hands, hand int) error {
		if testing.Short() { // Each implementation still solves every input, under one of its settings.
			return s.Check(deal(groups, hands, hand), solve)
		}
		return s.Check(groups, solve)
	})
}

func (s subject[A]) testConcurrently(t *testing.T, solve trial.Solver[A]) {
	const callers = 4
	var running sync.WaitGroup
	for caller := range callers {
		running.Go(func() {
			if err := s.Check(sample(deal(s.groups(), callers, caller), 3, 0), neverTooLarge(solve)); err != nil {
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
