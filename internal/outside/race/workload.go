package race

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/outside/judge"
)

// A Workload is a set of similar inputs that are solved in rotation. If one input
// were repeated, the branch predictor would learn it.
type Workload struct {
	key    string // its part of a benchmark's name
	inputs []judge.Case
}

// A generated workload has inputs up to whichever of these limits comes first.
const (
	rotationInputs = 32
	rotationBytes  = 1 << 20
)

// MaxSize is the most dots or steps in a race, which holds its inputs in memory.
const MaxSize = 100_000_000

// Generated returns a workload for each generator and size, the same under both clocks.
func Generated(ctx context.Context, generators []judge.Generator, sizes []int64,
	seed uint64) (map[Clock][]Workload, error) {
	var workloads []Workload
	for _, generate := range generators {
		for _, size := range slices.Compact(slices.Sorted(slices.Values(sizes))) {
			var w Workload
			for bytes := 0; bytes < rotationBytes && len(w.inputs) < rotationInputs; {
				input, err := generate(size, seed+uint64(len(w.inputs)))
				if err := cmp.Or(ctx.Err(), err); err != nil {
					return nil, err
				}
				w.key, w.inputs, bytes = input.Name, append(w.inputs, input), bytes+len(input.Text)
			}
			workloads = append(workloads, w)
		}
	}
	return map[Clock][]Workload{Process: workloads, SelfTimed: workloads}, nil
}

// notInName matches a character that could break a benchmark's name apart.
var notInName = lazyregexp.New(`[^\pL\p{Nd}._+-]`)

// escapeName percent-encodes such characters, so that a report can show a solver's name as it was given.
func escapeName(name string, procs int) string {
	name = notInName().ReplaceAllStringFunc(name, func(character string) string {
		return "%" + strings.ReplaceAll(fmt.Sprintf("% X", character), " ", "%")
	})
	if procs == 1 { // With no GOMAXPROCS suffix after it, the end of "try-2" would be taken for one.
		return strings.ReplaceAll(name, "-", "%2D")
	}
	return name
}

// Files returns the workloads for the user's files. Whole processes are timed
// on each file apart; self-timed solvers rotate over all of them.
func Files(p *judge.Puzzle, names []string) (map[Clock][]Workload, error) {
	var each []Workload
	all := Workload{key: "input=all"}
	for _, name := range names {
		input, err := p.ReadFile(name)
		if err != nil {
			return nil, err
		} else if input.Want.Refusal {
			return nil, fmt.Errorf("%s: its answer file expects an error, so there is nothing to time", name)
		}
		key := "input=" + notInName().ReplaceAllString(filepath.Base(name), "_")
		// Files of one name in different folders must not be pooled.
		for slices.ContainsFunc(each, func(w Workload) bool { return w.key == key }) {
			key += "+"
		}
		each = append(each, Workload{key, []judge.Case{input}})
		all.inputs = append(all.inputs, input)
	}
	if len(each) == 1 {
		all = each[0]
	}
	return map[Clock][]Workload{Process: each, SelfTimed: {all}}, nil
}
