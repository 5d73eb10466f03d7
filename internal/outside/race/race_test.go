package race

import (
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/testutil/testsolver"
)

func TestMain(m *testing.M) {
	testsolver.Main()
	os.Exit(m.Run())
}

func contestant(name string, clock Clock, args []string) Contestant {
	return Contestant{Solver: judge.Solver{Name: name, SelfTimed: clock == SelfTimed, Command: runner.Command{Args: args}}}
}

func newRace(t *testing.T, puzzle *judge.Puzzle, rounds int, contestants ...Contestant) Race {
	t.Helper()
	generate := judge.Walks(inputs.HexRecipe{})
	if puzzle == judge.Fold {
		generate = judge.Sheets(inputs.FoldRecipe{})
	}
	workloads, err := Generated(t.Context(), generate, []int64{200}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return Race{Puzzle: puzzle, Contestants: contestants, Workloads: workloads, Rounds: rounds, Progress: func(_, _ int64) {}}
}

// written reads the results back as a report does, by implementation.
func written(t *testing.T, raced *Results) map[string]*results.Benchmark {
	t.Helper()
	var text strings.Builder
	if err := raced.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	file, err := results.Read(strings.NewReader(text.String()), "race")
	if err != nil {
		t.Fatal(err)
	}
	byImpl := map[string]*results.Benchmark{}
	for _, b := range file.Benchmarks {
		name, _ := url.PathUnescape(results.ParseName(b.Name).Get("impl"))
		byImpl[name] = b
	}
	return byImpl
}

func TestFailuresAreResultsWithoutTimes(t *testing.T) {
	r := newRace(t, judge.Hex, 2)
	// This one is right in the warm-up and the first round, until the input rotates.
	inputs := r.Workloads[Process][0].inputs
	inputs[0] = inputs[1]
	lucky := contestant("lucky", Process, testsolver.Args("say", inputs[1].Want.Part1+" "+inputs[1].Want.Part2))
	slow := contestant("slow", Process, testsolver.Args("sleep"))
	slow.Timeout = time.Millisecond
	overflow := contestant("overflow", Process, testsolver.Args("fail", "too large"))
	refuser := overflow
	refuser.Name, refuser.serve = "refuser", new(contestant("", SelfTimed, testsolver.Args("say", "too-large")).Solver)
	r.Contestants = []Contestant{contestant("try-2", Process, testsolver.Args("hex", "none")), lucky, slow, overflow, refuser}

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

// A self-timed run is refused as a whole, whichever input of its rotation is too large.
func TestRefusalWithinARotation(t *testing.T) {
	refuser := contestant("refuser", SelfTimed, testsolver.Args("refuse", "9 1 2\ntoo-large"))
	refuser.serve = new(contestant("", SelfTimed, testsolver.Args("say", "9 1 2")).Solver)
	raced, err := newRace(t, judge.Hex, 1, refuser).Run(t.Context())
	if b := written(t, raced)["refuser"]; err != nil || b.Failure != results.TooLarge || raced.Faulty() {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestCancelKeepsFinishedRounds(t *testing.T) {
	right := testsolver.Args("hex", "none")
	r := newRace(t, judge.Hex, 10, contestant("a", Process, right), contestant("b", Process, right))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.Progress = func(done, _ int64) {
		if done == 7 { // the warm-up, two rounds and a half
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
	if s := secondHalf([]time.Duration{900, 900, 10, 20}, []judge.Case{{Text: []byte("n")}, {Text: []byte("se")}}); s != (sample{calls: 2, elapsed: 30, bytes: 3}) {
		t.Errorf("got %+v", s)
	}
	r := newRace(t, judge.Hex, 1, contestant("instant", SelfTimed, testsolver.Args("say", "0 1 2\n0 1 2")))
	r.Workloads[SelfTimed][0].inputs = []judge.Case{{Want: judge.Want{Part1: "1", Part2: "2"}}}
	if raced, err := r.Run(t.Context()); err != nil || !strings.Contains(raced.benchmarks[0].verdict.Why, "every time is zero") {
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
	}{
		{judge.Hex, "go", "main.go", []string{"go", "run"}},
		{judge.Fold, "python", "fold.py", []string{"python3"}},
	} {
		t.Run(example.language, func(t *testing.T) {
			path := filepath.Join(docs, "selftimed", example.file)
			source, err := os.ReadFile(path)
			shown := regexp.MustCompile("(?s)```" + example.language + "\n(.*?)```").FindSubmatch(page)
			if err != nil || shown == nil || !strings.Contains(string(source), string(shown[1])) {
				t.Errorf("the page does not quote %s (%v)", path, err)
			}
			if _, err := exec.LookPath(example.command[0]); err != nil {
				t.Skip(err)
			}
			raced, err := newRace(t, example.puzzle, 1, contestant("doc", SelfTimed, append(example.command, path))).Run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if b := written(t, raced)["doc"]; len(b.Times()) != 1 {
				t.Errorf("%s: %s", b.Failure, raced.benchmarks[0].verdict.Why)
			}
		})
	}
}
