//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// workSource is the code that workTests measures.
const workSource = `package work

const cost, allocs, broken = 100, 0, false

var kept []byte

//go:noinline
func allocate() {
	for range allocs {
		kept = make([]byte, 8)
	}
}
`

// workTests has benchmarks that report made-up times, so that verdicts need no
// quiet machine. Each run of BenchmarkWork leaves a line in the file $LOG.
const workTests = `package work

import (
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"
)

func BenchmarkWork(b *testing.B) {
	if err := os.WriteFile("testdata/litter", nil, 0o666); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		allocate()
	}
	b.ReportMetric(cost, "ns/op")
	if log, err := os.OpenFile(os.Getenv("LOG"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err == nil && b.N > 1 {
		fmt.Fprintln(log, os.Getenv("SIDE"), reflect.ValueOf(BenchmarkPair).Pointer()-reflect.ValueOf(os.Getenv).Pointer(), b.N, os.Getpid())
		if text, _ := os.ReadFile(log.Name()); fmt.Sprint(len(text) > 150) == os.Getenv("HANG") {
			b.TempDir()
			os.Rename(log.Name(), log.Name()+".hung")
			time.Sleep(time.Hour)
		}
	}
}

func BenchmarkPair(b *testing.B) {
	for i, impl := range []string{"a", "b"} {
		for _, n := range []int{10, 100} {
			b.Run(fmt.Sprintf("n=%d/impl=%s", n, impl), func(b *testing.B) {
				if broken && impl == "b" && n == 10 {
					panic("boom")
				}
				b.ReportMetric(float64(n*(1+i)), "ns/op")
			})
		}
	}
}
`

// newWorkRepo returns a checkout with a module in the subfolder "sub".
func newWorkRepo(t *testing.T) repo {
	r := newRepo(t)
	r.dir += "/sub"
	r.write("go.mod", "module example.com/work\n\ngo 1.26\n")
	r.write("work.go", workSource)
	r.write("work_test.go", workTests)
	r.write("testdata/input", "")
	r.commit("first")
	return r
}

func (r repo) plant(constants string) {
	r.write("work.go", strings.Replace(workSource, "100, 0, false", constants, 1))
}

// quickAB runs ab with the fewest rounds that decide an allocation count.
func (r repo) quickAB(status int, pattern string, args ...string) comparisonJSON {
	r.Helper()
	flags := []string{"foldhex", "ab", "--rounds=2", "--benchtime=1000x", "--filter=.unit:allocs/op", "--explain=none", "--format=json"}
	return r.comparison(r.expect(status, pattern, append(flags, args...)...))
}

func (r repo) wantChanges(got comparisonJSON, want ...string) {
	r.Helper()
	if diff := cmp.Diff(want, got.changes()); diff != "" {
		r.Error(diff)
	}
}

func TestABJudgesEveryUnitAndGateAgrees(t *testing.T) {
	r := newWorkRepo(t)
	r.plant("120, 1, true")
	r.write("young/young.go", "package young\nconst cost = 1\n")
	r.write("young/young_test.go", "package young\nimport \"testing\"\nfunc BenchmarkYoung(b *testing.B) { b.ReportMetric(cost, \"ns/op\") }\n")
	r.write("bad/bad_test.go", "package bad\nfunc BenchmarkBad(b *testing.B) {}\n")
	before, kept := r.state(), r.out+"/a/b"
	got := r.comparison(r.expect(1, `undefined: testing.*measured 100%.*go tool pprof`,
		"foldhex", "ab", "./...", "--benchtime=100000x", "--format=json", "-o", kept))
	want := []string{"Pair/n=10/impl=b = failed", "Work = worse", "Work B/op = worse", "Work allocs/op = worse", "Young = new"}
	r.wantChanges(got, want...)
	r.wantChanges(r.comparison(r.expect(1, "work/bad", "foldhex", "gate", "--format=json", kept+"/old.txt", kept+"/new.txt")), want...)
	for _, row := range got.Results {
		if row.key() == "Work allocs/op = worse" && (len(row.Causes) != 1 || row.Causes[0].Function != "example.com/work.allocate") {
			t.Errorf("got the causes %v", row.Causes)
		}
	}
	project, _ := filepath.Abs(repository)
	r.expect(0, `Work\S* +100.0n ± 0% +120.0n ± 0% +\+20.00%`, "go", "tool", "-C", project, "benchstat", kept+"/old.txt", kept+"/new.txt")
	if profiles, _ := filepath.Glob(kept + "/*.pprof"); len(profiles) < 4 || r.state() != before {
		t.Errorf("got the profiles %v, or the checkout changed", profiles)
	}
}

