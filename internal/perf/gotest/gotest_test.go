package gotest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

func toolchain(t *testing.T, o Options) *Toolchain {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	o.Dir, _ = filepath.Abs("testdata")
	o.Scratch = t.TempDir()
	if o.Timeout == 0 {
		o.Timeout = time.Minute
	}
	tools, err := New(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return tools
}

func linkRogues(t *testing.T, o Options) *Binary {
	t.Helper()
	tools := toolchain(t, o)
	packages, err := tools.Packages(t.Context(), "./rogues/...")
	if err != nil || len(packages) != 1 {
		t.Fatalf("got %v, %v", packages, err)
	}
	b := tools.Binary(packages[0])
	if err := b.Link(t.Context()); err != nil {
		t.Fatal(err)
	}
	return b
}

func list(t *testing.T, b *Binary) Listing {
	t.Helper()
	listing, err := b.List(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

func value(t *testing.T, b *Benchmark, unit string) float64 {
	t.Helper()
	sample, err := b.Run(t.Context(), run.Turn{})
	if err != nil {
		t.Fatalf("%s: %v", b.Path, err)
	}
	return sample.Value(unit)
}

// outcomes lists and runs the benchmarks, and wants a part of each failure's reason by name.
func outcomes(t *testing.T, b *Binary, want ...[2]string) {
	t.Helper()
	listing := list(t, b)
	if listing.Failure != nil || len(listing.Benchmarks) != len(want) {
		t.Fatalf("got %d benchmarks and the failure %v; want %v", len(listing.Benchmarks), listing.Failure, want)
	}
	for i, benchmark := range listing.Benchmarks {
		failure := benchmark.Failure
		if failure == nil {
			if _, err := benchmark.Run(t.Context(), run.Turn{}); err != nil && !errors.As(err, &failure) {
				t.Fatal(err)
			}
		}
		reason := want[i][1]
		if benchmark.Path != want[i][0] || (failure == nil) != (reason == "") || failure != nil && !strings.Contains(failure.Reason, reason) {
			t.Errorf("%s: got %v, want %q", benchmark.Path, failure, want[i])
		}
	}
}

func TestRogues(t *testing.T) {
	t.Parallel()
	linked := linkRogues(t, Options{})
	with := func(t *testing.T, flags TestFlags, env ...string) *Binary {
		t.Parallel()
		if flags.Benchtime == "" {
			flags.Benchtime = "3x"
		}
		return &Binary{linked.Package, toolchain(t, Options{TestFlags: flags, Env: append(env, "GOMAXPROCS=3")}), linked.path}
	}
	t.Run("a failure costs only itself", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "Bad|SetUp"}),
			[2]string{"Bad/panics", "panic: boom"}, [2]string{"Bad/between"}, [2]string{"Bad/exits", "exit status 3"},
			[2]string{"Bad/quits", "os.Exit(0)"}, [2]string{"Bad/fails", "bad sum"}, [2]string{"Bad/tires", "tired"},
			[2]string{"Bad/declines", "too-large"}, [2]string{"Bad/last"}, [2]string{"SetUpPanics", "panic: early"})
	})
	t.Run("a parent costs only itself", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "BenchmarkParent|Settings"}),
			[2]string{"ParentExits/first"}, [2]string{"ParentExits", "exit status 4"},
			[2]string{"ParentFails/first"}, [2]string{"ParentFails", "no more data"}, [2]string{"Settings"})
	})
	t.Run("a hang costs only itself", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "Stuck|Sleepy", Timeout: 2 * time.Second}),
			[2]string{"StuckParent/first"}, [2]string{"StuckParent", "--timeout"}, [2]string{"Sleepy/hangs", "--timeout"}, [2]string{"Sleepy/after"})
	})
	t.Run("a skip on a later call is a skip", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "SkipsLater"}), [2]string{"SkipsLater", string(results.Skipped)})
	})
	t.Run("b.N must count", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "IgnoresN|EmptyLoop", Benchtime: "1s"}), [2]string{"IgnoresN", "ignores b.N"}, [2]string{"EmptyLoop"})
	})
	t.Run("a stopped timer cuts the runs short", func(t *testing.T) {
		benchmark := list(t, with(t, TestFlags{Bench: "StopsTimer", Benchtime: "100ms"})).Benchmarks[0]
		if sample, err := benchmark.Run(t.Context(), run.Turn{}); err != nil || sample.Iterations != benchmark.Iterations {
			t.Errorf("got %+v, %v with a limit of %d", sample, err, benchmark.Iterations)
		}
	})
	t.Run("each name runs alone", func(t *testing.T) {
		listing := list(t, with(t, TestFlags{Bench: "Names"}))
		if len(listing.Benchmarks) != 6 {
			t.Fatalf("got %+v", listing)
		}
		for _, b := range listing.Benchmarks {
			if got := value(t, b, "length"); got != float64(len(prefix+b.Path)) || b.Procs != 3 {
				t.Errorf("%s ran a benchmark whose name has %v bytes, on %d cores", b.Path, got, b.Procs)
			}
		}
	})
	t.Run("output hides no result", func(t *testing.T) {
		listing := list(t, with(t, TestFlags{Bench: "Good"}))
		if listing.Units.Direction("calls") != results.LowerIsBetter || len(listing.Benchmarks) != 1 || value(t, listing.Benchmarks[0], "calls") != 3 {
			t.Errorf("got %+v", listing)
		}
	})
	for stage, want := range map[string]string{"start": "no database", "end": "leaked", "skip": "<nil>"} {
		t.Run("TestMain at its "+stage, func(t *testing.T) {
			if got := fmt.Sprint(list(t, with(t, TestFlags{Bench: "Good"}, "ROGUE="+stage)).Failure); !strings.Contains(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
	for name, test := range map[string]struct {
		flags   TestFlags
		goflags string
		want    []string
	}{
		"defaults": {TestFlags{Bench: "Settings"}, "", []string{"3 3 1 0"}},
		"flags":    {TestFlags{Bench: "Settings|Good", Skip: "Good", Short: true, CPU: "1,4", Args: []string{"-word=abc"}}, "", []string{"1 1 2 3", "4 4 2 3"}},
		"GOFLAGS":  {TestFlags{}, `-json -short '-bench=Settings|Good' -test.skip=Good -count=9 -cpu=5`, []string{"5 5 2 0"}},
		"override": {TestFlags{Bench: "Settings", CPU: "2"}, "-cpu=5 -bench=Good", []string{"2 2 1 0"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, b := range list(t, with(t, test.flags, "GOFLAGS="+test.goflags)).Benchmarks {
				got = append(got, fmt.Sprint(b.Procs, value(t, b, "procs"), value(t, b, "short"), value(t, b, "word")))
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLayoutsDifferAndKeepLinkerFlags(t *testing.T) {
	t.Parallel()
	distances := map[float64]bool{}
	for _, o := range []Options{
		{Flags: []string{"-ldflags", "-X example.com/rogues.stamp=abc"}},
		{Flags: []string{"--ldflags=all=-X example.com/rogues.stamp=abc"}},
		{Env: []string{"GOFLAGS=-json '-ldflags=-X example.com/rogues.stamp=abc'"}},
	} {
		o.Bench, o.Benchtime = "Good", "1x"
		b := list(t, linkRogues(t, o)).Benchmarks[0]
		if value(t, b, "stamp") != 3 {
			t.Errorf("%v %v was lost", o.Flags, o.Env)
		}
		distances[value(t, b, "distance")] = true
	}
	if len(distances) != 3 {
		t.Errorf("three layouts put two functions at the distances %v", distances)
	}
}

func TestWrongPackagesAndFlags(t *testing.T) {
	tools := toolchain(t, Options{})
	tools.Dir = filepath.Join(tools.Dir, "rogues")
	for _, pattern := range []string{"./nowhere", "./nowhere/...", "./testdata", "example.com/rogues/nowhere"} {
		if _, err := tools.Packages(t.Context(), pattern); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s: got %v", pattern, err)
		}
	}
	// go test -c would take a flag for running tests, and ignore it.
	tools.Flags = []string{"-cpu=1"}
	if _, err := tools.Packages(t.Context(), "."); err == nil || !strings.Contains(err.Error(), "-cpu") {
		t.Errorf("got %v", err)
	}
}

func TestSplitQuotedFollowsTheGoCommand(t *testing.T) {
	got, err := splitQuoted(" -a=C:\\dir\t'-b=x \"y\"' -c='d e' \"\"")
	if want := []string{`-a=C:\dir`, `-b=x "y"`, "-c='d", "e'", ""}; err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := splitQuoted("'-a"); err == nil {
		t.Error("an open quote was accepted")
	}
}
