package auto

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

func write(sheet paper.Sheet) (text []byte) {
	for _, d := range sheet.Dots {
		text = fmt.Appendf(text, "%d,%d\n", d.X, d.Y)
	}
	for _, f := range sheet.Folds {
		text = fmt.Appendf(text, "fold along %v=%d\n", f.Axis, f.Line)
	}
	return text
}

// checkAllWays solves text from memory and as a stream, and sheet as it is.
func checkAllWays(t *testing.T, sheet paper.Sheet, text []byte, o Options) {
	t.Helper()
	want, err := sparse.Sorted(t.Context(), sheet)
	if err != nil {
		t.Fatal(err)
	}
	stream := scan.FromReader(bytes.NewReader(text))
	for way, solve := range map[string]func() (paper.Answer, error){
		"text":   func() (paper.Answer, error) { return Text(text, o) },
		"stream": func() (paper.Answer, error) { return Source(t.Context(), &stream, o) },
		"sheet":  func() (paper.Answer, error) { return Sheet(sheet, o) },
	} {
		if got, err := solve(); err != nil || !got.Equal(want) {
			t.Errorf("%s, %+v: got %d and %d dots, %v; want %d and %d",
				way, o, got.Part1, got.Dots, err, want.Part1, want.Dots)
		}
	}
}

// Each sheet proves one of the plan's guesses wrong, or needs another kind of set.
func TestNoGuessAffectsTheAnswer(t *testing.T) {
	x := func(line int32) paper.Fold { return paper.Fold{Axis: paper.X, Line: line} }
	y := func(line int32) paper.Fold { return paper.Fold{Axis: paper.Y, Line: line} }
	for name, c := range map[string]struct {
		side  func(i int) int32 // bounds the coordinates of dot i
		folds []paper.Fold
	}{
		"as guessed": {func(int) int32 { return 1001 },
			[]paper.Fold{x(500), y(500), x(250), y(250), x(125), y(125)}},
		"halved, with dots on its creases": {func(int) int32 { return 1023 },
			[]paper.Fold{y(511), x(511), x(255), y(255), x(127), y(127)}},
		"large canvas":     {func(int) int32 { return 1001 }, []paper.Fold{x(500), y(500)}},
		"no canvas":        {func(int) int32 { return 2401 }, []paper.Fold{x(1200), y(1200)}},
		"many pieces":      {func(int) int32 { return 4501 }, []paper.Fold{x(4400), y(2250)}},
		"one fold":         {func(int) int32 { return 1001 }, []paper.Fold{y(300)}},
		"late overhang":    {func(i int) int32 { return 201 + int32(i/100_000)*900 }, []paper.Fold{x(100), y(100)}},
		"growing":          {func(i int) int32 { return 10 + int32(i) }, []paper.Fold{x(1e6), y(7), x(5)}},
		"unsampled":        {func(i int) int32 { return 201 + int32(i%997/996)*900 }, []paper.Fold{x(100), y(100)}},
		"two sets of keys": {func(int) int32 { return 1 << 20 }, []paper.Fold{x(1 << 19), y(1 << 19)}},
		"hashed":           {func(int) int32 { return math.MaxInt32 }, []paper.Fold{x(1 << 30), y(0), x(0)}},
		"hashed with repeats": {func(i int) int32 { return max(30, int32(i%50/49)<<30) },
			[]paper.Fold{x(9), y(1 << 29)}},
	} {
		t.Run(name, func(t *testing.T) {
			r, sheet := rand.New(rand.NewPCG(1, 1)), paper.Sheet{Folds: c.folds}
			for i := range 120_000 {
				sheet.Dots = append(sheet.Dots, paper.Dot{X: r.Int32N(c.side(i)), Y: r.Int32N(c.side(i))})
			}
			text := write(sheet)
			const oneGrid = 80_000    // Threads have to share it.
			const fewPasses = 1 << 20 // A stream is spooled, too.
			for _, o := range []Options{
				{Threads: 1, MaxGrid: 1 << 28}, {Threads: 3, MaxGrid: 1 << 28}, {Threads: 3, MaxGrid: oneGrid},
				{Threads: 3, MaxGrid: 1},
				{Threads: 1, MaxGrid: 1, room: fewPasses}, {Threads: 3, MaxGrid: oneGrid, room: fewPasses},
			} {
				checkAllWays(t, sheet, text, o)
			}
		})
	}
}

// The general solver would hide a small one that gives up on everything.
func TestSmallSheetsNeedNoSets(t *testing.T) {
	for _, shape := range []string{"puzzle", "lopsided"} {
		text, want, err := inputs.FoldRecipe{Dots: 1100, Shape: shape}.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		folds, before := reader.TrailingFolds(nil, text)
		for _, k := range kernel.Available() {
			rest := text
			var got paper.Answer
			ok := new(smallSolver).solve(&got, k, folds, func(b *simd.Batch) bool {
				rest = b.Parse(k, rest, reader.ParseDotLines)
				return len(rest) <= len(text)-before
			})
			if !ok || !got.Equal(want) {
				t.Errorf("%s on %s: got %+v, %v; want %+v", shape, k, got, ok, want)
			}
		}
	}
}

