package profile

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	pprof "github.com/google/pprof/profile"
)

// Profiles returns one profile for each side, in pprof's format. They hold the
// timed samples only, scaled to the same number of operations, so that
// "go tool pprof -diff_base" shows the change. They need no binary.
func (e Explanation) Profiles() (before, after []byte, err error) {
	kind, factor := pprof.ValueType{Type: "cpu", Unit: "nanoseconds"}, 1e9
	switch e.unit {
	case bytesUnit:
		kind, factor = pprof.ValueType{Type: "alloc_space", Unit: "bytes"}, 1
	case allocsUnit:
		kind, factor = pprof.ValueType{Type: "alloc_objects", Unit: "count"}, 1
	}
	// The format holds whole numbers, which would round a cheap operation's samples away.
	operations, largest := 1.0, factor*max(e.before.files.side.Value, e.after.files.side.Value)
	for operations < 1e6 && largest*operations < 1e4 {
		operations *= 1000
	}
	if operations > 1 {
		kind.Type += fmt.Sprintf("_per_%.0f_ops", operations)
	} else {
		kind.Type += "_per_op"
	}
	before, beforeErr := e.before.encode(&kind, factor*operations)
	after, afterErr := e.after.encode(&kind, factor*operations)
	return before, after, errors.Join(beforeErr, afterErr)
}

// encode merges the runs. It leaves addresses out, as each run has its own layout.
func (c *costs) encode(kind *pprof.ValueType, factor float64) ([]byte, error) {
	mapping := &pprof.Mapping{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}
	p := &pprof.Profile{SampleType: []*pprof.ValueType{kind}, PeriodType: kind, Period: 1, Mapping: []*pprof.Mapping{mapping}}
	locations := map[pprof.Line]*pprof.Location{}
	for _, r := range c.runs {
		for _, s := range r.samples {
			merged := &pprof.Sample{Value: []int64{int64(math.Round(s.cost * factor / float64(len(c.runs))))}}
			for _, line := range s.stack {
				if locations[line] == nil {
					id := uint64(len(locations) + 1)
					function := &pprof.Function{ID: id, Name: functionName(line.Function), Filename: c.files.display(line.Function.Filename)}
					locations[line] = &pprof.Location{ID: id, Mapping: mapping, Line: []pprof.Line{{Function: function, Line: line.Line}}}
					p.Function, p.Location = append(p.Function, function), append(p.Location, locations[line])
				}
				merged.Location = append(merged.Location, locations[line])
			}
			p.Sample = append(p.Sample, merged)
		}
	}
	var data bytes.Buffer
	err := p.Compact().Write(&data)
	return data.Bytes(), err
}
