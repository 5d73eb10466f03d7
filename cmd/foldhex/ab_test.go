//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// workSource has benchmarks that report made-up times, so that verdicts need no
// quiet machine. With LOG set, each slice of BenchmarkWork leaves a line there.
const workSource = `package work

import (
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"
)

const cost, allocs, broken = 100, 0, false

var kept []byte

func BenchmarkWork(b *testing.B) {
	if err := os.WriteFile("testdata/litter", nil, 0o666); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for range allocs {
			kept = make([]byte, 8)
		}
	}
	b.ReportMetric(cost, "ns/op")
	if log, err := os.OpenFile(os.Getenv("LOG"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err == nil {
		fmt.Fprintln(log, os.Getenv("SIDE"), reflect.ValueOf(BenchmarkPair).Pointer()-reflect.ValueOf(os.Getenv).Pointer(), b.N, os.Getpid())
		if info, _ := log.Stat(); info.Size() > 600 && os.Getenv("HANG") != "" {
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

// A workRepo is a git checkout with a module in the subfolder "sub".
type workRepo struct {
	*testing.T
	dir, tmp, out string
}

func newWorkRepo(t *testing.T) workRepo {
	if _, err := exec.LookPath("git"); err != nil || testing.Short() {
		t.Skip("needs git, and links test binaries")
	}
	t.Parallel()
	r := workRepo{t, filepath.Join(t.TempDir(), "sub"), t.TempDir(), t.TempDir()}
	r.write("go.mod", "module example.com/work\n\ngo 1.26\n")
	r.write("work_test.go", workSource)
	r.write("testdata/input", "")
	r.expect(0, "", "sh", "-c", "cd .. && git init -q && git add -A && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test")
	t.Cleanup(func() {
		if left, _ := filepath.Glob(r.tmp + "/*"); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
	return r
}

func (r workRepo) write(name, text string) {
	name = filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r workRepo) plant(constants string) {
	r.write("work_test.go", strings.Replace(workSource, "100, 0, false", constants, 1))
}

func (r workRepo) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), args[0], args[1:]...) // TestMain puts foldhex on the PATH.
	cmd.Dir = r.dir
	cmd.Env = append(cmd.Environ(), "TMPDIR="+r.tmp, "LOG="+r.out+"/log")
	return cmd
}

// expect returns standard output, and looks for the pattern in standard error followed by it.
func (r workRepo) expect(status int, pattern string, args ...string) string {
	r.Helper()
	var stdout, stderr strings.Builder
	cmd := r.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if both := stderr.String() + stdout.String(); cmd.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+pattern).MatchString(both) {
		r.Fatalf("%s: %v; want status %d and %q in:\n%s", args, err, status, pattern, both)
	}
	return stdout.String()
}

func (r workRepo) verdicts(text string) (list []string) {
	var result struct {
		Results []struct{ Name, Unit, Verdict string }
	}
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		r.Fatalf("%v in %s", err, text)
	}
	for _, row := range result.Results {
		if row.Verdict != "same" {
			list = append(list, fmt.Sprint(row))
		}
	}
	slices.Sort(list)
	return list
}

func TestABJudgesEveryUnitAndGateAgrees(t *testing.T) {
	r := newWorkRepo(t)
	r.plant("120, 1, true")
	r.write("young/young_test.go", "package young\nimport \"testing\"\nfunc BenchmarkYoung(b *testing.B) { b.ReportMetric(1, \"ns/op\") }\n")
	r.write("bad/bad_test.go", "package bad\nfunc BenchmarkBad(b *testing.B) {}\n")
	state := []string{"sh", "-c", "find .. -type f -exec cksum {} + | sort"}
	before := r.expect(0, "", state...)

	kept := r.out + "/a/b"
	got := r.verdicts(r.expect(1, `undefined: testing.*will take about.*measured 100%`,
		"foldhex", "ab", "./...", "--rounds=8", "--benchtime=1000000x", "--format=json", "-o", kept))
	want := []string{"{Pair/n=10/impl=b sec/op failed}", "{Work B/op worse}", "{Work allocs/op worse}", "{Work sec/op worse}", "{Young sec/op new}"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	again := r.expect(1, "work/bad", "foldhex", "gate", "--units=all", "--format=json", kept+"/old.txt", kept+"/new.txt")
	if diff := cmp.Diff(got, r.verdicts(again)); diff != "" {
		t.Errorf("gate disagrees:\n%s", diff)
	}
	r.expect(0, `Work\S* +100.0n ± 0% +120.0n ± 0% +\+20.00%`, "go", "tool", "-C", absolute(t, repository), "benchstat", kept+"/old.txt", kept+"/new.txt")
	if r.expect(0, "", state...) != before {
		t.Error("the checkout changed")
	}
}

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestABRunsShuffledPairsInFreshLayouts(t *testing.T) {
	r := newWorkRepo(t)
	r.expect(0, "PASS", "foldhex", "ab", "--bench=Work", "--rounds=8", "--benchtime=7x", "--time=3s",
		"--old-env=SIDE=old", "--new-env=SIDE=new", "--new-env=GOMAXPROCS=1")
	lines := strings.Split(strings.TrimSpace(r.expect(0, "", "cat", r.out+"/log")), "\n")[4:] // Each side is listed and tried once.
	layouts, orders := map[string]bool{}, ""
	for pair := range slices.Chunk(lines, 2) {
		first, second := strings.Fields(pair[0]), strings.Fields(pair[1])
		if first[0] == second[0] || first[2] != "7" || second[2] != "7" {
			t.Fatalf("%q is no pair of 7 iterations each", pair)
		}
		layouts[first[0]+first[1]], layouts[second[0]+second[1]] = true, true
		orders += first[0][:1]
	}
	// Random order has both sides first, and does not merely take turns.
	if len(layouts) < 15 || len(layouts) > 16 || len(orders) > 40 && (!strings.Contains(orders, "oo") || !strings.Contains(orders, "nn")) {
		t.Errorf("%d layouts, want 16; first in each pair: %s", len(layouts), orders)
	}
}

func TestABRefusals(t *testing.T) {
	r := newWorkRepo(t)
	for _, flag := range []string{"--time=0s", "--bench=(", "--rounds=0", "--benchtime=3", "--new-env=GOGC", "--old-flags=race", "--label=Pkg", "--threshold=-1"} {
		name, _, _ := strings.Cut(flag, "=")
		r.expect(2, name, "foldhex", "ab", flag)
	}
	r.expect(1, "no such revision: nowhere", "foldhex", "ab", "--base=nowhere")
	r.expect(1, "nowhere", "foldhex", "ab", ".", "./nowhere")
	r.expect(1, `no benchmark .* matches "Nothing"`, "foldhex", "ab", "--bench=Nothing")
	r.expect(1, `no benchmark .* matches "Pair/Nothing"`, "foldhex", "bench", "--bench=Pair/Nothing")
	r.expect(2, "name another output", "foldhex", "bench", "-o", "work_test.go")
	r.expect(1, "old side. does not build:.*-nonsense", "foldhex", "ab", "--old-flags=-gcflags=-nonsense")
	r.write(".gitignore", "made\n")
	r.write("made/work_test.go", workSource)
	r.expect(1, "git ignores .*made, so it has no old version", "foldhex", "ab", "./made")
	r.expect(1, "outside the checkout", "foldhex", "ab", r.out)
	r.plant("oops")
	r.expect(1, "new side. does not build:.*work_test.go:11.*FAIL", "foldhex", "ab", "--bench=Work")
}

func TestABInterrupted(t *testing.T) {
	r := newWorkRepo(t)
	var stdout bytes.Buffer
	cmd := r.command("foldhex", "ab", "--bench=Work", "--benchtime=1x", "--time=1h", "--new-env=HANG=1", "--format=json", "-o", r.out+"/kept")
	cmd.Stdout = &stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	log := strings.Fields(r.expect(0, "", "sh", "-c", `until cat "$LOG.hung" 2>/dev/null; do sleep 0.1; done`))
	_ = cmd.Process.Signal(os.Interrupt) // Wait tells if it worked.
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || !slices.Contains(r.verdicts(stdout.String()), "{Work sec/op undecided}") {
		t.Errorf("%v:\n%s", err, &stdout)
	}
	if pid, _ := strconv.Atoi(log[len(log)-1]); syscall.Kill(pid, 0) == nil {
		t.Errorf("the benchmark still runs as process %d", pid)
	}
	r.expect(1, "", "test", "-e", r.out+"/kept")
}

func TestBenchRanks(t *testing.T) {
	r := newWorkRepo(t)
	text, plot := r.out+"/raw.txt", r.out+"/plot.svg"
	r.expect(0, `will take about.*n=10\b.*best.*2.00× slower`, "foldhex", "bench", "--bench=Pair", "--benchtime=1x", "-o", text, "--plot", plot, "--label=host=a b")
	r.expect(0, "\ngo: go1.*\nhost: a b\npkg: example.com/work\n.*<svg", "cat", text, plot)
	r.expect(2, `^foldhex: --by none compares nothing`, "foldhex", "bench", "--by=none", "--plot", plot)
	r.plant("100, 0, true")
	r.expect(1, `panic: boom.*crashed.*n=100.*2.00× slower`, "foldhex", "bench", "--bench=Pair", "--benchtime=1x")
}
