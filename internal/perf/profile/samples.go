package profile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A frame is one call on a stack.
type frame struct {
	function, file string
	line           int
	start          int // the line at which the function begins
}

// A sample is one call stack of a run.
type sample struct {
	stack []frame // innermost first
	cost  float64 // for each operation, in the unit
	// count is the number of random events behind the cost. It is infinite if every one was recorded.
	count      float64
	objectSize float64 // in a memory profile

	// It is charged to a frame, whose line has some text and may call a function outside the user's modules.
	owner        frame
	text, callee string
	from         frame // This is the outermost frame in those modules, usually the benchmark's.
}

// A site is a function, and the line of the benchmark from which it is reached.
// Whole stacks would be more exact, but most have too few samples to subtract.
type site struct {
	function string
	from     frame
}

func (s sample) function() string { return s.owner.function }
func (s sample) site() site       { return site{s.function(), s.from} }

// samples are some or all of a profile.
type samples []sample

func (list samples) chargedTo(function string) samples {
	return lists.Where(list, func(s sample) bool { return s.function() == function })
}

func (list samples) total() (sum float64) {
	for _, s := range list {
		sum += s.cost
	}
	return sum
}

// variance returns the variance of the total that comes from taking random samples.
func (list samples) variance() (sum float64) {
	for _, s := range list {
		sum += s.cost * s.cost / s.count
	}
	return sum
}

func (list samples) scale(factor float64) {
	for i := range list {
		list[i].cost *= factor
	}
}

// totalsBy adds up the costs of the samples that have the same key.
func totalsBy[K comparable](list samples, key func(sample) K) map[K]float64 {
	totals := map[K]float64{}
	for _, s := range list {
		totals[key(s)] += s.cost
	}
	return totals
}

// A recording is the timed part of one run's profile.
type recording struct {
	Run
	samples
	// collecting is the garbage collector's background work, and allocating is all the work that causes it.
	collecting, allocating float64
}

func (c *costs) read(run Run, unit string) (recording, error) {
	all, period, err := readProfile(run.File, kinds[unit].name)
	if err != nil {
		return recording{}, fmt.Errorf("the profile %s: %w", run.File, err)
	}
	if run.Iterations <= 0 {
		return recording{}, fmt.Errorf("the profile %s has no iterations", run.File)
	}
	launched := slices.ContainsFunc(all, func(s sample) bool {
		return s.calls(launch) && slices.ContainsFunc(s.stack, c.owns)
	})
	r := recording{Run: run}
	for _, s := range all {
		s.cost /= kinds[unit].perUnit * float64(run.Iterations)
		switch {
		case unit == timeUnit:
		case period <= 1:
			s.count = math.Inf(1)
		default: // The runtime has divided by the chance that an object is recorded.
			s.count *= -math.Expm1(-s.objectSize / period)
		}
		if s.calls("runtime.gcBgMarkWorker", "runtime.bgsweep", "runtime.bgscavenge") {
			r.collecting += s.cost
		} else if s.calls(allocate) {
			r.allocating += s.cost
		}
		isUntimed := launched && s.calls(firstCall) || s.isHarness() || c.isPaused(s.stack)
		if !isUntimed && s.cost > 0 && s.count > 0 && c.charge(&s) {
			r.samples = append(r.samples, s)
		}
	}
	return r, nil
}

// calls reports whether the name of any function on the stack starts with one of the prefixes.
func (s sample) calls(prefixes ...string) bool {
	return slices.ContainsFunc(s.stack, func(f frame) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(f.function, prefix) })
	})
}

// charge gives a sample to its innermost frame in the user's modules. A goroutine that a library
// started is charged to its outermost function. It reports false for the work of the runtime and
// of the testing package themselves.
func (c *costs) charge(s *sample) bool {
	owner, mayBeLibrary := slices.IndexFunc(s.stack, c.owns), !s.calls("testing.")
	for i, f := range slices.Backward(s.stack) {
		isRuntime := strings.HasPrefix(f.function, "runtime") || strings.HasPrefix(f.function, "internal/")
		if owner < 0 && mayBeLibrary && !isRuntime && strings.Contains(f.function, ".") {
			owner = i
		}
		if s.from == (frame{}) && c.owns(f) {
			s.from = f
		}
	}
	if owner < 0 {
		return false
	}
	s.owner = s.stack[owner]
	s.text = c.text(s.owner.file, s.owner.line)
	if owner > 0 {
		s.callee = s.stack[owner-1].function
	}
	return true
}

// The testing package calls a benchmark from firstCall with b.N = 1, and then from
// launch with the real count. One that uses b.Loop does everything in its first call.
const (
	firstCall = "testing.(*B).run1"
	launch    = "testing.(*B).launch"
)

// isHarness reports whether a sample belongs to the test binary's work around its benchmarks.
func (s sample) isHarness() bool {
	return s.calls("runtime.main", "runtime/pprof.", "testing.tRunner", "testing.(*common).runCleanup",
		"testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer")
}

// subtract removes the work that is done only once, which a run of one iteration shows.
func (r *recording) subtract(setUp samples) {
	if r.Iterations < minIterations || setUp == nil {
		return
	}
	// Set-up does not take equally long in two runs, so a small remainder is no timed work.
	const drift, deviations = 0.3, 2
	iterations, setUpBySite := float64(r.Iterations), totalsBy(setUp, sample.site)
	var timed samples
	for _, group := range lists.Partition(r.samples, sample.site) {
		whole, once := samples(group).total()*iterations, setUpBySite[group[0].site()]
		luck := deviations * math.Sqrt(2*samples(group).variance()) * iterations
		share := 1 - once/whole
		if isNoise := share < 0.5 && luck > 0 && whole-once < drift*once+luck; isNoise || share <= 0 {
			continue
		}
		for _, s := range group {
			s.cost *= share * iterations / (iterations - 1)
			s.count *= share * share // The noise stays as large as it was.
			timed = append(timed, s)
		}
	}
	r.samples = timed
}

const allocate = "runtime.mallocgc"

// addCollector charges the garbage collector's background work to the code that
// allocates. It counts only as far as it can have held the benchmark up, which is
// for the time that the benchmark's own samples leave unexplained.
func (r *recording) addCollector() {
	delay := min(r.collecting, max(0, r.Value-r.total()))
	for i, s := range r.samples {
		if s.calls(allocate) {
			r.samples[i].cost += delay * s.cost / r.allocating
		}
	}
}

// tinyBlock is the size of the blocks into which the runtime packs small objects
// without pointers. A profile has only the first object of each block.
const tinyBlock = 16

// addTinyObjects shares the allocations that the profile lacks among the samples of tiny blocks.
func (r *recording) addTinyObjects() {
	blocks := totalsBy(r.samples, func(s sample) float64 { return s.objectSize })[tinyBlock]
	lacking := max(0, r.Value-r.total())
	for i, s := range r.samples {
		if s.objectSize == tinyBlock {
			r.samples[i].cost *= min(1+lacking/blocks, tinyBlock)
		}
	}
}
