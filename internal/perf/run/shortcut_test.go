package run

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A model gives the time of a side's nth run in some way, or 0 for a crash.
type model func(side int, way Way, n int) float64

func timed(ns, bytes float64) Sample {
	values := []results.Value{{Value: ns, Unit: "ns/op"}, {Value: bytes, Unit: "B/op"}}
	return Sample{Iterations: int(1e9 / ns), Values: values, Usage: command.Usage{Elapsed: 2 * time.Second, Peak: 100}}
}

// pair returns the two sides of a benchmark that behaves as a model says.
func pair(m model) *Group {
	g := &Group{Paired: true}
	for side := range 2 {
		var runs [ways]int
		take := func(way Way) Result {
			runs[way]++
			if ns := m(side, way, runs[way]); ns > 0 {
				return Result{Sample: new(timed(ns, 0))}
			}
			return Result{Failure: &Failure{Kind: results.Crashed}}
		}
		v := &Variant{Runner: runnerFunc(func(turn Turn) (Sample, error) {
			way := SideBySide
			if turn.Started == nil {
				way = Apart
			}
			r := take(way)
			if r.Failure != nil {
				return Sample{}, r.Failure
			}
			return *r.Sample, nil
		})}
		v.Suite = &Suite{Variants: []*Variant{v}, Run: func(context.Context) (map[*Variant]Result, error) {
			return map[*Variant]Result{v: take(Plain)}, nil
		}}
		g.Variants = append(g.Variants, v)
	}
	return g
}

// table is a model with constant times: old and new in plain runs, and then in a short cut.
func table(times ...float64) model {
	return func(side int, way Way, _ int) float64 { return times[2*min(int(way), 1)+side] }
}

// except changes one run of a model.
func except(m model, side int, way Way, n int, ns float64) model {
	return func(s int, w Way, i int) float64 {
		if s == side && w == way && i == n {
			return ns
		}
		return m(s, w, i)
	}
}

func TestShortCutCountsOnlyWhereItAgrees(t *testing.T) {
	if !CanShareCores() {
		t.Skip("it needs two cores on Linux")
	}
	steady := table(100, 100, 100, 100)
	for name, test := range map[string]struct {
		model        model
		why          string // It is empty if the pair runs side by side.
		plain, quick int
	}{
		"no change":                  {steady, "", 1, 6},
		"a loss":                     {table(100, 130, 100, 130), "", 1, 6},
		"a little slower together":   {table(100, 100, 130, 130), "", 1, 6},
		"an unlucky plain run":       {except(steady, 1, Plain, 1, 115), "", 2, 6},
		"a lucky plain run":          {except(steady, 1, Plain, 1, 80), "", 1, 6},
		"an unlucky quick run":       {except(steady, 0, SideBySide, 1, 200), "", 3, 6},
		"one crash side by side":     {except(steady, 1, SideBySide, 3, 0), "", 1, 6},
		"one crash in a plain run":   {except(steady, 0, Plain, 1, 0), "", 1, 6},
		"a lock puts both in step":   {table(100, 120, 125, 125), "the change in ns/op", 6, 3},
		"a loss only side by side":   {table(100, 100, 100, 130), "the change in ns/op", 6, 3},
		"it uses both cores":         {table(100, 100, 200, 200), "its ns/op", 6, 3},
		"it needs a sibling's state": {table(100, 800, 10, 10), "its ns/op", 6, 3},
		"a port is taken":            {table(100, 100, 100, 0), "it fails beside", 6, 0},
	} {
		g := pair(test.model)
		e := Experiment{Groups: []*Group{g}, Rounds: 6, SharedMemory: 1000}
		if err := e.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		v := g.Variants[1]
		wayIsRight := (g.Way == SideBySide) == (test.why == "") && strings.Contains(g.Why, test.why)
		plain, quick := len(v.taken[Plain]), len(v.taken[SideBySide])
		if !wayIsRight || plain != test.plain || quick != test.quick {
			t.Errorf("%s: way %d (%s) after %d plain and %d quick runs, want %+v",
				name, g.Way, g.Why, plain, quick, test)
		}
		if len(v.Samples) != 6 || len(g.Variants[0].Samples) != 6 {
			t.Errorf("%s: %d and %d samples", name, len(g.Variants[0].Samples), len(v.Samples))
		}
	}
}

