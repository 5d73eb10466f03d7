package results

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestWriter(t *testing.T) {
	w := NewWriter()
	w.Config("pkg", "a")
	w.Config("pkg", "a")
	w.Config("cpu", "two\nlines")
	w.Units(read(t, "Unit hits/op better=higher\nBenchmarkA 1 1 ns/op\n").Units)
	w.Result(WithProcs("Sort/my solver", 8), 100, Value{12.5, "ns/op"}, Value{3, "hits/op"})
	w.Config("cpu", "")
	w.Failure(WithProcs("Fold", 1), Wrong)
	w.WriteString("BenchmarkBegun-2\t")
	w.FinishFailure(Timeout)
	w.PackageFailure("b")
	want := "pkg: a\ncpu: two lines\nUnit hits/op better=higher\nBenchmarkSort/my_solver-8 100 12.5 ns/op 3 hits/op\n" +
		"cpu:\nBenchmarkFold 1 1 wrong\nBenchmarkBegun-2\t 1 1 timeout\nFAIL\tb\n"
	if diff := cmp.Diff(want, w.String()); diff != "" {
		t.Error(diff)
	}
}

func TestRunsSurviveWritingAndReading(t *testing.T) {
	printed := read(
		t,
		"Unit x/op better=higher\nBenchmarkSum\nBenchmarkSum/sha-256\n"+
			"BenchmarkSum/sha-256 \t7\t12.5 ns/op\t0.02 MB/s\t0 x/op\n",
	)
	ignoreConfig := cmpopts.IgnoreFields(Run{}, "Config")
	values := []Value{{12.5, "ns/op"}, {0.02, "MB/s"}, {0, "x/op"}}
	if b := printed.Benchmarks[0]; b.Path() != "Sum/sha-256" || b.Procs != 1 ||
		!cmp.Equal(b.Runs, []Run{{7, values, Round{}, nil, 0}}, ignoreConfig) {
		t.Fatalf("read %+v", b)
	}
	w := NewWriter()
	w.Procs(1)
	var want []Run
	for _, round := range []int{2, 0, 1} {
		w.Round("e", round)
		w.Config("goos", "linux")
		w.Config("pkg", "a")
		w.Units(printed.Units)
		w.PackageFailure("b")
		w.Result("Sum/sha-256", 7, values...)
		want = append(want, Run{7, values, Round{"e", round}, nil, 0})
	}
	// Text that is appended later belongs to no round.
	file := read(t, w.String()+"goos: linux\nBenchmarkSum/sha-256 7 12.5 ns/op 0.02 MB/s 0 x/op\n")
	b := file.Benchmarks[0]
	if diff := cmp.Diff(
		append(want, Run{7, values, Round{}, nil, 0}),
		b.Runs,
		ignoreConfig,
	); diff != "" || b.Procs != 1 ||
		b.Failure != "" {
		t.Errorf("%+v\n%s", b, diff)
	}
	if file.Units.Direction("x/op") != HigherIsBetter || strings.Count(w.String(), "Unit") != 1 {
		t.Errorf("the Unit line is not written once:\n%s", w)
	}
}

func TestPairingKeyGivesRounds(t *testing.T) {
	file := read(
		t,
		"pairing: e\npkg: a\nBenchmarkA 1 1 ns/op\npkg: b\nBenchmarkA 1 1 ns/op\npkg: a\nBenchmarkA 1 1 ns/op\n",
	)
	runs := file.Benchmarks[0].Runs
	if diff := cmp.Diff([]Round{{"e", 1}, {"e", 2}}, []Round{runs[0].Round, runs[1].Round}); diff != "" {
		t.Error(diff)
	}
}

func TestProofsSurviveWritingAndReading(t *testing.T) {
	const reason = "it does not build:\nFAIL\tb\n\x1b[1mBenchmarkA 1 1 ns/op"
	w := NewWriter()
	w.Config("pkg", "a")
	w.Unreached("A")
	w.Config("pkg", "b")
	w.Unaccounted("", reason)
	w.Unaccounted("B/n=1", strings.Repeat("\U000e0001", 1e5))
	want := &File{
		Name: "in", Units: Units{}, Unreached: []Name{{"a", "A"}},
		Unaccounted: []Doubt{{"b", "", reason}, {"b", "B/n=1", strings.Repeat("\U000e0001", 3000)}},
	}
	if diff := cmp.Diff(want, read(t, w.String())); diff != "" {
		t.Error(diff)
	}
}

func TestDirections(t *testing.T) {
	for want, units := range map[Direction]string{
		LowerIsBetter:    "sec/op ms/op p99-µs ns_per_row sec-per-GC B/op allocs/op",
		HigherIsBetter:   "B/s rows/sec ops_per_sec ops-per-second reqPerSec ops/ms persec qps",
		UnknownDirection: "hits hits/op percent per",
	} {
		for unit := range strings.FieldsSeq(units) {
			if got := (Units{}).Direction(unit); got != want {
				t.Errorf("%s has the direction %d, want %d", unit, got, want)
			}
		}
	}
}