func TestABTakesTurnsInFreshLayouts(t *testing.T) {
	r := newWorkRepo(t)
	r.expect(0, "PASS", "foldhex", "ab", "--bench=Work", "--benchtime=7x", "--old-env=SIDE=old", "--new-env=SIDE=new", "--new-env=GOMAXPROCS=1")
	layouts, order := map[string]bool{}, ""
	for line := range strings.Lines(r.shell(`cat "$LOG"`)) {
		fields := strings.Fields(line)
		layouts[fields[0]+fields[1]], order = true, order+fields[0][:1]+fields[2]
	}
	// A decided benchmark stops after the first six rounds. Two layouts may by chance share a distance.
	if want := strings.Repeat("o7n7n7o7", 3); order != want || len(layouts) < 11 {
		t.Errorf("got %d layouts and the order %s; want 12 and %s", len(layouts), order, want)
	}
}

func TestABRefusals(t *testing.T) {
	r := newWorkRepo(t)
	for _, flag := range []string{"--time=0s", "--bench=(", "--skip=(", "--cpu=0", "--rounds=0", "--benchtime=3", "--new-env=GOGC", "--old-flags=race", "--label=Pkg", "--threshold=-1"} {
		name, _, _ := strings.Cut(flag, "=")
		r.expect(2, name, "foldhex", "ab", flag)
	}
	r.expect(2, "--rounds", "foldhex", "ab", "--", "-test.count=3")
	r.expect(1, "no such revision: nowhere", "foldhex", "ab", "--base=nowhere")
	r.expect(1, "nowhere", "foldhex", "ab", ".", "./nowhere")
	r.expect(1, `no benchmark .* matches "Nothing"`, "foldhex", "ab", "--bench=Nothing")
	r.expect(1, `no benchmark .* matches "Pair/Nothing"`, "foldhex", "bench", "--bench=Pair/Nothing")
	r.expect(2, "name another output", "foldhex", "bench", "-o", "work_test.go")
	r.expect(1, "old side. does not build:.*-nonsense", "foldhex", "ab", "--old-flags=-gcflags=-nonsense")
	r.expect(1, "change no binary", "foldhex", "ab", "--new-flags=-tags=unused")
	r.write(".gitignore", "made\n")
	r.write("made/work_test.go", workTests)
	r.expect(1, "git ignores .*made, so it has no old version", "foldhex", "ab", "./made")
	r.expect(1, "outside the checkout", "foldhex", "ab", r.out)
	r.plant("oops")
	r.expect(1, "new side. does not build:.*work.go:3.*FAIL", "foldhex", "ab", "--bench=Work")
}

func TestABLeavesOutOnlyWhatCannotHaveChanged(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells which files a benchmark reads")
	}
	r := newWorkRepo(t)
	const benchmark = "\nvar kept []byte\nfunc BenchmarkRead(b *testing.B) { for i := 0; b.Loop(); i++ { for range size(i) { kept = make([]byte, 8) } } }\n"
	for name, source := range map[string]string{
		"init":   `import ("os"; "strings"; "testing"); var data, _ = os.ReadFile(strings.ToLower("../DATA.TXT")); func size(int) int { return len(data) }`,
		"child":  `import ("os/exec"; "testing"); var data, _ = exec.Command("sh", "-c", "cat ../da?a.txt").Output(); func size(int) int { return len(data) }`,
		"folder": `import ("os"; "testing"); var data, _ = os.ReadDir("../plugins"); func size(int) int { return len(data) }`,
		"late":   `import ("os"; "testing"); var data []byte; func size(i int) int { if i == 1 { data, _ = os.ReadFile("../data.txt") }; return len(data) }`,
	} {
		r.write(name+"/read_test.go", "package read\n"+source+benchmark)
	}
	r.write("data.txt", "a")
	r.commit("readers")
	r.write("data.txt", "aaaaaaaa")
	r.write("plugins/extra.so", "")
	got := r.quickAB(1, "", "./...")
	r.wantChanges(got, slices.Repeat([]string{"Read allocs/op = worse"}, 4)...)
	if !slices.Equal(got.Unchanged, []string{"example.com/work"}) {
		t.Errorf("left out %v", got.Unchanged)
	}
	if got := r.quickAB(0, "", "--all", "--bench=Work"); len(got.Unchanged) > 0 || len(got.Results) == 0 {
		t.Errorf("with --all: got %+v", got)
	}
}

func TestABSeesWhatAChangeDoesToTheBenchmarks(t *testing.T) {
	r := newWorkRepo(t)
	r.write("work_test.go", strings.NewReplacer("BenchmarkPair", "benchmarkPair", "testdata/litter", "nowhere/litter").Replace(workTests))
	got := r.comparison(r.expect(1, "", "foldhex", "ab", "--bench=Work|Pair/n=10$/impl=a", "--benchtime=1x", "--format=json"))
	r.wantChanges(got, "Pair/n=10/impl=a = missing", "Work = failed")

	r.write("work_test.go", strings.Replace(workTests, "\tallocate()\n", "\tkept = make([]byte, 8)\n", 1))
	r.wantChanges(r.quickAB(0, "both sides ran those of the new side", "--bench=Work"))
	r.wantChanges(r.quickAB(1, "each side ran its own", "--bench=Work", "--own-benchmarks"), "Work allocs/op = worse")
}

