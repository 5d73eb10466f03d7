// Package suite times solvers under go test -bench without the usual traps.
//
// Every timed call's answer is checked, the inputs must come back unchanged,
// small inputs are taken in rotation, and a failure is printed as a result:
//
//	BenchmarkFold/shape=sparse/dots=1000/impl=bitset-8 1 1 too-large
//
// Implementations are compared on a few cases, unless a -bench pattern with a slash or one of
// the first two variables below asks for more. The environment selects and orders the benchmarks:
//
//	FOLDHEX_BENCH_LARGE    if not empty, include the largest cases
//	FOLDHEX_BENCH_MATCH    a regular expression that the whole name must contain
//	FOLDHEX_BENCH_LIST     if not empty, print the selected names and time nothing
//	FOLDHEX_BENCH_ROUND    a number by which to rotate the order of implementations
//	FOLDHEX_BENCH_TIMEOUT  the limit on one pass over a case's inputs; default 5m
package suite

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A Case is a workload: generated inputs with answers of type A.
type Case[A any] struct {
	// Name is the case's part of a benchmark's name, such as "shape=puzzle/dots=1000".
	Name string
	// Items is the number of dots or steps in each input, and Item is "dot" or "step".
	Items int64
	Item  string
	// Sweep says that the case is too much to run unasked for several implementations.
	// Large says that it runs only if FOLDHEX_BENCH_LARGE is set.
	Sweep, Large bool

	// Load generates an input and its answer, and Equal compares answers.
	Load  func(seed uint64) (text []byte, want A, err error)
	Equal func(got, want A) bool

	inputs []input[A]
}

// Run times every implementation on every case that go test's flags and the
// environment select. It skips b if they select nothing.
func Run[A any](b *testing.B, cases []Case[A], impls []Impl[A]) {
	b.Helper()
	if !runAs(b, b.Name(), cases, impls, (*timing[A]).run) {
		b.SkipNow() // With no sub-benchmark, go test would report the time of this function.
	}
}

// runAs calls run in a sub-benchmark for each case and implementation that would
// be selected if b were the named function. It reports whether there was any.
func runAs[A any](b *testing.B, function string, cases []Case[A], impls []Impl[A],
	run func(*timing[A], *testing.B)) (selected bool) {
	b.Helper()
	match, matchErr := regexp.Compile(os.Getenv("FOLDHEX_BENCH_MATCH"))
	round, roundErr := strconv.ParseUint(cmp.Or(os.Getenv("FOLDHEX_BENCH_ROUND"), "0"), 10, 31)
	timeout, timeoutErr := time.ParseDuration(cmp.Or(os.Getenv("FOLDHEX_BENCH_TIMEOUT"), "5m"))
	if err := errors.Join(matchErr, roundErr, timeoutErr); err != nil {
		b.Fatalf("in a FOLDHEX_BENCH variable: %v", err)
	}
	large := os.Getenv("FOLDHEX_BENCH_LARGE") != ""
	asksForSweeps := large || match.String() != "" || strings.Contains(testFlag("bench"), "/")
	first := int(round) % len(impls)
	impls = slices.Concat(impls[first:], impls[:first])
	// The inputs belong to the loop's copy of a case. So only one case's inputs are alive, and the
	// collector's pace does not depend on what ran before. They are generated on first use, so a
	// process that runs one benchmark pays for no other's inputs.
	for _, c := range cases {
		if c.Sweep && len(impls) > 1 && !asksForSweeps {
			continue
		}
		for _, impl := range impls {
			name := c.Name + "/" + impl.Name
			if c.Large && !large || !match.MatchString(function+"/"+name) {
				continue
			}
			t := &timing[A]{Case: &c, timeout: timeout, solve: impl.Solve}
			useFirstCPUCount()
			b.Run(name, func(b *testing.B) {
				selected = true
				run(t, b)
			})
			if t.failed { // go test prints PASS after a failure in any repetition but the first.
				b.Fail()
			}
		}
	}
	return selected
}

// testFlag returns the value of one of go test's flags, or "" outside a test binary.
func testFlag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// useFirstCPUCount sets GOMAXPROCS to the first number of go test's -cpu flag. go
// test does so only after a benchmark's first call, which with b.Loop is the timed one.
func useFirstCPUCount() {
	first, _, _ := strings.Cut(strings.TrimLeft(testFlag("cpu"), ", "), ",")
	if procs, err := strconv.Atoi(strings.TrimSpace(first)); err == nil {
		runtime.GOMAXPROCS(procs)
	}
}
