package impls

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

var lowest = Limits{Grid: dense.DefaultMaxGrid, Memory: memory.MinLimit}

// allocatedBy returns the bytes that work allocates, garbage included.
func allocatedBy(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// endlessDots is a stream that never comes to its folds.
type endlessDots struct{ at int }

func (e *endlessDots) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = "1,2\n"[(e.at+i)%4]
	}
	e.at += len(p)
	return len(p), nil
}

func TestEndlessStreamIsRefusedWithinTheLimit(t *testing.T) {
	for _, entry := range Fold {
		var err error
		source := scan.FromReader(new(endlessDots))
		allocated := allocatedBy(func() { _, err = entry.impl.Source(t.Context(), &source, lowest) })
		if !errors.Is(err, dense.ErrTooLarge) || !strings.Contains(err.Error(), Auto) ||
			allocated > lowest.Memory-memory.Reserve {
			t.Errorf("%s: allocated %d bytes, and got %v", entry.name, allocated, err)
		}
	}
}

func TestGridMustFitBothLimits(t *testing.T) {
	bitset, _ := Fold.Find("bitset")
	for _, c := range []struct {
		corner string
		limits Limits
		want   string // in the error
	}{
		{"9999,9999", lowest, ""},
		{"39999,39999", lowest, "128 MiB that --max-memory allows; use auto"},
		{"9999,9999", Limits{Grid: 5 << 20}, "the limit is 5242880; use radix or sorted"},
	} {
		source := scan.FromReader(strings.NewReader("0,0\n" + c.corner + "\nfold along x=39000\n"))
		_, err := bitset.Source(t.Context(), &source, c.limits)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("a dot at %s within %v: got %v, want %q", c.corner, c.limits, err, c.want)
		}
	}
}

func TestAnUnstatedSizeStillCountsAgainstTheLimit(t *testing.T) {
	sheet := paper.Sheet{Dots: make([]paper.Dot, 1e6), Folds: []paper.Fold{{}}}
	if _, err := (SheetSolver{WithSet: sparse.Sorted}).Sheet(t.Context(), sheet, lowest); !errors.Is(err,
		dense.ErrTooLarge) {
		t.Errorf("got %v, want %v", err, dense.ErrTooLarge)
	}
}

// The sheets have only two folds, because map allocates anew for each and relies on the collector.
func TestBytesCoversAllThatIsAllocated(t *testing.T) {
	const (
		dots   = 200_000
		tables = 1 << 20
	)
	r := rand.New(rand.NewPCG(1, 1))
	for _, size := range []paper.Dot{{X: 2000, Y: 2000}, {X: 30_000, Y: 30_000}, {X: 1e5, Y: 1e5}, {X: 1 << 25, Y: 200},
		{X: 20_000, Y: 1 << 20}} {
		sheet := paper.Sheet{Folds: []paper.Fold{{Line: size.X - 9}, {Axis: paper.Y, Line: size.Y - 9}}}
		for range dots {
			sheet.Dots = append(sheet.Dots, paper.Dot{X: r.Int32N(size.X), Y: r.Int32N(size.Y)})
		}
		for _, entry := range Fold {
			if entry.impl.WithSet == nil {
				continue
			}
			runtime.GC() // The second collection empties the pools, which would hide allocations.
			runtime.GC()
			var err error
			allocated := allocatedBy(func() { _, err = entry.impl.WithSet(t.Context(), sheet) })
			if stated := entry.impl.Bytes(sheet); err != nil || allocated > stated+tables {
				t.Errorf("%s on %v: allocated %d bytes, want at most %d; error %v", entry.name, size, allocated, stated,
					err)
			}
		}
	}
}
