package gobench

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex/internal/perf/results"
)

func rogues(t *testing.T, build Build, layout int) *Binary {
	t.Helper()
	if testing.Short() {
		t.Skip("it links test binaries")
	}
	build.Dir = "testdata"
	packages, err := build.Packages(t.Context(), "./rogues/...")
	if err != nil || len(packages) != 1 {
		t.Fatalf("got %v, %v", packages, err)
	}
	b := &Binary{Build: build, Package: packages[0], Path: filepath.Join(t.TempDir(), "rogues.exe"), Timeout: time.Minute}
	if err := b.Link(t.Context(), layout); err != nil {
		t.Fatal(err)
	}
	return b
}

func value(t *testing.T, b *Binary, name, unit string) float64 {
	t.Helper()
	slice, err := b.Run(t.Context(), name, 3, 0)
	v, ok := slice.Value(unit)
	if err != nil || !ok {
		t.Fatalf("%s: no %s in %v, %v", name, unit, slice, err)
	}
	return v
}

func TestRogues(t *testing.T) {
	b := rogues(t, Build{Env: []string{"GOMAXPROCS=3"}}, 0)
	for name, test := range map[string]func(*testing.T, Binary){
		"a failure costs only itself": testFailures,
		"a hang costs only itself":    testHang,
		"each name runs alone":        testNames,
		"output hides no result":      testOutput,
		"RunParallel is found":        testParallel,
		"TestMain can fail":           testMainFails,
	} {
		t.Run(name, func(t *testing.T) { test(t, *b) })
	}
}

func testFailures(t *testing.T, b Binary) {
	listing, err := b.List(t.Context(), "Bad|SetUp")
	want := [][2]string{
		{"Bad/panics", "panic: boom"}, {"Bad/between", ""}, {"Bad/exits", "exit status 3"}, {"Bad/quits", "os.Exit(0)"},
		{"Bad/fails", "bad sum"}, {"Bad/tires", "tired"}, {"Bad/declines", "too-large"}, {"Bad/last", ""}, {"SetUpPanics", "panic: early"},
	}
	if err != nil || len(listing.Names) != len(want) {
		t.Fatalf("got %v, %v; want %v", listing.Names, err, want)
	}
	for i, name := range listing.Names {
		_, err := b.Run(t.Context(), name, 2, 0)
		reason := want[i][1]
		if name != "Benchmark"+want[i][0] || reason == "" && (err != nil || listing.Failures[name] != nil) ||
			reason != "" && (err == nil || !strings.Contains(err.Error(), reason)) {
			t.Errorf("%s: got %v and %v, want %q", name, listing.Failures[name], err, want[i])
		}
	}
}

func testHang(t *testing.T, b Binary) {
	b.Timeout = time.Second
	listing, err := b.List(t.Context(), "Sleepy")
	failure := listing.Failures["BenchmarkSleepy/hangs"]
	if err != nil || failure == nil || failure.Kind != results.Timeout || !slices.Contains(listing.Names, "BenchmarkSleepy/after") {
		t.Errorf("got %+v, %v", listing, err)
	}
}

func testNames(t *testing.T, b Binary) {
	listing, err := b.List(t.Context(), "Names")
	if err != nil || len(listing.Names) != 6 || listing.Procs != 3 {
		t.Fatalf("got %+v, %v", listing, err)
	}
	for _, name := range listing.Names {
		if got := value(t, &b, name, "length"); got != float64(len(name)) {
			t.Errorf("%s ran a benchmark whose name has %v bytes", name, got)
		}
	}
}

func testOutput(t *testing.T, b Binary) {
	listing, err := b.List(t.Context(), "Good")
	if want := [][]string{{"calls", "better=lower"}}; err != nil || !cmp.Equal(listing.Units, want) || len(listing.Names) != 1 {
		t.Errorf("got %+v, %v", listing, err)
	}
	slice, err := b.Probe(t.Context(), "BenchmarkGood", 200, 0)
	if calls, _ := slice.Value("calls"); err != nil || calls != 200 || slice.Collections == 0 || slice.Marking == 0 {
		t.Errorf("200 MB of garbage gave %+v, %v", slice, err)
	}
}

func testParallel(t *testing.T, b Binary) {
	if !b.Package.Parallel("BenchmarkThreads/sub") || b.Package.Parallel("BenchmarkNames/a") {
		t.Errorf("got %v", b.Package.parallel)
	}
	if slice, err := b.RunFor(t.Context(), "BenchmarkThreads/sub", time.Millisecond, 0); err != nil || slice.Iterations == 0 {
		t.Errorf("got %+v, %v", slice, err)
	}
}

func testMainFails(t *testing.T, b Binary) {
	b.Build.Env = []string{"ROGUE=start"}
	if _, err := b.List(t.Context(), "Good"); err == nil || !strings.Contains(err.Error(), "no database") {
		t.Errorf("at its start: got %v", err)
	}
	b.Build.Env = []string{"ROGUE=skip"}
	if listing, err := b.List(t.Context(), "Good"); err != nil || len(listing.Names) > 0 {
		t.Errorf("running nothing: got %v, %v", listing, err)
	}
	b.Build.Env = []string{"ROGUE=end"}
	if _, err := b.Run(t.Context(), "BenchmarkGood", 1, 0); err == nil || !strings.Contains(err.Error(), "leaked") {
		t.Errorf("at its end: got %v", err)
	}
}

func TestLayoutsDifferAndKeepLinkerFlags(t *testing.T) {
	distances := map[float64]bool{}
	for layout, build := range []Build{
		{Flags: []string{"-ldflags", "-X example.com/rogues.stamp=abc"}},
		{Flags: []string{"--ldflags=all=-X example.com/rogues.stamp=abc"}},
		{Env: []string{"GOFLAGS=-ldflags=-X=example.com/rogues.stamp=abc"}},
	} {
		b := rogues(t, build, layout+1)
		if value(t, b, "BenchmarkGood", "stamp") != 3 {
			t.Errorf("%v was lost", build)
		}
		distances[value(t, b, "BenchmarkGood", "distance")] = true
	}
	if len(distances) != 3 {
		t.Errorf("three layouts put two functions at the distances %v", distances)
	}
}

func TestWrongPackagesAndFlags(t *testing.T) {
	build := Build{Dir: "testdata/rogues"}
	for _, pattern := range []string{"./nowhere", "./nowhere/...", "./testdata", "example.com/rogues/nowhere"} {
		if _, err := build.Packages(t.Context(), pattern); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s: got %v", pattern, err)
		}
	}
	// go test -c would take a flag for running tests, and ignore it.
	build.Flags = []string{"-cpu=1"}
	if _, err := build.Packages(t.Context(), "."); err == nil || !strings.Contains(err.Error(), "-cpu") {
		t.Errorf("got %v", err)
	}
}
