package measure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Sides says what a comparison compares.
type Sides struct {
	Old, New Source
	// OwnBenchmarks lets the old side run its own test files, and not those of the new side.
	OwnBenchmarks bool
	// All measures a package even if it cannot have changed.
	All bool

	history *History // If it is set, both sides get its test files.
}

// A Comparison is an experiment on two builds of the checkout around the current folder.
type Comparison struct {
	*session
	Sides
	checkout  checkout.Checkout
	dir       string
	copies    []*checkout.Copy
	differing []string // are the files that differ between the copies, sorted

	unchanged []string // are the packages that were left out
	remarks   []string
	untracked bool // The old side has been given the untracked files.
}

// Prepare copies and builds both sides, and lists their benchmarks. If it
// succeeds, the caller must call Close.
func Prepare(ctx context.Context, source checkout.Checkout, sides Sides, o Options) (c *Comparison, err error) {
	o.Labels = append(slices.Clip(o.Labels), [2]string{"old", sides.Old.String()}, [2]string{"new", sides.New.String()})
	if c, err = newComparison(source, sides, o); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx); err != nil {
		c.Close(ctx)
		return nil, err
	}
	return c, nil
}

func newComparison(source checkout.Checkout, sides Sides, o Options) (c *Comparison, err error) {
	c = &Comparison{Sides: sides, checkout: source}
	if c.dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	c.session, err = newSession(o)
	return c, err
}

func (c *Comparison) prepare(ctx context.Context) (err error) {
	if err := c.addCopy(ctx, "old", c.Old); err != nil {
		return err
	}
	if err := c.addCopy(ctx, "new", c.New); err != nil {
		return err
	}
	if c.history != nil {
		if err := c.history.shareTests(ctx, c); err != nil {
			return err
		}
	}
	if c.differing, err = checkout.Diff(ctx, c.copies[oldSide], c.copies[newSide]); err != nil {
		return err
	}
	if err := c.findPackages(ctx); err != nil {
		return err
	}
	if err := c.linkAll(ctx); err != nil {
		return err
	}
	var states []packageState
	for _, p := range c.packages {
		state, err := c.preparePackage(ctx, p)
		if err != nil {
			return err
		}
		states = append(states, state)
	}
	if err := c.checkSelection(); err != nil {
		return err
	}
	if !slices.Equal(c.Old.Flags, c.New.Flags) && slices.Equal(c.Old.Env, c.New.Env) && !slices.ContainsFunc(states, func(s packageState) bool { return !s.sameBinary }) {
		return errors.New("the build flags change no binary: both sides would run the same code")
	}
	for i, p := range c.packages {
		if err := c.choose(p, states[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *Comparison) remark(format string, args ...any) {
	c.remarks = append(c.remarks, fmt.Sprintf(format, args...))
}

// choose gives a group to each benchmark of a package that has to be measured.
func (c *Comparison) choose(p *testPackage, state packageState) error {
	before, after := p.builds[oldSide], p.builds[newSide]
	if state.sameBinary && !state.readsChange && !c.All && len(p.benchmarks) > 0 {
		c.unchanged = append(c.unchanged, p.path)
		if before.err = nil; !state.testsDiffer {
			after.err = nil
		}
		// What the change did to the benchmarks themselves still counts.
		p.benchmarks = slices.DeleteFunc(p.benchmarks, func(b *benchmark) bool {
			v := b.variants[newSide]
			return v != nil && (v.Failure == nil || v.Failure.Kind.Declined() || !state.testsDiffer)
		})
	}
	if after.err != nil {
		c.Note(after.err.Error())
	} else if before.err != nil {
		if err := c.brokenAtBase(before.err); err != nil {
			return err
		}
	}
	for _, b := range p.benchmarks {
		old, current := b.variants[oldSide], b.variants[newSide]
		switch {
		case current == nil || current.Failure != nil:
			if old != nil { // One iteration shows that it existed.
				old.Samples = []run.Sample{old.test.First}
			}
		case old != nil && old.Failure == nil:
			b.group = &run.Group{Variants: []*run.Variant{&old.Variant, &current.Variant}}
		case old != nil && old.Failure.Kind != results.Skipped && len(c.copies[oldSide].Lacks) > 0:
			return c.brokenAtBase(fmt.Errorf("%s failed: %w", before.side.of(b.path), old.Failure))
		default: // With nothing to compare it with, one run shows that it works.
			b.group = &run.Group{Variants: []*run.Variant{&current.Variant}, Rounds: 1}
		}
	}
	return nil
}
