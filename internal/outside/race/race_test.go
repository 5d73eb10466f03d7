package race

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/perf/results"
)

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0") // Under the race detector a solver would else linger for a second.
	testscript.Main(m, map[string]func(){"solver": func() { act(os.Args[1], os.Args[2]) }})
}

// acting returns the command that runs the test binary as a solver, in one of the modes of act.
func acting(mode, word string) []string { return []string{"solver", mode, word} }

// mostMoves is the longest walk that the solvers "crashes" and "floods" can take.
const mostMoves = 100

func act(mode, word string) {
	switch mode {
	case "say":
		fmt.Println(word)
	case "fail":
		log.Fatal(word)
	case "sleep":
		time.Sleep(time.Hour)
	case "hex":
		text, _ := io.ReadAll(os.Stdin)
		answer, _ := foldhex.Hex(text) // An error gives a wrong answer.
		for word == "floods" && answer.Steps > mostMoves {
			fmt.Print(strings.Repeat("17\n", 1<<15))
		}
		if word == "crashes" && answer.Steps > mostMoves {
			log.Fatal("no room")
		}
		if word == "wrong on se" && strings.Contains(string(text), "se") {
			answer.Part1--
		}
		fmt.Println(answer.Part1, answer.Part2)
	}
}

func solver(name string, clock Clock, args []string) judge.Solver {
	return judge.Solver{Name: name, SelfTimed: clock == SelfTimed, Command: runner.Command{Args: args}}
}

func newRace(t *testing.T, puzzle *judge.Puzzle, rounds int, solvers ...judge.Solver) Race {
	t.Helper()
	generate := judge.Walks(inputs.HexRecipe{})
	if puzzle == judge.Fold {
		generate = judge.Sheets(inputs.FoldRecipe{})
	}
	workloads, err := Generated(t.Context(), []judge.Generator{generate}, []int64{200}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return Race{Puzzle: puzzle, Solvers: solvers, Workloads: workloads, Rounds: rounds}
}

// readBack reads the results as a report does.
func readBack(t *testing.T, raced *Results) []*results.Benchmark {
	t.Helper()
	text := raced.Text()
	file, err := results.Read(bytes.NewReader(text), "race")
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Benchmarks) != len(raced.benchmarks) {
		t.Fatalf("want %d benchmarks in\n%s", len(raced.benchmarks), text)
	}
	return file.Benchmarks
}

// written returns the results by implementation.
func written(t *testing.T, raced *Results) map[string]*results.Benchmark {
	t.Helper()
	byImpl := map[string]*results.Benchmark{}
	for _, b := range readBack(t, raced) {
		_, escaped, _ := strings.Cut(b.Path(), "/impl=")
		name, _ := url.PathUnescape(escaped)
		byImpl[name] = b
	}
	return byImpl
}

func TestFailuresAreResultsWithoutTimes(t *testing.T) {
	r := newRace(t, judge.Hex, 2)
	// This one is right in the warm-up and the first round, until the input rotates.
	inputs := r.Workloads[Process][0].inputs
	inputs[0] = inputs[1]
	lucky := solver("lucky", Process, acting("say", inputs[1].Want.Part1+" "+inputs[1].Want.Part2))
	slow := solver("slow", Process, acting("sleep", ""))
	slow.Timeout = time.Millisecond
	overflow := solver("overflow", Process, acting("fail", "too large"))
	refuser := overflow
	refuser.Name, refuser.BuiltIn = "refuser", true
	r.Solvers = []judge.Solver{solver("try-2", Process, acting("hex", "none")), lucky, slow, overflow, refuser}

	raced, err := r.Run(t.Context())
	if err != nil || !raced.Faulty() {
		t.Fatalf("faulty = %v, %v", raced.Faulty(), err)
	}
	got := written(t, raced)
	if b := got["try-2"]; b == nil || b.Failure != "" || len(b.Times()) != 2 {
		t.Errorf("the right solver: %+v", b)
	}
	for name, want := range map[string]results.Failure{
		"lucky": results.Wrong, "slow": results.Timeout, "overflow": results.Crashed, "refuser": results.TooLarge,
	} {
		if b := got[name]; b.Failure != want || len(b.Times()) > 0 {
			t.Errorf("%s: got %+v, want %s and no time", name, b, want)
		}
	}
}