func TestASideThatWaitsForTheOtherIsSeenInItsUseOfTheCPU(t *testing.T) {
	for busy, want := range map[[2]float64]bool{{1, 1}: false, {1, 0.85}: true, {0.85, 0.85}: false, {1.8, 1}: false} {
		g := pair(nil)
		for way, share := range busy { // These are the old side's shares, alone and side by side.
			waiting, working := timed(100, 0), timed(100, 0)
			waiting.Usage.CPU, working.Usage.CPU = time.Duration(share*2e9), 2*time.Second
			g.Variants[0].taken[way], g.Variants[1].taken[way] = []Sample{waiting}, []Sample{working}
		}
		if got := disagreement(g, SideBySide); (got != "") != want {
			t.Errorf("%v: got %q", busy, got)
		}
	}
}

func TestObstacles(t *testing.T) {
	for why, change := range map[string]func(v *Variant){
		"":          func(*Variant) {},
		"too short": func(v *Variant) { v.taken[Plain][0].Iterations = 1000 },
		"memory":    func(v *Variant) { v.taken[Plain][0].Usage.Peak = 501 },
		"set-up":    func(v *Variant) { v.Suite.Whole = "set-up" },
	} {
		v := &Variant{Suite: &Suite{}}
		v.taken[Plain] = []Sample{timed(100, 0)}
		change(v)
		if got := obstacle([]*Variant{v}, SideBySide, 1000); !strings.Contains(got, why) || (got == "") != (why == "") {
			t.Errorf("got %q, want %q", got, why)
		}
	}
}

func TestSlowdownCorrectsOnlySmallChangesOfCodeThatAllocates(t *testing.T) {
	for _, test := range []struct{ quickNew, bytes, want float64 }{{125, 64, 1.25}, {125, 0, 1}, {500, 64, 1}} {
		g := pair(nil)
		for side, ns := range []float64{125, test.quickNew} {
			g.Variants[side].taken = [ways][]Sample{
				Plain: {timed(100, test.bytes)}, SideBySide: {timed(ns, test.bytes)},
			}
		}
		if got := g.Slowdown(); got < test.want-0.001 || got > test.want+0.001 {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestTwoFailuresEndAVariantAndKeepItsSamples(t *testing.T) {
	g := pair(except(except(table(100, 100), 0, Plain, 4, 0), 0, Plain, 5, 0))
	e := Experiment{Groups: []*Group{g}, Rounds: 6}
	if err := e.Run(t.Context()); err != nil || g.Variants[0].Failure == nil || len(g.Variants[0].Samples) != 3 {
		t.Errorf("got %+v, %v", g.Variants[0], err)
	}
}

func TestAnUndecidedBenchmarkGoesOnWithoutItsSiblings(t *testing.T) {
	g := pair(table(100, 100, 100, 100))
	for _, v := range g.Variants {
		v.Suite.Variants = append(v.Suite.Variants, &Variant{Failure: &Failure{}})
	}
	v := g.Variants[0]
	e := Experiment{Groups: []*Group{g}, Rounds: 6, Time: time.Hour, Undecided: func() (map[*Variant]bool, error) {
		return map[*Variant]bool{v: len(v.Samples) < 10, g.Variants[1]: true}, nil
	}}
	if err := e.Run(t.Context()); err != nil || len(v.taken[Plain]) != 6 || len(v.Samples) != 10 {
		t.Errorf("got %d plain samples of %d, %v", len(v.taken[Plain]), len(v.Samples), err)
	}
}
