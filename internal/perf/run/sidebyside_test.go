package run

import (
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// serial returns the outcome of a run that keeps one core busy for a second.
func serial(v *Variant) outcome {
	return outcome{
		variant: v,
		sample: Sample{
			Iterations: 1e6, Values: []results.Value{{Value: 1000, Unit: "ns/op"}},
			Usage: command.Usage{Elapsed: time.Second, CPU: time.Second},
		},
		demand: demand{running: time.Second, busy: time.Second, memory: 100},
	}
}

func TestProbeAllowsOnlyWhatFits(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		change func(a, b *outcome)
		want   bool
	}{
		"serial":              {func(_, _ *outcome) {}, true},
		"equal collectors":    {func(a, b *outcome) { a.demand.excess, b.demand.excess = 150*ms, 170*ms }, true},
		"one collector":       {func(_, b *outcome) { b.demand.excess = 100 * ms }, false},
		"both parallel":       {func(a, b *outcome) { a.demand.excess, b.demand.excess = 900*ms, 900*ms }, false},
		"much memory":         {func(a, _ *outcome) { a.demand.memory = 501 }, false},
		"starts programs":     {func(a, _ *outcome) { a.demand.running = 100 * ms }, false},
		"short":               {func(a, _ *outcome) { a.sample.Iterations = 1000 }, false},
		"failed":              {func(a, _ *outcome) { a.failure = &Failure{} }, false},
		"the kernel is quiet": {func(a, _ *outcome) { a.demand, a.sample.Usage.CPU = demand{}, 0 }, false},
	} {
		outcomes := []outcome{serial(&Variant{}), serial(&Variant{})}
		test.change(&outcomes[0], &outcomes[1])
		if got := new(Group).trySideBySide(outcomes, 1000); got != test.want {
			t.Errorf("%s: side by side is %t", name, got)
		}
	}
}

func TestCollisionsEndSideBySide(t *testing.T) {
	for name, test := range map[string]struct {
		change func(o *outcome)
		want   int // is the first round that counts as a collision, or 0
	}{
		"undisturbed":       {func(*outcome) {}, 0},
		"a little slower":   {func(o *outcome) { o.sample.Values[0].Value = 1300 }, 0},
		"a port is taken":   {func(o *outcome) { o.failure = &Failure{} }, 1},
		"waits for a lock":  {func(o *outcome) { o.sample.Usage.Elapsed *= 2 }, 2},
		"shares the memory": {func(o *outcome) { o.sample.Values[0].Value = 1800 }, 2},
	} {
		a, b := &Variant{}, &Variant{}
		g := &Group{Variants: []*Variant{a, b}, turns: 1}
		g.trySideBySide([]outcome{serial(a), serial(b)}, 1000)
		got := 0
		for round := 1; round < 6 && got == 0; round++ {
			outcomes := []outcome{serial(a), serial(b)}
			test.change(&outcomes[1])
			if g.turns++; g.collided(outcomes) {
				got = round
			}
		}
		if got != test.want {
			t.Errorf("%s: collided in round %d, want %d", name, got, test.want)
		}
	}
}

func TestBorrowedProbeIsNoSample(t *testing.T) {
	a, b := &Variant{}, &Variant{}
	g := &Group{Variants: []*Variant{a, b}}
	g.trySideBySide([]outcome{serial(a), serial(b)}, 1000)
	if g.Like(make([]Runner, 1)).SideBySide {
		t.Error("one runner is side by side with itself")
	}
	like := g.Like(make([]Runner, 2))
	if !like.SideBySide {
		t.Fatal("two runners alternate in place of two that ran side by side")
	}
	g.alternate()
	like.alternate()
	if own, borrowed := len(a.Samples), len(like.Variants[0].Samples); own != 1 || borrowed != 0 {
		t.Errorf("after a collision, the group keeps %d samples and its likeness %d, want 1 and 0", own, borrowed)
	}
}
