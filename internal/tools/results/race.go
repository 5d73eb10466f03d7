package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"time"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/race"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// A peerRace times the peer and the built-in solvers on each workload, each by its own clock.
type peerRace struct {
	// adapter is the peer's program, which takes the puzzle's name as its argument.
	adapter string
	// realInputs has a folder of inputs for each puzzle.
	realInputs string
	rounds     int
}

var racedCase = regexp.MustCompile(`(?m)^Benchmark\S+/impl=`)

// run writes the raw text of one workload. A wrong answer or a failed run is an error.
func (p peerRace) run(ctx context.Context, out io.Writer, w workload) (err error) {
	r := race.Race{Puzzle: w.puzzle, Rounds: p.rounds}
	if w.generator == nil {
		pattern := filepath.Join(p.realInputs, w.puzzle.Name, "*.txt")
		names, _ := filepath.Glob(pattern)
		if names == nil {
			return fmt.Errorf("no input matches %s", pattern)
		}
		r.Workloads, err = race.Files(w.puzzle, names)
	} else {
		r.Workloads, err = race.Generated(ctx, []judge.Generator{w.generator}, []int64{w.size}, 1)
	}
	self, selfErr := os.Executable()
	adapter, adapterErr := filepath.Abs(p.adapter)
	if err := cmp.Or(err, selfErr, adapterErr); err != nil {
		return err
	}
	enter := func(name string, args ...string) {
		command := runner.Command{Args: args, Timeout: 5 * time.Minute}
		r.Solvers = append(r.Solvers, judge.Solver{Name: name, SelfTimed: true, Command: command})
	}
	enter(peerName, adapter, w.puzzle.Name)
	enter(w.readable, self, "serve", w.puzzle.Name, w.readable, "", "1")
	for _, kernel := range foldhex.Kernels() {
		enter(kernel, self, "serve", w.puzzle.Name, foldhex.Auto, kernel, strconv.Itoa(w.threads))
	}

	raced, err := r.Run(ctx)
	if err != nil {
		return err
	}
	var notes bytes.Buffer
	if raced.WriteNotes(&notes); notes.Len() > 0 {
		return errors.New(notes.String())
	}
	_, err = out.Write(racedCase.ReplaceAll(raced.Text(), []byte("Benchmark"+w.caseName()+"/impl=")))
	return err
}

// serve is a built-in solver under the self-timed protocol. It leaves
// the collector no more threads than the solver has, as the peer has none.
func serve(puzzle, impl, kernel, threads string) error {
	solver := foldhex.Solver{Impl: impl, Kernel: kernel}
	solver.Threads, _ = strconv.Atoi(threads)
	runtime.GOMAXPROCS(solver.Threads)
	if puzzle == judge.Hex.Name {
		return judge.Hex.Serve(solver, os.Stdin, os.Stdout)
	}
	return judge.Fold.Serve(solver, os.Stdin, os.Stdout)
}
