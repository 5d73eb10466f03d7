package auto

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

var wideFolds = []paper.Fold{{Line: 1 << 29}, {Axis: paper.Y, Line: 1 << 29}}

func wideSheet(dots int) paper.Sheet {
	r, sheet := rand.New(rand.NewPCG(3, 3)), paper.Sheet{Folds: wideFolds}
	for range dots {
		sheet.Dots = append(sheet.Dots, paper.Dot{X: r.Int32N(1 << 30), Y: r.Int32N(1 << 30)})
	}
	return sheet
}

// run solves text with one thread, and returns the passes that it took and the most slabs that it held.
func run(t *testing.T, text []byte, folds []paper.Fold, room int64) (s *solver, passes, slabs int) {
	t.Helper()
	s = newSolver(Options{Threads: 1, MaxGrid: 1 << 28, kernel: kernel.Available()[0], room: room}, folds)
	t.Cleanup(s.release)
	source := scan.FromText(text)
	s.planText(source.Head(int64(bytes.IndexByte(text, 'f'))))
	if _, err := s.solve(t.Context(), func() error {
		_, err := s.read(t.Context(), &source, reader.Pass{}, foldBatch)
		passes, slabs = passes+1, max(slabs, s.slabs.used)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return s, passes, slabs
}

func TestPassesKeepTheKeysWithinTheRoom(t *testing.T) {
	const room = 3 << 20
	_, passes, slabs := run(t, write(wideSheet(300_000)), wideFolds, room)
	if passes < 2 || passes > 8 || slabs*slabBytes > room {
		t.Errorf("took %d passes and %d bytes, want 2 to 8 within %d", passes, slabs*slabBytes, room)
	}
}

func TestRepeatsCostNoPass(t *testing.T) {
	const room = 3 << 20
	sheet := wideSheet(1000)
	sheet.Dots = slices.Repeat(sheet.Dots, 400)
	if s, passes, slabs := run(t, write(sheet), wideFolds, room); passes != 1 || slabs*slabBytes > room ||
		s.afterFirst.size != 1000 {
		t.Errorf("counted %d dots in %d passes and %d bytes, want 1000 in one pass within %d",
			s.afterFirst.size, passes, slabs*slabBytes, room)
	}
}

func TestTheFirstLinesDoNotMisleadThePlan(t *testing.T) {
	square := paper.Sheet{Folds: []paper.Fold{{Line: 250}}}
	for i := range int32(500 * 500) {
		square.Dots = append(square.Dots, paper.Dot{X: i % 500, Y: i / 500})
	}
	for name, text := range map[string][]byte{
		"rows in order": write(square),
		"blank lines":   append(bytes.Repeat([]byte("\n"), 1<<20), write(square)...),
	} {
		if _, _, slabs := run(t, text, square.Folds, 0); slabs > 0 {
			t.Errorf("%s: %d slabs of keys, want every dot on a small grid", name, slabs)
		}
	}
}

// Under a fixed hash, keys can be chosen that share a slot in every round, and take as many rounds as there are keys.
func TestNoStrideTakesManyRounds(t *testing.T) {
	const n = 4096
	for shift := range 52 {
		keys, rounds := make([]uint64, n), 0
		for i := range keys {
			keys[i] = uint64(i)<<shift + 1
		}
		got := new(keyTable).distinct(kernel.Available()[0], [][]uint64{keys}, n, func([]uint64) { rounds++ })
		if got != n || rounds > 40 {
			t.Errorf("stride 2^%d: counted %d keys in %d rounds, want %d in a few", shift, got, rounds, n)
		}
	}
}

func TestTheSpoolLeavesNoFileAndNamesItsFolderWhenItFails(t *testing.T) {
	text, dir := write(wideSheet(100_000)), t.TempDir()
	solveIn := func(folder string) error {
		t.Setenv("TMPDIR", folder)
		t.Setenv("TMP", folder)
		stream := scan.FromReader(bytes.NewReader(text))
		_, err := Source(t.Context(), &stream, Options{room: 1 << 20})
		return err
	}
	if err := solveIn(dir); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v behind; error %v", left, err)
	}
	if err := solveIn(filepath.Join(dir, "missing")); err == nil ||
		!strings.Contains(err.Error(), "temporary folder") || !strings.Contains(err.Error(), "missing") {
		t.Errorf("got %v, want an error that names the temporary folder", err)
	}
}
