package results

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWriter(t *testing.T) {
	var text strings.Builder
	w := NewWriter(&text)
	w.Config("pkg", "a")
	w.Config("pkg", "a")
	w.Config("cpu", "two\nlines")
	w.Unit("hits/op", "better", "higher")
	w.Result(WithProcs("Sort/my solver", 8), 100, Value{12.5, "ns/op"}, Value{3, "hits/op"})
	w.Config("cpu", "")
	w.Failure(WithProcs("Fold", 1), Wrong)
	text.WriteString("BenchmarkBegun-2\t")
	w.FinishFailure(Timeout)
	w.PackageFailure("b")
	want := "pkg: a\ncpu: two lines\nUnit hits/op better=higher\nBenchmarkSort/my_solver-8 100 12.5 ns/op 3 hits/op\n" +
		"cpu:\nBenchmarkFold 1 1 wrong\nBenchmarkBegun-2\t 1 1 timeout\nFAIL\tb\n"
	if diff := cmp.Diff(want, text.String()); diff != "" || w.Err() != nil {
		t.Error(diff, w.Err())
	}
}

func TestWriterKeepsItsFirstError(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	w := NewWriter(closed)
	w.Failure("A", Wrong)
	w.Config("pkg", "")
	if !errors.Is(w.Err(), io.ErrClosedPipe) {
		t.Errorf("got the error %v", w.Err())
	}
}