func TestABKeepsTheNewBenchmarkBesideTestsOfNewCode(t *testing.T) {
	r := newWorkRepo(t)
	r.plant("100, 1, false")
	r.write("extra.go", "package work\nfunc extra() {}\n")
	r.write("extra_test.go", "package work\nimport \"testing\"\nfunc TestExtra(*testing.T) { extra() }\n")
	r.write("fresh_test.go", "package work\nimport \"testing\"\nfunc BenchmarkFresh(b *testing.B) { for b.Loop() { allocate() } }\n")
	r.wantChanges(r.quickAB(1, "does not build there: sub/extra_test.go", "--bench=Fresh"), "Fresh allocs/op = worse")
}

func TestABBuildsAsGoTestDoes(t *testing.T) {
	r := newWorkRepo(t)
	r.write("lib/lib.go", "package lib\nfunc New() *[8]int { return new([8]int) }\n")
	r.write("user/user_test.go", "package user\nimport (\"testing\"; \"example.com/work/lib\")\nfunc BenchmarkUse(b *testing.B) { for range b.N { lib.New()[0]++ } }\n")
	r.commit("more packages")
	r.wantChanges(r.quickAB(1, "", "./user", "--new-flags=-gcflags=./lib=-l"), "Use allocs/op = worse")

	r.write("other.txt", strings.Replace(workSource, "100, 0,", "100, 1,", 1))
	r.write("overlay.json", `{"Replace": {"`+r.dir+`/work.go": "other.txt"}}`)
	r.wantChanges(r.quickAB(1, "", "--bench=Work", "--new-flags=-overlay overlay.json"), "Work allocs/op = worse")

	goCommand, _ := exec.LookPath("go")
	r.shell(`printf '#!/bin/sh\nGOFLAGS=-gcflags=example.com/work/lib=-l exec "` + goCommand + `" "$@"\n' >` + r.out + "/go; chmod +x " + r.out + "/go")
	r.wantChanges(r.quickAB(1, "", "./user", "--new-env=PATH="+r.out+":"+os.Getenv("PATH")), "Use allocs/op = worse")
}

func TestABNamesItsSides(t *testing.T) {
	r := newWorkRepo(t)
	r.shell("git branch topic")
	r.commit("later")
	r.shell("git switch -q topic")
	r.quickAB(0, `main \(\w+\) is no ancestor of the working tree.*--base main\.\.\.`, "--base=main")
	r.expect(0, "pkg: example.com/work\nBenchmarkWork\nBenchmarkWork-3\n$", "foldhex", "ab", "--list", "--cpu=1,3", "--skip=Pair")
}

func TestABInterrupted(t *testing.T) {
	for hang, want := range map[string]string{"true": "interrupted after .* samples.*undecided", "false": "interrupted .*before any sample was finished\n$"} {
		t.Run(hang, func(t *testing.T) {
			r := newWorkRepo(t)
			var stdout, stderr bytes.Buffer
			cmd := r.command("foldhex", "ab", "--bench=Work", "--benchtime=2x", "--rounds=99", "--new-env=HANG="+hang, "-o", r.out+"/kept")
			cmd.Stdout, cmd.Stderr = &stdout, &stderr
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			log := strings.Fields(r.shell(`until cat "$LOG.hung" 2>/dev/null; do sleep 0.1; done`))
			_ = cmd.Process.Signal(os.Interrupt) // Wait tells if it worked.
			err := cmd.Wait()
			if both := stderr.String() + stdout.String(); cmd.ProcessState.ExitCode() != 130 || !regexp.MustCompile("(?s)"+want).MatchString(both) {
				t.Errorf("%v:\n%s", err, both)
			}
			if pid, _ := strconv.Atoi(log[len(log)-1]); syscall.Kill(pid, 0) == nil {
				t.Errorf("the benchmark still runs as process %d", pid)
			}
			r.expect(1, "", "test", "-e", r.out+"/kept")
		})
	}
}

func TestBenchRanks(t *testing.T) {
	r := newWorkRepo(t)
	text, plot := r.out+"/raw.txt", r.out+"/plot.svg"
	r.expect(0, `alternating.*n=10\b.*best.*2.00× slower`, "foldhex", "bench", "--bench=Pair", "--benchtime=1x", "-o", text, "--plot", plot, "--label=host=a b")
	r.expect(0, "\ngo: go1.*\nhost: a b\npkg: example.com/work\n.*# round 5 of .*<svg", "cat", text, plot)
	r.expect(2, `^foldhex: --by none compares nothing`, "foldhex", "bench", "--by=none", "--plot", plot)
	r.plant("100, 0, true")
	r.expect(1, `panic: boom.*crashed.*n=100.*2.00× slower`, "foldhex", "bench", "--bench=Pair", "--benchtime=1x", "--rounds=1")
}
