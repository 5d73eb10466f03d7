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
	o.Scratch, o.Waiting = t.TempDir(), func(string) func() { return func() {} }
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
	if err := b.Link(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	return b
}

// list returns the selected functions, and all their benchmarks that are not skipped.
func list(t *testing.T, b *Binary) (functions []*Function, benchmarks []*Benchmark) {
	t.Helper()
	for _, name := range b.toolchain.Selected(b.Declared) {
		listed, err := b.List(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range listed {
			functions, benchmarks = append(functions, f), append(benchmarks, f.Benchmarks...)
		}
	}
	return functions, benchmarks
}

func value(t *testing.T, b *Benchmark, unit string) float64 {
	t.Helper()
	sample, err := b.Runner(t.Context(), run.Turn{})
	if err != nil {
		t.Fatalf("%s: %v", b.Path, err)
	}
	return sample.Value(unit)
}

// outcomes lists the benchmarks and gives each a plain run. It wants a part of each failure's reason by name.
func outcomes(t *testing.T, b *Binary, want ...[2]string) (variants []*run.Variant) {
	t.Helper()
	functions, _ := list(t, b)
	e := run.Experiment{Rounds: 1}
	for _, f := range functions {
		if f.Failure != nil {
			t.Fatal(f.Failure)
		}
		for _, benchmark := range f.Benchmarks {
			variants = append(variants, &benchmark.Variant)
			e.Groups = append(e.Groups, &run.Group{Variants: []*run.Variant{&benchmark.Variant}})
		}
	}
	if err := e.Run(t.Context()); err != nil || len(variants) != len(want) {
		t.Fatalf("got %d benchmarks and the error %v; want %v", len(variants), err, want)
	}
	for i, v := range variants {
		name, reason := want[i][0], want[i][1]
		works := v.Failure == nil && len(v.Samples) == 1
		if Shape(v.Name) != name || works != (reason == "") || !strings.Contains(fmt.Sprint(v.Failure), reason) {
			t.Errorf("%s: got %v, want %q", v.Name, v.Failure, want[i])
		}
	}
	return variants
}

func TestRogues(t *testing.T) {
	t.Parallel()
	linked := linkRogues(t, Options{})
	with := func(t *testing.T, flags TestFlags, env ...string) *Binary {
		t.Parallel()
		if flags.Benchtime == "" {
			flags.Benchtime = "3x"
		}
		tools := toolchain(t, Options{TestFlags: flags, Env: append(env, "GOMAXPROCS=3")})
		return &Binary{Package: linked.Package, Path: linked.Path, toolchain: tools}
	}
	t.Run("a failure costs only itself", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "Bad|SetUp"}),
			[2]string{"Bad/panics", "panic: boom"}, [2]string{"Bad/between"}, [2]string{"Bad/exits", "exit status 3"},
			[2]string{"Bad/quits", "os.Exit(0)"}, [2]string{"Bad/fails", "bad sum"}, [2]string{"Bad/skips", "skipped"},
			[2]string{"Bad/tires", "tired"},
			[2]string{"Bad/declines", "too-large"}, [2]string{"Bad/last"}, [2]string{"SetUpPanics", "panic: early"})
	})
	t.Run("a parent costs only itself", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "BenchmarkParent|Settings"}),
			[2]string{"ParentExits/first"}, [2]string{"ParentExits", "exit status 4"},
			[2]string{"ParentFails/first"}, [2]string{"ParentFails", "no more data"}, [2]string{"Settings"})
	})
	t.Run("a hang costs only itself", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "Stuck|Sleepy", Timeout: 2 * time.Second}),
			[2]string{"StuckParent/first"}, [2]string{"StuckParent", "--timeout"},
			[2]string{"Sleepy/hangs", "--timeout"}, [2]string{"Sleepy/after"})
	})
	t.Run("a skip on a later call is a skip", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "SkipsLater"}), [2]string{"SkipsLater", string(results.Skipped)})
	})
	t.Run("b.N must count", func(t *testing.T) {
		outcomes(t, with(t, TestFlags{Bench: "IgnoresN|EmptyLoop", Benchtime: "1s"}),
			[2]string{"IgnoresN", "ignores b.N"}, [2]string{"EmptyLoop"})
	})
	t.Run("a stopped timer cuts the runs short", func(t *testing.T) {
		b := with(t, TestFlags{Bench: "StopsTimer", Benchtime: "100ms"})
		if got := outcomes(t, b, [2]string{"StopsTimer"})[0].Samples[0]; got.Iterations > 2000 {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("a plain run keeps the siblings", func(t *testing.T) {
		b := with(t, TestFlags{Bench: "Store"})
		plain := outcomes(t, b, [2]string{"Store/put"}, [2]string{"Store/get"})[1].Samples[0].Value("stored")
		if _, listed := list(t, b); plain == 0 || value(t, listed[1], "stored") != 0 {
			t.Errorf("get saw %v entries after put", plain)
		}
	})
	t.Run("names may hold addresses and temporary files", func(t *testing.T) {
		temporary := "Changing/" + filepath.Join(os.TempDir(), "BenchmarkChanging…", "001")
		outcomes(t, with(t, TestFlags{Bench: "Changing"}), [2]string{"Changing/0x…"}, [2]string{temporary})
	})
	t.Run("each name runs alone", func(t *testing.T) {
		_, listed := list(t, with(t, TestFlags{Bench: "Names"}))
		if len(listed) != 6 {
			t.Fatalf("got %+v", listed)
		}
		for _, b := range listed {
			if got := value(t, b, "length"); got != float64(len(prefix+b.Path)) || b.Procs != 3 {
				t.Errorf("%s ran a benchmark whose name has %v bytes, on %d cores", b.Path, got, b.Procs)
			}
		}
	})
	t.Run("output hides no result", func(t *testing.T) {
		functions, listed := list(t, with(t, TestFlags{Bench: "Good"}))
		direction := functions[0].Units.Direction("calls")
		if direction != results.LowerIsBetter || len(listed) != 1 || value(t, listed[0], "calls") != 3 {
			t.Errorf("got %+v", listed)
		}
		if want := filepath.Join(linked.Dir, "testdata", "input.txt"); !functions[0].LookedUp[want] {
			t.Errorf("looked up %v, want %s", functions[0].LookedUp, want)
		}
	})
	for stage, want := range map[string]string{"start": "no database", "end": "leaked", "skip": "<nil>"} {
		t.Run("TestMain at its "+stage, func(t *testing.T) {
			functions, _ := list(t, with(t, TestFlags{Bench: "Good"}, "ROGUE="+stage))
			if got := fmt.Sprint(functions[0].Failure); !strings.Contains(got, want) {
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
		"flags": {TestFlags{Bench: "Settings|Good", Skip: "Good", Short: true, CPU: "1,4",
			Args: []string{"-word=abc"}}, "", []string{"1 1 2 3", "4 4 2 3"}},
		"GOFLAGS": {TestFlags{}, `-json -short '-bench=Settings|Good' -test.skip=Good -count=9 -cpu=5`,
			[]string{"5 5 2 0"}},
		"override": {TestFlags{Bench: "Settings", CPU: "2"}, "-cpu=5 -bench=Good", []string{"2 2 1 0"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			_, listed := list(t, with(t, test.flags, "GOFLAGS="+test.goflags))
			for _, b := range listed {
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
		_, listed := list(t, linkRogues(t, o))
		b := listed[0]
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
	got := splitQuoted(" -a=C:\\dir\t'-b=x \"y\"' -c='d e' \"\"")
	if want := []string{`-a=C:\dir`, `-b=x "y"`, "-c='d", "e'", ""}; !cmp.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNarrowKeepsWhatAPatternSaysOfOneFunction(t *testing.T) {
	for pattern, want := range map[string]string{
		"":                "",
		".":               "^BenchmarkSort$",
		"Hash":            "",
		"Sort/n=1":        "^BenchmarkSort$/n=1",
		"Hash/a|Sort/b|S": "^BenchmarkSort$/b|^BenchmarkSort$",
		"(Hash|Sort)/[/]": "^BenchmarkSort$/[/]",
		`/a\|b`:           `^BenchmarkSort$/a\|b`,
	} {
		if got := narrow(pattern, "Sort"); got != want {
			t.Errorf("%q: got %q, want %q", pattern, got, want)
		}
	}
}

func TestFloodsOfOutputAreCutAndCostNoResult(t *testing.T) {
	const result = "BenchmarkWork-2 1 5 ns/op 0 B/op 0 allocs/op"
	for _, flood := range []string{"--- FAIL", "--- ", "Benchmark", "BenchmarkWork", "panic: "} {
		p := &process{function: "Work"}
		for range 20_000 {
			p.keep(flood + strings.Repeat("x", 500))
		}
		p.keep(result)
		if size := len(strings.Join(p.lines, "")); size > maxOutput || p.lines[len(p.lines)-1] != result {
			t.Errorf("%q: kept %d bytes, and last %.30q", flood, size, p.lines[len(p.lines)-1])
		}
	}
}

func TestAPrivateFolderIsReplacedOnlyAsAWhole(t *testing.T) {
	got := withSharedTemp("/t/f/socket /t/fold /t/f", "/t/f")
	if want := os.TempDir() + "/socket /t/fold " + os.TempDir(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
