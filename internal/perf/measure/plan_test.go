package measure

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/reach"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

var fields = strings.Fields

func TestShardsCoverEveryFunctionOnce(t *testing.T) {
	for index := range 7 {
		owners := 0
		for number := 1; number <= 3; number++ {
			if (Shard{number, 3}).has(index) {
				owners++
			}
		}
		if owners != 1 || !(Shard{}).has(index) {
			t.Errorf("function %d is in %d shards", index, owners)
		}
	}
}

func TestTestFiles(t *testing.T) {
	all := fields("a/a.go a/a_test.go a/b/b_test.go a/testdata/x/y.txt a/testdata2/z root_test.go")
	for folder, want := range map[string]string{"a": "a/a_test.go a/testdata/x/y.txt", ".": "root_test.go", "": ""} {
		if got := strings.Join(testFilesOf(folder, all), " "); got != want {
			t.Errorf("%q: got %q, want %q", folder, got, want)
		}
	}
	laid := fields("p/a_test.go p/data_test.go")
	for message, want := range map[string]string{
		"p/data_test.go:3:1: undefined: New": "p/data_test.go",
		"./a_test.go:3:1: undefined: New":    "p/a_test.go",
		"no required module provides x":      "p/a_test.go p/data_test.go",
	} {
		if got := strings.Join(blamed(message, laid), " "); got != want {
			t.Errorf("%q blames %q, want %q", message, got, want)
		}
	}
}

func TestWhatTheListingCannotShowIsMeasured(t *testing.T) {
	in := gotest.Inputs{
		GoFiles: fields("a.go"), OtherFiles: fields("sum_amd64.s words.txt"), Vendored: fields("vendor/x/x.go"),
		Outside: []string{"GODEBUG=", "x v1.0.0"}, Languages: []string{"m 1.21"},
	}
	with := func(change func(*gotest.Inputs)) gotest.Inputs {
		changed := in
		change(&changed)
		return changed
	}
	for name, test := range map[string]struct {
		after     gotest.Inputs
		differing string
		blind     string
		same      bool
	}{
		"a changelog":      {in, "CHANGELOG.md", "", true},
		"another package":  {in, "b/b.go", "", true},
		"Go code":          {in, "a.go", "", false},
		"a removed file":   {with(func(i *gotest.Inputs) { i.GoFiles = nil }), "a.go", "", false},
		"the go line":      {with(func(i *gotest.Inputs) { i.Languages = []string{"m 1.22"} }), "go.mod", "", false},
		"assembly":         {in, "sum_amd64.s", "sum_amd64.s", true},
		"an embedded file": {in, "words.txt", "words.txt", true},
		"vendored code":    {in, "vendor/x/x.go", "vendor/x/x.go", true},
		"a profile":        {in, "default.pgo", "default.pgo", true},
		"a newer dependency": {with(func(i *gotest.Inputs) { i.Outside = []string{"GODEBUG=", "x v1.1.0"} }),
			"", "x v1.1.0", true},
		"a dropped import": {with(func(i *gotest.Inputs) { i.Outside = []string{"GODEBUG="} }), "", "x v1.0.0", true},
	} {
		blind := blindSpot(in, test.after, fields(test.differing))
		same := sameCode(in, test.after, fields(test.differing))
		if (blind == "") != (test.blind == "") || !strings.Contains(blind, test.blind) || same != test.same {
			t.Errorf("%s: got %q and the same code %t", name, blind, same)
		}
	}
}

func TestIsData(t *testing.T) {
	for name, want := range map[string][2]bool{ // The second is for a program that mentions the file.
		"CHANGELOG.md": {false, true}, "a/b.go": {false, true}, "go.sum": {false, true}, "LICENSE": {false, true},
		".github/workflows/ci.yml": {false, true}, "rules.txt": {true, true}, ".env": {true, true},
		"testdata/page.md": {true, true}, "a/testdata/input.go": {true, true},
	} {
		for i, mentioned := range []bool{false, true} {
			if got := isData(name, func(string) bool { return mentioned }); got != want[i] {
				t.Errorf("%s, mentioned %t: got %t", name, mentioned, got)
			}
		}
	}
}

