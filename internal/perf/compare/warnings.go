package compare

import (
	"fmt"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// shortestWork is the time in seconds below which a benchmark's loop is probably empty.
const shortestWork = 1e-9

// warn notes whatever could make a ranking mislead.
func (r *Ranking) warn(o RankOptions, direction results.Direction) {
	if r.any(func(e *Entry) bool { return e.hasScore() && !e.score.Bounded() }) {
		r.notef("an interval needs %d samples; results with fewer are marked ? and may be noise", IntervalSamples)
	}
	if o.By != ByNone && direction == results.UnknownDirection {
		r.notef(`%s is listed, not ranked; say which end is best with "Unit %[1]s better=higher" or lower`, r.Unit)
	}
	depths := map[string]int{} // by benchmark function, of the names that have neither keys nor sizes
	for _, c := range r.Cases {
		for _, e := range c.Entries {
			if o.By == "" && c.Family == "" && e.Benchmark != c.Entries[0].Benchmark {
				r.notef("different benchmark functions are ranked against each other; " +
					"if they do different work, use --by none")
			}
			if e.Ratio != nil && isTiming(r.Unit) && !recordedTogether(e, c.Entries[0]) {
				r.notef("some rivals were recorded in separate runs, " +
					"so drift in the machine can outweigh their difference; foldhex bench measures rivals together")
			}
		}
		if o.By != "" || c.Family == "" || len(c.Keys) > 0 {
			continue
		}
		if depth, seen := depths[c.Family]; seen && depth != len(c.Parts) {
			r.notef("the names under %s differ in depth, so some are not ranked against each other; "+
				"--by %s ranks them all", c.Family, ByFullName)
		}
		depths[c.Family] = len(c.Parts)
	}
	isInstant := func(e *Entry) bool { return e.Timed() && e.Time().Value < shortestWork }
	instant := lists.Each(lists.Where(EntriesOf(r.Cases), isInstant), func(e *Entry) string { return e.Benchmark })
	if len(instant) > 1 {
		instant[0] += fmt.Sprintf(" and %d more", len(instant)-1)
	}
	if len(instant) > 0 {
		r.notef("%s took under a nanosecond: the work was probably optimised away; b.Loop prevents that", instant[0])
	}
}

// recordedTogether reports whether two measured entries come from one experiment, or else from one file.
func recordedTogether(a, b *Entry) bool {
	experiment := a.source.Runs[0].Round.Experiment
	return experiment == b.source.Runs[0].Round.Experiment && (experiment != "" || a.File == b.File)
}
