// Package suite times solvers under go test -bench without the usual traps.
//
// Every timed call's answer is checked, the inputs must come back unchanged,
// small inputs are taken in rotation, and a failure is printed as a result:
//
//	BenchmarkFold/shape=sparse/dots=1000/impl=bitset-8 1 1 too-large
//
// The environment selects and orders the benchmarks:
//
//	FOLDHEX_BENCH_LARGE    if not empty, include the largest cases
//	FOLDHEX_BENCH_MATCH    a regular expression that the whole name must contain
//	FOLDHEX_BENCH_ROUND    a number by which to rotate the order of implementations
//	FOLDHEX_BENCH_TIMEOUT  the limit on one pass over a case's inputs; default 5m
package suite

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A Case is a workload: inputs of type I with answers of type A.
type Case[I, A any] struct {
	Name  string // such as "shape=puzzle/dots=1000"
	Items int64  // in each input
	Item  string // "dot" or "step"
	Large bool   // runs only on request

	Load     func(seed uint64) (Input[I, A], error)
	Checksum func(I) uint64
	Equal    func(got, want A) bool
}

// An Input is one argument for a solver, with the right answer.
type Input[I, A any] struct {
	Data  I
	Bytes int // of its text
	Want  A
}

// An Impl is a named solver.
type Impl[I, A any] struct {
	Name  string // such as "impl=map"
	Solve func(I) (A, error)
}

// Run times every implementation on every case that the environment selects.
func Run[I, A any](b *testing.B, cases []Case[I, A], impls []Impl[I, A]) {
	b.Helper()
	env, err := readEnvironment()
	if err != nil {
		b.Fatal(err)
	}
	first := env.round % len(impls)
	impls = slices.Concat(impls[first:], impls[:first])
	selected := false
	for _, c := range cases {
		if c.Large && !env.large {
			continue
		}
		// Only this case's inputs are alive, so that the collector's pace does
		// not depend on what ran before. They are made on first use.
		pool := &pool[I, A]{Case: c}
		for _, impl := range impls {
			if name := c.Name + "/" + impl.Name; env.match.MatchString(b.Name() + "/" + name) {
				t := &timing[I, A]{pool: pool, solve: impl.Solve, timeout: env.timeout}
				useFirstCPUCount()
				// go test prints PASS after a failure in any repetition but the first.
				if b.Run(name, t.run); t.failed {
					b.Fail()
				}
				selected = true
			}
		}
	}
	if !selected {
		b.SkipNow() // With no sub-benchmark, go test would report the time of this function.
	}
}

// useFirstCPUCount sets GOMAXPROCS to the first number of go test's -cpu flag. go
// test does so only after a benchmark's first call, which with b.Loop is the timed one.
func useFirstCPUCount() {
	if list := flag.Lookup("test.cpu"); list != nil {
		first, _, _ := strings.Cut(strings.TrimLeft(list.Value.String(), ", "), ",")
		if procs, err := strconv.Atoi(strings.TrimSpace(first)); err == nil {
			runtime.GOMAXPROCS(procs)
		}
	}
}

type environment struct {
	large   bool
	match   *regexp.Regexp
	round   int
	timeout time.Duration
}

func readEnvironment() (environment, error) {
	match, matchErr := regexp.Compile(os.Getenv("FOLDHEX_BENCH_MATCH"))
	round, roundErr := strconv.ParseUint(cmp.Or(os.Getenv("FOLDHEX_BENCH_ROUND"), "0"), 10, 31)
	timeout, timeoutErr := time.ParseDuration(cmp.Or(os.Getenv("FOLDHEX_BENCH_TIMEOUT"), "5m"))
	if err := errors.Join(matchErr, roundErr, timeoutErr); err != nil {
		return environment{}, fmt.Errorf("in a FOLDHEX_BENCH variable: %w", err)
	}
	return environment{os.Getenv("FOLDHEX_BENCH_LARGE") != "", match, int(round), timeout}, nil
}

// A pool holds the inputs of a case.
type pool[I, A any] struct {
	Case[I, A]
	inputs   []Input[I, A]
	checksum uint64
}

// rotationItems is how many dots or steps pass before an input comes round
// again: more branches than a predictor can learn.
const rotationItems = 100_000

func (p *pool[I, A]) fill() error {
	if p.inputs != nil {
		return nil
	}
	inputs := make([]Input[I, A], (rotationItems+p.Items-1)/p.Items)
	for i := range inputs {
		var err error
		if inputs[i], err = p.Load(uint64(i) + 1); err != nil {
			return err
		}
	}
	p.inputs = inputs
	p.checksum = p.sum()
	return nil
}

func (p *pool[I, A]) sum() (sum uint64) {
	for _, input := range p.inputs {
		sum = mix(sum, p.Checksum(input.Data))
	}
	return sum
}

// mix is a step of FNV-1a on words. A change in any one word changes the sum.
func mix(sum, word uint64) uint64 { return (sum ^ word) * 0x100000001b3 }
