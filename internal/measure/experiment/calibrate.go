package experiment

import (
	"math"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
)

const (
	// minLoop is the least time for the iterations of a slice. Shorter slices follow
	// a machine's drift more closely, but start with cold caches.
	minLoop = 4 * time.Millisecond
	// loopPerSetUp keeps a benchmark's set-up, which every slice repeats, to a sixth of its time.
	loopPerSetUp = 5
	// processStart is what any test binary may take to start and end. Slices several times as long
	// would waste less time, but give fewer pairs whose halves lie further apart, and wider intervals.
	processStart = 10 * time.Millisecond
	// loopPerTimedSetUp keeps set-up that is timed to about 5% of a result.
	loopPerTimedSetUp = 20
	// minCollections is how many garbage collections a slice should span.
	minCollections = 6
	// Below this many bytes a second, even a heap full of pointers costs the collector about 1%.
	minAllocationRate = 4e6
	// A cost of this share must be neither missed nor made up.
	costlyShare = 0.02
	// Where a short slice would hide a cost, it may take up to go test's own
	// default, whatever the time allowed.
	goTestLoop = time.Second
	// maxIterations is go test's limit.
	maxIterations = 1e9
)

// A sizing says how many iterations a slice of one benchmark needs on one side.
type sizing struct {
	setUp, perOp float64       // seconds of a process: fixed, and for each iteration
	wanted       float64       // the iterations that use the time well
	allowed      float64       // the most that the time permits
	required     float64       // the fewest that hide no cost, whatever the time permits
	reason       string        // for required
	collects     bool          // whether it allocates enough to make the collector run
	memory       [2]allocation // in bytes, and in objects
}

// An allocation is split into what a slice makes once, as a pool or a lazy table
// does, and what each iteration makes.
type allocation struct{ once, perOp float64 }

func (s sizing) wall(n int) time.Duration {
	return time.Duration((s.setUp + s.perOp*float64(n)) * float64(time.Second))
}

// A prober runs a benchmark with the collector's trace on.
type prober func(n int, expected time.Duration) (gobench.Slice, error)

// calibrate lengthens trial slices until one meets the benchmark's needs or
// reaches the limit on its time. It also returns the last of them.
func calibrate(probe prober, least, limit time.Duration) (sizing, gobench.Slice, error) {
	single, err := probe(1, 0)
	if err != nil || single.Timed() >= max(least, limit, goTestLoop) {
		return sizing{perOp: single.Wall.Seconds(), wanted: 1, allowed: 1}, single, err
	}
	// From two iterations on, go test calls a b.N benchmark twice, set-up and all.
	short, err := probe(2, single.Wall)
	if err != nil || short.Timed()-single.Timed() >= max(least, limit, single.Timed()/2) { // One iteration fills a slice.
		return sizing{setUp: (single.Wall - single.Timed()).Seconds(), perOp: single.Timed().Seconds(), wanted: 1, allowed: 1}, short, err
	}
	short.Wall = min(short.Wall, 2*single.Wall) // One of the two was probably not disturbed.
	// A disturbance taken for set-up would lengthen every slice, so a quick trial is repeated.
	for tries := 0; tries < 3 && short.Wall > processStart && short.Wall < 5*processStart; tries++ {
		again, err := probe(2, short.Wall)
		if err != nil {
			return sizing{}, again, err
		}
		short.Wall = max(min(short.Wall, again.Wall), short.Timed())
	}
	goal := max(least, min(short.Wall, limit))
	target := max(3, 2*goal.Seconds()/max(short.Timed().Seconds(), 1e-9))
	for last, perOp := short, 0.0; ; {
		// All of the last trial's time may have gone into its iterations, with the timer stopped.
		growth := min(target/float64(last.Iterations), max(10, min(100, goTestLoop.Seconds()/last.Wall.Seconds())))
		if last, err = probe(int(math.Ceil(growth*float64(last.Iterations))), time.Duration(growth*float64(last.Wall))); err != nil {
			return sizing{}, last, err
		}
		size := fit(single, short, last, least, limit)
		// One disturbed trial makes an iteration look slow, and slices sized by it would hide what needs
		// a long one. So an estimate counts once a trial of another length agrees, or is too slow to repeat.
		confirmed := max(size.perOp/perOp, perOp/size.perOp) < 2 || last.Wall > goTestLoop/3
		if target, perOp = float64(iterations(size)), size.perOp; 1.5*float64(last.Iterations) >= target {
			if confirmed {
				return size, last, nil
			}
			target = 5 * float64(last.Iterations)
		}
	}
}