// Folds come in any order, and dots lie on creases and just off the sheet, so some sheets suit the short path
// and others only nearly do.
func TestSmallSheetsWithAnyFolds(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		var sheet paper.Sheet
		sides := [2]int32{1 + r.Int32N(1<<r.IntN(10)), 1 + r.Int32N(1<<r.IntN(7))}
		for range 1 + r.IntN(1<<r.IntN(12)) {
			sheet.Dots = append(sheet.Dots, paper.Dot{X: r.Int32N(sides[paper.X]), Y: r.Int32N(sides[paper.Y])})
		}
		for range 1 + r.IntN(14) {
			axis := paper.Axis(r.IntN(2))
			sides[axis] = max(0, sides[axis]/2+r.Int32N(5)-1)
			sheet.Folds = append(sheet.Folds, paper.Fold{Axis: axis, Line: sides[axis]})
		}
		kernels := kernel.Names()
		checkAllWays(t, sheet, write(sheet), Options{Kernel: kernels[r.IntN(len(kernels))], MaxGrid: 1 << 28})
	}
}

// The general kernels would hide a plan that never fits.
func TestALargeSheetOfThePuzzlesShapeIsFoldedAsHalved(t *testing.T) {
	text, _, err := inputs.FoldRecipe{Dots: 100_000}.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	folds, _ := reader.TrailingFolds(nil, text)
	s, source := newSolver(Options{MaxGrid: 1 << 28}, folds), scan.FromText(text)
	defer s.release()
	s.planText(&source)
	if _, err := s.solve(t.Context(), func() error {
		_, err := s.read(t.Context(), &source, reader.Pass{}, foldBatch)
		return err
	}); err != nil || !s.isHalved {
		t.Errorf("got %v and %v, want a halved sheet and no error", s.isHalved, err)
	}
}

// Each thread keeps the dots of a stream in a block of its own.
func TestAFewDotsFarApartInAStreamAllCount(t *testing.T) {
	sheet := paper.Sheet{Folds: []paper.Fold{{Line: 9}, {Line: 4}, {Axis: paper.Y, Line: 5}, {Axis: paper.Y, Line: 2}}}
	for x := range int32(8) {
		sheet.Dots = append(sheet.Dots, paper.Dot{X: x % 4, Y: x / 4})
	}
	text := bytes.Replace(write(sheet), []byte("\n"), bytes.Repeat([]byte("\n"), scan.ChunkSize), 8)
	checkAllWays(t, sheet, text, Options{Threads: 4, MaxGrid: 1 << 20})
}

// A grid goes back to the pool, so any dot left in it would show in the next answer.
func TestNoDotOutlivesItsRun(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		sheet := paper.Sheet{Folds: []paper.Fold{{Line: 20 + r.Int32N(99)}, {Axis: paper.Y, Line: 20 + r.Int32N(999)}}}
		for range 1 + r.IntN(2000) {
			sheet.Dots = append(sheet.Dots, paper.Dot{X: r.Int32N(40), Y: r.Int32N(40)})
		}
		checkAllWays(t, sheet, write(sheet), Options{MaxGrid: 1 << 20})
	}
}

// Slabs are reused uncleared, and a piece that no dot reaches must count as empty.
func TestNoDotOutlivesASharedGrid(t *testing.T) {
	slabs := slabList{all: []*slab{(*slab)(slices.Repeat([]uint64{math.MaxUint64}, slabWords)),
		(*slab)(slices.Repeat([]uint64{math.MaxUint64}, slabWords))}}
	g, shares := newSharedGrid(&slabs, 4*slabWords, 1, 1<<20), []*share{new(share)}
	g.add(kernel.Portable, &shares[0].queues, []uint32{7, 7, 3 * cellsPerPiece})
	var got int64
	for piece := range g.pieces {
		got += countBits(g.finish(kernel.Portable, piece, shares))
	}
	if got != 2 {
		t.Errorf("got %d distinct dots, want 2", got)
	}
}

func TestFoldsBeforeTheTailCount(t *testing.T) {
	sheet := paper.Sheet{Dots: []paper.Dot{{X: 0}, {X: 4}, {X: 4, Y: 2}},
		Folds: []paper.Fold{{Line: 2}, {Axis: paper.Y, Line: 1}}}
	text := strings.Replace(string(write(sheet)), "x=2", "x=2"+strings.Repeat("\n", 2*scan.ChunkSize), 1)
	checkAllWays(t, sheet, []byte(text), Options{MaxGrid: 1 << 20})
}

// The folds are read from the tail of the raw text, which may start anywhere.
func TestWhatOnlyLooksLikeTrailingFoldsIsRefused(t *testing.T) {
	dots, fold := strings.Repeat("1,2\n", scan.ChunkSize/2), "fold along x=1\n"
	inUTF16 := "\xfe\xff" + strings.Repeat("\x001\x00,\x002\x00\n", scan.ChunkSize/2)
	for name, text := range map[string]string{
		"on a dot's line":     dots + "3,4" + fold + strings.Repeat("\n", tailSize-len(fold)),
		"on a very long line": dots + strings.Repeat(" ", reader.MaxLine) + fold,
		"in another encoding": inUTF16 + fold,
	} {
		_, want := reader.Dots(t.Context(), new(scan.FromText([]byte(text))), func([]paper.Dot) {})
		if _, err := Text([]byte(text), Options{MaxGrid: 1 << 20}); err == nil || err.Error() != fmt.Sprint(want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

// The chunks of dots are parsed before the slow one has come to its fold.
func TestADotAfterAFoldIsFoundInALaterChunk(t *testing.T) {
	dots, fold := strings.Repeat("1,2\n", scan.ChunkSize/4), "fold along x=1\n"
	slowChunk := strings.Repeat("1;2\n", scan.ChunkSize/4-4) + "\n" + fold
	text := []byte(dots + slowChunk + strings.Repeat(dots, 6) + fold)
	want := fmt.Sprintf("%d:1: found \"1,2\", expected another fold", scan.ChunkSize/2-1)
	for range 20 {
		if _, err := Text(text, Options{Threads: 4}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Fatalf("got %v, want %s", err, want)
		}
	}
}
