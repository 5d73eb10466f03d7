package profile

import (
	"bytes"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"

	"github.com/foldhex/foldhex/internal/perf/compare"
)

const (
	module = "github.com/foldhex/foldhex"
	shop   = module + "/internal/perf/profile/testdata/shop"
)

func buildShop(t *testing.T, flag string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	binary := filepath.Join(t.TempDir(), "shop.exe")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-o", binary, flag, shop)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

func profileShop(t *testing.T, binary, benchmark, unit string) Side {
	t.Helper()
	const iterations = 100
	run := func(n int, flags []string) ([]byte, error) {
		flags = append(flags, "-test.bench=^Benchmark"+benchmark+"$", "-test.benchtime="+strconv.Itoa(n)+"x")
		return exec.CommandContext(t.Context(), binary, flags...).CombinedOutput()
	}
	file, setUp := filepath.Join(t.TempDir(), "profile"), filepath.Join(t.TempDir(), "set-up")
	_, flags := Plan(unit, setUp, iterations, 1)
	if output, err := run(1, flags); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	output, err := run(Plan(unit, file, iterations, 1))
	printed := regexp.MustCompile(`(\d+) ` + unit).FindSubmatch(output)
	if err != nil || printed == nil {
		t.Fatalf("%v\n%s", err, output)
	}
	value, _ := strconv.ParseFloat(string(printed[1]), 64)
	root, _ := filepath.Abs("../../..")
	return Side{Value: value, Runs: []Run{{file, iterations, value}}, SetUp: setUp, Modules: []Module{{module, root}},
		Root: root}
}

func TestAllocationsOfRealBenchmarks(t *testing.T) {
	cheap, dear := buildShop(t, "-tags="), buildShop(t, "-tags=dear")
	explain := func(t *testing.T, benchmark, unit string, want ...compare.Cause) Explanation {
		t.Helper()
		e, err := Explain(profileShop(t, cheap, benchmark, unit), profileShop(t, dear, benchmark, unit), unit)
		if err != nil || len(e.Causes) != len(want) {
			t.Fatalf("got %+v, %q, %v; want %+v", e.Causes, e.Note, err, want)
		}
		for i, got := range e.Causes {
			if got.Location != want[i].Location || math.Abs(got.Old-want[i].Old) > 0.1 ||
				math.Abs(got.New-want[i].New) > 0.1 {
				t.Errorf("got %+v, want %+v", got, want[i])
			}
		}
		return e
	}
	const file = "internal/perf/profile/testdata/shop/shop.go"
	grown := compare.Location{Function: shop + ".Grown", File: file, Line: 16}
	library := compare.Location{Function: shop + ".Library", File: file, Line: 20, Callee: "strings.Repeat"}
	for benchmark := range strings.FieldsSeq("Reset Loop Pause StopLast Callback Helper Sub Branch Parallel") {
		t.Run(benchmark, func(t *testing.T) {
			explain(t, benchmark, allocsUnit, compare.Cause{Location: grown, Old: 1, New: 4},
				compare.Cause{Location: library, New: 1})
		})
	}

	_, after := explain(t, "Loop", bytesUnit, compare.Cause{Location: library, New: 1024}).Profiles()
	p, err := pprof.Parse(bytes.NewReader(after))
	if err != nil {
		t.Fatal(err)
	}
	if m := p.Location[0].Mapping; m == nil || !m.HasFunctions {
		t.Errorf("pprof would look for a binary: %v", m)
	}
	var total int64
	for _, s := range p.Sample {
		total += s.Value[0]
	}
	want := profileShop(t, dear, "Loop", bytesUnit).Value
	if p.SampleType[0].Type != "alloc_space_per_1000_ops" || math.Abs(float64(total)/1000-want) > want/50 {
		t.Errorf("the merged profile has %d of %s, for %v B/op", total, p.SampleType[0].Type, want)
	}
}

func TestTrimmedPaths(t *testing.T) {
	files := costs{Side: Side{Root: "/r", Modules: []Module{{"a.b/m", "/r"}, {"a.b/m/sub", "/r/elsewhere"}}}}
	for name, want := range map[string]string{
		"a.b/m/x/y.go": "x/y.go", "a.b/m/sub@v0.0.0/y.go": "elsewhere/y.go", "/r/y.go": "y.go",
		"a.b/more/y.go": "a.b/more/y.go",
	} {
		if got := files.display(name); got != want {
			t.Errorf("%s is shown as %s, want %s", name, got, want)
		}
	}
}
