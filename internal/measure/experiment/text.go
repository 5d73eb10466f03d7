package experiment

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/measure/rounds"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// config returns the configuration lines. They are the same for every side,
// because benchstat compares only what has the same configuration.
func (e *experiment) config(ctx context.Context) (config [][2]string, err error) {
	versions := make([]string, len(e.sides))
	for i, s := range e.sides {
		if versions[i], err = s.build.Setting(ctx, "GOVERSION"); err != nil {
			return nil, err
		}
	}
	for _, line := range rounds.Machine(strings.Join(slices.Compact(versions), " against ")) {
		config = append(config, [2]string{line.Key, string(line.Value)})
	}
	config = append(config, [2]string{"date", time.Now().UTC().Format(time.DateOnly)})
	return append(config, e.Config...), nil
}

// text returns one side's results as Go benchmark text.
func (e *experiment) text(side int, config [][2]string) []byte {
	var text bytes.Buffer
	w := results.NewWriter(&text)
	for _, line := range config {
		w.Config(line[0], line[1])
	}
	declared := map[string]bool{}
	for _, p := range e.packages {
		w.Config("pkg", p.path)
		for _, fields := range p.units {
			for _, property := range fields[1:] {
				if key, value, ok := strings.Cut(property, "="); ok && !declared[fields[0]+" "+key] {
					declared[fields[0]+" "+key] = true
					w.Unit(fields[0], key, value)
				}
			}
		}
		for _, b := range p.benchmarks {
			if s := b.series[side]; s != nil {
				s.write(w, results.WithProcs(strings.TrimPrefix(b.name, "Benchmark"), cmp.Or(p.procs, runtime.GOMAXPROCS(0))))
			}
		}
		if p.broken[side] {
			w.PackageFailure(p.path)
		}
	}
	return text.Bytes()
}

func (s *series) write(w *results.Writer, name string) {
	switch {
	case s.failure != "":
		w.Failure(name, s.failure)
	case !s.benchmark.complete(): // With nothing to compare it with, one sample shows that it works.
		w.Result(name, s.trial.Iterations, s.trial.Values...)
	default:
		for _, round := range slices.Sorted(maps.Keys(s.slices)) {
			if passes := s.benchmark.typicalPasses(round); len(passes) > 0 {
				sample := merge(s.slices[round], passes)
				w.Result(name, sample.Iterations, sample.Values...)
			}
		}
	}
}

// typicalPasses returns the middle fifth of a round's finished passes, by their
// time or, for two sides, by the ratio of their times. Whatever disturbs one slice
// of a pair gives an extreme ratio, and both sides lose that pair.
func (b *benchmark) typicalPasses(round int) []int {
	first, last := b.series[0].slices[round], b.series[len(b.series)-1].slices[round]
	passes, keys := make([]int, min(len(first), len(last))), make([]float64, len(last))
	for i := range passes {
		passes[i], keys[i] = i, float64(last[i].Timed())
		if len(b.series) > 1 {
			keys[i] /= float64(first[i].Timed())
		}
	}
	slices.SortFunc(passes, func(i, j int) int { return cmp.Compare(keys[i], keys[j]) })
	dropped := min((2*len(passes)+2)/5, max(len(passes)-1, 0)/2)
	return passes[dropped : len(passes)-dropped]
}

// merge makes one sample of the chosen slices. No disturbance changes what is allocated, so for that all count.
func merge(all []gobench.Slice, chosen []int) (sample gobench.Slice) {
	for _, i := range chosen {
		sample.Iterations += all[i].Iterations
	}
	for _, v := range all[chosen[0]].Values {
		var values []float64
		for i, slice := range all {
			if value, ok := slice.Value(v.Unit); ok && (isMemory(v.Unit) || slices.Contains(chosen, i)) {
				values = append(values, value)
			}
		}
		sample.Values = append(sample.Values, results.Value{Value: centre(values, v.Unit), Unit: v.Unit})
	}
	return sample
}

func isMemory(unit string) bool { return unit == "B/op" || unit == "allocs/op" }

func centre(values []float64, unit string) float64 {
	if isMemory(unit) {
		// Now and then the runtime allocates for itself during a slice. The median ignores that.
		slices.Sort(values)
		return values[(len(values)-1)/2]
	}
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	// Twelve digits keep a constant what it was, whatever the sum's rounding.
	mean, _ := strconv.ParseFloat(strconv.FormatFloat(sum/float64(len(values)), 'g', 12, 64), 64)
	return mean
}
