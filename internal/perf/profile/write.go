package profile

import (
	"errors"
	"fmt"
	"slices"
)

// Profiles returns one profile for each side, in pprof's format. They hold the
// timed samples only, scaled to the same number of operations, so that
// "go tool pprof -diff_base" shows the change. They need no binary.
func (e Explanation) Profiles() (before, after []byte, err error) {
	kind := kinds[e.unit]
	// The format holds whole numbers, which would round a cheap operation's samples away.
	operations, largest := 1.0, kind.perUnit*max(e.before.files.side.Value, e.after.files.side.Value)
	for operations < 1e6 && largest*operations < 1e4 {
		operations *= 1000
	}
	if operations > 1 {
		kind.name += fmt.Sprintf("_per_%.0f_ops", operations)
	} else {
		kind.name += "_per_op"
	}
	before, beforeErr := encodeProfile(e.before.merged(kind.perUnit*operations), kind.name, kind.unit)
	after, afterErr := encodeProfile(e.after.merged(kind.perUnit*operations), kind.name, kind.unit)
	return before, after, errors.Join(beforeErr, afterErr)
}

// merged returns the samples of all runs, with files as the user knows them. Their costs add up to factor operations.
func (c *costs) merged(factor float64) (samples []sample) {
	for _, r := range c.runs {
		for _, s := range r.samples {
			s.cost, s.stack = s.cost*factor/float64(len(c.runs)), slices.Clone(s.stack)
			for i, f := range s.stack {
				s.stack[i].file = c.files.display(f.file)
			}
			samples = append(samples, s)
		}
	}
	return samples
}
