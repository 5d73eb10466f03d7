package run

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
)

func runnerFunc(f func(turn Turn) (Sample, error)) Runner {
	return func(_ context.Context, turn Turn) (Sample, error) { return f(turn) }
}

// logged returns a group whose variants write their names to the log when they run.
func logged(log *strings.Builder, names string) *Group {
	g := &Group{}
	for _, name := range names {
		g.Variants = append(g.Variants, &Variant{Name: string(name), Runner: runnerFunc(func(Turn) (Sample, error) {
			log.WriteRune(name)
			return Sample{}, nil
		})})
	}
	return g
}

func roundsOf(v *Variant) (rounds string) {
	for _, s := range v.Samples {
		rounds += fmt.Sprint(s.Round)
	}
	return rounds
}

func TestOrderRotatesAndSamplesKeepTheirRounds(t *testing.T) {
	var log strings.Builder
	var done, total int64
	e := Experiment{
		Groups: []*Group{logged(&log, "ABC"), logged(&log, "xy")}, Rounds: 2, WarmUp: true,
		Prepare:  func(context.Context, int, []*Variant) error { return log.WriteByte(' ') },
		Progress: func(d, t int64) { done, total = d, t },
	}
	if err := e.Run(t.Context()); err != nil || log.String() != " ABCxy BCAyx CABxy" || done != 10 || total != 10 {
		t.Errorf("ran %q, %d of %d samples, %v", &log, done, total, err)
	}
	if got := roundsOf(e.Groups[0].Variants[2]); got != "12" {
		t.Errorf("samples of the rounds %s, want 1 and 2", got)
	}
}

func TestOnlyUndecidedVariantsGoOn(t *testing.T) {
	var log strings.Builder
	g := logged(&log, "ABC")
	a, b := g.Variants[0], g.Variants[1]
	e := Experiment{Groups: []*Group{g}, Rounds: 2, Time: time.Hour, Undecided: func() (map[*Variant]bool, error) {
		return map[*Variant]bool{a: len(a.Samples) < 4, b: true}, nil
	}}
	if err := e.Run(t.Context()); err != nil || log.String() != "ABCBCAABBA" {
		t.Errorf("ran %q, %v", &log, err)
	}
}

func TestTimeCountsBeyondTheFirstRounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := runnerFunc(func(Turn) (Sample, error) {
			time.Sleep(time.Minute)
			return Sample{}, nil
		})
		a, b := &Variant{Runner: slow}, &Variant{Runner: slow}
		e := Experiment{Groups: []*Group{{Variants: []*Variant{a, b}}}, Rounds: 6, Time: 150 * time.Second}
		e.Undecided = func() (map[*Variant]bool, error) { return map[*Variant]bool{a: true, b: true}, nil }
		if err := e.Run(t.Context()); err != nil || len(a.Samples) != 8 {
			t.Errorf("with time for two more rounds: %d samples, %v", len(a.Samples), err)
		}
	})
}

func TestFailureCostsOnlyItsVariant(t *testing.T) {
	var log strings.Builder
	g := logged(&log, "AB")
	g.Variants[1].Runner = runnerFunc(func(turn Turn) (Sample, error) {
		if turn.Round == 1 {
			return Sample{}, &Failure{Kind: results.Wrong}
		}
		return Sample{Iterations: 1, Values: []results.Value{{Value: 1, Unit: "ns/op"}}}, nil
	})
	e := Experiment{Groups: []*Group{g}, Rounds: 3}
	if err := e.Run(t.Context()); err != nil || log.String() != "AAA" {
		t.Errorf("ran %q, %v", &log, err)
	}
	text := results.NewWriter()
	g.Variants[1].Write(text, NewID())
	if text.String() != "BenchmarkB 1 1 wrong\n" {
		t.Errorf("wrote %q", text)
	}
}

func TestInterruptionKeepsWholeRounds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var log strings.Builder
	g := logged(&log, "AB")
	g.Variants[0].Runner = runnerFunc(func(turn Turn) (Sample, error) {
		if turn.Round == 2 {
			cancel()
		}
		return Sample{}, nil
	})
	e := Experiment{Groups: []*Group{g}, Rounds: 5}
	err := e.Run(ctx)
	if !errors.Is(err, context.Canceled) || roundsOf(g.Variants[0]) != "01" || roundsOf(g.Variants[1]) != "01" {
		t.Errorf("kept the rounds %s and %s, %v", roundsOf(g.Variants[0]), roundsOf(g.Variants[1]), err)
	}
}

func TestSuspendedRunIsTakenAgain(t *testing.T) {
	runs := 0
	v := &Variant{Runner: runnerFunc(func(Turn) (Sample, error) {
		runs++
		return Sample{Iterations: runs, Usage: command.Usage{Suspended: runs == 1}}, nil
	})}
	e := Experiment{Groups: []*Group{{Variants: []*Variant{v}}}, Rounds: 1}
	if err := e.Run(t.Context()); err != nil || len(v.Samples) != 1 || v.Samples[0].Iterations != 2 {
		t.Errorf("got %+v, %v", v.Samples, err)
	}
}
