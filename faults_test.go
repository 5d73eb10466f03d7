package foldhex_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/paper"
)

// A subject is one implementation of either puzzle, with valid text of several chunks for it.
type subject struct {
	solver foldhex.Solver
	line   string // repeats to make more text
	text   string
	solve  func(context.Context, foldhex.Solver, io.Reader) error
}

func (s subject) read(ctx context.Context, r io.Reader) error { return s.solve(ctx, s.solver, r) }

func eachImpl(t *testing.T, test func(*testing.T, subject)) {
	fold := subject{line: "12,34\n", solve: func(ctx context.Context, s foldhex.Solver, r io.Reader) error {
		_, err := s.FoldReader(ctx, r)
		return err
	}}
	fold.text = strings.Repeat(fold.line, 300_000) + "fold along x=20\nfold along y=20\n"
	walk := subject{line: "ne,s,", solve: func(ctx context.Context, s foldhex.Solver, r io.Reader) error {
		_, err := s.HexReader(ctx, r)
		return err
	}}
	walk.text = strings.Repeat(walk.line, 300_000)

	for _, impl := range foldhex.FoldImpls() {
		fold.solver = foldhex.Solver{Impl: impl, Threads: 3}
		t.Run("fold/"+impl, func(t *testing.T) { test(t, fold) })
	}
	for _, impl := range foldhex.HexImpls() {
		walk.solver = foldhex.Solver{Impl: impl, Threads: 3}
		t.Run("hex/"+impl, func(t *testing.T) { test(t, walk) })
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func repeat(text string) io.Reader { return &endless{text: strings.Repeat(text, 1000)} }

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func TestEndlessBadInputIsRefused(t *testing.T) {
	eachImpl(t, func(t *testing.T, s subject) {
		for _, piece := range []string{"7", "n", "\x00", "\xff\xfe\x80"} {
			wantError(t, s.read(t.Context(), repeat(piece)), "1:1: found")
		}
	})
}

func TestEndlessFoldsAreRefused(t *testing.T) {
	for _, impl := range foldhex.FoldImpls() {
		input := io.MultiReader(strings.NewReader("1,1\n"), repeat("fold along x=1\n"))
		_, err := foldhex.Solver{Impl: impl}.FoldReader(t.Context(), input)
		wantError(t, err, "1026:1: ")
	}
}

func TestFailedReadIsAnError(t *testing.T) {
	eachImpl(t, func(t *testing.T, s subject) {
		// A cut-off gzip stream fails with ErrUnexpectedEOF, which is no clean end.
		for _, failure := range []error{errors.New("cable pulled"), io.ErrUnexpectedEOF} {
			for _, length := range []int{0, 2, 1001, 1_000_001, len(s.text)} {
				failing := io.MultiReader(strings.NewReader(s.text[:length]), iotest.ErrReader(failure))
				err := s.read(t.Context(), failing)
				if !errors.Is(err, failure) {
					t.Errorf("after %d bytes: got %v, want %v", length, err, failure)
				}
			}
		}
	})
}

func TestShrinkingFileIsAnError(t *testing.T) {
	eachImpl(t, func(t *testing.T, s subject) {
		for _, title := range []string{"", "A title\n"} {
			name := filepath.Join(t.TempDir(), "input.txt")
			if err := os.WriteFile(name, []byte(title+s.text), 0o600); err != nil {
				t.Fatal(err)
			}
			f, err := os.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			s.solver.Progress = func(int64, int64) { _ = os.Truncate(name, int64(len(s.text)/2)) }
			wantError(t, s.read(t.Context(), f), "shrank")
			_ = f.Close()
		}
	})
}

func TestFilesAreNamedInErrors(t *testing.T) {
	folder := t.TempDir()
	_, err := foldhex.Solver{}.FoldFile(t.Context(), folder)
	wantError(t, err, folder)

	name := filepath.Join(folder, "walk.txt")
	if err := os.WriteFile(name, []byte("n\nn,up\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = foldhex.Solver{}.HexFile(t.Context(), name)
	wantError(t, err, name+`:2:3: found "up"`)
}

// A bubble fails its test if a goroutine started in it is left waiting.
func TestCancellingStopsAndLeavesNoGoroutine(t *testing.T) {
	eachImpl(t, func(t *testing.T, s subject) {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s.solver.Progress = func(done, _ int64) {
				if done > 1<<20 {
					cancel()
				}
			}
			if err := s.read(ctx, repeat(s.line)); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want %v", err, context.Canceled)
			}
		})
	})
}

func TestUnknownChoicesAreErrors(t *testing.T) {
	_, err := foldhex.Solver{Impl: "cube"}.Fold([]byte("1,1\nfold along x=1"))
	wantError(t, err, strings.Join(foldhex.FoldImpls(), ", "))
	_, err = foldhex.Solver{Kernel: "mmx"}.Hex([]byte("n"))
	wantError(t, err, "portable")
}

func TestEveryImplementationRefusesATinyMemoryLimit(t *testing.T) {
	for _, impl := range foldhex.FoldImpls() {
		solver := foldhex.Solver{Impl: impl, MaxMemory: 1 << 20}
		_, textErr := solver.Fold([]byte("1,1\n\nfold along x=2\n"))
		sheet := paper.Sheet{Dots: []paper.Dot{{X: 1, Y: 1}}, Folds: []paper.Fold{{Axis: paper.X, Line: 2}}}
		_, sheetErr := solver.FoldSheet(sheet)
		for _, err := range []error{textErr, sheetErr} {
			if err == nil || !strings.Contains(err.Error(), "at least 128 MiB") {
				t.Errorf("%s: got the error %v", impl, err)
			}
		}
	}
}