func TestOnlyAProofLeavesABenchmarkOut(t *testing.T) {
	for _, c := range []struct {
		executes, opens bool
		files           fileChange
		want            test
	}{
		{false, false, removedData, knownUnreached}, {false, true, noFiles, knownUnreached},
		{false, true, onlySource, briefTrial}, {false, true, someData, fullTrial}, {true, false, noFiles, fullTrial},
		{true, true, onlySource, fullTrial}, {false, true, removedData, knownReached},
	} {
		if got := testFor(abilities{execute: c.executes, openFiles: c.opens}, c.files); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if got := testFor(abilities{execute: true, evadeTraps: true}, noFiles); got != knownReached {
		t.Errorf("a benchmark that may run its own binary: got %v", got)
	}
	for seen, want := range map[trial][2]bool{ // The second is for a binary whose code differs.
		{}: {false, false}, {trapped: true}: {true, true}, {readChange: true}: {true, true},
		{failed: true}: {false, true},
	} {
		if got := [2]bool{seen.reached(false), seen.reached(true)}; got != want {
			t.Errorf("%+v: got %v", seen, got)
		}
	}
}

func TestRemedies(t *testing.T) {
	for seen, want := range map[trouble]remedy{
		{untracked: true, laidTests: true, largeFiles: true}:                 noRemedy,
		{anywhere: true, untracked: true, laidTests: true}:                   noRemedy,
		{anywhere: true, untracked: true, largeFiles: true}:                  addLargeFiles,
		{anywhere: true, onlyOld: true, untracked: true, laidTests: true}:    addUntracked,
		{anywhere: true, onlyOld: true, laidTests: true, largeFiles: true}:   useOwnTests,
		{anywhere: true, onlyOld: true, laidTests: false, largeFiles: true}:  addLargeFiles,
		{anywhere: true, onlyOld: true, laidTests: false, largeFiles: false}: noRemedy,
	} {
		if got := seen.remedy(); got != want {
			t.Errorf("%+v: got %v, want %v", seen, got, want)
		}
	}
}

// variants reads names such as "F/a", or "F!skipped" for one that gave no result.
func variants(names string) (all []*variant) {
	for _, field := range fields(names) {
		name, kind, failed := strings.Cut(field, "!")
		v := &variant{Benchmark: &gotest.Benchmark{Variant: run.Variant{Name: name}}}
		if failed {
			v.Failure = &run.Failure{Kind: results.Failure(kind), Reason: kind}
		}
		all = append(all, v)
	}
	return all
}

func TestEachBenchmarkGetsRunsOrADoubt(t *testing.T) {
	for _, test := range []struct{ old, current, lacks, want string }{
		{"F/a F/b", "F/b F/c", "", "F/b:both F/c:once F/a:none"},
		{"", "F", "a submodule", "F:once?"},
		{"F!crashed", "F", "", "F:once?"},
		{"F!skipped", "F", "", "F:once?"},
		{"F!skipped", "F!skipped", "", "F:none"},
		{"F", "F!failed", "", "F:none"},
		{"F!skipped", "F/a F/b", "", "F/a:once? F/b:once?"},
		{"F/a F!crashed", "F/a F/b", "", "F/a:both F/b:once?"},
		{"F/0x4a5b60 F/0x4a5c00", "F/0x51aa20 F/0x500000", "", "F/0x…:both F/0x…#2:both"},
		{"F/0xffffffff", "F/0x00ffffff F/0xffffffff", "", "F/0x00ffffff:once F/0xffffffff:both"},
	} {
		var got []string
		for _, m := range matchVariants(variants(test.old), variants(test.current)) {
			runs := "none"
			if g := groupOf(m.variants[oldSide], m.variants[newSide]); g != nil {
				runs = map[bool]string{true: "both", false: "once"}[g.Paired]
			}
			if doubtAbout(m.variants[oldSide], m.variants[newSide], fields(test.lacks)) != "" {
				runs += "?"
			}
			got = append(got, m.path+":"+runs)
		}
		if !slices.Equal(got, fields(test.want)) {
			t.Errorf("%q against %q: got %v, want %s", test.old, test.current, got, test.want)
		}
	}
}

func TestACrashOfTheNewSideIsKept(t *testing.T) {
	crash := []*run.Failure{{Kind: results.Crashed}}
	for _, test := range []struct {
		old, current [3][]*run.Failure
		quoted       bool
		doubted      bool
	}{
		{old: [3][]*run.Failure{run.Plain: crash}},
		{current: [3][]*run.Failure{run.SideBySide: crash}, quoted: true},
		{current: [3][]*run.Failure{run.Plain: crash}, quoted: true, doubted: true},
		{old: [3][]*run.Failure{run.Plain: crash}, current: [3][]*run.Failure{run.Plain: crash}, quoted: true},
	} {
		old, current := variants("F")[0], variants("F")[0]
		old.Setbacks, current.Setbacks = test.old, test.current
		if (crashOf(current) != nil) != test.quoted || (doubtAbout(old, current, nil) != "") != test.doubted {
			t.Errorf("%+v: got %v and %q", test, crashOf(current), doubtAbout(old, current, nil))
		}
	}
}

func TestMachineFaults(t *testing.T) {
	for output, want := range map[string][2]bool{ // The second is for a build.
		"write x: No space left on device": {true, true},
		"compile: signal: killed":          {false, true},
		"a.go:1:1: undefined: x":           {false, false},
	} {
		if got := [2]bool{machineFault(output, false) != nil, machineFault(output, true) != nil}; got != want {
			t.Errorf("%q: got %v", output, got)
		}
	}
}

func TestPathsIntoTheCheckoutLeadToTheCopy(t *testing.T) {
	inherited := []string{
		"C_INCLUDE_PATH=/src/m/include:/src/m", "CGO_CFLAGS=-O2 -I/link/m/c", "PATH=/src/m/bin",
		"GOCACHE=/src/m/.cache", "OTHER=/src/more:/old/src/m", "PWD=/src/m",
	}
	want := []string{
		"C_INCLUDE_PATH=/copy/include:/copy", "CGO_CFLAGS=-O2 -I/copy/c", "PATH=/copy/bin:/src/m/bin",
		"GOGC=400", "DATA=/copy/d",
	}
	got := redirect(inherited, fields("GOGC=400 DATA=/src/m/d"), fields("/src/m /link/m"), "/copy")
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNativeInputs(t *testing.T) {
	files := map[string]string{
		"a.go": "// See README.md.\n// #include \"c/mix.c\"", "b.go": "// #include NAME",
		"c/mix.c": "#include <table.txt>", "c/table.txt": "", "c/unused.c": "", "forced.h": "",
		"lib/libx.a": "", "README.md": "",
	}
	all := fields("README.md a.go b.go c/mix.c c/table.txt c/unused.c forced.h lib/libx.a")
	for source, want := range map[string]string{
		"a.go": "[c/mix.c c/table.txt forced.h lib/libx.a]",
		"b.go": "[c/mix.c c/table.txt c/unused.c forced.h lib/libx.a]",
	} {
		read := func(name string) string { return files[name] }
		got := nativeInputs([]string{source}, all, "CGO_CFLAGS=-include forced.h", read)
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestCountsAreComparedAtEqualN(t *testing.T) {
	for pair, want := range map[[2]int]int{{500, 500}: 0, {1000, 1010}: 0, {1500, 1000}: 1500, {1000, 90000}: 2000} {
		if got := equalN(pair[0], pair[1]); got != want {
			t.Errorf("%v: got %d", pair, got)
		}
	}
	sample := func(bytes float64) run.Sample {
		return run.Sample{Values: []results.Value{{Value: bytes, Unit: "B/op"}, {Value: 1, Unit: "allocs/op"}}}
	}
	got := differingUnits(fields("B/op allocs/op"),
		[]run.Sample{sample(100), sample(400)}, []run.Sample{sample(101), sample(100)})
	if !slices.Equal(got, fields("B/op")) {
		t.Errorf("got %v", got)
	}
}

func TestCodeThatNamesAPostponedFolderNeedsIt(t *testing.T) {
	for text, want := range map[string]bool{"data": true, "../data/*.go": true, "metadata": false, "database": false} {
		b := build{listing: reach.NewListing()}
		b.listing.Add(`go:string."` + text + `" SRODATA dupok size=4`)
		if got := b.namesAny([]string{"big/data"}); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}