func TestWrongAnywhereIsRankedNowhere(t *testing.T) {
	walk := func(text, part1 string) judge.Case {
		return judge.Case{Name: text, Text: []byte(text), Want: judge.Want{Part1: part1, Part2: part1}}
	}
	easy, hard := walk("n,n", "2"), walk("se,s", "2")
	long := walk(strings.Repeat("n,", mostMoves)+"n", strconv.Itoa(mostMoves+1))
	for name, test := range map[string]struct {
		mistake       string
		check, second judge.Case
		want          [2]results.Failure
	}{
		"wrong in a check":        {"wrong on se", hard, easy, [2]results.Failure{results.Wrong, results.Wrong}},
		"wrong in a later group":  {"wrong on se", easy, hard, [2]results.Failure{results.Wrong, results.Wrong}},
		"crashes in a check":      {"crashes", long, easy, [2]results.Failure{results.Crashed, results.Crashed}},
		"crashes on a large size": {"crashes", easy, long, [2]results.Failure{"", results.Crashed}},
		"floods on a large size":  {"floods", easy, long, [2]results.Failure{"", results.TooLarge}},
	} {
		r := Race{
			Puzzle: judge.Hex, Checks: []judge.Case{test.check}, Rounds: 1,
			Solvers:   []judge.Solver{solver("mine", Process, acting("hex", test.mistake))},
			Workloads: map[Clock][]Workload{Process: {{"n=1", []judge.Case{easy}}, {"n=2", []judge.Case{test.second}}}},
		}
		raced, err := r.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for i, b := range readBack(t, raced) {
			if b.Failure != test.want[i] || (len(b.Times()) == 1) != (test.want[i] == "") {
				t.Errorf(
					"%s: %s has the failure %q and %d times, want %q",
					name,
					b.Name,
					b.Failure,
					len(b.Times()),
					test.want[i],
				)
			}
		}
	}
}

func TestCancelKeepsFinishedRounds(t *testing.T) {
	right := acting("hex", "none")
	r := newRace(t, judge.Hex, 10, solver("a", Process, right), solver("b", Process, right))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.Progress = func(done, _ int64) {
		if done == 4 { // Two solvers have finished two rounds.
			cancel()
		}
	}
	raced, err := r.Run(ctx)
	got := written(t, raced)
	if !errors.Is(err, context.Canceled) || len(got["a"].Times()) != 2 || len(got["b"].Times()) != 2 {
		t.Errorf("got %v, with %d and %d samples", err, len(got["a"].Times()), len(got["b"].Times()))
	}
}

func TestOnlyTheSecondHalfIsTimed(t *testing.T) {
	s := newSample([]time.Duration{900, 900, 10, 20}, []judge.Case{{Text: []byte("n")}, {Text: []byte("se")}})
	if s.Iterations != 2 || s.Value("ns/op") != 15 || s.Value("MB/s") != 100 {
		t.Errorf("got %+v", s)
	}
	r := newRace(t, judge.Hex, 1, solver("instant", SelfTimed, acting("say", "0 1 2\n0 1 2")))
	r.Workloads[SelfTimed][0].inputs = []judge.Case{{Want: judge.Want{Part1: "1", Part2: "2"}}}
	if raced, err := r.Run(
		t.Context(),
	); err != nil ||
		!strings.Contains(raced.benchmarks[0].verdict.Why, "every time is zero") {
		t.Errorf("got %q, %v", raced.benchmarks[0].verdict.Why, err)
	}
}

func TestDocumentedSelfTimedSolvers(t *testing.T) {
	const docs = "../../../docs"
	page, err := os.ReadFile(filepath.Join(docs, "your-solver.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range []struct {
		puzzle         *judge.Puzzle
		language, file string
		command        []string
		quoted         bool // the page shows a part of the file
	}{
		{judge.Hex, "go", "main.go", []string{"go", "run"}, false},
		{judge.Fold, "python", "fold.py", []string{"python3"}, true},
	} {
		t.Run(example.language, func(t *testing.T) {
			path := filepath.Join(docs, "selftimed", example.file)
			source, err := os.ReadFile(path)
			shown := regexp.MustCompile("(?s)```" + example.language + "\n(.*?)```").FindSubmatch(page)
			if err != nil || example.quoted && (shown == nil || !strings.Contains(string(source), string(shown[1]))) {
				t.Errorf("the page does not quote %s (%v)", path, err)
			}
			if _, err := exec.LookPath(example.command[0]); err != nil {
				t.Skip(err)
			}
			raced, err := newRace(
				t,
				example.puzzle,
				1,
				solver("doc", SelfTimed, append(example.command, path)),
			).Run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if b := written(t, raced)["doc"]; len(b.Times()) != 1 {
				t.Errorf("%s: %s", b.Failure, raced.benchmarks[0].verdict.Why)
			}
		})
	}
}