// fit splits the cost of a slice into set-up and iterations, by the line through
// a short and a longer one, and works out what the benchmark needs.
func fit(single, short, long gobench.Slice, least, limit time.Duration) sizing {
	n, added := float64(long.Iterations), float64(long.Iterations-short.Iterations)
	// Noise can tilt the line either way. Where it falls, the floor leads to a longer trial.
	average := max(long.Timed().Seconds()/n, 1e-10)
	timedPerOp := min(max((long.Timed()-short.Timed()).Seconds()/added, average/100), average)
	s := sizing{perOp: timedPerOp}
	if untimed := long.Wall - long.Timed(); untimed > 2*short.Wall { // It stops its timer in the loop.
		s.perOp = max(timedPerOp, (long.Wall-short.Wall).Seconds()/added)
	}
	s.setUp = max(0, short.Wall.Seconds()-float64(short.Iterations)*s.perOp)
	s.wanted = max(least.Seconds(), loopPerSetUp*(s.setUp-processStart.Seconds())) / s.perOp
	s.allowed = max(least.Seconds(), limit.Seconds()-s.setUp, limit.Seconds()/2) / max(s.perOp, average)

	// Set-up that a benchmark leaves under its timer dilutes every change in its time.
	if timedSetUp := min(single.Timed(), short.Timed()).Seconds() - timedPerOp; timedSetUp > max(minLoop.Seconds(), timedPerOp) {
		s.required, s.reason = loopPerTimedSetUp*timedSetUp/timedPerOp, "its timer includes its set-up"
		s.wanted = max(s.wanted, s.required)
	}
	for i, unit := range []string{"B/op", "allocs/op"} {
		first := min(total(single, unit), total(short, unit))
		perOp := max(0, total(long, unit)-first) / (n - 1)
		s.memory[i] = allocation{max(0, first-perOp), perOp}
	}
	bytes := s.memory[0].perOp
	if rate := bytes / s.perOp; rate >= minAllocationRate {
		// With none seen yet, the first collection is at least a whole slice away.
		spanning := n * minCollections / max(float64(long.Collections-short.Collections), 1)
		s.collects, s.wanted = true, max(s.wanted, spanning)
		// By default the collector runs whenever the heap has doubled, or grown to 4 MB.
		period := float64(max(long.LiveMB, 4)<<20) / rate
		if long.Marking.Seconds() > costlyShare*period && long.LiveMB > 0 && spanning > s.required {
			s.required, s.reason = spanning, "it spans few garbage collections"
		}
	}
	return s
}

func total(s gobench.Slice, unit string) float64 {
	perOp, _ := s.Value(unit)
	return perOp * float64(s.Iterations)
}

// amortising returns the iterations over which a difference in what two sides
// allocate once no longer looks like a difference in every operation.
func amortising(a, b sizing) (n float64) {
	for i := range a.memory {
		a, b := a.memory[i], b.memory[i]
		if most, difference := max(a.once, b.once), math.Abs(a.once-b.once); difference > costlyShare*most {
			// Either the figure rounds down to 0, even in a slice a fifth shorter, or the difference is a small share.
			n = max(n, min(1.3*most, difference/(costlyShare*max(a.perOp, b.perOp))))
		}
	}
	return n
}

// iterations returns the length of a slice for all sides. They run the same
// number, so that whatever a benchmark does once is divided alike.
func iterations(sides ...sizing) int {
	wanted, required, allowed, slowest := 1.0, amortising(sides[0], sides[len(sides)-1]), math.Inf(1), 0.0
	for _, s := range sides {
		wanted, required = max(wanted, s.wanted), max(required, s.required)
		allowed, slowest = min(allowed, s.allowed), max(slowest, s.perOp)
	}
	n := max(min(wanted, allowed), min(required, goTestLoop.Seconds()/slowest))
	return int(min(max(1, math.Round(n)), maxIterations))
}
