package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// benchmark returns the batch's benchmark of a name. Unless the name is exact,
// it may lack its GOMAXPROCS suffix, and the benchmark's Procs is 0.
func (s *stream) benchmark(name string, exact bool) *Benchmark {
	config := s.applyConfig()
	b := s.batch[name]
	if b == nil {
		s.begun++
		b = &Benchmark{Name: strings.Clone(name), Config: config, order: s.begun}
		s.batch[b.Name] = b
	}
	if exact && !b.procsStated {
		procs := s.statedProcs(name)
		b.Procs, b.procsStated = max(procs, 1), procs > 0 // inferProcs decides the others at the end
	}
	return b
}

// statedProcs returns the GOMAXPROCS of a full name if the text states it, and
// otherwise 0. Under -v, it is whatever the name adds to the announced one.
func (s *stream) statedProcs(name string) int {
	path, procs := cutProcs(name)
	switch {
	case name == s.announced, s.procs == 1:
		return 1
	case path == s.announced, s.procs == procs:
		return procs
	}
	return 0
}

// record adds one result line.
func (s *stream) record(name string, result *benchfmt.Result) {
	s.beginRun()
	slowdown := s.slowdown
	s.answered, s.slowdown = true, 0
	if s.announced != "" && !sameBenchmark(name, s.announced) {
		s.announced = ""
	}
	b := s.benchmark(name, true)
	if result.Iters == 0 && math.IsNaN(result.Values[0].Value) {
		// It stopped early: b.Skip, or a panic that has yet to be printed.
		s.suspect = name
		b.fail(Skipped)
		return
	}
	if failure := statedFailure(result); failure != "" {
		b.fail(failure)
		return
	}
	s.hasResults, s.anyResult = true, true
	run := Run{Iterations: result.Iters, Round: s.round, Config: s.config, Slowdown: slowdown}
	for _, v := range result.Values {
		unit := NormalUnit(v.Unit) // benchfmt leaves the unit of a zero as it was
		switch {
		case unit == Time && !Plausible(v.Value):
			s.noteLine(s.line, fmt.Sprintf("found a time of %v seconds, expected a positive one; left out", v.Value))
		case v.Value != 0 && !Plausible(math.Abs(v.Value)):
			s.noteLine(s.line, fmt.Sprintf("%v %s left out", v.Value, unit))
		default: // benchfmt keeps the original only where it has changed the unit.
			run.Values = append(run.Values, Value{cmp.Or(v.OrigValue, v.Value), cmp.Or(v.OrigUnit, v.Unit)})
		}
	}
	if experiment := s.config.Get(PairingKey); experiment != "" && run.Round == (Round{}) {
		key := [3]string{experiment, s.config.Get("pkg"), name}
		s.pairedRuns[key]++
		run.Round = Round{experiment, s.pairedRuns[key]}
	}
	b.Add(run)
}

// statedFailure returns the failure that a line such as "BenchmarkX 1 1 wrong" states, or "".
// Beside a time, such a word is the name of a metric like any other.
func statedFailure(result *benchfmt.Result) (failure Failure) {
	for _, v := range result.Values {
		if IsDuration(v.Unit) {
			return ""
		}
		if v.Value != 0 && slices.Contains(bySeverity, Failure(v.Unit)) {
			failure = Failure(v.Unit)
		}
	}
	return failure
}

// applyConfig puts the configuration lines since the last run into force, and returns the configuration.
func (s *stream) applyConfig() *Config {
	if len(s.changes) == 0 {
		return s.config
	}
	next := s.config.with(s.changes)
	// Failures that came before their package's header stay in its batch.
	if !next.sameSetting(s.config) && (s.hasResults || s.hasPkg) {
		s.flush("")
	}
	s.hasPkg = s.hasPkg || s.changes["pkg"] != ""
	s.config = next
	clear(s.changes)
	return next
}

// flush moves the batch into the file, and returns its package. The go
// command's name for the package is pkg, if it gave one.
func (s *stream) flush(pkg string) string {
	if header := s.config.Get("pkg"); s.hasPkg || s.hasResults {
		pkg = cmp.Or(s.jsonPkg, header, pkg)
	} else {
		pkg = cmp.Or(s.jsonPkg, pkg, header) // the header is an earlier binary's
	}
	for _, b := range s.batch {
		b.Package = pkg
		if !b.sameSetting(s.config) {
			b.Config = s.config
		}
		s.collect(b)
	}
	s.flushed += len(s.batch)
	s.batch, s.hasResults = map[string]*Benchmark{}, false
	return pkg
}
