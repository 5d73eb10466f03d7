//go:build !race

// The race detector makes small allocations larger.

package sparse_test

import (
	"runtime"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/impls"
	"github.com/foldhex/foldhex/sparse"
)

func TestRoaringStaysWithinItsBytesPerDot(t *testing.T) {
	impl, err := impls.Fold.Find("roaring")
	if err != nil {
		t.Fatal(err)
	}
	for n := 5000; n < 60_000; n += n / 3 {
		sheet := lonelyDots(n)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		answer, err := sparse.Roaring(t.Context(), sheet)
		runtime.ReadMemStats(&after)
		if perDot := int64(after.TotalAlloc-before.TotalAlloc) / int64(n); err != nil || answer.Dots != int64(n) ||
			perDot > impl.Bytes(sheet)/int64(n) {
			t.Errorf("%d dots: %d left, %v, and %d bytes allocated for each; want at most %d", n, answer.Dots, err,
				perDot, impl.Bytes(sheet)/int64(n))
		}
	}
}
