package report

import (
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// addNotes warns of whatever could make the tables mislead.
func (r *Report) addNotes(o Options, units results.Units) {
	notef := func(format string, args ...any) { r.Notes = append(r.Notes, fmt.Sprintf(format, args...)) }
	if r.any(func(e *Entry) bool { return e.score.Samples > 0 && !e.score.Bounded() }) {
		notef("an interval needs %d samples; results with fewer are marked ? and may be noise", stats.IntervalSamples)
	}
	if o.By != ByNone && units.Direction(r.Unit) == results.UnknownDirection {
		notef("lower %s is ranked first; a line \"Unit %[1]s better=higher\" turns that round", r.Unit)
	}
	if o.By == "" && slices.ContainsFunc(r.Cases, (*Case).ranksFunctions) {
		notef("different benchmark functions are ranked against each other; if they do different work, use --by none")
	}
	var instant []string
	for _, c := range r.Cases {
		for _, e := range c.Entries {
			if e.Timed() && e.Time().Value < 1e-9 {
				instant = append(instant, e.Benchmark)
			}
		}
	}
	if len(instant) > 1 {
		instant[0] += fmt.Sprintf(" and %d more", len(instant)-1)
	}
	if len(instant) > 0 {
		notef("%s took under a nanosecond: the work was probably optimised away; b.Loop prevents that", instant[0])
	}
}

func (c *Case) ranksFunctions() bool {
	return c.family == "" && slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Benchmark != c.Entries[0].Benchmark })
}
